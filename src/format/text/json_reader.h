/* JSON files, through the one reader and then jansson. Only for builds with OM_HAVE_JANSSON. */
#ifndef OM_FORMAT_TEXT_JSON_READER_H
#define OM_FORMAT_TEXT_JSON_READER_H

#include "format/text/json_loader.h"

#if OM_HAVE_JANSSON

/* Release `*root` with json_decref(). A key that stands twice is refused. */
omino_status om_parse_json(const struct om_text *text, json_t **root, omino_error *error);

/* The line of a field of the outermost object, or unless `outer` is NULL, of that field's object.
 * For a name that is spelled with escapes, it is the line in which its object starts. */
const struct om_line *om_line_of_json_field(const struct om_text *text, const char *outer,
                                            const char *key);

/* Puts that line and the field's name before the message that is there. */
omino_status om_refuse_json_field(const struct om_text *text, const char *outer, const char *key,
                                  omino_error *error);

/* Lists of three or four counts, which take a tenth of the memory of jansson's. */
struct om_json_rows {
    int32_t (*items)[4]; /* a missing fourth is -1; release them with free() */
    size_t count, capacity;
};

/* The same, but such rows at the start of the list `key` go to `rows`, and only the rest of that
 * list into the tree. Start `rows` from {0}, and release them after a failure too. */
omino_status om_parse_json_rows(const struct om_text *text, const char *key, json_t **root,
                                struct om_json_rows *rows, omino_error *error);

#endif

#endif
