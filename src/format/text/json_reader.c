#include "format/text/json_reader.h"

#if OM_HAVE_JANSSON

#include "base/bits.h"
#include "base/memory.h"
#include "format/text/number.h"

#include <string.h>

/* ---- Rows ---- */

/* What follows `mark` and the gap after it; NULL if `at` is NULL or at something else. */
static const char *after(const char *at, char mark)
{
    if (!at || *at != mark)
        return NULL;
    for (at++; om_is_json_gap(*at);)
        at++;
    return at;
}

/* Gives what follows the row and its comma; NULL if it has another form, or is the last. */
static const char *read_row(const char *at, int32_t row[4])
{
    enum { MOST_DIGITS = 9 };
    int count = 0;
    for (const char *digits; count < 4 && (digits = after(at, count ? ',' : '[')); count++) {
        row[count] = 0;
        for (at = digits; om_is_digit(*at) && at - digits < MOST_DIGITS; at++)
            row[count] = 10 * row[count] + (*at - '0');
        if (at == digits || (*digits == '0' && at - digits > 1))
            return NULL;
        while (om_is_json_gap(*at))
            at++;
    }
    at = after(after(at, ']'), ',');
    return count >= 3 && at && *at == '[' ? at : NULL;
}

/* The first item of the list that `key` names in the outermost object, or NULL. */
static const char *find_list(struct om_span json, const char *key)
{
    struct om_json_walk walk = {json.text, json.text + json.length};
    for (struct om_span token; (token = om_json_token(&walk)).length;) {
        struct om_span name = om_unquoted(token);
        struct om_json_walk ahead = walk;
        if (walk.depth == 1 && name.length == strlen(key) && !memcmp(name.text, key, name.length) &&
            *om_json_token(&ahead).text == ':')
            return after(om_json_token(&ahead).text, '[');
    }
    return NULL;
}

/* Spaces take the rows' place, so that a fault behind them keeps its position. */
static bool lift_rows(char *json, size_t length, const char *key, struct om_json_rows *rows)
{
    const char *first = find_list((struct om_span){json, length}, key), *at = first;
    while (at) {
        if (!OM_RESERVE(rows->items, rows->capacity, rows->count + 1))
            return false;
        rows->items[rows->count][3] = -1;
        const char *next = read_row(at, rows->items[rows->count]);
        if (next)
            rows->count++;
        else
            memset(json + (first - json), ' ', at - first);
        at = next;
    }
    return true;
}

/* ---- Files ---- */

/* With a NUL at its end; NULL when memory runs out. */
static char *join_lines(const struct om_text *text, size_t *length)
{
    *length = text->line_count - 1;
    for (size_t i = 0; i < text->line_count; i++)
        *length += text->lines[i].length;
    char *joined = om_allocate(*length + 1, 1), *at = joined;
    for (size_t i = 0; joined && i < text->line_count; i++) {
        at = stpcpy(at, text->lines[i].text);
        *at++ = i + 1 < text->line_count ? '\n' : '\0';
    }
    return joined;
}

static omino_status refuse(const struct om_text *text, const json_error_t *fault,
                           omino_error *error)
{
    const struct om_line *line = text->lines, *last = line + text->line_count - 1;
    size_t offset = OM_MAX(fault->position, 1) - 1;
    for (; offset > line->length && line < last; line++)
        offset -= line->length + 1;
    return om_text_refuse(text, line, line->text + OM_MIN(offset, line->length), error,
                          "this is not sound JSON: %s", fault->text);
}

omino_status om_parse_json_rows(const struct om_text *text, const char *key, json_t **root,
                                struct om_json_rows *rows, omino_error *error)
{
    size_t length;
    char *json = join_lines(text, &length);
    json_error_t fault;
    omino_status status =
        json && (!key || lift_rows(json, length, key, rows))
            ? om_load_json((struct om_span){json, length}, JSON_REJECT_DUPLICATES, root, &fault)
            : OMINO_NO_MEMORY;
    free(json);
    if (status == OMINO_NO_MEMORY)
        return om_no_memory(error);
    return status == OMINO_OK ? OMINO_OK : refuse(text, &fault, error);
}

omino_status om_parse_json(const struct om_text *text, json_t **root, omino_error *error)
{
    return om_parse_json_rows(text, NULL, root, NULL, error);
}

/* ---- Places ---- */

static bool is_quoted(struct om_span token, const char *name)
{
    return token.length == strlen(name) + 2 && !memcmp(token.text + 1, name, token.length - 2);
}

const struct om_line *om_line_of_json_field(const struct om_text *text, const char *outer,
                                            const char *key)
{
    const struct om_line *nearest = text->lines;
    struct om_json_walk walk = {0};
    struct om_span before = {0};
    bool is_inside = !outer;
    for (const struct om_line *line = text->lines; line < om_text_end(text); line++) {
        walk = (struct om_json_walk){line->text, line->text + line->length, walk.depth};
        for (struct om_span token; (token = om_json_token(&walk)).length; before = token) {
            if (*token.text != ':' || !before.text)
                continue;
            if (is_inside && walk.depth == (outer ? 2 : 1) && is_quoted(before, key))
                return line;
            if (outer && walk.depth == 1 && (is_inside = is_quoted(before, outer)))
                nearest = line;
        }
    }
    return nearest;
}

omino_status om_refuse_json_field(const struct om_text *text, const char *outer, const char *key,
                                  omino_error *error)
{
    om_error_prepend(error, "\"%.*s\": ", om_shown_length((struct om_span){key, strlen(key)}), key);
    om_text_place_error(text, om_line_of_json_field(text, outer, key), NULL, error);
    return OMINO_BAD_INPUT;
}

#endif
