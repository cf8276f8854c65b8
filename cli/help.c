#include "help.h"

#include "runner.h"

#include "format/report/layout.h"

#include <string.h>

enum { HELP_COLUMN = 26 };

const char *cli_job_title(enum cli_job job)
{
    static const char *const titles[] = {
        [CLI_TILING] = "Tile a grid", [CLI_GAMES] = "Play Tetris", [CLI_TOWER] = "Stack rocks"};
    return titles[job];
}

void cli_print_overview(FILE *file)
{
    fprintf(file, "omino: tile, play and stack polyominoes\n\nUsage: %s COMMAND [OPTION]...\n",
            cli_program);
    const struct cli_command *const *commands = cli_commands();
    for (int i = 0; commands[i]; i++) {
        if (!i || commands[i]->job != commands[i - 1]->job)
            fprintf(file, "\n%s:\n", cli_job_title(commands[i]->job));
        fprintf(file, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\n'omino COMMAND --help' gives the options, with examples.\n\n"
          "Exit status: 0 done; 1 the answer is no; 2 bad usage, bad input or a failed\n"
          "write; 3 a limit ended the run without an answer; 130 Ctrl-C; 143 SIGTERM.\n",
          file);
}

static void print_option(const struct cli_option *option)
{
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    column += printf("--%s", option->name);
    if (option->value)
        column += printf(" %s", option->value);
    om_print_wrapped(stdout, option->help, column, HELP_COLUMN);
}

void cli_print_command_help(const struct cli_command *command)
{
    printf("Usage: %s %s %s%s[OPTION]...\n\n%s\nOptions:\n", cli_program, command->name,
           command->operands ? command->operands : "", command->operands ? " " : "",
           command->description);
    for (int i = 0; cli_option_at(command, i); i++)
        print_option(cli_option_at(command, i));
    printf("\nExamples:\n%s", command->examples);
}

bool cli_is_near_miss(const char *typed, const char *name)
{
    size_t same = 0;
    while (typed[same] && typed[same] == name[same])
        same++;
    const char *a = typed + same, *b = name + same;
    if (!*a)
        return same > 0;
    if (!*b)
        return !a[1];
    bool swapped = a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0;
    return swapped || strcmp(a + 1, b) == 0 || strcmp(a, b + 1) == 0 || strcmp(a + 1, b + 1) == 0;
}
