/* Chooses, of the pieces that fit on a bare cell, the one that leaves the least awkward rest.
 *
 * A cell with few free neighbours is hard to cover later, so a piece earns the most for taking
 * such cells. Every cell earns something, so larger pieces come first. */
#include "tile/cover/snug.h"

#include "tile/view.h"

#include <string.h>

enum { NOISE_BITS = 3 };

bool om_snug_build(struct om_snug *snug, struct om_tile_board *board, struct om_pool *pool)
{
    *snug = (struct om_snug){board, board->catalog};
    OM_POOL_NEW(pool, snug->free_options, board->catalog->words);
    OM_POOL_NEW(pool, snug->scores, board->catalog->near_count);
    return !pool->failed;
}

OM_ALWAYS_INLINE bool is_free(struct om_tile_cell cell)
{
    return ((cell.flags & (OM_TARGET | OM_LOCKED)) == OM_TARGET) & (cell.option == OM_BARE);
}

OM_ALWAYS_INLINE int score_cell(const struct om_tile_board *board, int cell)
{
    static const int by_free_neighbours[OM_SIDES + 1] = {0, 40, 16, 8, 4};
    int free_neighbours = 0;
    for (int side = 0; side < OM_SIDES; side++)
        free_neighbours += is_free(board->cells[cell + board->side_offsets[side]]);
    return by_free_neighbours[free_neighbours];
}

OM_ALWAYS_INLINE bool is_in_stock(const struct om_snug *snug, const struct om_option *option)
{
    return !snug->stock || snug->stock[option->piece] > 0;
}

OM_ALWAYS_INLINE int rank(const struct om_snug *snug, int size, int score, int option)
{
    return size << 17 | score << NOISE_BITS | (int)(snug->noise * option >> (64 - NOISE_BITS));
}

OM_ALWAYS_INLINE void choose_by_cells(struct om_snug *snug, int words)
{
    const struct om_tile_board *board = snug->board;
    const struct om_catalog *catalog = snug->catalog;
    int cell = snug->cell;
    uint64_t *options = snug->free_options;
    memcpy(options, om_options_at(board, cell), words * sizeof *options);
    for (int near = 1; near < catalog->near_count; near++) {
        uint64_t taken = -(uint64_t)!is_free(board->cells[cell + board->near_offsets[near]]);
        for (int w = 0; w < words; w++)
            options[w] &= ~(catalog->touching[(size_t)near * words + w] & taken);
    }
    bool has_choice = om_set_count(options, words) > 1;
    for (int near = 1; near < catalog->near_count && has_choice; near++)
        if (om_sets_meet(options, catalog->touching + (size_t)near * words, words))
            snug->scores[near] = score_cell(board, cell + board->near_offsets[near]);
    int best = OM_BARE, best_score = -1;
    OM_FOR_EACH_OPTION (option, options, words) {
        const struct om_option *it = &catalog->options[option];
        int score = 0;
        for (int k = 0; k < it->size; k++)
            score += snug->scores[catalog->near_of[it->near_start + k]];
        score = rank(snug, it->size, score, option);
        if (score > best_score && is_in_stock(snug, it)) {
            best = option;
            best_score = score;
        }
    }
    snug->best = best;
}

/* The same for small pieces, with all the cells at once. */
OM_ALWAYS_INLINE void choose_in_view(struct om_snug *snug, struct om_dimensions dimensions)
{
    const struct om_tile_board *board = snug->board;
    uint64_t free =
        om_view_from(board, snug->cell, (struct om_tile_cell){UINT16_MAX, OM_TARGET | OM_LOCKED},
                     (struct om_tile_cell){OM_BARE, OM_TARGET});
    uint64_t options[OM_VIEW_WORDS];
    om_options_within(board, snug->cell, free, options, dimensions.words);
    uint64_t around = free | 0xff80808080808080U; /* what is out of view counts as free */
    uint64_t right = around >> 1, left = around << 1 | 1;
    uint64_t below = around >> 8, above = around << 8 | 0xff;
    uint64_t across = right & left, along = below & above;
    uint64_t beside = right | left, over = below | above;
    uint64_t under_two = ~(across | along | (beside & over));
    uint64_t under_three = ~((across & over) | (along & beside)), under_four = ~(across & along);
    int best = OM_BARE;
    OM_FOR_EACH_OPTION (option, options, OM_VIEW_WORDS) {
        const struct om_option *it = &snug->catalog->options[option];
        uint64_t cells = board->view->cells[option];
        int score = 2 * om_bit_count(cells & under_two) + om_bit_count(cells & under_three) +
                    om_bit_count(cells & under_four);
        if (is_in_stock(snug, it))
            best =
                OM_MAX(best, rank(snug, OM_SIZE_OF(dimensions, it), score, option) << 8 | option);
    }
    snug->best = best & 255;
}

OM_ALWAYS_INLINE void choose(struct om_snug *snug, struct om_dimensions dimensions)
{
    if (dimensions.size || snug->board->view)
        choose_in_view(snug, dimensions);
    else
        choose_by_cells(snug, dimensions.words);
}

OM_DEFINE_TUNED(tuned_choose, choose, struct om_snug);

bool om_lay_snugly(struct om_snug *snug, struct om_block *block, int cell)
{
    block->steps += snug->catalog->steps_per_look;
    snug->cell = cell;
    snug->stock = block->stock;
    snug->noise = om_random_next(&block->random);
    tuned_choose[snug->board->tuning](snug);
    if (snug->best == OM_BARE)
        return false;
    om_put(snug->board, cell, snug->best);
    om_restock(snug->board, block->stock, snug->best, -1);
    return true;
}
