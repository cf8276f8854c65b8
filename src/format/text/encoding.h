/* The encodings and line endings that editors save. */
#ifndef OM_FORMAT_TEXT_ENCODING_H
#define OM_FORMAT_TEXT_ENCODING_H

#include "format/text/text.h"

/* Turns UTF-8, UTF-16 or Latin-1 into UTF-8 with no byte-order mark and a line feed between lines,
 * and may move `bytes->data` to do so. Refuses bytes that are not text. */
omino_status om_clean_bytes(struct om_bytes *bytes, omino_error *error);

#endif
