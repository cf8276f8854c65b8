#include "base/error.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

void om_error_set(omino_error *error, const char *format, ...)
{
    if (!error)
        return;
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    om_copy_printable(error->message, sizeof error->message, message);
}
