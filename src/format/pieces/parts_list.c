/* Parts lists, as they are written for a tiling: a table with the columns `piece` and `count`.
 * Those of the coursework may have `id` or `shape` for `piece`, and a blank count for 0. */
#include "format/pieces/piece_item.h"

#include "format/text/number.h"
#include "format/text/remark.h"
#include "format/text/table.h"

#include <stdio.h>

static struct om_cells names_of(const struct om_line *header)
{
    const char *separator = strpbrk(header->text, ";\t,");
    return om_cells_of(header, separator ? *separator : ' ');
}

/* The cell of `line` in the column of that name; NULL if there is none. */
static struct om_span cell_under(const struct om_line *header, const char *name,
                                 const struct om_line *line)
{
    struct om_cells names = names_of(header), cells = om_cells_of(line, names.separator);
    while (names.at && cells.at) {
        struct om_span cell = om_next_cell(&cells);
        if (om_span_is(om_next_cell(&names), name))
            return cell;
    }
    return (struct om_span){0};
}

static struct om_span piece_in(const struct om_line *header, const struct om_line *line)
{
    struct om_span piece = cell_under(header, "piece", line),
                   shape = cell_under(header, "shape", line);
    return piece.text ? piece : shape.text ? shape : cell_under(header, "id", line);
}

const struct om_line *om_parts_list_header(const struct om_text *text)
{
    const struct om_line *end = text->lines + om_count_titles_over_cells(text, "[{");
    for (const struct om_line *line = text->lines; line < end; line++)
        if (piece_in(line, line).text &&
            cell_under(line, "count", line).text) /* but ids from 0 are an index */
            return line + 1 < om_text_end(text) && om_span_is(piece_in(line, line + 1), "0") ? NULL
                                                                                             : line;
    return NULL;
}

static omino_status read_row(const struct om_text *text, const struct om_line *header,
                             const struct om_line *line, struct om_piece_item *item,
                             omino_error *error)
{
    struct om_span piece = piece_in(header, line);
    struct om_span count = cell_under(header, "count", line);
    if (!piece.length || (!count.length && !om_is_digit(*piece.text)))
        return om_text_refuse(text, line, NULL, error, "this row lacks its %s",
                              piece.length ? "count" : "piece");
    struct om_cells names = names_of(header), cells = om_cells_of(line, names.separator);
    for (; names.at && cells.at; om_next_cell(&names))
        om_next_cell(&cells);
    if (cells.at && !om_is_margin(cells.at))
        return om_text_refuse(text, line, cells.at, error, "this cell has no column in the header");
    uint64_t stock = 0;
    OM_TRY(count.length ? om_read_count(text, line, count, 0, OM_MAX_JSON_INTEGER, &stock, error)
                        : OMINO_OK);
    char name[OM_MAX_NAME];
    snprintf(name, sizeof name, "%.*s", om_shown_length(piece), piece.text);
    size_t before = item->count;
    OM_TRY(
        om_name_error(text->name, om_add_named_pieces(name, (int64_t)stock, item, error), error));
    if (item->count == before)
        return om_text_refuse(text, line, piece.text, error,
                              "%s is no built-in piece, and a parts list has no drawings; give the "
                              "file that draws it",
                              name);
    return OMINO_OK;
}

omino_status om_read_parts_list(const struct om_text *text, const struct om_line *header,
                                struct om_piece_item *item, omino_error *error)
{
    struct om_findings findings = {0};
    for (const struct om_line *line = text->lines; line < om_text_end(text); line++)
        if (line < header || om_has_no_cells(line) || om_is_comment(line))
            om_find_skipped(&findings, line);
        else if (line > header)
            OM_TRY(read_row(text, header, line, item, error));
    if (!item->count)
        return om_text_refuse(text, header, NULL, error, "no piece is listed under this header");
    om_note_findings(text, &findings);
    for (struct om_cells names = names_of(header); names.at;) {
        struct om_span name = om_next_cell(&names);
        if (name.length && name.text != piece_in(header, header).text && !om_span_is(name, "count"))
            om_text_note(text, header, "skipped the column '%.*s'; the counts of a piece add up",
                         om_shown_length(name), name.text);
    }
    return OMINO_OK;
}
