/* Piece files: drawings split by blank lines, each under an optional heading with a name, a count
 * and a price. */
#include "format/pieces/piece_item.h"

#include "base/bits.h"
#include "base/utf8.h"
#include "format/grid/grid_text.h"
#include "format/text/number.h"
#include "format/text/remark.h"

#include <string.h>

#define NO_DRAWING "there is no drawing under this name"

struct reader {
    const struct om_text *text;
    bool must_join;
    struct om_piece_item *item;
    struct om_item_piece next;
    struct om_findings findings;
    const struct om_line *heading; /* the one that `next` is from, until its drawing comes */
};

/* The '@' of a price such as that in "gem@10" or "gem:1@10", or NULL. */
static const char *find_price(const struct om_line *line)
{
    const char *at = strrchr(line->text, '@'), *colon = strchr(line->text, ':');
    if (!at || (colon && colon < at))
        return at;
    const char *digits = om_skip_spaces(at + 1), *end = digits + strspn(digits, "0123456789.");
    bool ends = *end == ':' || !end[strspn(end, "\",; \t")];
    return ends && om_is_digit(digits[*digits == '.']) ? at : NULL;
}

/* The minutes in "Saved 2024-01-05 12:00" are no count, and "Unnamed: 0" is pandas' name for a
 * column. */
static bool is_heading(const struct om_line *line)
{
    const char *colon = strrchr(line->text, ':');
    if (om_is_comment(line) || strstr(line->text, "Unnamed: "))
        return false;
    if (!colon)
        return find_price(line);
    bool is_time = colon > line->text && strspn(colon - 1, "0123456789:") == 4 &&
                   strchr(line->text, ' ') && strpbrk(line->text, "-/.");
    return !is_time && !om_starts_letter(om_skip_spaces(colon + 1));
}

/* Without the blank cells and the quotes that a spreadsheet adds. */
static struct om_span heading_of(const struct om_line *line)
{
    const char *start = line->text + strspn(line->text, ",; \t"), *end = line->text + line->length;
    while (strchr(",; \t", end[-1]))
        end--;
    return om_unquoted((struct om_span){start, end - start});
}

/* "Version: 2" above a blank line is hardly a count, unless later headings stand apart too. */
static bool may_be_title(const struct reader *reader, const struct om_line *line)
{
    const struct om_line *last = om_text_end(reader->text) - 1;
    if (reader->item->count || line == last || !om_has_no_cells(line + 1))
        return false;
    while (++line < last)
        if (is_heading(line) && om_has_no_cells(line + 1))
            return false;
    return true;
}

static omino_status read_name(struct reader *reader, const struct om_line *line, const char *name,
                              const char *end, omino_error *error)
{
    while (end > name && om_is_space(end[-1]))
        end--;
    const char *colon = memchr(name, ':', end - name);
    if (colon && om_is_digit(*om_skip_spaces(colon + 1)))
        return om_text_refuse(reader->text, line, colon, error,
                              "this heading has two counts; write NAME: or NAME:COUNT");
    if (end - name >= OM_MAX_NAME)
        return om_text_refuse(reader->text, line, name, error,
                              "this name is too long; the limit is %d bytes", OM_MAX_NAME - 1);
    char given[OM_MAX_NAME] = "";
    for (int i = 0; i < end - name; i++)
        given[i] = name[i] == '\t' ? ' ' : name[i];
    om_copy_printable(reader->next.name, OM_MAX_NAME, given);
    if (strstr(given, OM_STRAY_BYTE))
        om_find(&reader->findings, OM_FOUND_STRAY_BYTES, line);
    return OMINO_OK;
}

/* The text after a mark, up to the other mark if that comes later, or else to the end. */
static struct om_span after_mark(const char *mark, const char *other, const char *end)
{
    end = other && other > mark ? other : end;
    const char *start = OM_MIN(om_skip_spaces(mark + 1), end);
    return (struct om_span){start, end - start};
}

static omino_status read_heading(struct reader *reader, const struct om_line *line,
                                 omino_error *error)
{
    struct om_terms *terms = &reader->next.terms;
    bool follows_title = !reader->item->count && terms->stock == OM_UNLIMITED &&
                         !terms->has_range && !terms->has_price;
    if (reader->heading && !follows_title)
        return om_text_refuse(reader->text, reader->heading, NULL, error, NO_DRAWING);
    if (reader->heading)
        om_find(&reader->findings, OM_FOUND_TITLE, reader->heading);
    reader->heading = line;
    struct om_span heading = heading_of(line);
    const char *colon = strrchr(heading.text, ':'), *at = find_price(line),
               *end = heading.text + heading.length;
    OM_TRY(read_name(reader, line, heading.text, !colon || (at && at < colon) ? at : colon, error));
    struct om_span count = colon ? after_mark(colon, at, end) : (struct om_span){0};
    if (count.length && !at && may_be_title(reader, line))
        return om_text_refuse(reader->text, line, NULL, error,
                              "this could be a title or a piece's count; start it with //, or "
                              "remove the blank line under it");
    omino_error cause;
    if (count.length && om_parse_counts(count, terms, &cause) != OMINO_OK)
        return om_text_refuse(reader->text, line, count.text, error, "%s", cause.message);
    if (at && om_parse_price(after_mark(at, colon, end), terms, &cause) != OMINO_OK)
        return om_text_refuse(reader->text, line, at + 1, error, "%s", cause.message);
    return OMINO_OK;
}

/* Pairs of 0 and 1 that all differ may be the coordinates of a small piece's cells. With 0,0 among
 * them they more likely are, since a drawing needs no empty row. */
static omino_status check_coordinates(const struct om_grid_reader *drawing, omino_error *error)
{
    const omino_grid *grid = drawing->grid;
    if (!drawing->table.separator || grid->width != 2 ||
        drawing->marks.of[OM_CELL_EMPTY].code != '0')
        return OMINO_OK;
    uint64_t pairs = 0;
    for (int y = 0; y < grid->height; y++)
        pairs |= 1 << *om_grid_row(grid, y);
    if (om_bit_count(pairs) == grid->height && pairs & 1)
        return om_text_refuse(drawing->text, drawing->table.rows.lines, NULL, error,
                              "these could be coordinates or rows of cells; draw the piece with "
                              ". and #");
    if (om_bit_count(pairs) == grid->height && grid->height > 2)
        om_find(drawing->findings, "read as rows of cells, not as coordinates",
                drawing->table.rows.lines);
    return OMINO_OK;
}

static omino_status read_shape(struct om_grid_reader *drawing, struct om_shape *shape,
                               omino_error *error)
{
    omino_error cause;
    omino_status status = om_read_grid(drawing, error);
    if (status == OMINO_OK)
        status = check_coordinates(drawing, error);
    if (status == OMINO_OK && om_grid_to_shape(drawing->grid, shape, &cause) != OMINO_OK)
        status =
            om_text_refuse(drawing->text, drawing->text->lines, NULL, error, "%s", cause.message);
    omino_grid_free(drawing->grid);
    return status;
}

omino_status om_parse_shape(const struct om_text *rows, struct om_shape *shape, omino_error *error)
{
    struct om_findings unheard = {0};
    return read_shape(&(struct om_grid_reader){rows, &unheard}, shape, error);
}

/* A lone letter names the drawing under it, unless that is drawn in the letter. Then it is a cell,
 * but in doubt above a blank line, or above what may be the tetromino or pentomino of that name. */
static omino_status read_letter_name(struct reader *reader, struct om_text *block,
                                     omino_error *error)
{
    const struct om_line *end = om_text_end(block), *last = om_text_end(reader->text) - 1,
                         *line = block->lines + om_count_titles_over_cells(block, "["),
                         *next = line + 1;
    const char *letter = om_skip_spaces(line->text);
    if (!om_is_letter(*letter) || letter[1] || line == last)
        return OMINO_OK;
    char marks[] = {*letter, *letter ^ ('a' - 'A'), next == end ? '#' : 0, 0};
    size_t cells = 0;
    for (const struct om_line *row = next; row < end; row++)
        for (const char *at = row->text; !om_is_comment(row) && (at = strpbrk(at, marks)); at++)
            cells++;
    bool is_cell = cells || next == end;
    while (next < last && (om_has_no_cells(next) || om_is_comment(next)))
        next++;
    if (cells ? cells > 3 && strchr("FIJLNOPSTUVWYZ", *letter) && next->length > line->length
              : is_cell && !strchr("Xxo", *letter) && !om_is_remark(next) && !is_heading(next) &&
                    strpbrk(next->text, marks))
        return om_text_refuse(block, line, NULL, error,
                              "this could be a name or a cell; write %c: for a name, or put a . "
                              "after a cell",
                              *letter);
    if (is_cell)
        return OMINO_OK;
    *reader->next.name = *letter;
    for (const struct om_line *remark = block->lines; remark < line; remark++)
        om_find_skipped(&reader->findings, remark);
    *block = om_text_part(block, line + 1 - block->lines, end - line - 1);
    return OMINO_OK;
}

static omino_status read_drawing(struct reader *reader, struct om_text block, omino_error *error)
{
    struct om_item_piece *piece = &reader->next;
    const struct om_line *start = reader->heading ? reader->heading : block.lines;
    piece->line_number = start->number;
    if (!reader->heading)
        OM_TRY(read_letter_name(reader, &block, error));
    struct om_grid_reader drawing = {&block, &reader->findings, .marks.takes_letters = true};
    OM_TRY(read_shape(&drawing, &piece->shape, error));
    for (const struct om_line *line = block.lines; line < drawing.table.rows.lines; line++)
        if (line != drawing.table.header && om_is_remark(line) && !om_is_comment(line) &&
            line[1].length && strpbrk(line->text, ":0123456789"))
            return om_text_refuse(&block, line, NULL, error,
                                  "this is neither a drawing nor a heading; write NAME: or "
                                  "NAME:COUNT, or start a remark with //");
    if (reader->must_join && !om_shape_is_connected(&piece->shape, true))
        return om_text_refuse(
            &block, start, NULL, error,
            "this piece falls apart; its cells must touch at edges or corners, and "
            "a blank line splits pieces");
    struct om_span mark = drawing.marks.of[OM_CELL_FULL].first;
    if (!*piece->name && mark.length == 1 && om_is_letter(*mark.text) && !strchr("Xxo", *mark.text))
        *piece->name = *mark.text;
    OM_TRY(om_name_error(block.name, om_add_piece(reader->item, piece, error), error));
    *piece = (struct om_item_piece){"", OM_NO_TERMS, OM_FREE};
    reader->heading = NULL;
    return OMINO_OK;
}

/* The lines from `first` up to a blank row or a heading. */
static struct om_text block_at(const struct om_text *text, size_t first)
{
    size_t end = first;
    while (end < text->line_count && !om_has_no_cells(&text->lines[end]) &&
           !is_heading(&text->lines[end]))
        end++;
    return (struct om_text){text->name, text->lines + first, end - first};
}

/* Rows of capitals are pieces that touch or stand side by side, sooner than titles. */
static omino_status skip_remarks(struct reader *reader, struct om_text block, omino_error *error)
{
    size_t lettered = 0;
    for (const struct om_line *line = block.lines; line < om_text_end(&block); line++) {
        lettered += !line->text[strspn(line->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ. ")];
        om_find_skipped(&reader->findings, line);
    }
    return lettered < 2 ? OMINO_OK
                        : om_text_refuse(&block, block.lines, NULL, error,
                                         "this could be a title or several pieces; start it with "
                                         "//, or put a blank line under each piece");
}

omino_status om_read_drawings(const struct om_text *text, bool must_join,
                              struct om_piece_item *item, omino_error *error)
{
    struct reader reader = {text, must_join, item, {"", OM_NO_TERMS, OM_FREE}};
    for (size_t i = 0; i < text->line_count;) {
        struct om_text block = block_at(text, i);
        const struct om_line *gap = om_text_end(&block);
        if (block.line_count && gap + 1 < om_text_end(text) && !gap->length &&
            om_is_digit(*gap[1].text) && !is_heading(gap + 1) &&
            om_count_titles_over_cells(&block, "[") == block.line_count)
            block.line_count +=
                1 + block_at(text, i + block.line_count + 1).line_count; /* a header? */
        if (is_heading(block.lines))
            OM_TRY(read_heading(&reader, block.lines, error));
        else if (om_count_titles_over_cells(&block, "[") < block.line_count)
            OM_TRY(read_drawing(&reader, block, error));
        else
            OM_TRY(skip_remarks(&reader, block, error));
        i += OM_MAX(block.line_count, 1);
    }
    if (reader.heading)
        return om_text_refuse(text, reader.heading, NULL, error, NO_DRAWING);
    if (!item->count)
        return om_text_refuse(text, text->lines, NULL, error,
                              "there are words but no piece; draw each piece with . and #");
    om_note_findings(text, &reader.findings);
    return OMINO_OK;
}
