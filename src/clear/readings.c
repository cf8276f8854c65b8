/* An exact cover of each colour by its piece. A piece may skip full rows, as it does if it is
 * played after they have cleared. */
#include "clear/readings.h"

#include "base/error.h"
#include "clear/orders.h"

#include <stdlib.h>

enum { MOST_TRIES = 200000, MOST_CUTS = 200 };

struct cutter {
    const struct om_controls *controls;
    struct om_readings *readings;
    uint64_t uncut[OM_TETROMINOES][OM_MAX_BOARD_WIDTH]; /* the cells of each colour, by column */
    uint64_t full_rows;
    struct om_laid_piece pieces[OM_MAX_LAID];
    int piece_count, tries, cuts;
    omino_error *error;
};

static omino_status refuse_as_unclear(const struct cutter *it)
{
    return om_bad_input(it->error, "can be cut into pieces in too many ways");
}

/* False if some pieces wait for each other's rows to clear. */
static bool put_in_turn(const struct cutter *it, struct om_pc_layout *layout)
{
    *layout = (struct om_pc_layout){&it->readings->board};
    for (uint32_t laid = 0; layout->count < it->piece_count;) {
        struct om_board board = om_board_with(layout->board, it->pieces, laid);
        uint64_t cleared = om_clear_full_rows(&board);
        int next = 0;
        while (next < it->piece_count &&
               (laid >> next & 1 ||
                !om_pose_after(&it->pieces[next], cleared, &layout->placements[layout->count])))
            next++;
        if (next == it->piece_count)
            return false;
        laid |= 1U << next;
        layout->count++;
    }
    return true;
}

static omino_status keep_cut(struct cutter *it)
{
    struct om_readings *readings = it->readings;
    struct om_pc_layout layout;
    if (!put_in_turn(it, &layout))
        return OMINO_OK;
    if (++it->cuts > MOST_CUTS || readings->count == OM_MAX_READINGS)
        return refuse_as_unclear(it);
    struct om_orders orders;
    bool has_memory = om_find_orders(it->controls, &layout, &orders);
    free(orders.links);
    if (orders.link_count)
        readings->layouts[readings->count++] = layout;
    else if (it->cuts == 1)
        readings->layouts[0] = layout;
    return has_memory ? OMINO_OK : om_no_memory(it->error);
}

static void flip_cells(struct cutter *it, const struct om_laid_piece *piece)
{
    for (int x = 0; x < OM_PIECE_CELLS && piece->columns[x]; x++)
        it->uncut[piece->pose.piece][piece->pose.x + x] ^= piece->columns[x];
}

static omino_status cut_next(struct cutter *it, int done);

/* Chooses the rows of the piece that follows the `done` ones, from its row `y` up. Each is one of
 * `allowed`. Its left column must take the lowest cell that is uncut there. */
static omino_status choose_rows(struct cutter *it, int done, struct om_laid_piece piece, int y,
                                uint64_t allowed)
{
    const struct om_form *form = om_form_of(&it->controls->setup->forms, piece.pose);
    const uint64_t *uncut = &it->uncut[piece.pose.piece][piece.pose.x];
    if (++it->tries > MOST_TRIES)
        return refuse_as_unclear(it);
    if (y == form->height) {
        it->pieces[done] = piece;
        flip_cells(it, &piece);
        omino_status status = cut_next(it, done + 1);
        flip_cells(it, &piece);
        return status;
    }
    for (int x = 0; x < form->width; x++)
        allowed &= form->columns[x] >> y & 1 ? uncut[x] : UINT64_MAX;
    if (y == om_lowest_bit(form->columns[0]))
        allowed &= *uncut & -*uncut;
    for (; allowed; allowed &= allowed - 1) {
        uint64_t row = allowed & -allowed, skippable = it->full_rows >> om_bit_length(row);
        struct om_laid_piece taller = piece;
        taller.rows |= row;
        for (int x = 0; x < form->width; x++)
            taller.columns[x] |= form->columns[x] >> y & 1 ? row : 0;
        OM_TRY(choose_rows(it, done, taller, y + 1,
                           (skippable ^ (skippable + 1)) << om_bit_length(row)));
    }
    return OMINO_OK;
}

static omino_status cut_next(struct cutter *it, int done)
{
    const struct om_setup *setup = it->controls->setup;
    if (done == it->piece_count)
        return keep_cut(it);
    int piece = 0, x = 0;
    while (!it->uncut[piece][x]) {
        x = (x + 1) % setup->width;
        piece += !x;
    }
    for (int turns = 0; turns < setup->forms.distinct[piece]; turns++) {
        struct om_pose pose = {.piece = piece, .turns = turns, .x = (int8_t)x};
        if (x + om_form_of(&setup->forms, pose)->width <= setup->width)
            OM_TRY(choose_rows(it, done, (struct om_laid_piece){pose}, 0, UINT64_MAX));
    }
    return OMINO_OK;
}

static omino_status sort_cells(struct cutter *it, const struct om_paint *paint)
{
    int counts[OM_TETROMINOES] = {0};
    for (int y = om_paint_height(paint); y-- > 0;) {
        bool is_full = true;
        for (int x = 0; x < it->readings->board.width; x++) {
            int color = paint->cells[y][x];
            is_full &= color != OM_NO_BLOCK;
            it->readings->board.columns[x] |= (uint64_t)(color == OM_GREY) << y;
            for (int piece = 0; piece < OM_TETROMINOES; piece++) {
                it->uncut[piece][x] |= (uint64_t)(color == om_color_of(piece)) << y;
                counts[piece] += color == om_color_of(piece);
            }
        }
        it->full_rows |= (uint64_t)is_full << y;
    }
    for (int piece = 0; piece < OM_TETROMINOES; piece++) {
        if (counts[piece] % OM_PIECE_CELLS)
            return om_bad_input(it->error, "has %d cells of %c, which is no multiple of 4",
                                counts[piece], om_piece_letter(piece));
        it->piece_count += counts[piece] / OM_PIECE_CELLS;
    }
    if (!it->piece_count)
        return om_bad_input(it->error, "has no cell in the colour of one");
    if (it->piece_count > OM_MAX_LAID)
        return om_bad_input(it->error, "has %d pieces, and the limit is %d", it->piece_count,
                            OM_MAX_LAID);
    return OMINO_OK;
}

omino_status om_find_readings(const struct om_controls *controls, const struct om_paint *paint,
                              struct om_readings *readings, omino_error *error)
{
    readings->board =
        (struct om_board){.width = controls->setup->width, .height = controls->setup->height};
    readings->count = 0;
    struct cutter it = {controls, readings, .error = error};
    OM_TRY(sort_cells(&it, paint));
    OM_TRY(cut_next(&it, 0));
    if (!it.cuts)
        return om_bad_input(error, "has colours that are not in the shapes of their pieces");
    readings->count = OM_MAX(readings->count, 1);
    return OMINO_OK;
}
