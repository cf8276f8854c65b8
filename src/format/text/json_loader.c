/* jansson does the parsing, and this file keeps it from two crashes when memory is short. It
 * recurses, and the stack may be unable to grow, so the depth is limited first. And its lexer does
 * not notice if the buffer for a token cannot grow. That buffer doubles and never shrinks, so the
 * document goes in as ["xxx...x",DOCUMENT], behind a filler that is longer than any of its tokens.
 * The filler's closing quote is withheld if errno tells of a failed allocation.
 *
 * An allocator of our own would be simpler, but jansson has only one for the whole process. */
#include "format/text/json_loader.h"

#if OM_HAVE_JANSSON

#include "base/bits.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool ends_word(char c)
{
    return om_is_json_gap(c) || strchr("{}[],:\"", c);
}

struct om_span om_json_token(struct om_json_walk *walk)
{
    const char *at = walk->at, *end = walk->end;
    while (at < end && om_is_json_gap(*at))
        at++;
    const char *start = at;
    if (at < end && *at == '"') {
        for (at++; at < end && *at != '"'; at++)
            at += *at == '\\' && at + 1 < end;
        at += at < end;
    } else if (at < end && ends_word(*at)) {
        walk->depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at++;
    } else {
        while (at < end && !ends_word(*at))
            at++;
    }
    walk->at = at;
    return (struct om_span){start, at - start};
}

enum { FILLER = 1, DOCUMENT = 3, CLOSING = 4, PARTS = 5, SHORTEST_FILLER = 32 };

struct feeder {
    struct om_span parts[PARTS]; /* the filler has no text */
    int part;
};

static size_t feed(void *buffer, size_t room, void *context)
{
    struct feeder *feeder = context;
    while (feeder->part < PARTS && !feeder->parts[feeder->part].length)
        feeder->part++;
    if (feeder->part == PARTS || errno == ENOMEM)
        return 0;
    struct om_span *part = &feeder->parts[feeder->part];
    size_t length = OM_MIN(room, part->length);
    if (feeder->part == FILLER) {
        memset(buffer, 'x', length);
    } else {
        memcpy(buffer, part->text, length);
        part->text += length;
    }
    part->length -= length;
    return length;
}

static omino_status refuse_at(size_t offset, const char *cause, json_error_t *fault)
{
    fault->position = (int)offset + 1;
    snprintf(fault->text, sizeof fault->text, "%s", cause);
    return OMINO_BAD_INPUT;
}

/* Sizes the filler, and lets the closing bracket follow only a document that is itself closed. The
 * lexer's buffer doubles at the filler's last letter but one, so the quote after it finds room. */
static omino_status survey(struct feeder *feeder, json_error_t *fault)
{
    struct om_span json = feeder->parts[DOCUMENT], token;
    struct om_json_walk walk = {json.text, json.text + json.length};
    do {
        token = om_json_token(&walk);
        while (feeder->parts[FILLER].length < token.length)
            feeder->parts[FILLER].length *= 2;
        if (walk.depth > OM_MAX_JSON_DEPTH)
            return refuse_at(token.text - json.text, "it is nested too deeply", fault);
    } while (token.length && walk.depth > 0);
    if (token.text == walk.end)
        feeder->parts[CLOSING].length = 0;
    else if (walk.depth || (*token.text != '}' && *token.text != ']'))
        return refuse_at(token.text - json.text, "'[' or '{' expected", fault);
    token = om_json_token(&walk);
    return token.length ? refuse_at(token.text - json.text, "there is more after its end", fault)
                        : OMINO_OK;
}

omino_status om_load_json(struct om_span json, size_t flags, json_t **root, json_error_t *fault)
{
    *root = NULL;
    struct feeder feeder = {{{"[\"", 2}, {NULL, SHORTEST_FILLER}, {"\",", 2}, json, {"]", 1}}};
    OM_TRY(survey(&feeder, fault));
    size_t lead = 0;
    for (int part = 0; part < DOCUMENT; part++)
        lead += feeder.parts[part].length;
    errno = 0;
    json_t *both = json_load_callback(feed, &feeder, flags, fault);
    if (!both) {
        fault->position = (int)((unsigned)fault->position - lead);
        return errno == ENOMEM || !*fault->text ? OMINO_NO_MEMORY : OMINO_BAD_INPUT;
    }
    *root = json_incref(json_array_get(both, 1));
    json_decref(both);
    return OMINO_OK;
}

#endif
