#include "format/text/json_reader.h"

#if OM_HAVE_JANSSON

#include "base/bits.h"

#include <string.h>

struct feeder {
    const struct om_line *line, *end;
    size_t offset;
};

static size_t feed(void *buffer, size_t room, void *context)
{
    struct feeder *feeder = context;
    if (feeder->line == feeder->end)
        return 0;
    size_t length = OM_MIN(room, feeder->line->length - feeder->offset);
    if (length) {
        memcpy(buffer, feeder->line->text + feeder->offset, length);
        feeder->offset += length;
        return length;
    }
    *feeder = (struct feeder){feeder->line + 1, feeder->end};
    *(char *)buffer = '\n';
    return feeder->line < feeder->end;
}

omino_status om_parse_json(const struct om_text *text, json_t **root, omino_error *error)
{
    struct feeder feeder = {text->lines, text->lines + text->line_count};
    json_error_t fault;
    *root = json_load_callback(feed, &feeder, JSON_REJECT_DUPLICATES, &fault);
    if (*root)
        return OMINO_OK;
    if (!*fault.text || json_error_code(&fault) == json_error_out_of_memory)
        return om_no_memory(error);
    return om_bad_input(error, "%s:%zu:%d: this is not sound JSON: %s", text->name,
                        text->lines->number + fault.line - 1, fault.column, fault.text);
}

#endif
