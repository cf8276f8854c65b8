/* JSON files, through the one reader and then jansson. Only for builds with OM_HAVE_JANSSON. */
#ifndef OM_FORMAT_TEXT_JSON_READER_H
#define OM_FORMAT_TEXT_JSON_READER_H

#include "format/text/text.h"

#if OM_HAVE_JANSSON

#include <jansson.h>

/* Release `*root` with json_decref(). A key that stands twice is refused. */
omino_status om_parse_json(const struct om_text *text, json_t **root, omino_error *error);

#endif

#endif
