/* A fumen has no checksum, so damage shows only where it breaks a rule. Every number is therefore
 * held to its range, also those that viewers let pass. */
#include "base/utf8.h"
#include "format/fumen/fumen_parts.h"
#include "format/fumen/quiz.h"
#include "format/text/number.h"

#include <string.h>

/* Version 110 lacks the top two rows, and is otherwise the same. */
enum { CELLS_OF_110 = OM_FUMEN_CELLS - 2 * OM_FUMEN_WIDTH };

struct reader {
    const struct om_text *text;
    int cells; /* that a field stores */
    struct om_fumen_place next,
        number;  /* where reading goes on, and where the latest number began */
    size_t page; /* from 1 */
    int repeats; /* the pages to come that leave out their field */
    omino_error *error;
};

#define refuse(reader, place, ...)                                                                 \
    om_text_refuse((reader)->text, (place).line, (place).at, (reader)->error, __VA_ARGS__)

#define refuse_damage(reader, cause)                                                               \
    refuse(reader, (reader)->number, "the fumen is damaged: page %zu " cause, (reader)->page)

/* Steps over breaks, and gives the next character: NUL where the text, the part of a URL, or the
 * quotes or brackets around it end. */
static char peek(struct reader *reader, int *length)
{
    const struct om_line *last = reader->text->lines + reader->text->line_count - 1;
    for (struct om_fumen_place *next = &reader->next;;) {
        char character = om_fumen_character(next->at, length);
        if (!character && next->line < last)
            *next = (struct om_fumen_place){next->line + 1, next->line[1].text};
        else if (character == '?' || om_is_space(character))
            next->at += *length;
        else
            return (char)(strchr("&#\"'`)]<>|,;", character) ? '\0' : character);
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
    for (int index = OM_FUMEN_CELLS - reader->cells; index < OM_FUMEN_CELLS;) {
        OM_TRY(read_number(reader, 2, "field", &run));
        int end = index + run % reader->cells + 1;
        if (end > OM_FUMEN_CELLS)
            return refuse_damage(reader, "has more cells than a field");
        for (; index < end; index++) {
            uint8_t *cell = om_fumen_cell(page, index);
            int code = om_fumen_code_of(*cell) + run / reader->cells - OM_FUMEN_NO_CHANGE;
            if (code < 0 || code > OM_GREY)
                return refuse_damage(reader, "has a cell of no colour");
            *cell = om_fumen_color_of(code);
        }
    }
    bool is_unchanged = run == (OM_FUMEN_NO_CHANGE + 1) * reader->cells - 1;
    return is_unchanged ? read_number(reader, 1, "field", &reader->repeats) : OMINO_OK;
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
    int unit = OM_FUMEN_PIECES * OM_TURN_COUNT * reader->cells, flags = action / unit;
    if (flags >= 2 * OM_FUMEN_STAYS_LOOSE)
        return refuse_damage(reader, "has flags that do not exist");
    page->piece = om_fumen_unpack_piece(action % unit + OM_FUMEN_FLAG_UNIT - unit);
    if (!om_fumen_fits(page->piece))
        return refuse_damage(reader, "has its piece outside the field");
    page->rises = flags & OM_FUMEN_RISES;
    page->mirrors = flags & OM_FUMEN_MIRRORS;
    page->colored = flags & OM_FUMEN_COLORED;
    page->locks = !(flags & OM_FUMEN_STAYS_LOOSE);
    page->has_own_comment = flags & OM_FUMEN_HAS_COMMENT;
    return page->has_own_comment ? read_comment(reader, pool, &page->comment) : OMINO_OK;
}

/* After a page: does another follow, rather than the rest of a sentence or of the file? */
static bool has_another_page(struct reader *reader, struct om_pool *pool, struct om_fumen_page page)
{
    struct reader ahead = *reader;
    int length;
    char next = peek(&ahead, &length);
    if (reader->repeats || !next)
        return reader->repeats;
    const char *at = ahead.next.at;
    if (at == reader->next.at) /* a cut may be marked with dots, and damage has digits after it */
        return strchr(OM_FUMEN_DIGITS, next) || !strncmp(at, "...", 3) ||
               !strncmp(at, "…", strlen("…")) || om_is_letter(at[length]) ||
               om_is_digit(at[length]);
    if (*reader->next.at == '?' && strchr(OM_FUMEN_DIGITS, next))
        return true;
    ahead.error = NULL;
    return om_fumen_looks_like_digits(at) || read_page(&ahead, pool, &page) == OMINO_OK;
}

static omino_status read_pages(struct reader *reader, struct om_fumen *fumen)
{
    struct om_fumen_page page = {.comment = ""};
    size_t capacity = 0;
    do {
        if (++reader->page > OM_FUMEN_MAX_PAGES)
            return refuse(reader, reader->next, "a fumen may have %s pages at most",
                          om_grouped(OM_FUMEN_MAX_PAGES).text);
        OM_TRY(read_page(reader, &fumen->comments, &page));
        if (!OM_RESERVE(fumen->pages, capacity, reader->page))
            return om_no_memory(reader->error);
        fumen->pages[fumen->page_count++] = page;
        char quiz[OM_FUMEN_MAX_COMMENT + 1];
        if (om_quiz_after(&page, quiz)) {
            char *kept = om_pool_allocate(&fumen->comments, strlen(quiz) + 1, 1);
            if (!kept)
                return om_no_memory(reader->error);
            page.comment = memcpy(kept, quiz, strlen(quiz));
        }
        om_fumen_turn_page(&page);
    } while (has_another_page(reader, &fumen->comments, page));
    fumen->last_line = reader->next.line;
    fumen->end = reader->next.at;
    return OMINO_OK;
}

/* Has the fumen ended on something like a word, which stands apart from the rest? */
static bool ends_in_a_word(struct om_fumen_place end)
{
    const char *at = end.at;
    while (at > end.line->text && at[-1] >= 'a' && at[-1] <= 'z')
        at--;
    bool has_small_letters = at < end.at;
    at -= at > end.line->text && om_is_letter(at[-1]);
    return has_small_letters && (at == end.line->text || om_is_space(at[-1]));
}

/* A stray line within the fumen must neither pass for its end nor cut off the later pages. */
static omino_status check_rest(const struct reader *reader)
{
    const struct om_line *last = reader->text->lines + reader->text->line_count - 1;
    struct om_fumen_place end = reader->next;
    if (ends_in_a_word(end) && (om_is_space(*end.at) || (!*end.at && end.line < last)))
        return refuse(reader, end,
                      "this could be a word or the fumen's end; put the fumen on one line");
    for (const struct om_line *line = end.line + 1; line <= last; line++)
        if (om_fumen_looks_like_digits(om_skip_spaces(line->text)))
            return om_text_refuse(reader->text, line, NULL, reader->error,
                                  "this looks like more of the fumen, which ends on line %zu; "
                                  "take out what stands between",
                                  end.line->number);
    return OMINO_OK;
}

omino_status om_fumen_read(const struct om_text *text, struct om_fumen *fumen, omino_error *error)
{
    *fumen = (struct om_fumen){0};
    struct reader reader = {.text = text, .error = error};
    OM_TRY(om_fumen_find(text, &reader.next, error));
    const char *version = reader.next.at + 1;
    reader.cells = !strncmp(version, "115", 3)   ? OM_FUMEN_CELLS
                   : !strncmp(version, "110", 3) ? CELLS_OF_110
                                                 : 0;
    if (!reader.cells)
        return refuse(&reader, reader.next,
                      "this fumen has version %.3s; save it again in an editor, as v115", version);
    int length;
    om_fumen_character(version + 3, &length);
    reader.next.at = version + 3 + length;
    fumen->first_line = reader.next.line;
    omino_status status = read_pages(&reader, fumen);
    if (status == OMINO_OK)
        status = check_rest(&reader);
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
