#include "files.h"

#include "report.h"

#include "format/text/output.h"
#include "format/text/text.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* An option's name means the same in every command. --from may be tuned in place. */
static const char *const outputs[] = {"output", "parts", "solution",   "inventory", "trace",
                                      "curve",  "log",   "checkpoint", NULL};
static const char *const inputs[] = {"pieces", "forbid", "agent", "board", "queue-file", NULL};

static bool is_among(const struct cli_given *given, const char *const *names)
{
    while (*names && strcmp(*names, given->option->name) != 0)
        names++;
    return *names && strcmp(given->value, "-") != 0;
}

static bool is_same(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* Devices such as /dev/null may take any number. */
static bool is_same_output(const char *first, const char *second)
{
    return om_path_exists(first) ? is_same(first, second) : om_same_place(first, second);
}

/* `list` may be a path, or paths split by commas, each with or without a :COUNT. */
static bool names_file(const char *list, const char *path)
{
    bool found = is_same(list, path);
    for (size_t length; *list && !found; list += length + (list[length] == ',')) {
        char item[PATH_MAX];
        list += strspn(list, " ");
        length = strcspn(list, ",");
        snprintf(item, sizeof item, "%.*s", (int)length, list);
        found = is_same(item, path);
        char *colon = strrchr(item, ':');
        if (colon) {
            *colon = '\0';
            found |= is_same(item, path);
        }
    }
    return found;
}

void cli_keep_files_apart(const struct cli_call *call)
{
    if (!call->given)
        return;
    const struct cli_given *end = call->given + call->given_count;
    for (const struct cli_given *output = call->given; output < end; output++) {
        if (!is_among(output, outputs))
            continue;
        bool is_input = false;
        for (int i = 0; i < call->operand_count; i++)
            is_input |= is_same(call->operands[i], output->value);
        for (const struct cli_given *other = call->given; other < end; other++) {
            is_input |= is_among(other, inputs) && names_file(other->value, output->value);
            if (other < output && is_among(other, outputs) &&
                is_same_output(other->value, output->value))
                cli_fail("two outputs would go to '%s'; give each its own file", output->value);
        }
        if (is_input)
            cli_fail("%s is an input, and would be lost; give the output another name",
                     output->value);
    }
}
