#include "clear/layout.h"

#include "base/error.h"
#include "base/memory.h"

omino_status om_add_layout(struct om_pc_layouts *layouts, const struct om_pc_layout *layout,
                           omino_error *error)
{
    if (layouts->count == OM_MAX_LAYOUTS)
        return om_fail(error, OMINO_LIMIT,
                       "there are over %d million solutions; lay the first pieces, or give fewer "
                       "queues",
                       OM_MAX_LAYOUTS / 1000000);
    if (!OM_RESERVE(layouts->items, layouts->capacity, layouts->count + 1))
        return om_no_memory(error);
    layouts->items[layouts->count++] = *layout;
    return OMINO_OK;
}

void om_layouts_free(struct om_pc_layouts *layouts)
{
    free(layouts->items);
    free(layouts->table);
}

/* Bit i of `bits` picks the i-th lowest of `rows`. */
static uint64_t pick_rows(uint64_t rows, uint64_t bits)
{
    uint64_t picked = 0;
    for (; bits; bits >>= 1, rows &= rows - 1)
        picked |= bits & 1 ? rows & -rows : 0;
    return picked;
}

void om_lay_pieces(const struct om_setup *setup, const struct om_pc_layout *layout,
                   struct om_laid_piece pieces[OM_MAX_LAID])
{
    struct om_board board = *layout->board;
    uint64_t uncleared = ~om_clear_full_rows(&board);
    for (int i = 0; i < layout->count; i++) {
        struct om_pose pose = layout->placements[i];
        const struct om_form *form = om_form_of(&setup->forms, pose);
        pieces[i] = (struct om_laid_piece){
            .pose = pose, .rows = pick_rows(uncleared, om_low_bits(form->height) << pose.y)};
        for (int x = 0; x < form->width; x++)
            pieces[i].columns[x] = pick_rows(pieces[i].rows, form->columns[x]);
        uncleared &= ~pick_rows(uncleared, om_board_lock(&board, form, pose.x, pose.y));
    }
}

int om_layout_height(const struct om_setup *setup, const struct om_pc_layout *layout)
{
    struct om_laid_piece pieces[OM_MAX_LAID];
    om_lay_pieces(setup, layout, pieces);
    struct om_board whole = om_board_with(layout->board, pieces, om_low_bits(layout->count));
    return om_stack_height(&whole);
}

struct om_board om_board_with(const struct om_board *board, const struct om_laid_piece *pieces,
                              uint32_t laid)
{
    struct om_board fuller = *board;
    for (; laid; laid &= laid - 1) {
        const struct om_laid_piece *piece = &pieces[om_lowest_bit(laid)];
        for (int x = 0; x < OM_PIECE_CELLS && piece->columns[x]; x++)
            fuller.columns[piece->pose.x + x] |= piece->columns[x];
    }
    return fuller;
}

bool om_pose_after(const struct om_laid_piece *piece, uint64_t cleared, struct om_pose *pose)
{
    uint64_t below = om_low_bits(om_lowest_bit(piece->rows));
    *pose = piece->pose;
    pose->y = (int8_t)om_bit_count(below & ~cleared);
    return !(om_low_bits(om_bit_length(piece->rows)) & ~(below | piece->rows | cleared));
}

struct om_pc_layout om_mirror_layout(const struct om_forms *forms,
                                     const struct om_pc_layout *layout, struct om_board *board)
{
    static const uint8_t images[OM_TETROMINOES] = {
        [OM_PIECE_I] = OM_PIECE_I, [OM_PIECE_J] = OM_PIECE_L, [OM_PIECE_L] = OM_PIECE_J,
        [OM_PIECE_O] = OM_PIECE_O, [OM_PIECE_S] = OM_PIECE_Z, [OM_PIECE_T] = OM_PIECE_T,
        [OM_PIECE_Z] = OM_PIECE_S};
    struct om_pc_layout image = {board, layout->count};
    *board = *layout->board;
    for (int x = 0; x < board->width; x++)
        board->columns[x] = layout->board->columns[board->width - 1 - x];
    for (int i = 0; i < layout->count; i++) {
        struct om_pose pose = layout->placements[i];
        pose.x = (int8_t)(board->width - pose.x - om_form_of(forms, pose)->width);
        pose.piece = images[pose.piece];
        pose.turns = (OM_TURN_COUNT - pose.turns) % OM_TURN_COUNT;
        image.placements[i] = pose;
    }
    return image;
}
