#include "files.h"

#include "interrupt.h"
#include "report.h"

#include "format/text/output.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* An option's name means the same in every command. */
static const char *const outputs[] = {"output", "parts", "solution",   "inventory", "trace",
                                      "curve",  "log",   "checkpoint", NULL};
static const char *const inputs[] = {"pieces", "forbid", "start", "colors",     "stock",
                                     "agent",  "board",  "queue", "queue-file", "from",
                                     "rules",  "kicks",  NULL};

static bool is_option(const struct cli_given *given, const char *name)
{
    return strcmp(given->option->name, name) == 0;
}

static bool is_among(const struct cli_given *given, const char *const *names)
{
    while (*names && !is_option(given, *names))
        names++;
    return *names != NULL;
}

static bool is_output_file(const struct cli_given *given)
{
    return is_among(given, outputs) && strcmp(given->value, "-") != 0;
}

static omino_status refuse_if_same(const char *input, const char *output, omino_error *error)
{
    struct stat a, b;
    bool is_stdin = strcmp(input, "-") == 0;
    if ((is_stdin ? fstat(STDIN_FILENO, &a) : stat(input, &a)) == 0 && S_ISREG(a.st_mode) &&
        stat(output, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino)
        return om_bad_input(error,
                            "%s is an input%s, and would be lost; give the output another name",
                            output, is_stdin ? " (stdin)" : "");
    return OMINO_OK;
}

/* `list` may be a path, or paths split by commas, each with or without a :COUNT. */
static omino_status refuse_if_listed(const char *list, const char *output, omino_error *error)
{
    OM_TRY(refuse_if_same(list, output, error));
    for (size_t length; *list; list += length + (list[length] == ',')) {
        char item[PATH_MAX];
        list += strspn(list, " ");
        length = strcspn(list, ",");
        snprintf(item, sizeof item, "%.*s", (int)length, list);
        for (size_t end = strlen(item); end > 0; end--)
            if (!item[end] || item[end] == ':' || item[end] == ' ') {
                item[end] = '\0';
                OM_TRY(refuse_if_same(item, output, error));
            }
    }
    return OMINO_OK;
}

static omino_status protect_inputs(const struct cli_call *call, const struct cli_given *output,
                                   omino_error *error)
{
    for (int i = 0; i < call->operand_count; i++)
        OM_TRY(refuse_if_same(call->operands[i], output->value, error));
    if (call->command->operands && !call->operand_count) /* stdin stands in for the operand */
        OM_TRY(refuse_if_same("-", output->value, error));
    for (int i = 0; i < call->given_count; i++) {
        const struct cli_given *given = &call->given[i];
        bool is_tuned_in_place = is_option(given, "from") && is_option(output, "output");
        if (is_among(given, inputs) && !is_tuned_in_place)
            OM_TRY(refuse_if_listed(given->value, output->value, error));
    }
    return OMINO_OK;
}

omino_status cli_check_files_apart(const struct cli_call *call, omino_error *error)
{
    for (int i = 0; i < call->given_count; i++) {
        const struct cli_given *output = &call->given[i];
        if (!is_output_file(output))
            continue;
        for (const struct cli_given *other = call->given; other < output; other++)
            if (is_output_file(other) && om_same_place(other->value, output->value))
                return om_bad_input(error, "two outputs would go to '%s'; give each its own file",
                                    output->value);
        OM_TRY(protect_inputs(call, output, error));
    }
    return OMINO_OK;
}

void cli_protect_input(const struct cli_call *call, const char *input)
{
    omino_error error;
    for (int i = 0; i < call->given_count; i++)
        if (is_output_file(&call->given[i]))
            cli_require(refuse_if_same(input, call->given[i].value, &error), &error);
}

void cli_watch_outputs(const struct cli_call *call)
{
    int files = 0;
    for (int i = 0; i < call->given_count; i++)
        files += is_output_file(&call->given[i]);
    for (int i = 0; i < call->given_count; i++)
        for (int others = 0; others < files && is_output_file(&call->given[i]); others++)
            cli_watch_output(call->given[i].value, others);
}
