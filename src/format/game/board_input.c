/* Reads a game's board, from rows of text or from a fumen. */
#include "base/utf8.h"
#include "format/fumen/fumen.h"
#include "format/game/game_input.h"
#include "format/grid/grid_text.h"
#include "format/text/remark.h"

#include <string.h>

enum { USUAL_WIDTH = 10 };

#define BETWEEN_CELLS " \t,;|\""
#define BLOCK_LETTERS "GgIJLOSTZijlostz"
#define CELLS OM_MARKS "01" BLOCK_LETTERS

/* Are the cells all run together, or all apart? If not, 1.0 would be three, and a blank one none.
 */
static bool is_evenly_split(const char *start, const char *end)
{
    int joined = 0, apart = 0, commas = 0;
    for (const char *at = start, *latest = NULL; at < end; at++) {
        commas += *at == ',' || *at == ';' || (*at == '\t' && latest);
        if (strchr(BETWEEN_CELLS, *at))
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
        if (strchr(BETWEEN_CELLS, **at))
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
        drawn->paint.cells[0][width++] = is_block ? om_color_of(piece) : OM_BARE;
        filled += is_block;
    }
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

static bool has_a_character_a_cell(const struct om_text *rows)
{
    for (const struct om_line *line = rows->lines; line < rows->lines + rows->line_count; line++) {
        if (om_literal_start(line, "["))
            return false;
        for (const char *at = line->text, *end; *at; at = end + (*end == '/'))
            if (!is_evenly_split(at, end = at + strcspn(at, "/")))
                return false;
    }
    return true;
}

/* The first row with a mark that a target cannot have, such as a piece's letter; or NULL. */
static const struct om_line *find_board_marks(const struct om_text *rows)
{
    for (const struct om_line *line = rows->lines; line < rows->lines + rows->line_count; line++)
        if (strspn(line->text, CELLS "/" BETWEEN_CELLS) == line->length &&
            strpbrk(line->text, BLOCK_LETTERS "/|"))
            return line;
    return NULL;
}

/* It may have a header and an index, which only the reader of targets knows. */
static bool is_table_of_digits(const struct om_text *rows)
{
    for (const struct om_line *line = rows->lines; line < rows->lines + rows->line_count; line++)
        if (strpbrk(line->text, "01") && strpbrk(om_skip_spaces(line->text), " \t,;") &&
            !strpbrk(line->text, "/|"))
            return true;
    return false;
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
    OM_TRY(om_parse_grid_text(text, &grid, error));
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

static omino_status take_page(const struct om_fumen *fumen, struct om_drawn_board *drawn,
                              omino_error *error)
{
    struct om_board *board = &drawn->board;
    if (drawn->page > fumen->page_count)
        return om_bad_input(error, "there is no page %zu; the fumen has %zu", drawn->page,
                            fumen->page_count);
    if (board->width && board->width != OM_FUMEN_WIDTH)
        return om_bad_input(error, "a fumen is %d cells wide, but the board is %d", OM_FUMEN_WIDTH,
                            board->width);
    board->width = OM_FUMEN_WIDTH;
    struct om_fumen_page page = fumen->pages[drawn->page ? drawn->page - 1 : 0];
    om_fumen_place(&page);
    if (!drawn->keeps_full_rows)
        om_fumen_clear_rows(&page);
    drawn->paint = om_fumen_paint(&page);
    for (int y = 0; y < OM_FUMEN_HEIGHT; y++)
        for (int x = 0; x < OM_FUMEN_WIDTH; x++)
            board->columns[x] |= (uint64_t)(page.field[y][x] != OM_BARE) << y;
    if (om_stack_height(board) > board->height)
        return om_bad_input(error, "the stack is higher than the board's %d rows", board->height);
    return OMINO_OK;
}

static omino_status read_fumen(const struct om_text *text, struct om_drawn_board *drawn,
                               omino_error *error)
{
    struct om_fumen fumen;
    OM_TRY(om_fumen_read(text, &fumen, error));
    omino_status status = om_name_error(text->name, take_page(&fumen, drawn, error), error);
    om_fumen_free(&fumen);
    return status;
}

omino_status om_read_drawn_board(const struct om_text *text, struct om_drawn_board *drawn,
                                 omino_error *error)
{
    drawn->board = (struct om_board){.width = drawn->board.width, .height = drawn->board.height};
    drawn->paint = (struct om_paint){0};
    if (om_has_fumen(text))
        return read_fumen(text, drawn, error);
    if (drawn->page > 1)
        return om_bad_input(error, "%s: there is no page %zu; only a fumen has pages", text->name,
                            drawn->page);
    size_t titles = om_count_titles_over_letters(text, CELLS, "[");
    struct om_text rows = om_text_part(text, titles, text->line_count - titles);
    if (is_drawn_with_spaces(&rows)) {
        drawn->board.width = drawn->board.width ? drawn->board.width : USUAL_WIDTH;
        return read_as_grid(text, drawn->board.width, drawn, error);
    }
    const struct om_line *marked = find_board_marks(&rows);
    bool is_spelled = has_a_character_a_cell(&rows);
    if (!marked && (!is_spelled || is_table_of_digits(&rows)))
        return read_as_grid(text, 0, drawn, error);
    if (!is_spelled)
        return om_text_refuse(text, marked, NULL, error,
                              "the cells are unevenly split; write a character for each, with . "
                              "for an empty one");
    OM_TRY(om_check_no_gap(&rows, error));
    for (const struct om_line *line = rows.lines; line < rows.lines + rows.line_count; line++)
        for (const char *at = line->text; *at; at += *at == '/')
            OM_TRY(read_row(text, line, &at, drawn, error));
    return OMINO_OK;
}

omino_status om_read_board(const struct om_text *text, struct om_board *board, omino_error *error)
{
    struct om_drawn_board drawn = {.board = *board};
    OM_TRY(om_read_drawn_board(text, &drawn, error));
    *board = drawn.board;
    return OMINO_OK;
}
