#include "format/pieces/piece_file.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "format/grid/grid_text.h"
#include "format/text/number.h"
#include "format/text/remark.h"

#include <string.h>

enum { TELLING_LINES = 5 }; /* a header of two, and enough rows to count past 1 */

struct reader {
    const struct om_text *text;
    struct om_drawn_piece *pieces, next;
    int count;
    size_t capacity;
    const struct om_line *heading; /* the one that `next` is from, until its drawing comes */
};

/* Such as "Saved 2024-01-05 12:00", whose minutes are no count. */
static bool ends_in_date_and_time(const char *line, const char *colon)
{
    if (colon == line || !om_is_digit(colon[-1]) || strspn(colon + 1, "0123456789") != 2)
        return false;
    int joints = 0;
    for (const char *at = line + 1; at < colon; at++)
        joints += strchr("-/.:", *at) && om_is_digit(at[-1]) && om_is_digit(at[1]);
    return joints > 1;
}

static bool is_heading(const struct om_line *line)
{
    const char *colon = strrchr(line->text, ':');
    bool is_pandas_header = strstr(line->text, "Unnamed: ");
    return colon && !is_pandas_header && !om_is_comment(line) &&
           !ends_in_date_and_time(line->text, colon) && !om_is_letter(*om_skip_spaces(colon + 1));
}

static omino_status refuse_lone_heading(const struct reader *reader, omino_error *error)
{
    return om_text_refuse(reader->text, reader->heading, NULL, error,
                          "there is no drawing under this name");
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
    const struct om_line *last = &reader->text->lines[reader->text->line_count - 1];
    if (reader->count || line == last || !om_has_no_cells(line + 1))
        return false;
    while (++line < last)
        if (is_heading(line) && om_has_no_cells(line + 1))
            return false;
    return true;
}

static omino_status read_heading(struct reader *reader, const struct om_line *line,
                                 omino_error *error)
{
    bool follows_title = !reader->count && reader->next.stock == OM_UNLIMITED;
    if (reader->heading && !follows_title)
        return refuse_lone_heading(reader, error);
    reader->heading = line;
    reader->next = (struct om_drawn_piece){.stock = OM_UNLIMITED};
    struct om_span heading = heading_of(line);
    const char *name = heading.text, *end = strrchr(name, ':');
    const char *count = om_skip_spaces(end + 1);
    size_t digits = OM_MAX(heading.text + heading.length - count, 0);
    if (digits && may_be_title(reader, line))
        return om_text_refuse(reader->text, line, NULL, error,
                              "this could be a title or a piece's count; start it with #, or "
                              "remove the blank line under it");
    while (end > name && om_is_space(end[-1]))
        end--;
    if (end - name >= OM_MAX_NAME)
        return om_text_refuse(reader->text, line, name, error,
                              "this name is too long; the limit is %d bytes", OM_MAX_NAME - 1);
    char given[OM_MAX_NAME] = "";
    for (int i = 0; i < end - name; i++)
        given[i] = name[i] == '\t' ? ' ' : name[i];
    om_copy_printable(reader->next.name, OM_MAX_NAME, given);
    uint64_t stock = OM_UNLIMITED;
    omino_error cause;
    if (digits &&
        om_parse_count_at(count, digits, 0, OM_MAX_JSON_INTEGER, &stock, &cause) != OMINO_OK)
        return om_text_refuse(reader->text, line, count, error, "%s", cause.message);
    reader->next.stock = (int64_t)stock;
    return OMINO_OK;
}

static omino_status shape_from_grid(const omino_grid *grid, struct om_shape *shape,
                                    omino_error *error)
{
    int64_t count = om_grid_count(grid);
    if (!count)
        return om_bad_input(error, "this drawing has no filled cell; draw a piece with #");
    if (count > OM_MAX_SHAPE_CELLS)
        return om_bad_input(error,
                            "this piece has %d cells, and the limit is %d; a blank line splits "
                            "pieces",
                            (int)count, OM_MAX_SHAPE_CELLS);
    int xs[OM_MAX_SHAPE_CELLS], ys[OM_MAX_SHAPE_CELLS], found = 0, left = grid->width;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            if (om_grid_get(grid, x, y)) {
                xs[found] = x;
                ys[found++] = y;
                left = OM_MIN(left, x);
            }
    struct om_cell cells[OM_MAX_SHAPE_CELLS];
    for (int i = 0; i < found; i++) {
        if (xs[i] - left >= OM_MAX_SHAPE_SIDE || ys[i] - ys[0] >= OM_MAX_SHAPE_SIDE)
            return om_bad_input(error, "this piece is too long; the limit is %d cells a side",
                                OM_MAX_SHAPE_SIDE);
        cells[i] = (struct om_cell){xs[i] - left, ys[i] - ys[0]};
    }
    *shape = om_shape_from_cells(cells, found);
    return OMINO_OK;
}

omino_status om_parse_shape(const struct om_text *rows, struct om_shape *shape, omino_error *error)
{
    omino_grid *grid;
    OM_TRY(om_parse_grid_text(rows, &grid, error));
    omino_error cause;
    omino_status status = shape_from_grid(grid, shape, &cause);
    omino_grid_free(grid);
    return status == OMINO_OK ? status
                              : om_text_refuse(rows, rows->lines, NULL, error, "%s", cause.message);
}

static omino_status read_drawing(struct reader *reader, const struct om_text *rows,
                                 omino_error *error)
{
    if (reader->count == OM_MAX_SHAPES)
        return om_text_refuse(rows, rows->lines, NULL, error,
                              "there are too many pieces; the limit is %d", OM_MAX_SHAPES);
    OM_TRY(om_parse_shape(rows, &reader->next.shape, error));
    if (!OM_RESERVE(reader->pieces, reader->capacity, reader->count + 1))
        return om_no_memory(error);
    reader->next.line_number = (reader->heading ? reader->heading : rows->lines)->number;
    reader->pieces[reader->count++] = reader->next;
    reader->next = (struct om_drawn_piece){.stock = OM_UNLIMITED};
    reader->heading = NULL;
    return OMINO_OK;
}

/* The lines from `first` up to a blank row or a heading, or the first `most` of those. */
static struct om_text block_at(const struct om_text *text, size_t first, size_t most)
{
    size_t count = 1;
    while (count < OM_MIN(most, text->line_count - first) &&
           !om_has_no_cells(&text->lines[first + count]) &&
           !is_heading(&text->lines[first + count]))
        count++;
    return om_text_part(text, first, count);
}

/* Words may be a table's header even above blank lines, and its index must not pass for cells. */
static omino_status check_title_above_gap(const struct om_text *text, size_t index,
                                          omino_error *error)
{
    size_t first = index + 1;
    while (first < text->line_count && om_has_no_cells(&text->lines[first]))
        first++;
    if (first == text->line_count || is_heading(&text->lines[first]) ||
        om_is_remark(&text->lines[first]))
        return OMINO_OK;
    size_t end = first + block_at(text, first, TELLING_LINES).line_count;
    struct om_text top = om_text_part(text, index, end - index);
    struct om_shape shape;
    return om_starts_with_header(&top) ? om_parse_shape(&top, &shape, error) : OMINO_OK;
}

/* Words just above a drawing may be a heading gone wrong, or its first row; neither may be lost. */
static omino_status check_title(const struct om_text *text, size_t index, omino_error *error)
{
    const struct om_line *line = &text->lines[index], *below = line + 1;
    if (index + 1 == text->line_count || om_has_no_cells(below))
        return check_title_above_gap(text, index, error);
    if (is_heading(below) || om_is_remark(below))
        return OMINO_OK;
    if (om_is_comment(line))
        return om_check_remark(text, line, 0, error);
    if (strpbrk(line->text, ":#") || om_is_only_names(line) ||
        om_is_digit(line->text[line->length - 1]))
        return om_text_refuse(text, line, NULL, error,
                              "this is neither a drawing nor a heading; write NAME: or NAME:COUNT");
    return OMINO_OK;
}

/* Is this remark a part of the drawing under it: "piece = [", or a table's header? */
static bool opens_drawing(const struct om_text *text, size_t index)
{
    if (om_literal_start(&text->lines[index], "["))
        return true;
    struct om_text top = block_at(text, index, TELLING_LINES);
    return om_starts_with_header(&top);
}

static omino_status read_pieces(struct reader *reader, omino_error *error)
{
    const struct om_text *text = reader->text;
    for (size_t i = 0, taken; i < text->line_count; i += taken) {
        const struct om_line *line = &text->lines[i];
        taken = 1;
        if (!om_is_comment(line) && om_count_comment_lines(text, i)) {
            taken = om_count_comment_lines(text, i);
        } else if (is_heading(line)) {
            OM_TRY(read_heading(reader, line, error));
        } else if (om_is_remark(line) && !opens_drawing(text, i)) {
            OM_TRY(check_title(text, i, error));
        } else if (!om_has_no_cells(line) && !om_is_gap_in_titles(text, i)) {
            struct om_text rows = block_at(text, i, SIZE_MAX);
            OM_TRY(read_drawing(reader, &rows, error));
            taken = rows.line_count;
        }
    }
    if (reader->heading)
        return refuse_lone_heading(reader, error);
    if (!reader->count)
        return om_text_refuse(text, text->lines, NULL, error,
                              "there are words but no piece; draw each piece with . and #");
    return OMINO_OK;
}

omino_status om_parse_piece_file(const struct om_text *text, struct om_drawn_piece **pieces,
                                 int *count, omino_error *error)
{
    struct reader reader = {text, .next.stock = OM_UNLIMITED};
    omino_status status = read_pieces(&reader, error);
    if (status != OMINO_OK) {
        free(reader.pieces);
        reader = (struct reader){0};
    }
    *pieces = reader.pieces;
    *count = reader.count;
    return status;
}
