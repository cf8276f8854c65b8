/* JSON in memory, through jansson. Only for builds with OM_HAVE_JANSSON. */
#ifndef OM_FORMAT_TEXT_JSON_LOADER_H
#define OM_FORMAT_TEXT_JSON_LOADER_H

#include "format/text/text.h"

#if OM_HAVE_JANSSON

#include <jansson.h>

enum { OM_MAX_JSON_DEPTH = 128 };

/* json_loadb(), but it survives a lack of memory. After OMINO_BAD_INPUT, `fault` has a text and a
 * position: the number of bytes up to and including the one at fault. */
omino_status om_load_json(struct om_span json, size_t flags, json_t **root, json_error_t *fault);

static inline bool om_is_json_gap(char c)
{
    return om_is_space(c) || c == '\n' || c == '\r';
}

/* Splits a document into tokens, without judging them. */
struct om_json_walk {
    const char *at, *end;
    int depth;
};

/* Empty at the end. */
struct om_span om_json_token(struct om_json_walk *walk);

#endif

#endif
