/* Whole numbers of any size, as people type and read them. */
#ifndef OM_FORMAT_TEXT_NATURAL_TEXT_H
#define OM_FORMAT_TEXT_NATURAL_TEXT_H

#include "base/natural.h"
#include "omino/base.h"

/* Counts may reach 10 to this power. Without GMP, conversion takes quadratic time. */
enum { OM_MAX_COUNT_DIGITS = OM_HAVE_GMP ? 10000000 : 100000 };

/* Takes every form that om_split_count() does. `*number` must be valid, as {0} is, and is unchanged
 * after a failure. Messages quote the text but do not say where it came from. */
omino_status om_natural_parse(const char *text, struct om_natural *number, omino_error *error);

/* In decimal. Release `*text` with free(). It has room to spare for what is computed from a count,
 * but refuses a number of over twice OM_MAX_COUNT_DIGITS digits. */
omino_status om_natural_format(const struct om_natural *number, char **text, omino_error *error);

#endif
