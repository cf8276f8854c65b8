/* Finds a fumen among the other lines of a text. */
#include "format/fumen/fumen_parts.h"
#include "format/text/findings.h"
#include "format/text/number.h"

#include <string.h>

char om_fumen_character(const char *at, int *length)
{
    long escaped = *at == '%' ? om_hex_value(at + 1, 2) : -1;
    *length = escaped > 0 ? 3 : 1;
    return (char)(escaped > 0 ? escaped : *at);
}

static const char *find_prefix(const char *text)
{
    int length;
    for (const char *at = text; (at = strpbrk(at, "vmdVMD")); at++)
        if (om_is_digit(at[1]) && om_is_digit(at[2]) && om_is_digit(at[3]) &&
            om_fumen_character(at + 4, &length) == '@')
            return at;
    return NULL;
}

/* Where the line's comment starts, or its end. Within a line, a '#' may be part of a URL or of
 * "setup #2", so there it must stand between spaces or right before the fumen. */
static const char *find_comment(const struct om_line *line)
{
    const char *start = om_skip_spaces(line->text), *at = start, *prefix = find_prefix(start);
    for (; *at; at++) {
        bool opens = *at == '#' ? at == start || om_is_space(at[1]) || at + 1 == prefix
                                : at[0] == '/' && at[1] == '/';
        if (opens && (at == start || om_is_space(at[-1])))
            break;
    }
    return at;
}

static const char *find_live_prefix(const struct om_line *line)
{
    const char *prefix = find_prefix(line->text);
    return prefix && prefix < find_comment(line) ? prefix : NULL;
}

bool om_is_fumen(const char *text)
{
    return find_prefix(text);
}

bool om_has_fumen(const struct om_text *text)
{
    for (size_t i = 0; i < text->line_count; i++)
        if (find_live_prefix(&text->lines[i]))
            return true;
    return false;
}

static size_t length_from_prefix(const char *prefix)
{
    return strspn(prefix, OM_FUMEN_DIGITS "@?%");
}

/* Another fumen on the line of `first`, or NULL. A link may show the same one as its text. */
static const char *find_other(const struct om_line *line, const char *first)
{
    const char *comment = find_comment(line);
    size_t length = length_from_prefix(first);
    for (const char *at = first; (at = find_prefix(at + 1)) && at < comment;)
        if (at < first + length || length_from_prefix(at) != length ||
            memcmp(at, first, length) != 0)
            return at;
    return NULL;
}

omino_status om_fumen_find(const struct om_text *text, struct om_fumen_place *start,
                           omino_error *error)
{
    *start = (struct om_fumen_place){0};
    for (const struct om_line *line = text->lines; line < text->lines + text->line_count; line++) {
        const char *other = find_live_prefix(line);
        if (other && !start->at) {
            *start = (struct om_fumen_place){line, other};
            other = find_other(line, other);
        }
        if (other)
            return om_text_refuse(text, line, other, error,
                                  "there are several fumens, the first on line %zu; give one, or "
                                  "put # before the others",
                                  start->line->number);
    }
    if (!start->at)
        return om_bad_input(error, "%s: there is no fumen in it; one starts with v115@",
                            text->name);
    return OMINO_OK;
}

/* Words have small letters, or capitals, or one capital first. Digits mix them. */
bool om_fumen_looks_like_digits(const char *at)
{
    bool has_small = false, has_capital = false;
    size_t length = strspn(at, OM_FUMEN_DIGITS "?%");
    for (size_t i = 0; i < length; i++) {
        has_small |= at[i] >= 'a' && at[i] <= 'z';
        has_capital |= i && at[i] >= 'A' && at[i] <= 'Z';
    }
    return has_small && has_capital;
}

void om_fumen_note_rest(const struct om_text *text, const struct om_fumen *fumen,
                        const struct om_line *used)
{
    struct om_findings findings = {0};
    const char *after = om_skip_spaces(fumen->end + strcspn(fumen->end, " \t"));
    struct om_line words = {(char *)after, strlen(after), fumen->last_line->number};
    for (const struct om_line *line = text->lines; line < om_text_end(text); line++) {
        const struct om_line *rest = line == fumen->last_line ? &words : line;
        bool is_read = rest == used || (line >= fumen->first_line && line < fumen->last_line);
        if (rest->length && !is_read)
            om_find(&findings,
                    find_comment(rest) == om_skip_spaces(rest->text)
                        ? OM_FOUND_COMMENT
                        : "skipped as no part of the fumen",
                    rest);
    }
    om_note_findings(text, &findings);
}
