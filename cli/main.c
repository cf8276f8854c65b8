#include "command.h"
#include "completion.h"
#include "files.h"
#include "help.h"
#include "interrupt.h"
#include "manual.h"
#include "report.h"
#include "runner.h"

#include "base/cpu.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* CMake lists the files of commands/ in command_list.inc. */
#define CLI_COMMAND(name) extern const struct cli_command cli_##name##_command;
#include "command_list.inc"
#undef CLI_COMMAND

static const struct cli_command *commands[] = {
#define CLI_COMMAND(name) &cli_##name##_command,
#include "command_list.inc"
    NULL};

static int compare_help_order(const void *left, const void *right)
{
    const struct cli_command *a = *(const struct cli_command *const *)left;
    const struct cli_command *b = *(const struct cli_command *const *)right;
    return a->job != b->job ? (int)a->job - (int)b->job : a->rank - b->rank;
}

const struct cli_command *const *cli_commands(void)
{
    qsort(commands, OM_LENGTH(commands) - 1, sizeof(void *), compare_help_order);
    return commands;
}

static const struct cli_command *find_command(const char *name)
{
    for (int i = 0; commands[i]; i++)
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
    for (int i = 0; commands[i]; i++)
        if (cli_is_near_miss(name, commands[i]->name))
            cli_fail("there is no command '%s'; did you mean '%s'?", name, commands[i]->name);
    if (*name == '-')
        cli_fail("a command must come before %s; see 'omino --help'", name);
    cli_fail("there is no command '%s'; see '%s --help'", name, cli_program);
}

int main(int count, char **arguments)
{
    atexit(cli_end_if_interrupted); /* first, so that it comes after the runner has cleaned up */
    cli_runner_start();
    cli_watch_signals();

    /* A closed pipe or a file size limit is a failed write, which we report, not a crash. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    if (count < 2) {
        cli_print_overview(stderr);
        return CLI_BAD;
    }
    const char *first = arguments[1];
    if (strcmp(first, "--version") == 0) {
        printf("omino %s\n", omino_version());
        cli_exit(CLI_DONE);
    }
    if (strcmp(first, "--manual") == 0) {
        cli_print_manual();
        cli_exit(CLI_DONE);
    }
    if (strcmp(first, "--completion") == 0) {
        cli_print_completion();
        cli_exit(CLI_DONE);
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        if (count > 2)
            cli_print_command_help(find_command(arguments[2]));
        else
            cli_print_overview(stdout);
        cli_exit(CLI_DONE);
    }

    omino_error error;
    cli_require(om_cpu_check_environment(&error), &error);
    struct cli_call call;
    cli_parse(find_command(first), count - 1, arguments + 1, &call);
    cli_require(cli_check_files_apart(&call, &error), &error);
    cli_watch_outputs(&call);
    int status = call.command->run(&call);
    free(call.given);
    cli_exit(status);
}
