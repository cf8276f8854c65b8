/* Output files, which are replaced whole or not at all. */
#ifndef OM_FORMAT_TEXT_OUTPUT_H
#define OM_FORMAT_TEXT_OUTPUT_H

#include "omino/base.h"

#include <limits.h>
#include <stdio.h>

/* Need not check its writes: the caller looks at the stream's error flag. */
typedef omino_status om_writer_fn(FILE *file, const void *content, omino_error *error);

/* Writes beside `path` and renames on success. "-" is stdout. A stream (see om_is_stream()) or a
 * device is written to where it stands. */
omino_status om_write_file(const char *path, om_writer_fn *write_content, const void *content,
                           omino_error *error);

/* Would om_write_file() be allowed? To be asked before long work. It leaves nothing behind. */
omino_status om_check_writable(const char *path, omino_error *error);

/* Does `path` lead to a descriptor that is open already? Such are "-", /dev/stdout, /dev/fd/3, and
 * any name of the file that stdout or stderr goes to. Nothing is replaced there. */
bool om_is_stream(const char *path);

/* Is there a file that om_write_file() would replace? */
bool om_would_replace(const char *path);

/* The temporary file of om_write_file(), for a signal handler to remove, if `others` were open in
 * its folder before it. False if it has none. */
bool om_draft_path(const char *path, int others, char draft[PATH_MAX]);

/* A file that grows in place, so that a kill leaves all that has been flushed. */
struct om_journal {
    FILE *file;
    const char *path;
    int failure; /* the errno of the first failed write */
};

/* Empties the file, unless it is a stream. */
omino_status om_journal_open(struct om_journal *journal, const char *path, omino_error *error);
void om_journal_flush(struct om_journal *journal);

/* Reports any write that has failed. */
omino_status om_journal_close(struct om_journal *journal, omino_error *error);

/* Would writing to two paths, whose files need not exist, replace the same one? False if either is
 * NULL. */
bool om_same_place(const char *first, const char *second);

/* Does `path` end with `ending`, such as ".png", in either letter case? */
bool om_has_ending(const char *path, const char *ending);

#endif
