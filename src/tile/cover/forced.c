#include "tile/cover/forced.h"

/* Do all the cells of the piece have no other option? */
OM_ALWAYS_INLINE bool is_forced(const struct om_tile_board *board, int cell, int option,
                                struct om_dimensions dimensions)
{
    struct om_footprint piece = om_footprint_of(board, cell, option);
    bool is_alone = true;
    for (int k = 0; k < OM_SIZE_OF(dimensions, &piece); k++) {
        const uint64_t *options = om_options_at(board, piece.anchor + piece.offsets[k]);
        is_alone &= om_set_has(options, piece.first + k);
        is_alone &= om_set_count(options, dimensions.words) == 1;
    }
    return is_alone;
}

struct pass {
    struct om_tile_board *board;
    const omino_grid *wanted;
    atomic_bool has_dead_end;
};

struct band {
    struct pass *pass;
    const struct om_catalog *catalog;
    struct om_rectangle area;
};

/* Each cell writes only to itself, so the bands need no fences. */
OM_ALWAYS_INLINE void settle_word(struct pass *pass, uint64_t wanted, int first_cell,
                                  struct om_dimensions dimensions)
{
    const struct om_tile_board *board = pass->board;
    uint64_t without_choice = 0;
    for (uint64_t bits = wanted; bits; bits &= bits - 1) {
        const uint64_t *options = om_options_at(board, first_cell + om_lowest_bit(bits));
        without_choice |= bits & -bits & -(uint64_t)(om_set_count(options, dimensions.words) < 2);
    }
    for (; without_choice; without_choice &= without_choice - 1) {
        int cell = first_cell + om_lowest_bit(without_choice), option = OM_BARE;
        for (int w = 0; w < dimensions.words; w++) {
            uint64_t word = om_options_at(board, cell)[w];
            option |= (64 * w + om_bit_length(word) - 1) & -(word != 0);
        }
        if (option == OM_BARE) {
            board->cells[cell].flags |= OM_REFUTES;
            pass->has_dead_end = true;
        } else if (!board->stock && is_forced(board, cell, option, dimensions)) {
            board->cells[cell] = (struct om_tile_cell){option, OM_TARGET | OM_DUE};
        }
    }
}

OM_ALWAYS_INLINE void settle_rows(struct band *band, struct om_dimensions dimensions)
{
    struct pass *pass = band->pass;
    for (int y = band->area.top; y < band->area.bottom; y++)
        for (int word = 0; word < pass->wanted->row_words; word++)
            settle_word(pass, om_grid_row(pass->wanted, y)[word],
                        om_cell_at(pass->board, 64 * word, y), dimensions);
}

OM_DEFINE_TUNED(tuned_settle, settle_rows, struct band);

static void settle_band(void *context, struct om_rectangle area, size_t index)
{
    (void)index;
    struct pass *pass = context;
    tuned_settle[pass->board->tuning](&(struct band){pass, pass->board->catalog, area});
}

bool om_lay_forced_pieces(struct om_tile_board *board, const omino_grid *wanted)
{
    struct pass pass = {board, wanted};
    om_for_each_band(board, settle_band, &pass);
    return !pass.has_dead_end;
}
