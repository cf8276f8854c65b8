/* The coursework's backtracking. In a perfect tiling, the first bare target cell is the first cell
 * of some piece that lies wholly on the target. So trying every shape there misses no tiling, and a
 * search that runs out of choices proves that there is none.
 *
 * What can follow depends only on the covered cells and the stock left, so a layout that failed
 * once is remembered by a hash of those. The table forgets when it is full, which costs only time.
 *
 * No piece joins two separate parts of the target, so they are searched one after another. Unless
 * they draw on the same counts, a failure in one is final, and the search goes on with the next. */
#include "tile/classic/classic_parts.h"

#include "base/bits.h"
#include "base/random.h"

#include <string.h>

enum { MOST_TABLE_BITS = 22 };

/* With the slot's bits, a layout is known by more than 64 bits. */
struct hash {
    uint64_t key, slot;
};

struct choice {
    int position, rank; /* the position is an index into `order` */
};

struct search {
    struct om_scan_board *board;
    struct om_inquiry *inquiry;
    uint64_t patience;
    int *order; /* the target's cells: part by part, and in reading order within each */
    int *part_ends;
    int part_count;
    uint64_t *failed, slot_mask;
    struct hash hash;
    struct choice *path;
    int depth;
    struct om_anchored *best; /* the layouts of earlier parts, then the best one of this part */
    int settled, best_count;
};

enum outcome { TILED, IMPOSSIBLE, UNDECIDED };

static bool order_cells(struct search *search, struct om_pool *pool)
{
    struct om_parts parts;
    if (!om_parts_find(&parts, search->board->target, pool))
        return false;
    search->part_count = parts.count;
    for (int part = 1; part < parts.count; part++) /* each starts here, and moves on to its end */
        search->part_ends[part] = search->part_ends[part - 1] + parts.parts[part - 1].size;
    OM_FOR_EACH_SPAN (span, y, &parts)
        for (int x = span->left; x < span->right; x++)
            search->order[search->part_ends[span->part]++] = y * search->board->stride + x;
    return true;
}

static void mix_in(struct hash *hash, uint64_t item, int sign)
{
    uint64_t key = om_hash(item + OM_GOLDEN_RATIO);
    hash->key += sign * key;
    hash->slot += sign * om_hash(key);
}

/* Lays the piece for sign 1, and lifts it for sign -1. Gives the change in covered cells. */
static int move_piece(struct search *search, struct choice choice, int sign)
{
    struct om_scan_board *board = search->board;
    struct om_anchored at = {search->order[choice.position], choice.rank};
    const struct om_ranked_shape *shape = &board->ranked[at.rank];
    om_scan_board_fill(board, at, sign > 0 ? OM_SCAN_BLOCKED : OM_SCAN_WANTED);
    for (int i = 0; i < shape->cell_count; i++)
        mix_in(&search->hash, at.cell + shape->offsets[i], sign);
    if (board->pieces->pieces[shape->piece].stock != OM_UNLIMITED)
        mix_in(&search->hash, (uint64_t)board->end + shape->piece, sign);
    return sign * shape->cell_count;
}

/* Moves `choice` on to the first shape that fits, from its rank on. */
static bool find_fit(const struct search *search, struct choice *choice)
{
    const struct om_scan_board *board = search->board;
    const uint8_t *cell = board->cells + search->order[choice->position];
    for (; choice->rank < board->pieces->shape_count; choice->rank++) {
        const struct om_ranked_shape *shape = &board->ranked[choice->rank];
        int fitting = 1;
        while (fitting < shape->cell_count && cell[shape->offsets[fitting]] == OM_SCAN_WANTED)
            fitting++;
        if (fitting == shape->cell_count && board->stock[shape->piece])
            return true;
    }
    return false;
}

/* The first `unchanged` choices are there already. */
static void keep_as_best(struct search *search, int unchanged)
{
    for (int i = unchanged; i < search->depth; i++)
        search->best[search->settled + i] =
            (struct om_anchored){search->order[search->path[i].position], search->path[i].rank};
    search->best_count = search->settled + search->depth;
}

static enum outcome search_cells(struct search *search, int start, int end)
{
    int covered = 0, most_covered = 0, unchanged = 0;
    uint64_t last_gain = search->inquiry->steps;
    search->depth = 0;
    search->settled = search->best_count;
    search->hash = (struct hash){0};
    for (struct choice next = {start, 0}; covered < end - start;) {
        if (search->inquiry->steps - last_gain > search->patience || !om_take_step(search->inquiry))
            return UNDECIDED;
        while (search->board->cells[search->order[next.position]] != OM_SCAN_WANTED)
            next.position++;
        uint64_t *slot = &search->failed[search->hash.slot & search->slot_mask];
        bool failed_before = search->depth && !next.rank && *slot == search->hash.key;
        if (failed_before || !find_fit(search, &next)) {
            if (!search->depth)
                return IMPOSSIBLE;
            *slot = next.rank ? search->hash.key : *slot;
            next = search->path[--search->depth];
            covered += move_piece(search, next, -1);
            unchanged = OM_MIN(unchanged, search->depth);
            next.rank++;
            continue;
        }
        covered += move_piece(search, next, 1);
        search->path[search->depth++] = next;
        next.rank = 0;
        if (covered > most_covered) {
            keep_as_best(search, unchanged);
            om_run_advance(search->inquiry->run, covered - most_covered);
            most_covered = covered;
            unchanged = search->depth;
            last_gain = search->inquiry->steps;
        }
    }
    return TILED;
}

/* True if it proves that there is no perfect tiling. */
static bool search_parts(struct search *search, int target_cells)
{
    if (search->board->has_limits)
        return search_cells(search, 0, target_cells) == IMPOSSIBLE;
    bool impossible = false;
    enum outcome outcome = TILED;
    for (int part = 0; part < search->part_count && outcome != UNDECIDED; part++) {
        outcome =
            search_cells(search, part ? search->part_ends[part - 1] : 0, search->part_ends[part]);
        impossible |= outcome == IMPOSSIBLE;
    }
    return impossible;
}

omino_tiling *om_tile_backtrack(struct om_scan_board *board, uint64_t patience,
                                struct om_inquiry *inquiry)
{
    int cells = (int)om_grid_count(board->target);
    struct search search = {board, inquiry, patience,
                            .slot_mask = om_low_bits(OM_MIN(8 + cells / 6, MOST_TABLE_BITS))};
    struct om_pool pool = {0};
    OM_POOL_NEW(&pool, search.order, cells);
    OM_POOL_NEW(&pool, search.part_ends, cells + 1);
    OM_POOL_NEW(&pool, search.path, cells);
    OM_POOL_NEW(&pool, search.best, cells);
    OM_POOL_NEW(&pool, search.failed, search.slot_mask + 1);
    om_scan_board_reset(board, 0);
    omino_tiling *tiling = NULL;
    if (!pool.failed && order_cells(&search, &pool)) {
        om_run_stage(inquiry->run, "backtracking", cells);
        if (search_parts(&search, cells)) {
            om_prove(inquiry, 1);
            strcpy(inquiry->proof.reason, "backtracking proved it");
        }
        tiling = om_scan_board_tiling(board, search.best, search.best_count);
    }
    om_pool_release(&pool);
    return tiling;
}
