#include "format/tiling/claim.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/grid/grid_text.h"
#include "format/text/number.h"
#include "format/text/remark.h"
#include "format/tiling/lettered.h"
#include "format/tiling/saved_mosaic.h"
#include "shape/pieces.h"

struct reader {
    const struct om_text *text;
    const omino_grid *target;
    struct om_claim *claim;
    size_t cells, capacity, id_capacity;
    omino_error *error;
};

static omino_status add_cell(struct reader *reader, uint64_t number)
{
    if (reader->cells == OM_MAX_GRID_CELLS)
        return om_bad_input(reader->error, "%s: there are too many cells; the limit is %d",
                            reader->text->name, OM_MAX_GRID_CELLS);
    if (!OM_RESERVE(reader->claim->numbers, reader->capacity, reader->cells + 1))
        return om_no_memory(reader->error);
    reader->claim->numbers[reader->cells++] = (uint32_t)number;
    return OMINO_OK;
}

static omino_status end_row(struct reader *reader, const struct om_line *line)
{
    struct om_claim *claim = reader->claim;
    size_t cells = reader->cells - (size_t)claim->width * claim->height;
    if (claim->height++ && cells != (size_t)claim->width)
        return om_refuse_ragged_row(reader->text, line, cells, claim->width, reader->error);
    claim->width = (int)cells;
    return om_name_error(reader->text->name,
                         om_grid_check_size(claim->width, claim->height, reader->error),
                         reader->error);
}

static omino_status read_csv_row(struct reader *reader, const struct om_table *table,
                                 const struct om_line *line)
{
    int x = 0, width = reader->target->width;
    for (struct om_cells cells = om_table_cells(table, line); cells.at; x++) {
        if (x == width && om_is_margin(cells.at))
            break;
        struct om_span cell = om_next_cell(&cells);
        uint64_t number = 0;
        if (cell.length &&
            om_parse_count_at(cell.text, cell.length, 0, UINT32_MAX, &number, NULL) != OMINO_OK)
            return om_text_refuse(reader->text, line, cell.text, reader->error,
                                  "'%.*s' is not a piece's number, nor 0 for a bare cell",
                                  om_shown_length(cell), cell.text);
        OM_TRY(add_cell(reader, number));
    }
    for (size_t i = 0; table->separator == '\t' && i < line->trailing_tabs && x < width; i++, x++)
        OM_TRY(add_cell(reader, 0));
    return end_row(reader, line);
}

/* A first row with a slip in it must not pass for a title. */
static bool is_mostly_numbers(const struct om_line *line, char separator)
{
    int balance = 0;
    for (struct om_cells cells = om_cells_of(line, separator); cells.at;) {
        struct om_span cell = om_next_cell(&cells);
        balance += cell.length && om_is_digit(*cell.text) ? 1 : -1;
    }
    return balance > 0 && !om_is_comment(line);
}

/* Without the comments under them, or the blank rows of a spreadsheet that `height` has no room
 * for. */
static struct om_text trimmed_rows(const struct om_text *rows, size_t height)
{
    size_t first = 0, end = rows->line_count;
    while (!rows->lines[end - 1].length || om_is_comment(&rows->lines[end - 1]))
        end--;
    size_t above = 0, below = 0;
    while (above < end && om_has_no_cells(&rows->lines[above]))
        above++;
    while (above + below < end && om_has_no_cells(&rows->lines[end - 1 - below]))
        below++;
    /* Blank rows may be bare ones too, so they go only where that leaves no choice. */
    if (end > height && end - height <= above + below &&
        (!above || !below || end - height == above + below)) {
        first = OM_MIN(above, end - height);
        end = first + height;
    }
    return om_text_part(rows, first, end - first);
}

static omino_status read_csv(struct reader *reader, const struct om_text *rows)
{
    const omino_grid *target = reader->target;
    const struct om_text *text = reader->text;
    struct om_table table = {trimmed_rows(rows, target->height)};
    table.separator = om_find_separator(&table.rows);
    table.separator = table.separator ? table.separator : ',';
    struct om_table_size size = {target->width, target->height};
    OM_TRY(om_find_labels(text, &size, &table, reader->error));
    struct om_findings findings = {0};
    const struct om_line *top = table.rows.lines;
    if (!table.header && top > text->lines && is_mostly_numbers(top - 1, table.separator))
        OM_TRY(read_csv_row(reader, &table, top - 1));
    for (const struct om_line *row = top; row < top + table.rows.line_count; row++)
        if (!row->length)
            om_find(&findings, OM_FOUND_BLANK_LINE, row);
        else if (!om_is_comment(row))
            OM_TRY(read_csv_row(reader, &table, row));
    if (!reader->claim->height)
        return om_text_refuse(text, top, NULL, reader->error,
                              "there is no row of piece numbers under the header");
    om_find_around_table(&findings, text, &table);
    om_note_findings(text, &findings);
    return OMINO_OK;
}

static omino_status expect(const struct reader *reader, struct om_scanner *scanner, char wanted)
{
    if (om_scan_take(scanner, wanted))
        return OMINO_OK;
    return om_scan_refuse(scanner, reader->error,
                          "'%c' is missing; a tiling is a list of rows of (shape id, piece id)",
                          wanted);
}

/* JSON has no tuples, so a pair may be a list. */
static omino_status read_pair(struct reader *reader, struct om_scanner *scanner)
{
    struct om_claim *claim = reader->claim;
    bool is_list = om_scan_take(scanner, '[');
    uint64_t id, number;
    if (!is_list)
        OM_TRY(expect(reader, scanner, '('));
    OM_TRY(om_scan_count(scanner, 0, UINT32_MAX, &id, reader->error));
    OM_TRY(expect(reader, scanner, ','));
    OM_TRY(om_scan_count(scanner, 0, UINT32_MAX, &number, reader->error));
    OM_TRY(expect(reader, scanner, is_list ? ']' : ')'));
    if (id && !number && !*claim->fault.message)
        om_error_set(&claim->fault, "row %d, column %zu has a shape id but no piece id",
                     claim->height + 1, reader->cells - (size_t)claim->width * claim->height + 1);
    if (!OM_RESERVE(claim->shape_ids, reader->id_capacity, reader->cells + 1))
        return om_no_memory(reader->error);
    claim->shape_ids[reader->cells] = OM_MIN(id, UINT8_MAX);
    return add_cell(reader, number);
}

static omino_status read_matrix(struct reader *reader, struct om_scanner *scanner)
{
    OM_TRY(expect(reader, scanner, '['));
    do {
        OM_TRY(expect(reader, scanner, '['));
        do
            OM_TRY(read_pair(reader, scanner));
        while (om_scan_take(scanner, ',') && om_scan_peek(scanner) != ']');
        OM_TRY(expect(reader, scanner, ']'));
        OM_TRY(end_row(reader, scanner->line));
    } while (om_scan_take(scanner, ',') && om_scan_peek(scanner) != ']');
    OM_TRY(expect(reader, scanner, ']'));
    return om_scan_finish(scanner, reader->error);
}

bool om_is_json_claim(const struct om_text *text)
{
    size_t first = om_count_titles_over_cells(text, "[{");
    const char *start =
        first < text->line_count ? om_literal_start(text->lines + first, "[{") : NULL;
    return start && *start == '{';
}

omino_status om_parse_claim(const struct om_text *text, const omino_grid *target,
                            const omino_pieces *pieces, struct om_claim *claim, omino_error *error)
{
    *claim = (struct om_claim){0};
    if (!om_is_json_claim(text) && om_is_lettered(text, target)) {
        OM_TRY(om_parse_lettered(text, target, claim, error));
        return om_split_claim(claim, pieces && om_has_corner_joins(pieces)) ? OMINO_OK
                                                                            : om_no_memory(error);
    }
    size_t first = om_count_titles_over_cells(text, "[{");
    if (first == text->line_count)
        return om_text_refuse(
            text, text->lines, NULL, error,
            "this is no tiling; give one saved as .csv, .json or .py, or a grid of letters");
    struct om_text rows = om_text_part(text, first, text->line_count - first);
    struct om_scanner scanner = {text, rows.lines, om_literal_start(rows.lines, "[{")};
    struct reader reader = {text, target, claim, .error = error};
    if (!scanner.at)
        return read_csv(&reader, &rows);
    OM_TRY(*scanner.at == '[' ? read_matrix(&reader, &scanner)
                              : om_parse_json_claim(&rows, claim, error));
    om_note_skipped(text, rows.lines, om_text_end(text));
    return OMINO_OK;
}

void om_claim_free(struct om_claim *claim)
{
    free(claim->numbers);
    free(claim->shape_ids);
    free(claim->colors);
    free(claim->names);
    free(claim->name_of_number);
    om_saved_mosaic_free(claim->mosaic);
    *claim = (struct om_claim){0};
}
