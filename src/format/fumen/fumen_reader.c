/* A fumen has no checksum, so damage shows only where it breaks a rule. Every number is therefore
 * held to its range, also those that viewers let pass. */
#include "base/utf8.h"
#include "format/fumen/fumen_parts.h"
#include "format/text/number.h"

#include <string.h>

struct place {
    const struct om_line *line;
    const char *at;
};

struct reader {
    const struct om_text *text;
    struct place next, number; /* where reading goes on, and where the latest number began */
    size_t page;               /* from 1 */
    int repeats;               /* the pages to come that leave out their field */
    omino_error *error;
};

#define refuse(reader, place, ...)                                                                 \
    om_text_refuse((reader)->text, (place).line, (place).at, (reader)->error, __VA_ARGS__)

#define refuse_damage(reader, cause)                                                               \
    refuse(reader, (reader)->number, "the fumen is damaged: page %zu " cause, (reader)->page)

/* The character at `at`, which a URL may write as %XX. */
static char character_at(const char *at, int *length)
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
            character_at(at + 4, &length) == '@')
            return at;
    return NULL;
}

static struct place find_start(const struct om_text *text)
{
    struct place start = {0};
    for (size_t i = 0; i < text->line_count && !start.at; i++)
        start = (struct place){&text->lines[i], find_prefix(text->lines[i].text)};
    return start;
}

bool om_is_fumen(const char *text)
{
    return find_prefix(text);
}

bool om_has_fumen(const struct om_text *text)
{
    return find_start(text).at;
}

/* Steps over breaks, and gives the next character: NUL where the text, the part of a URL, or the
 * quotes or brackets around it end. */
static char peek(struct reader *reader, int *length)
{
    const struct om_line *last = reader->text->lines + reader->text->line_count - 1;
    for (struct place *next = &reader->next;;) {
        char character = character_at(next->at, length);
        if (!character && next->line < last)
            *next = (struct place){next->line + 1, next->line[1].text};
        else if (character == '?' || om_is_space(character))
            next->at += *length;
        else
            return (char)(strchr("&#\"')>", character) ? '\0' : character);
    }
}

static omino_status read_number(struct reader *reader, int digits, const char *part, int *number)
{
    static const char alphabet[] = OM_FUMEN_DIGITS;
    *number = 0;
    for (int i = 0, length; i < digits; i++) {
        char character = peek(reader, &length);
        const char *at = reader->next.at, *digit = strchr(alphabet, character);
        if (!character)
            return refuse(reader, reader->next, "the fumen is cut short in the %s of page %zu",
                          part, reader->page);
        if (!digit)
            return refuse(reader, reader->next,
                          "the fumen is damaged: '%.*s' is none of its digits",
                          OM_MAX(length, om_quoted_length(at)), at);
        if (!i)
            reader->number = reader->next;
        *number |= (int)(digit - alphabet) << 6 * i;
        reader->next.at += length;
    }
    return OMINO_OK;
}

static omino_status read_field(struct reader *reader, struct om_fumen_page *page)
{
    if (reader->repeats) {
        reader->repeats--;
        return OMINO_OK;
    }
    int run = 0;
    for (int index = 0; index < OM_FUMEN_CELLS;) {
        OM_TRY(read_number(reader, 2, "field", &run));
        int end = index + run % OM_FUMEN_CELLS + 1;
        if (end > OM_FUMEN_CELLS)
            return refuse_damage(reader, "has more cells than a field");
        for (; index < end; index++) {
            uint8_t *cell = om_fumen_cell(page, index);
            int code = om_fumen_code_of(*cell) + run / OM_FUMEN_CELLS - OM_FUMEN_NO_CHANGE;
            if (code < 0 || code > OM_GREY)
                return refuse_damage(reader, "has a cell of no colour");
            *cell = om_fumen_color_of(code);
        }
    }
    return run == OM_FUMEN_UNCHANGED_FIELD ? read_number(reader, 1, "field", &reader->repeats)
                                           : OMINO_OK;
}

static omino_status read_comment(struct reader *reader, struct om_pool *pool, const char **comment)
{
    int length;
    OM_TRY(read_number(reader, 2, "comment", &length));
    char *text = om_pool_allocate(pool, length + 1, 1);
    if (!text)
        return om_no_memory(reader->error);
    for (int start = 0, number; start < length; start += 4) {
        OM_TRY(read_number(reader, 5, "comment", &number));
        bool is_text = true;
        for (int i = start; i < start + 4; i++, number /= OM_FUMEN_COMMENT_BASE)
            if (i < length) {
                text[i] = (char)(' ' + number % OM_FUMEN_COMMENT_BASE);
                is_text &= text[i] <= '~';
            }
        if (number || !is_text)
            return refuse_damage(reader, "has a comment that is no text");
    }
    om_fumen_unescape(text);
    *comment = text;
    return OMINO_OK;
}

/* `page` comes as the page before left it. */
static omino_status read_page(struct reader *reader, struct om_pool *pool,
                              struct om_fumen_page *page)
{
    OM_TRY(read_field(reader, page));
    int action;
    OM_TRY(read_number(reader, 3, "piece", &action));
    int flags = action / OM_FUMEN_FLAG_UNIT;
    if (flags >= 2 * OM_FUMEN_STAYS_LOOSE)
        return refuse_damage(reader, "has flags that do not exist");
    page->piece = om_fumen_unpack_piece(action % OM_FUMEN_FLAG_UNIT);
    if (!om_fumen_fits(page->piece))
        return refuse_damage(reader, "has its piece outside the field");
    page->rises = flags & OM_FUMEN_RISES;
    page->mirrors = flags & OM_FUMEN_MIRRORS;
    page->colored = flags & OM_FUMEN_COLORED;
    page->locks = !(flags & OM_FUMEN_STAYS_LOOSE);
    return flags & OM_FUMEN_HAS_COMMENT ? read_comment(reader, pool, &page->comment) : OMINO_OK;
}

static omino_status read_pages(struct reader *reader, struct om_fumen *fumen)
{
    struct om_fumen_page page = {.comment = ""};
    size_t capacity = 0;
    int length;
    do {
        if (++reader->page > OM_FUMEN_MAX_PAGES)
            return refuse(reader, reader->next, "a fumen may have %s pages at most",
                          om_grouped(OM_FUMEN_MAX_PAGES).text);
        OM_TRY(read_page(reader, &fumen->comments, &page));
        if (!OM_RESERVE(fumen->pages, capacity, reader->page))
            return om_no_memory(reader->error);
        fumen->pages[fumen->page_count++] = page;
        om_fumen_turn_page(&page);
    } while (peek(reader, &length) || reader->repeats);
    return OMINO_OK;
}

omino_status om_fumen_read(const struct om_text *text, struct om_fumen *fumen, omino_error *error)
{
    *fumen = (struct om_fumen){0};
    struct reader reader = {.text = text, .next = find_start(text), .error = error};
    const char *prefix = reader.next.at;
    if (!prefix)
        return om_bad_input(error, "%s: there is no fumen in it; one starts with v115@",
                            text->name);
    if (strncmp(prefix + 1, "115", 3) != 0)
        return refuse(&reader, reader.next,
                      "this fumen has version %.3s; save it again in an editor, as v115",
                      prefix + 1);
    int length;
    character_at(prefix + 4, &length);
    reader.next.at += 4 + length;
    omino_status status = read_pages(&reader, fumen);
    if (status != OMINO_OK)
        om_fumen_free(fumen);
    return status;
}

void om_fumen_free(struct om_fumen *fumen)
{
    free(fumen->pages);
    om_pool_release(&fumen->comments);
    *fumen = (struct om_fumen){0};
}
