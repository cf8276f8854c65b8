/* What the terminal behind a stream can show. */
#ifndef CLI_DISPLAY_H
#define CLI_DISPLAY_H

#include "format/picture/picture.h"

/* For stdout. A file or a pipe gets UTF-8 without colour, whatever the locale. */
struct om_text_style cli_text_style(void);

/* False if `file` is not a terminal. */
bool cli_terminal_size(FILE *file, int *columns, int *rows);

#endif
