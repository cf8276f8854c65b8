/* Grids in which each cell is one character: rows of 0 and 1, and drawings. */
#include "format/grid/grid_text.h"

#include "base/bits.h"
#include "format/text/number.h"
#include "format/text/remark.h"

#include <string.h>

struct drawing {
    const struct om_text *rows;
    bool digits;           /* 0 and 1, where a short row is a mistake */
    bool spaces_are_cells; /* there is no other mark for an empty cell */
    size_t indent, step;   /* cell x is character indent + x * step */
};

static bool every_second_is_a_space(const struct om_text *rows, size_t indent)
{
    for (size_t y = 0; y < rows->line_count; y++)
        for (size_t i = indent + 1; i < rows->lines[y].length; i += 2)
            if (rows->lines[y].text[i] != ' ' && !om_is_comment(&rows->lines[y]))
                return false;
    return true;
}

static struct drawing study_drawing(const struct om_text *rows)
{
    const char *start = om_skip_spaces(rows->lines[0].text);
    struct drawing drawing = {rows, .digits = om_is_digit(*start), .step = 1};
    if (drawing.digits)
        return drawing;
    drawing.spaces_are_cells = true;
    for (size_t y = 0; y < rows->line_count; y++)
        if (strpbrk(rows->lines[y].text, "._") && !om_is_comment(&rows->lines[y]))
            drawing.spaces_are_cells = false;
    drawing.indent = drawing.spaces_are_cells ? 0 : start - rows->lines[0].text;
    drawing.step += every_second_is_a_space(rows, drawing.indent);
    return drawing;
}

static struct om_span cells_of(const struct drawing *drawing, const struct om_line *line)
{
    size_t indent = OM_MIN(drawing->digits ? SIZE_MAX : drawing->indent,
                           (size_t)(om_skip_spaces(line->text) - line->text));
    return (struct om_span){line->text + indent,
                            (line->length - indent + drawing->step - 1) / drawing->step};
}

static omino_status check_row(const struct drawing *drawing, const struct om_line *line,
                              omino_error *error)
{
    const char *start = cells_of(drawing, line).text;
    if (start < line->text + drawing->indent)
        return om_text_refuse(drawing->rows, line, NULL, error,
                              "this row is indented less than the first; line the rows up");
    const char *bad = start + strspn(start, drawing->digits ? "01" : OM_MARKS " ");
    bool has_spaces = !drawing->digits && !drawing->spaces_are_cells;
    for (const char *c = start; has_spaces && c < bad; c += drawing->step)
        if (*c == ' ')
            return om_text_refuse(drawing->rows, line, c, error,
                                  "a space stands among the cells; write . for an empty cell");
    if (!*bad)
        return OMINO_OK;
    if (om_cell_value((struct om_span){bad, 1}) != OM_CELL_BAD)
        return om_text_refuse(drawing->rows, line, bad, error,
                              "digits and drawn marks are mixed; write 0 and 1, or . and #");
    return om_refuse_cell(drawing->rows, line, ((struct om_span){bad, 1}), error);
}

/* The product gathers the lowest bits of eight bytes in its top byte. */
static size_t pack_digits(const char *digits, size_t count, uint64_t *row)
{
    size_t x = 0;
    for (; x + 8 <= count; x += 8) {
        uint64_t bytes = 0;
        for (int i = 0; i < 8; i++)
            bytes |= (uint64_t)(digits[x + i] & 1) << 8 * i;
        row[x / 64] |= bytes * UINT64_C(0x0102040810204080) >> 56 << x % 64;
    }
    return x;
}

static void fill_row(const struct drawing *drawing, struct om_span cells, uint64_t *row)
{
    static const bool is_full[256] = {['1'] = 1, ['#'] = 1, ['X'] = 1, ['x'] = 1};
    size_t x = drawing->digits ? pack_digits(cells.text, cells.length, row) : 0;
    for (; x < cells.length; x++)
        row[x / 64] |= (uint64_t)is_full[(unsigned char)cells.text[x * drawing->step]] << x % 64;
}

static bool is_row(const struct drawing *drawing, const struct om_line *line)
{
    return line->length ? !om_is_comment(line) : drawing->spaces_are_cells;
}

omino_status om_parse_grid_drawing(const struct om_text *rows, omino_grid **out, omino_error *error)
{
    struct drawing drawing = study_drawing(rows);
    const struct om_line *end = rows->lines + rows->line_count;
    size_t width = 0, height = 0;
    for (const struct om_line *line = rows->lines; line < end; line++) {
        if (!drawing.digits && *om_skip_spaces(line->text) == '#' && om_is_comment(line))
            return om_text_refuse(
                rows, line, NULL, error,
                "this could be a row or a comment; put comments above the drawing");
        if (!is_row(&drawing, line))
            continue;
        if (line->length)
            OM_TRY(check_row(&drawing, line, error));
        size_t cells = cells_of(&drawing, line).length;
        if (drawing.digits && height && cells != width)
            return om_refuse_ragged_row(rows, line, cells, width, error);
        width = OM_MAX(width, cells);
        height++;
    }
    if (!drawing.spaces_are_cells)
        OM_TRY(om_check_no_gap(rows, error));
    OM_TRY(om_grid_for_text(rows, width, height, out, error));
    int y = 0;
    for (const struct om_line *line = rows->lines; line < end; line++)
        if (is_row(&drawing, line))
            fill_row(&drawing, cells_of(&drawing, line), om_grid_row(*out, y++));
    return OMINO_OK;
}
