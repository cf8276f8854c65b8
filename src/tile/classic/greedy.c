/* The coursework's greedy method. A scan anchors a piece on each bare target cell that it meets:
 * the first in rank among those that stick out least. The best of twelve scans wins: four
 * directions, each with at most 0, 1 or 2 cells of a piece outside the target.
 *
 * With counts, a fixed rank would spend the best shapes on the first rows and leave the last rows
 * with the worst. So a piece whose stock is running down faster than the scan advances is not
 * spent on overhang, and comes last among those that fit equally well. */
#include "tile/classic/classic_parts.h"

#include "base/bits.h"
#include "tile/classic/sieve.h"

enum { MOST_OVERHANG = 2, LARGE_GRID = 250000, LEAST_SIEVED_SHAPES = 9 };

static const double tolerated_overspending = 0.01;

struct scan {
    struct om_scan_board *board;
    struct om_sieve *sieve; /* NULL if the shapes are few */
    int limit;              /* on a piece's cells outside the target */
    struct om_anchored *placed;
    int64_t count, errors;
    int direction;
};

/* The shape's cells outside the target; more than `limit` if it does not fit. */
static int overhang_of(const uint8_t *cell, const struct om_ranked_shape *shape, int limit)
{
    int overhang = 0;
    for (int i = 1; i < shape->cell_count && overhang <= limit; i++)
        overhang +=
            cell[shape->offsets[i]] == OM_SCAN_BLOCKED ? limit + 1 : cell[shape->offsets[i]];
    return overhang;
}

/* How far the use of a piece's stock is ahead of the scan, as a share of that stock. */
static double overspending(const struct om_scan_board *board, int piece, double share_left)
{
    return share_left - (double)board->stock[piece] / (double)board->draft->stock[piece];
}

/* Gives the overhang of the piece that it chooses, or -1 if there is none. */
static int choose_piece(const struct scan *scan, struct om_anchored *at, double share_left)
{
    const struct om_scan_board *board = scan->board;
    int least_cost = 2 * scan->limit + 2, chosen = -1;
    int count = board->pieces->shape_count;
    for (int first = 0; first < count && least_cost; first += 64)
        for (uint64_t ranks = scan->sieve ? om_sift(scan->sieve, board->cells + at->cell, first,
                                                    (least_cost - 1) / 2)
                                          : om_low_bits(count);
             ranks && least_cost; ranks &= ranks - 1) {
            int rank = first + om_lowest_bit(ranks);
            const struct om_ranked_shape *shape = &board->ranked[rank];
            int limit = OM_MIN((least_cost - 1) / 2, shape->cell_count / 2);
            int overhang = overhang_of(board->cells + at->cell, shape, limit);
            if (overhang > limit || !board->stock[shape->piece])
                continue;
            double overspent =
                board->has_limits ? overspending(board, shape->piece, share_left) : 0;
            if (overhang && overspent > 0)
                continue;
            int cost = 2 * overhang + (overspent > tolerated_overspending);
            if (cost < least_cost) {
                least_cost = cost;
                chosen = overhang;
                at->rank = rank;
            }
        }
    return chosen;
}

static void run_scan(struct scan *scan, struct om_inquiry *inquiry)
{
    struct om_scan_board *board = scan->board;
    int64_t target_cells = om_scan_board_reset(board, scan->direction), cells_left = target_cells;
    if (scan->sieve)
        om_sieve_load(scan->sieve, board);
    scan->errors = target_cells;
    scan->count = 0;
    for (int cell = 0; cell < board->end; cell++) {
        if (board->cells[cell] != OM_SCAN_WANTED)
            continue;
        if (!om_take_step(inquiry))
            return;
        struct om_anchored at = {cell};
        int overhang = choose_piece(scan, &at, (double)cells_left / (double)target_cells);
        int on_target = overhang < 0 ? 1 : board->ranked[at.rank].cell_count - overhang;
        cells_left -= on_target;
        if (overhang < 0)
            continue;
        om_scan_board_fill(board, at, OM_SCAN_BLOCKED);
        scan->errors -= on_target - overhang;
        scan->placed[scan->count++] = at;
    }
}

/* Leaves the best in `best`. Each of the two has room for its pieces. */
static void run_scans(struct scan scan, struct scan *best, struct om_inquiry *inquiry)
{
    const omino_grid *target = scan.board->target;
    int limits = inquiry->problem->overhang && !inquiry->request.exact ? MOST_OVERHANG + 1 : 1;
    /* On a large grid the limit matters and the direction hardly does. So one direction finds the
     * best limit, and the others skip the rest. */
    bool is_large = target->width * target->height >= LARGE_GRID;
    int best_limit = 0;
    om_run_stage(inquiry->run, "scanning", OM_SCAN_DIRECTIONS * limits);
    for (int i = 0; i < OM_SCAN_DIRECTIONS * limits; i++) {
        om_run_advance(inquiry->run, i > 0);
        scan.limit = i % limits;
        scan.direction = i / limits;
        if (is_large && i >= limits && scan.limit != best_limit)
            continue;
        run_scan(&scan, inquiry);
        best_limit = scan.errors <= best->errors ? scan.limit : best_limit;
        if (scan.errors < best->errors ||
            (scan.errors == best->errors && scan.count < best->count)) {
            struct om_anchored *spare = best->placed;
            *best = scan;
            scan.placed = spare;
        }
        if (!best->errors || !om_may_go_on(inquiry))
            break;
    }
}

omino_tiling *om_tile_greedy(struct om_scan_board *board, struct om_inquiry *inquiry)
{
    struct om_pool pool = {0};
    struct scan scan = {board}, best = {.errors = INT64_MAX};
    OM_POOL_NEW(&pool, scan.placed, om_grid_count(board->target));
    OM_POOL_NEW(&pool, best.placed, om_grid_count(board->target));
    if (board->pieces->shape_count >= LEAST_SIEVED_SHAPES)
        scan.sieve = om_sieve_new(board->pieces, &pool);
    omino_tiling *cover = NULL;
    if (!pool.failed) {
        run_scans(scan, &best, inquiry);
        om_scan_board_turn(board, best.direction);
        cover = om_scan_board_tiling(board, best.placed, best.count);
    }
    om_pool_release(&pool);
    return cover;
}
