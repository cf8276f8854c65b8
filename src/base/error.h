#ifndef OM_BASE_ERROR_H
#define OM_BASE_ERROR_H

#include "omino/base.h"

#include <stdarg.h>

#define OM_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define OM_VPRINTF(format_index) __attribute__((format(printf, format_index, 0)))
#define OM_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the caller unless `call` gives OMINO_OK. For callers with nothing to release. */
#define OM_TRY(call)                                                                               \
    do {                                                                                           \
        omino_status tried_status = (call);                                                        \
        if (tried_status != OMINO_OK)                                                              \
            return tried_status;                                                                   \
    } while (0)

/* `error` may be NULL. Control characters become '?', so that a message stays one harmless line
 * whatever it quotes. The arguments may point into the old message.
 *
 * A word in backticks in the format is an option, which each front end spells in its own way: "try
 * `lines` %d". It is the name that the command and Python share. If the C API has another, that
 * follows a bar: "use `resize|width`". What the arguments hold is never taken for an option. */
OM_PRINTF(2) void om_error_set(omino_error *error, const char *format, ...);
OM_VPRINTF(2) void om_error_vset(omino_error *error, const char *format, va_list arguments);

/* These add to a message and keep the options that it names. Quoting it with "%s" loses them. */
OM_PRINTF(2) void om_error_prepend(omino_error *error, const char *format, ...);
OM_PRINTF(2) void om_error_append(omino_error *error, const char *format, ...);

/* Hands a note to `notes`, which may be NULL, made harmless in the same way. */
OM_PRINTF(2) void om_note(const omino_notes *notes, const char *format, ...);
void om_send_note(const omino_notes *notes, const omino_error *note);

/* Sets the message and gives `status`. A macro, so that static analysis sees which status. */
#define om_fail(error, status, ...) (om_error_set(error, __VA_ARGS__), (omino_status)(status))
#define om_bad_input(error, ...) om_fail(error, OMINO_BAD_INPUT, __VA_ARGS__)
#define om_no_memory(error) om_fail(error, OMINO_NO_MEMORY, "out of memory")

/* For what needs a library that this build was made without. */
#define om_missing_library(error, what, package)                                                   \
    om_fail(error, OMINO_UNSUPPORTED,                                                              \
            "%s needs a library that this build lacks; install %s and build again", what, package)

#endif
