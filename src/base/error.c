#include "base/error.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 2, 0))) static void print_line(omino_error *line, const char *format,
                                                             va_list arguments)
{
    char message[sizeof line->message];
    vsnprintf(message, sizeof message, format, arguments);
    om_copy_printable(line->message, sizeof line->message, message);
}

void om_error_set(omino_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    print_line(error, format, arguments);
    va_end(arguments);
}

void om_note(const omino_notes *notes, const char *format, ...)
{
    if (!notes || !notes->take)
        return;
    omino_error note;
    va_list arguments;
    va_start(arguments, format);
    print_line(&note, format, arguments);
    va_end(arguments);
    notes->take(note.message, notes->context);
}
