/* Lays a few neighbouring pieces anew on the same cells, by exact cover.
 *
 * The cells of a patch are the bits of a word, in reading order. So the lowest bare bit is always
 * the anchor of the next piece, and a depth-first search meets each way to tile them once. */
#include "tile/cover/patch.h"

#include <string.h>

enum { TRIES_PER_STEP = 16, UNLISTED = -1, PIECE_COST = 1 << 20 };

struct choice {
    uint64_t cells;
    int option, size, piece;
};

struct om_patcher {
    struct om_tile_board *board;
    const struct om_catalog *catalog;
    uint64_t *anchor_options, *fitting;
    int *later_cells, later_count; /* the near cells that can follow an anchor */

    struct om_block *block;
    struct om_patch_rules rules;
    int cells[OM_MOST_PATCH_CELLS], cell_count;
    int lifted[OM_MOST_PATCH_CELLS], lifted_count; /* the old pieces' anchors */
    struct choice *choices;                        /* shape_count for each cell */
    int choice_counts[OM_MOST_PATCH_CELLS];
    const struct choice *path[OM_MOST_PATCH_CELLS], *best[OM_MOST_PATCH_CELLS];
    int best_length, ties, tries;
    int64_t best_cost, best_true_cost;
};

struct om_patcher *om_patcher_new(struct om_tile_board *board, struct om_pool *pool)
{
    struct om_patcher *patcher = om_pool_allocate(pool, 1, sizeof *patcher);
    if (!patcher)
        return NULL;
    const struct om_catalog *catalog = patcher->catalog = board->catalog;
    patcher->board = board;
    OM_POOL_NEW(pool, patcher->anchor_options, catalog->words);
    OM_POOL_NEW(pool, patcher->fitting, catalog->words);
    OM_POOL_NEW(pool, patcher->later_cells, catalog->near_count);
    OM_POOL_NEW(pool, patcher->choices, OM_MOST_PATCH_CELLS * catalog->pieces->shape_count);
    if (pool->failed)
        return NULL;
    for (int first = 1; first < catalog->option_count; first += catalog->options[first].size)
        om_set_add(patcher->anchor_options, first);
    for (int near = 1; near < catalog->near_count; near++)
        if (om_sets_meet(patcher->anchor_options, om_options_touching(catalog, near),
                         catalog->words))
            patcher->later_cells[patcher->later_count++] = near;
    return patcher;
}

/* ---- Gathering. A cell of the patch has its number, from 1, in `visits`. ---- */

static bool add_piece(struct om_patcher *patcher, int cell)
{
    struct om_footprint piece = om_piece_on(patcher->board, cell);
    if (patcher->cell_count + piece.size > OM_MOST_PATCH_CELLS)
        return false;
    patcher->lifted[patcher->lifted_count++] = piece.anchor;
    for (int k = 0; k < piece.size; k++) {
        int other = piece.anchor + piece.offsets[k], place = patcher->cell_count++;
        for (; place && patcher->cells[place - 1] > other; place--)
            patcher->cells[place] = patcher->cells[place - 1];
        patcher->cells[place] = other;
        patcher->board->cells[other].visits = 1;
    }
    return true;
}

/* A random side of a random cell favours the pieces that share a long border with the patch. */
static void gather(struct om_patcher *patcher)
{
    const struct om_tile_board *board = patcher->board;
    const struct om_catalog *catalog = patcher->catalog;
    for (int misses = 0;
         patcher->lifted_count < patcher->rules.pieces && misses < 3 * patcher->cell_count + 8;) {
        uint32_t pick = om_random_below(&patcher->block->random, OM_SIDES * patcher->cell_count);
        int cell = patcher->cells[pick / OM_SIDES], side = (int)(pick % OM_SIDES);
        struct om_tile_cell next = board->cells[cell + board->side_offsets[side]];
        bool joins = next.option != OM_BARE && !next.visits && !(next.flags & OM_LOCKED) &&
                     om_sets_meet(om_options_at(board, cell), om_options_crossing(catalog, side),
                                  catalog->words);
        misses = joins && add_piece(patcher, cell + board->side_offsets[side]) ? 0 : misses + 1;
    }
    for (int i = 0; i < patcher->cell_count; i++) {
        board->cells[patcher->cells[i]].visits = i + 1;
        patcher->choice_counts[i] = UNLISTED;
    }
}

/* ---- Searching ---- */

static struct choice *choices_at(const struct om_patcher *patcher, int index)
{
    return patcher->choices + (size_t)index * patcher->catalog->pieces->shape_count;
}

/* Larger pieces come first, and those of one size in a random order. */
static void list_choices(struct om_patcher *patcher, int index)
{
    const struct om_tile_board *board = patcher->board;
    const struct om_catalog *catalog = patcher->catalog;
    int anchor = patcher->cells[index], count = 0;
    struct choice *choices = choices_at(patcher, index);
    for (int w = 0; w < catalog->words; w++) {
        uint64_t fitting = om_options_at(board, anchor)[w] & patcher->anchor_options[w];
        for (int i = 0; i < patcher->later_count && fitting; i++) {
            int near = patcher->later_cells[i];
            fitting &= ~(om_options_touching(catalog, near)[w] &
                         -(uint64_t)!board->cells[anchor + board->near_offsets[near]].visits);
        }
        patcher->fitting[w] = fitting;
    }
    uint64_t coins = om_random_next(&patcher->block->random);
    OM_FOR_EACH_OPTION (option, patcher->fitting, catalog->words) {
        struct choice choice = {0, option, catalog->options[option].size,
                                catalog->options[option].piece};
        for (int k = 0; k < choice.size; k++)
            choice.cells |= UINT64_C(1)
                            << (board->cells[anchor + board->offsets[option + k]].visits - 1);
        int place = count++, passes = choice.size + (int)(coins >> count % 64 & 1);
        for (; place && choices[place - 1].size < passes; place--)
            choices[place] = choices[place - 1];
        choices[place] = choice;
    }
    patcher->choice_counts[index] = count;
    patcher->tries += 4;
}

/* The stock's aims minimise a sum of squares, so that the worst imbalance is mended first. Among
 * equally few pieces, uneven sizes are better: the small ones are the next to go. */
static inline int64_t cost_of_laying(const struct om_patcher *patcher, int piece, int size)
{
    if (patcher->rules.aim == OM_FEWEST_PIECES)
        return PIECE_COST - size * size;
    int64_t left = patcher->block->stock[piece];
    return left > 0 && patcher->rules.aim == OM_NO_SURPLUS
               ? 0
               : (1 - 2 * left) * patcher->rules.weights[piece];
}

static void consider(struct om_patcher *patcher, int length, int64_t cost)
{
    struct om_random *random = &patcher->block->random;
    int noise = patcher->rules.noise;
    int64_t felt = cost - (noise ? om_random_below(random, noise + 1) : 0);
    patcher->ties = felt < patcher->best_cost ? 1 : patcher->ties + (felt == patcher->best_cost);
    if (felt > patcher->best_cost || om_random_below(random, patcher->ties))
        return;
    patcher->best_cost = felt;
    patcher->best_true_cost = cost;
    patcher->best_length = length;
    memcpy(patcher->best, patcher->path, length * sizeof(struct choice *));
}

static void descend(struct om_patcher *patcher, uint64_t bare, int bare_count, int length,
                    int64_t cost)
{
    if (!bare) {
        consider(patcher, length, cost);
        return;
    }
    int index = om_lowest_bit(bare), largest = patcher->catalog->largest;
    if (patcher->choice_counts[index] == UNLISTED)
        list_choices(patcher, index);
    int64_t *stock = patcher->block->stock;
    bool fewest = patcher->rules.aim == OM_FEWEST_PIECES;
    const struct choice *choice = choices_at(patcher, index);
    for (int i = patcher->choice_counts[index]; i--; choice++) {
        if (choice->cells & ~bare || (fewest && stock && stock[choice->piece] <= 0))
            continue;
        int most_pieces = patcher->best_length ? patcher->best_length : patcher->lifted_count;
        if ((fewest && bare_count - choice->size > (most_pieces - length - 1) * largest) ||
            ++patcher->tries > patcher->rules.budget)
            return;
        int64_t added = cost_of_laying(patcher, choice->piece, choice->size);
        patcher->path[length] = choice;
        om_restock(patcher->board, stock, choice->option, -1);
        descend(patcher, bare & ~choice->cells, bare_count - choice->size, length + 1,
                cost + added);
        om_restock(patcher->board, stock, choice->option, 1);
    }
}

/* Moves the old pieces back to the stock, and gives what laying them again would cost. */
static int64_t return_old_pieces(struct om_patcher *patcher)
{
    int64_t cost = 0;
    for (int i = 0; i < patcher->lifted_count; i++) {
        int option = patcher->board->cells[patcher->lifted[i]].option;
        const struct om_option *it = &patcher->catalog->options[option];
        om_restock(patcher->board, patcher->block->stock, option, 1);
        cost += cost_of_laying(patcher, it->piece, it->size);
    }
    return cost;
}

static bool retile(struct om_patcher *patcher)
{
    struct om_tile_board *board = patcher->board;
    int64_t *stock = patcher->block->stock, old_cost = return_old_pieces(patcher);
    patcher->best_cost = patcher->best_true_cost = old_cost;
    patcher->best_length = patcher->ties = 0;
    descend(patcher, om_low_bits(patcher->cell_count), patcher->cell_count, 0, 0);
    for (int i = 0; i < patcher->best_length; i++) {
        const struct choice *choice = patcher->best[i];
        om_put(board, patcher->cells[om_lowest_bit(choice->cells)], choice->option);
        om_restock(board, stock, choice->option, -1);
    }
    for (int i = 0; i < patcher->lifted_count && !patcher->best_length; i++)
        om_restock(board, stock, board->cells[patcher->lifted[i]].option, -1);
    if (patcher->rules.aim == OM_FEWEST_PIECES)
        return patcher->best_length && patcher->best_length < patcher->lifted_count;
    return patcher->best_true_cost < old_cost;
}

bool om_patch(struct om_patcher *patcher, struct om_block *block, int cell,
              const struct om_patch_rules *rules)
{
    patcher->block = block;
    patcher->rules = *rules;
    patcher->cell_count = patcher->lifted_count = patcher->tries = 0;
    bool gained = false;
    if (add_piece(patcher, cell)) {
        gather(patcher);
        gained = patcher->lifted_count > 1 && retile(patcher);
    }
    for (int i = 0; i < patcher->cell_count; i++)
        patcher->board->cells[patcher->cells[i]].visits = 0;
    block->steps += 1 + (patcher->tries + patcher->cell_count) / TRIES_PER_STEP;
    return gained;
}
