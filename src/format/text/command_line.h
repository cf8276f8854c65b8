/* The command that starts a bot. */
#ifndef OM_FORMAT_TEXT_COMMAND_LINE_H
#define OM_FORMAT_TEXT_COMMAND_LINE_H

#include "base/error.h"

/* Splits a command at spaces, with quotes and backslashes as in a shell, and expands nothing. The
 * list ends with NULL, and is released with one free(). */
omino_status om_split_command(const char *command, char ***words, omino_error *error);

#endif
