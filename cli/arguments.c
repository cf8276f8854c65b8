#include "command.h"
#include "help.h"
#include "progress.h"
#include "report.h"

#include "base/memory.h"
#include "base/run.h"
#include "format/text/number.h"

#include <getopt.h>
#include <string.h>
#include <strings.h>

enum { MAX_OPTIONS = 48, FIRST_OPTION_CODE = 256 };

static const struct {
    unsigned needs;
    struct cli_option option;
} shared_options[] = {
    {CLI_SEED, {"seed", "N", "fixes the random choices (default 1)"}},
    {CLI_THREADS, {"threads", "N", "threads to use (default: all cores)"}},
    {CLI_TIME, {"time", "SECONDS", "stop after this long"}},
    {CLI_WORK, {"work", "N", "stop after N steps, with the same result on any machine"}},
    {0, {"json", NULL, "print one JSON object and nothing else"}},
    {0, {"quiet", NULL, "no progress bar and no remarks", 'q'}},
    {0, {"help", NULL, "show this help", 'h'}},
};

const struct cli_option *cli_option_at(const struct cli_command *command, int index)
{
    for (const struct cli_option *own = command->options; own && own->name; own++)
        if (index-- == 0)
            return own;
    for (size_t i = 0; i < OM_LENGTH(shared_options); i++)
        if ((shared_options[i].needs & ~command->shared) == 0 && index-- == 0)
            return &shared_options[i].option;
    return NULL;
}

static void build_getopt_tables(const struct cli_command *command, struct option *names,
                                char *letters)
{
    *letters++ = ':';
    const struct cli_option *option;
    for (int i = 0; (option = cli_option_at(command, i)); i++) {
        names[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                   NULL, FIRST_OPTION_CODE + i};
        if (option->letter)
            *letters++ = option->letter;
        if (option->letter && option->value)
            *letters++ = ':';
    }
}

static const struct cli_option *option_with_code(const struct cli_command *command, int code)
{
    const struct cli_option *option;
    for (int i = 0; (option = cli_option_at(command, i)); i++)
        if (code == FIRST_OPTION_CODE + i || (code && code == option->letter))
            break;
    return option;
}

static _Noreturn void refuse_unknown_option(const struct cli_command *command, const char *argument)
{
    char name[64];
    argument += strspn(argument, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    for (size_t i = 0; i < OM_LENGTH(shared_options); i++)
        if (strcmp(name, shared_options[i].option.name) == 0)
            cli_fail("--%s does not apply to %s", name, command->name);
    const struct cli_option *option;
    for (int i = 0; (option = cli_option_at(command, i)); i++)
        if (cli_is_near_miss(name, option->name))
            cli_fail("%s has no option --%s; did you mean --%s?", command->name, name,
                     option->name);
    cli_fail("%s has no option --%s; see 'omino %s --help'", command->name, name, command->name);
}

static _Noreturn void refuse_option(const struct cli_command *command, int code,
                                    const char *argument)
{
    const struct cli_option *option = option_with_code(command, optopt);
    if (option && code == ':')
        cli_fail("--%s needs a value: --%s %s", option->name, option->name, option->value);
    if (option)
        cli_fail("--%s takes no value", option->name);
    if (optopt)
        cli_fail("%s has no option -%c; see 'omino %s --help'", command->name, optopt,
                 command->name);
    refuse_unknown_option(command, argument);
}

/* getopt_long accepts abbreviations, but a later option could make one ambiguous. */
static void refuse_abbreviation(const struct cli_command *command, const struct cli_option *option,
                                char **arguments)
{
    bool value_is_apart = option->value && optarg == arguments[optind - 1];
    const char *argument = arguments[optind - 1 - value_is_apart];
    if (strcspn(argument + 2, "=") != strlen(option->name))
        refuse_unknown_option(command, argument);
}

static void check_operands(const struct cli_call *call)
{
    const struct cli_command *command = call->command;
    const char *words = command->operands ? command->operands : "";
    int most = 0;
    for (const char *word = words; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (++most > call->operand_count && *word != '[')
            cli_fail("%s needs %.*s; see 'omino %s --help'", command->name, length, word,
                     command->name);
        word += length;
    }
    if (call->operand_count > most && !strstr(words, "..."))
        cli_fail("'%s' is one argument too many; see 'omino %s --help'", call->operands[most],
                 command->name);
}

static void read_shared_options(struct cli_call *call)
{
    call->json = cli_flag(call, "json");
    call->quiet = cli_flag(call, "quiet");
    if (call->quiet)
        cli_mute_notes();
    call->run = (omino_run)OMINO_RUN_DEFAULTS;
    call->run.seed = cli_count(call, "seed", 1, 0, OM_MAX_JSON_INTEGER);
    call->run.threads = cli_count(call, "threads", 0, 1, OM_MAX_THREADS);
    call->run.work = cli_count(call, "work", 0, 1, OM_MAX_JSON_INTEGER);
    call->run.seconds = cli_real(call, "time", 0, 1e-6, 1e9);
    cli_progress_attach(&call->run, call->quiet);
}

void cli_parse(const struct cli_command *command, int count, char **arguments,
               struct cli_call *call)
{
    struct option names[MAX_OPTIONS + 1] = {{0}};
    char letters[2 * MAX_OPTIONS + 2] = {0};
    build_getopt_tables(command, names, letters);
    *call = (struct cli_call){.command = command};
    size_t capacity = 0;
    for (int code; (code = getopt_long(count, arguments, letters, names, NULL)) != -1;) {
        const struct cli_option *option = option_with_code(command, code);
        if (!option)
            refuse_option(command, code, arguments[optind - 1]);
        if (code >= FIRST_OPTION_CODE)
            refuse_abbreviation(command, option, arguments);
        if (option->letter == 'h') {
            cli_print_command_help(command);
            cli_exit(CLI_DONE);
        }
        if (option->value && !option->repeats && cli_flag(call, option->name))
            cli_fail("--%s is given twice", option->name);
        if (!OM_RESERVE(call->given, capacity, call->given_count + 1))
            cli_fail("out of memory");
        call->given[call->given_count++] = (struct cli_given){option, option->value ? optarg : ""};
    }
    call->operands = arguments + optind;
    call->operand_count = count - optind;
    check_operands(call);
    read_shared_options(call);
}

const char *cli_text_at(const struct cli_call *call, const char *name, int index)
{
    for (int i = 0; i < call->given_count; i++)
        if (strcmp(call->given[i].option->name, name) == 0 && index-- == 0)
            return call->given[i].value;
    return NULL;
}

bool cli_flag(const struct cli_call *call, const char *name)
{
    return cli_text_at(call, name, 0) != NULL;
}

const char *cli_text(const struct cli_call *call, const char *name, const char *fallback)
{
    const char *text = cli_text_at(call, name, 0);
    return text ? text : fallback;
}

uint64_t cli_count(const struct cli_call *call, const char *name, uint64_t fallback, uint64_t least,
                   uint64_t most)
{
    const char *text = cli_text(call, name, NULL);
    uint64_t count = fallback;
    omino_error error;
    if (text && om_parse_count(text, least, most, &count, &error) != OMINO_OK)
        cli_fail("--%s: %s", name, error.message);
    return count;
}

double cli_real(const struct cli_call *call, const char *name, double fallback, double least,
                double most)
{
    const char *text = cli_text(call, name, NULL);
    if (!text)
        return fallback;
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end)
        cli_fail("--%s: '%s' is not a number; write it like 0.5", name, text);
    if (!(value >= least && value <= most))
        cli_fail("--%s: %s is out of range; it must be from %g to %g", name, text, least, most);
    return value;
}

int cli_choice(const struct cli_call *call, const char *name, const char *const *choices,
               int fallback)
{
    const char *text = cli_text(call, name, NULL);
    if (!text)
        return fallback;
    char list[256] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(text, choices[i]) == 0)
            return i;
        size_t used = strlen(list);
        const char *separator = !i ? "" : choices[i + 1] ? ", " : " or ";
        snprintf(list + used, sizeof list - used, "%s%s", separator, choices[i]);
    }
    cli_fail("--%s: '%s' is unknown; choose %s", name, text, list);
}
