/* How a command speaks: errors, remarks, JSON and the exit status. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "command.h"
#include "display.h"

#include "base/error.h"
#include "format/text/json_writer.h"

enum cli_exit_status {
    CLI_DONE = 0,
    CLI_NO = 1,
    CLI_BAD = 2, /* bad usage, bad input or a failed write */
    CLI_LIMIT = 3,
    CLI_INTERRUPTED = 130
};

int cli_exit_status_of(omino_status status);

/* Ends the program, with CLI_BAD instead if stdout could not be written. If a signal was
 * caught, that ends it, whatever the status. */
_Noreturn void cli_exit(int status);

/* One line on stderr, whatever --quiet says. */
OM_PRINTF(1) void cli_complain(const char *format, ...);

/* One line on stderr, and then exit status 2. */
OM_PRINTF(1) _Noreturn void cli_fail(const char *format, ...);

/* One line on stderr, unless --quiet. */
OM_PRINTF(2) void cli_remark(const struct cli_call *call, const char *format, ...);

/* The error with its options as flags. Use it in place: cli_spelled(error).message. */
omino_error cli_spelled(const omino_error *error);

/* Prints the readers' notes as remarks. */
const omino_notes *cli_notes(void);

/* For --quiet. */
void cli_mute_notes(void);

/* Ends the program with the message and the fitting exit status, unless `status` is OMINO_OK. */
static inline void cli_require(omino_status status, const omino_error *error)
{
    if (status == OMINO_OK)
        return;
    cli_complain("%s", cli_spelled(error).message);
    cli_exit(cli_exit_status_of(status));
}

/* Complains unless `status` is OMINO_OK, and goes on: one file that fails must not cost another. */
static inline bool cli_succeeded(omino_status status, const omino_error *error)
{
    if (status != OMINO_OK)
        cli_complain("%s", cli_spelled(error).message);
    return status == OMINO_OK;
}

/* Opens the --json object on stdout, with `version` and the shared settings that fix the result. */
struct om_json cli_json_begin(const struct cli_call *call);

#endif
