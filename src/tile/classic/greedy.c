/* The coursework's greedy method. A scan anchors a piece on each bare target cell that it meets:
 * the first in rank among those that stick out least. The best of twelve scans wins: four
 * directions, each with at most 0, 1 or 2 cells of a piece outside the target.
 *
 * With counts, a fixed rank would spend the best shapes on the first rows and leave the last rows
 * with the worst. So a piece whose stock is running down faster than the scan advances is not
 * spent on overhang, and comes last among those that fit equally well. */
#include "tile/classic/classic_parts.h"

#include "base/bits.h"
#include "problem/score.h"

enum { MOST_OVERHANG = 2, LARGE_GRID = 250000 };

static const double tolerated_overspending = 0.01;

struct scan {
    struct om_scan_board *board;
    int limit; /* on a piece's cells outside the target */
    struct om_anchored *placed;
    int64_t count, errors;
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
    return share_left - (double)board->stock[piece] / (double)board->pieces->pieces[piece].stock;
}

/* Gives the overhang of the piece that it chooses, or -1 if there is none. */
static int choose_piece(const struct scan *scan, struct om_anchored *at, double share_left)
{
    const struct om_scan_board *board = scan->board;
    int least_cost = 2 * scan->limit + 2, chosen = -1;
    for (int rank = 0; rank < board->pieces->shape_count && least_cost; rank++) {
        const struct om_ranked_shape *shape = &board->ranked[rank];
        int limit = OM_MIN((least_cost - 1) / 2, shape->cell_count / 2);
        int overhang = overhang_of(board->cells + at->cell, shape, limit);
        if (overhang > limit || !board->stock[shape->piece])
            continue;
        double overspent = board->has_limits ? overspending(board, shape->piece, share_left) : 0;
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

static void run_scan(struct scan *scan, int64_t target_cells, struct om_inquiry *inquiry)
{
    struct om_scan_board *board = scan->board;
    int64_t cells_left = target_cells;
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

omino_tiling *om_tile_greedy(struct om_scan_board *board, struct om_inquiry *inquiry)
{
    bool overhang = inquiry->problem->overhang && !inquiry->request.exact;
    int64_t target_cells = om_grid_count(board->target);
    struct scan scan = {board, .placed = om_allocate(target_cells, sizeof *scan.placed)};
    if (!scan.placed)
        return NULL;
    int limits = overhang ? MOST_OVERHANG + 1 : 1, best_limit = 0;
    /* On a large grid the limit matters and the direction hardly does. So one direction finds the
     * best limit, and the others skip the rest. */
    bool is_large = board->target->width * board->target->height >= LARGE_GRID;
    om_run_stage(inquiry->run, "scanning", OM_SCAN_DIRECTIONS * limits);
    omino_tiling *best = NULL;
    for (int i = 0; i < OM_SCAN_DIRECTIONS * limits; i++) {
        om_run_advance(inquiry->run, i > 0);
        scan.limit = i % limits;
        if (is_large && i >= limits && scan.limit != best_limit)
            continue;
        om_scan_board_reset(board, i / limits);
        run_scan(&scan, target_cells, inquiry);
        if (!best || scan.errors <= best->summary.errors) {
            omino_tiling *cover = om_scan_board_tiling(board, scan.placed, scan.count);
            if (!cover) {
                omino_tiling_free(best);
                best = NULL;
                break;
            }
            om_keep_better(inquiry->problem, &best, cover);
            best_limit = scan.limit;
        }
        if (!best->summary.errors || !om_steps_left(inquiry) || om_run_aborted(inquiry->run))
            break;
    }
    free(scan.placed);
    return best;
}
