/* A board's rows. Those with a character a cell are read here, since they may have the colours of
 * pieces. Every other form is read as a target is. */
#include "base/utf8.h"
#include "format/game/board_parts.h"
#include "format/grid/grid_text.h"
#include "format/text/remark.h"

#include <string.h>

enum { USUAL_WIDTH = 10 };

/* Are the cells all run together, or all apart? If not, 1.0 would be three, and a blank one none.
 */
static bool is_evenly_split(const char *start, const char *end)
{
    int joined = 0, apart = 0, commas = 0;
    for (const char *at = start, *latest = NULL; at < end; at++) {
        commas += *at == ',' || *at == ';' || (*at == '\t' && latest);
        if (strchr(OM_BETWEEN_CELLS, *at))
            continue;
        joined += latest && at == latest + 1;
        apart += latest && at > latest + 1;
        latest = at;
    }
    return !apart || (!joined && (!commas || commas == apart));
}

/* Slides a row in under the board's others, and leaves `*at` at its end. */
static omino_status read_row(const struct om_text *text, const struct om_line *line,
                             const char **at, struct om_drawn_board *drawn, omino_error *error)
{
    struct om_board *board = &drawn->board;
    om_paint_raise(&drawn->paint, 1);
    const char *start = *at;
    int width = 0, filled = 0;
    for (; **at && **at != '/'; ++*at) {
        if (strchr(OM_BETWEEN_CELLS, **at))
            continue;
        int piece = om_piece_named(**at);
        bool is_block = strchr("#1XxGg", **at) || piece != OM_NO_PIECE;
        if (!is_block && !strchr("._0", **at))
            return om_text_refuse(text, line, *at, error,
                                  "'%.*s' is no cell; write # for a block and . for none",
                                  om_quoted_length(*at), *at);
        if (width == OM_MAX_BOARD_WIDTH)
            return om_text_refuse(text, line, *at, error, "a board is at most %d cells wide",
                                  OM_MAX_BOARD_WIDTH);
        board->columns[width] = board->columns[width] << 1 | is_block;
        drawn->paint.cells[0][width++] = is_block ? om_color_of(piece) : OM_NO_BLOCK;
        filled += is_block;
    }
    if (!is_evenly_split(start, *at))
        return om_text_refuse(text, line, NULL, error,
                              "the cells are unevenly split; write a character for each, with . "
                              "for an empty one");
    board->width = board->width ? board->width : width;
    if (!width)
        return om_text_refuse(text, line, start, error, "this row has no cells; write . for each");
    if (width != board->width)
        return om_text_refuse(text, line, start, error,
                              "this row has %d cells, but the board is %d wide", width,
                              board->width);
    if (filled == width && !drawn->keeps_full_rows)
        return om_text_refuse(text, line, start, error,
                              "this row is full, so it would have been cleared; take it out");
    if (om_stack_height(board) > board->height)
        return om_text_refuse(text, line, start, error,
                              "the stack is higher than the board's %d rows", board->height);
    return OMINO_OK;
}

/* Is it drawn with our marks, or does it start as a row with one that a target cannot have? */
static bool has_board_marks(const struct om_line *line)
{
    const char *row = line->text;
    size_t cells = strspn(row, OM_ROW_CHARACTERS), own = strcspn(row, OM_BLOCK_LETTERS "/|");
    if (own < cells)
        return cells == line->length || strcspn(row, "#._") < own;
    bool is_drawn = !row[strspn(row, OM_MARKS " ")] || !row[strspn(row, "01")];
    return is_drawn && strpbrk(row, OM_FULL_MARKS "1") && strpbrk(row, "._0");
}

/* Are they all cells in a run, or has one a board's own marks? */
static bool has_a_character_a_cell(const struct om_text *rows)
{
    bool are_runs = true;
    for (const struct om_line *line = rows->lines; line < rows->lines + rows->line_count; line++) {
        if (om_literal_start(line, "["))
            return false;
        if (has_board_marks(line))
            return true;
        const char *run = line->text + strspn(line->text, " \t\"");
        const char *rest = run + strspn(run, OM_BOARD_CELLS);
        are_runs &= !*rest || (rest > run + 1 && !rest[strspn(rest, OM_BETWEEN_CELLS)]);
    }
    return are_runs;
}

/* With no mark for an empty cell, nothing shows where such rows end. */
static bool is_drawn_with_spaces(const struct om_text *rows)
{
    for (const struct om_line *line = rows->lines; line < rows->lines + rows->line_count; line++)
        if (strspn(line->text, OM_FULL_MARKS " ") < line->length)
            return false;
    return true;
}

/* Tables and nested lists are read as targets are, and then as if they had been drawn. */
static omino_status read_as_grid(const struct om_text *text, int least_width,
                                 struct om_drawn_board *drawn, omino_error *error)
{
    omino_grid *grid;
    OM_TRY(om_parse_grid_text(text, false, &grid, error));
    omino_status status = OMINO_OK;
    for (int y = 0; y < grid->height && status == OMINO_OK; y++) {
        char row[OM_MAX_BOARD_WIDTH + 2] = "";
        for (int x = 0; x < OM_MIN(OM_MAX(grid->width, least_width), OM_MAX_BOARD_WIDTH + 1); x++)
            row[x] = omino_grid_cell(grid, x, y) ? '#' : '.';
        size_t from_end = OM_MIN((size_t)(grid->height - y), text->line_count);
        struct om_line line = {row, strlen(row), text->lines[text->line_count - from_end].number};
        status = read_row(text, &line, &(const char *){row}, drawn, error);
    }
    omino_grid_free(grid);
    return status;
}

omino_status om_read_board_rows(const struct om_text *text, size_t titles,
                                struct om_drawn_board *drawn, omino_error *error)
{
    struct om_text rows = om_text_part(text, titles, text->line_count - titles);
    if (is_drawn_with_spaces(&rows)) {
        drawn->board.width = drawn->board.width ? drawn->board.width : USUAL_WIDTH;
        return read_as_grid(text, drawn->board.width, drawn, error);
    }
    if (om_read_size_line(rows.lines, (uint64_t[2]){0}) || !has_a_character_a_cell(&rows))
        return read_as_grid(text, 0, drawn, error);
    OM_TRY(om_check_no_gap(&rows, error));
    for (const struct om_line *line = rows.lines; line < rows.lines + rows.line_count; line++)
        for (const char *at = line->text; *at; at += *at == '/')
            OM_TRY(read_row(text, line, &at, drawn, error));
    struct om_findings findings = {0};
    for (const struct om_line *line = text->lines; line < rows.lines; line++) {
        if (line->length == (size_t)drawn->board.width && om_is_remark(line) &&
            !strpbrk(line->text, " abcdefghijklmnopqrstuvwxyz"))
            return om_text_refuse(text, line, NULL, error,
                                  "this could be a title or a row; write # for a block, or start "
                                  "the line with //");
        om_find_skipped(&findings, line);
    }
    om_note_findings(text, &findings);
    return OMINO_OK;
}
