/* What the numbers of a fumen mean, and how one page leads to the next. */
#include "format/fumen/fumen_parts.h"
#include "game/srs.h"

#include <string.h>

static const uint8_t colors_by_code[OM_GREY + 1] = {OM_NO_BLOCK,    OM_PIECE_I + 1, OM_PIECE_L + 1,
                                                    OM_PIECE_O + 1, OM_PIECE_Z + 1, OM_PIECE_T + 1,
                                                    OM_PIECE_J + 1, OM_PIECE_S + 1, OM_GREY};

int om_fumen_code_of(int color)
{
    int code = 0;
    while (colors_by_code[code] != color)
        code++;
    return code;
}

int om_fumen_color_of(int code)
{
    return colors_by_code[code];
}

uint8_t *om_fumen_cell(struct om_fumen_page *page, int index)
{
    int x = index % OM_FUMEN_WIDTH, y = OM_FUMEN_HEIGHT - 1 - index / OM_FUMEN_WIDTH;
    return y < 0 ? &page->garbage[x] : &page->field[y][x];
}

/* From the position that is stored to the centre of SRS, by turns. */
static const struct om_point to_centre[OM_TETROMINOES][OM_TURN_COUNT] = {
    [OM_PIECE_I] = {[2] = {1, 0}, [3] = {0, -1}},
    [OM_PIECE_O] = {[0] = {0, -1}, [2] = {1, 0}, [3] = {1, -1}},
    [OM_PIECE_S] = {[0] = {0, -1}, [1] = {-1, 0}},
    [OM_PIECE_Z] = {[0] = {0, -1}, [3] = {1, 0}},
};

/* Fumen counts south, east, north, west. The mapping is its own inverse. */
static int swap_north_and_south(int turns)
{
    return turns % 2 ? turns : 2 - turns;
}

int om_fumen_pack_piece(struct om_pose piece)
{
    if (piece.piece == OM_NO_PIECE)
        return 0;
    struct om_point centre = om_srs_centre(piece), step = to_centre[piece.piece][piece.turns];
    int position = (OM_FUMEN_HEIGHT - 1 - centre.y + step.y) * OM_FUMEN_WIDTH + centre.x - step.x;
    return (position * OM_TURN_COUNT + swap_north_and_south(piece.turns)) * OM_FUMEN_PIECES +
           om_fumen_code_of(om_color_of(piece.piece));
}

struct om_pose om_fumen_unpack_piece(int packed)
{
    if (packed % OM_FUMEN_PIECES == 0)
        return (struct om_pose){.piece = OM_NO_PIECE};
    int piece = om_fumen_color_of(packed % OM_FUMEN_PIECES) - 1;
    int turns = swap_north_and_south(packed / OM_FUMEN_PIECES % OM_TURN_COUNT);
    int position = packed / OM_FUMEN_PIECES / OM_TURN_COUNT;
    struct om_point centre = to_centre[piece][turns];
    centre.x += position % OM_FUMEN_WIDTH;
    centre.y += OM_FUMEN_HEIGHT - 1 - position / OM_FUMEN_WIDTH;
    return om_srs_pose(piece, turns, centre);
}

struct om_fumen_page om_fumen_page_of(const struct om_paint *paint)
{
    struct om_fumen_page page = {.piece = {.piece = OM_NO_PIECE}, .locks = true, .colored = true};
    for (int y = 0; paint && y < OM_FUMEN_HEIGHT; y++)
        memcpy(page.field[y], paint->cells[y], OM_FUMEN_WIDTH);
    return page;
}

struct om_paint om_fumen_paint(const struct om_fumen_page *page)
{
    struct om_paint paint = {0};
    for (int y = 0; y < OM_FUMEN_HEIGHT; y++)
        memcpy(paint.cells[y], page->field[y], OM_FUMEN_WIDTH);
    return paint;
}

struct om_point om_fumen_piece_cell(struct om_pose piece, int index)
{
    struct om_point centre = om_srs_centre(piece);
    struct om_point cell = om_srs_cell(piece.piece, piece.turns, index);
    return (struct om_point){centre.x + cell.x, centre.y + cell.y};
}

bool om_fumen_fits_under(struct om_pose piece, int height)
{
    for (int i = 0; piece.piece != OM_NO_PIECE && i < OM_PIECE_CELLS; i++) {
        struct om_point cell = om_fumen_piece_cell(piece, i);
        if (cell.x < 0 || cell.x >= OM_FUMEN_WIDTH || cell.y < 0 || cell.y >= height)
            return false;
    }
    return true;
}

void om_fumen_place(struct om_fumen_page *page)
{
    for (int i = 0; page->piece.piece != OM_NO_PIECE && i < OM_PIECE_CELLS; i++) {
        struct om_point cell = om_fumen_piece_cell(page->piece, i);
        page->field[cell.y][cell.x] = om_color_of(page->piece.piece);
    }
    page->piece = (struct om_pose){.piece = OM_NO_PIECE};
}

void om_fumen_clear_rows(struct om_fumen_page *page)
{
    int kept = 0;
    for (int y = 0; y < OM_FUMEN_HEIGHT; y++)
        if (memchr(page->field[y], OM_NO_BLOCK, OM_FUMEN_WIDTH))
            memmove(page->field[kept++], page->field[y], OM_FUMEN_WIDTH);
    for (; kept < OM_FUMEN_HEIGHT; kept++)
        memset(page->field[kept], OM_NO_BLOCK, OM_FUMEN_WIDTH);
}

void om_fumen_turn_page(struct om_fumen_page *page)
{
    if (!page->locks)
        return;
    om_fumen_place(page);
    om_fumen_clear_rows(page);
    if (page->rises) {
        memmove(page->field + 1, page->field, sizeof page->field - sizeof *page->field);
        memcpy(page->field[0], page->garbage, OM_FUMEN_WIDTH);
        memset(page->garbage, OM_NO_BLOCK, OM_FUMEN_WIDTH);
    }
    for (int y = 0; page->mirrors && y < OM_FUMEN_HEIGHT; y++)
        for (int left = 0, right = OM_FUMEN_WIDTH - 1; left < right; left++, right--) {
            uint8_t color = page->field[y][left];
            page->field[y][left] = page->field[y][right];
            page->field[y][right] = color;
        }
}
