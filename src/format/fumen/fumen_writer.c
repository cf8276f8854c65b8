#include "format/fumen/fumen_parts.h"
#include "format/fumen/quiz.h"
#include "format/text/number.h"

#include <string.h>

enum { DIGITS_BEFORE_BREAK = 42, DIGITS_BETWEEN_BREAKS = 47, MOST_REPEATS = 63 };

struct writer {
    char *text;
    size_t length, capacity, digits;
    bool failed;       /* memory ran out */
    size_t repeats_at; /* the digit that counts the unchanged fields just written, or 0 */
    int repeats;
};

static void put_character(struct writer *writer, char character)
{
    writer->failed |= !OM_RESERVE(writer->text, writer->capacity, writer->length + 1);
    if (!writer->failed)
        writer->text[writer->length++] = character;
}

static void put_number(struct writer *writer, unsigned number, int digits)
{
    for (; digits > 0; digits--, number >>= 6) {
        if (writer->digits++ % DIGITS_BETWEEN_BREAKS == DIGITS_BEFORE_BREAK)
            put_character(writer, '?');
        put_character(writer, OM_FUMEN_DIGITS[number & 63]);
    }
}

static void put_unchanged_field(struct writer *writer)
{
    if (writer->repeats_at && writer->repeats < MOST_REPEATS && !writer->failed) {
        writer->text[writer->repeats_at] = OM_FUMEN_DIGITS[++writer->repeats];
        return;
    }
    put_number(writer, OM_FUMEN_UNCHANGED_FIELD, 2);
    put_number(writer, writer->repeats = 0, 1);
    writer->repeats_at = writer->length - 1;
}

static int change_at(struct om_fumen_page *before, struct om_fumen_page *page, int index)
{
    return OM_FUMEN_NO_CHANGE + om_fumen_code_of(*om_fumen_cell(page, index)) -
           om_fumen_code_of(*om_fumen_cell(before, index));
}

static void put_field(struct writer *writer, struct om_fumen_page *before,
                      struct om_fumen_page *page)
{
    for (int start = 0, end = 0; start < OM_FUMEN_CELLS; start = end) {
        int change = change_at(before, page, start);
        while (end < OM_FUMEN_CELLS && change_at(before, page, end) == change)
            end++;
        int run = change * OM_FUMEN_CELLS + end - start - 1;
        if (run == OM_FUMEN_UNCHANGED_FIELD) {
            put_unchanged_field(writer);
        } else {
            put_number(writer, run, 2);
            writer->repeats_at = 0;
        }
    }
}

static omino_status put_comment(struct writer *writer, const char *comment, omino_error *error)
{
    char escaped[OM_FUMEN_MAX_COMMENT + 1];
    OM_TRY(om_fumen_escape(comment, escaped, error));
    int length = (int)strlen(escaped);
    put_number(writer, length, 2);
    for (int start = 0; start < length; start += 4) {
        unsigned number = 0;
        for (int i = OM_MIN(start + 4, length) - 1; i >= start; i--)
            number = number * OM_FUMEN_COMMENT_BASE + (escaped[i] - ' ');
        put_number(writer, number, 5);
    }
    return OMINO_OK;
}

static omino_status put_pages(struct writer *writer, const struct om_fumen_page *pages,
                              size_t count, omino_error *error)
{
    if (count > OM_FUMEN_MAX_PAGES)
        return om_bad_input(error, "a fumen may have %s pages at most",
                            om_grouped(OM_FUMEN_MAX_PAGES).text);
    struct om_fumen_page before = {.comment = ""};
    char quiz[OM_FUMEN_MAX_COMMENT + 1];
    for (size_t i = 0; i < count; i++) {
        struct om_fumen_page page = pages[i];
        if (!om_fumen_fits(page.piece))
            return om_bad_input(error, "the piece of page %zu is outside a fumen's %dx%d field",
                                i + 1, OM_FUMEN_WIDTH, OM_FUMEN_HEIGHT);
        page.comment = page.comment ? page.comment : "";
        bool has_comment = strcmp(page.comment, before.comment) != 0;
        int flags = page.rises * OM_FUMEN_RISES | page.mirrors * OM_FUMEN_MIRRORS |
                    page.colored * OM_FUMEN_COLORED | has_comment * OM_FUMEN_HAS_COMMENT |
                    !page.locks * OM_FUMEN_STAYS_LOOSE;
        put_field(writer, &before, &page);
        put_number(writer, flags * OM_FUMEN_FLAG_UNIT + om_fumen_pack_piece(page.piece), 3);
        if (has_comment)
            OM_TRY(put_comment(writer, page.comment, error));
        if (om_quiz_after(&page, quiz))
            page.comment = quiz;
        om_fumen_turn_page(&page);
        before = page;
    }
    return OMINO_OK;
}

omino_status om_fumen_write(const struct om_fumen_page *pages, size_t count, char **text,
                            omino_error *error)
{
    struct writer writer = {0};
    for (const char *prefix = "v115@"; *prefix; prefix++)
        put_character(&writer, *prefix);
    omino_status status = put_pages(&writer, pages, count, error);
    put_character(&writer, '\0');
    if (status == OMINO_OK && writer.failed)
        status = om_no_memory(error);
    *text = status == OMINO_OK ? writer.text : NULL;
    if (status != OMINO_OK)
        free(writer.text);
    return status;
}
