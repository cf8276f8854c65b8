/* Lines from a pipe whose other end may be slow, endless or gone. */
#ifndef CLI_VERSUS_LINES_H
#define CLI_VERSUS_LINES_H

#include "format/text/text.h"

enum { VERSUS_LONGEST_LINE = 1 << 20, VERSUS_READ_SIZE = 1 << 16 };

/* It holds its own buffer, so that reading cannot run out of memory. Keep it off the stack. */
struct versus_lines {
    int file;
    bool has_ended;
    size_t start, end;
    size_t searched;  /* there is no line break before this */
    bool is_skipping; /* the rest of a line that was too long */
    char bytes[VERSUS_LONGEST_LINE + VERSUS_READ_SIZE];
};

void versus_lines_start(struct versus_lines *lines, int file);

/* Reads once, which blocks unless the file is ready, and gives how many bytes came. Every line that
 * is whole must have been taken. */
size_t versus_read(struct versus_lines *lines);

/* Takes a line that has been read whole, without its break; it lasts until the next read. Of one
 * that is too long, only the start is given. */
bool versus_take_line(struct versus_lines *lines, struct om_span *line);

/* Waits until one of the files that have not ended is ready, and gives its index; or -1 at
 * `deadline` on om_clock(), or after a signal. */
int versus_wait(const struct versus_lines *files, int count, double deadline);

/* Ends the program if this build cannot read the protocol. */
void versus_require_json(void);

#endif
