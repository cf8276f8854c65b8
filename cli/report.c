#include "report.h"

#include "progress.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

int cli_exit_status_of(omino_status status)
{
    switch (status) {
    case OMINO_OK:
        return CLI_DONE;
    case OMINO_IMPOSSIBLE:
        return CLI_NO;
    case OMINO_LIMIT:
        return CLI_LIMIT;
    case OMINO_CANCELLED:
        return CLI_INTERRUPTED;
    default:
        return CLI_BAD;
    }
}

void cli_exit(int status)
{
    cli_progress_clear();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        if (errno != EPIPE) /* a reader such as head has seen enough, which needs no message */
            cli_complain("cannot write the output: %s", strerror(errno));
        status = CLI_BAD;
    }
    exit(cli_interrupt_status(status)); /* main() has left the signal itself to atexit() */
}

__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list arguments)
{
    char text[sizeof(omino_error)];
    vsnprintf(text, sizeof text, format, arguments);
    omino_error line;
    om_error_set(&line, "%s", text);
    cli_progress_clear();
    fflush(stdout);
    fprintf(stderr, "omino: %s\n", line.message);
}

void cli_complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void cli_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    cli_exit(CLI_BAD);
}

void cli_remark(const struct cli_call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!call->quiet)
        print_line(format, arguments);
    va_end(arguments);
}

static void print_note(const char *note, void *context)
{
    (void)context;
    cli_complain("%s", note);
}

static omino_spelling flags = {.before = "--", .notes = {print_note}};
static omino_notes notes = {omino_spell_note, &flags};

omino_error cli_spelled(const omino_error *error)
{
    omino_error spelled = *error;
    omino_spell_error(&spelled, &flags);
    return spelled;
}

const omino_notes *cli_notes(void)
{
    return &notes;
}

void cli_mute_notes(void)
{
    notes.take = NULL;
}

struct om_json cli_json_begin(const struct cli_call *call)
{
    struct om_json json = {.file = stdout};
    om_json_object(&json, NULL);
    om_json_string(&json, "version", omino_version());
    if (call->command->shared & CLI_SEED)
        om_json_integer(&json, "seed", (int64_t)call->run.seed);
    if (call->run.work)
        om_json_integer(&json, "work", (int64_t)call->run.work);
    if (call->run.seconds > 0)
        om_json_real(&json, "time", call->run.seconds);
    return json;
}
