/* Output files, which are replaced whole or not at all. */
#ifndef OM_FORMAT_TEXT_OUTPUT_H
#define OM_FORMAT_TEXT_OUTPUT_H

#include "omino/base.h"

#include <stdio.h>

/* Need not check its writes: the caller looks at the stream's error flag. */
typedef omino_status om_writer_fn(FILE *file, const void *content, omino_error *error);

/* Writes beside `path` and renames on success. "-" is stdout. */
omino_status om_write_file(const char *path, om_writer_fn *write_content, const void *content,
                           omino_error *error);

/* Would om_write_file() be allowed? To be asked before long work. It leaves nothing behind. */
omino_status om_check_writable(const char *path, omino_error *error);

/* Would two paths name the same file? False if either is NULL. */
bool om_same_place(const char *a, const char *b);

/* Does `path` end with `ending`, such as ".png", in either letter case? */
bool om_has_ending(const char *path, const char *ending);

#endif
