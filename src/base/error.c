#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void om_error_set(omino_error *error, const char *format, ...)
{
    if (!error)
        return;
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (char *c = message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
    memcpy(error->message, message, strlen(message) + 1);
}
