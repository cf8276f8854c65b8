/* Covers a plain target with a periodic pattern, such as a wallpaper has.
 *
 * Most pieces tile no rectangle, but they tile the plane or pack it densely. Then only the target's
 * edge has errors. Every small torus is packed, and each pattern that is as dense as any is tried
 * at each of its offsets. That needs no pieces to be laid: for each shape, the places where it fits
 * are counted by the cell of the torus that they fall on. */
#include "base/bits.h"
#include "problem/inquiry.h"
#include "tile/classic/greedy.h"
#include "tile/plain/torus.h"

#include <string.h>

enum {
    LEAST_CELLS = 1024, /* the beam search does better on fewer */
    TRIES = 400,
    MOST_PATTERNS = 300, /* as dense as the best, after which only denser ones count */
    RUNS_PER_STEP = 16,
};

/* Corners in a row at which a shape fits. */
struct run_of_fits {
    int y, left, right;
};

struct decorator {
    struct om_inquiry *inquiry;
    omino_pieces *pieces;
    int shapes[OM_MOST_TORUS_SHAPES], shape_count;
    struct run_of_fits *runs;
    size_t run_count, run_capacity, run_starts[OM_MAX_SHAPES], run_ends[OM_MAX_SHAPES];

    struct om_torus next;
    int densest[2], pattern_count; /* covered cells, in so many */
    struct om_torus_packing best;  /* moved to its best offset */
    int64_t most_covered, laid_covered;
};

static void release(void *state)
{
    struct decorator *it = state;
    omino_pieces_free(it->pieces);
    free(it->runs);
    free(it);
}

static bool list_fits(struct decorator *it, const struct om_shape *shape)
{
    const omino_grid *target = it->inquiry->problem->target;
    for (int y = 0; y + shape->height <= target->height; y++)
        for (uint64_t word = 0, carry = 0; word <= (uint64_t)target->row_words; word++) {
            uint64_t fits = UINT64_MAX;
            for (int k = 0; k < shape->cell_count; k++)
                fits &= om_grid_columns(target, 64 * (int)word + shape->cells[k].x,
                                        y + shape->cells[k].y);
            for (uint64_t edges = fits ^ (fits << 1 | carry); edges; edges &= edges - 1) {
                int x = 64 * (int)word + om_lowest_bit(edges);
                if (!(fits & edges & -edges))
                    it->runs[it->run_count - 1].right = x;
                else if (OM_RESERVE(it->runs, it->run_capacity, it->run_count + 1))
                    it->runs[it->run_count++] = (struct run_of_fits){y, x};
                else
                    return false;
            }
            carry = fits >> 63;
        }
    it->inquiry->steps += (uint64_t)target->height * target->row_words * shape->cell_count / 64;
    return true;
}

static bool set_up(struct decorator *it, struct om_inquiry *inquiry)
{
    it->inquiry = inquiry;
    it->next = (struct om_torus){1, 1};
    it->densest[1] = 1;
    if (!(it->pieces = om_pieces_for_bulk(&inquiry->facts)))
        return false;
    for (int i = 0; i < it->pieces->shape_count && it->shape_count < OM_MOST_TORUS_SHAPES; i++) {
        if (!om_is_in_stock(it->pieces, i) ||
            it->pieces->shapes[i].cell_count > OM_MOST_TORUS_CELLS || om_run_poll(inquiry->run))
            continue;
        it->shapes[it->shape_count++] = i;
        it->run_starts[i] = it->run_count;
        if (!list_fits(it, &it->pieces->shapes[i]))
            return false;
        it->run_ends[i] = it->run_count;
    }
    return true;
}

static void count_fits(struct decorator *it, struct om_torus torus, int shape, int64_t *fits)
{
    int64_t changes[OM_MOST_TORUS_CELLS + 1] = {0}; /* from each cell to the next */
    for (size_t i = it->run_starts[shape]; i < it->run_ends[shape]; i++) {
        struct run_of_fits run = it->runs[i];
        int row = run.y % torus.height * torus.width, first = om_torus_cell(torus, run.left, run.y);
        int reach = first - row + run.right - run.left, laps = reach / torus.width;
        changes[row] += laps;
        changes[row + torus.width] -= laps;
        changes[first]++;
        changes[row + reach % torus.width]--;
    }
    for (int cell = 0; cell < torus.width * torus.height; cell++)
        fits[cell] = changes[cell] + (cell ? fits[cell - 1] : 0);
    it->inquiry->steps += 1 + (it->run_ends[shape] - it->run_starts[shape]) / RUNS_PER_STEP;
}

static void try_offsets(struct decorator *it, const struct om_torus_packing *pattern)
{
    struct om_torus torus = pattern->torus;
    int cells = torus.width * torus.height;
    int64_t covered[OM_MOST_TORUS_CELLS] = {0}, fits[OM_MOST_TORUS_CELLS];
    for (int i = 0; i < pattern->count; i++) {
        struct om_placement at = pattern->placements[i];
        count_fits(it, torus, at.shape, fits);
        for (int offset = 0; offset < cells; offset++)
            covered[offset] += it->pieces->shapes[at.shape].cell_count *
                               fits[om_torus_cell(torus, at.x + offset % torus.width,
                                                  at.y + offset / torus.width)];
    }
    for (int offset = 0; offset < cells; offset++) {
        if (covered[offset] <= it->most_covered)
            continue;
        it->most_covered = covered[offset];
        it->best = *pattern;
        for (int i = 0; i < pattern->count; i++) {
            it->best.placements[i].x += offset % torus.width;
            it->best.placements[i].y += offset / torus.width;
        }
    }
}

static void try_torus(struct decorator *it, struct om_torus torus)
{
    int cells = torus.width * torus.height, even = it->densest[0] * cells;
    int needed = (even + it->densest[1] - (it->pattern_count < MOST_PATTERNS)) / it->densest[1];
    int unit = it->inquiry->facts.sizes.gcd;
    if ((needed = (needed + unit - 1) / unit * unit) > cells)
        return;
    struct om_torus_packing pattern = {torus};
    it->inquiry->steps +=
        om_pack_torus(&pattern, it->pieces, it->shapes, it->shape_count, needed, TRIES);
    if (!pattern.covered)
        return;
    it->pattern_count = pattern.covered * it->densest[1] > even ? 1 : it->pattern_count + 1;
    it->densest[0] = pattern.covered;
    it->densest[1] = cells;
    try_offsets(it, &pattern);
}

/* By area, then by width, then by skew. */
static struct om_torus torus_after(struct om_torus torus)
{
    int cells = torus.width * torus.height;
    if (++torus.skew < torus.width)
        return torus;
    int width = torus.width + 1;
    while (width <= cells && cells % width)
        width++;
    return width <= cells ? (struct om_torus){width, cells / width}
                          : (struct om_torus){1, cells + 1};
}

static bool lay_pattern(struct decorator *it)
{
    struct om_pool pool = {0};
    struct om_draft draft;
    struct om_torus torus = it->best.torus;
    bool has_memory = om_draft_build(&draft, it->inquiry->problem, &pool);
    for (int i = 0; has_memory && i < it->best.count; i++) {
        struct om_placement at = it->best.placements[i];
        int cell = om_torus_cell(torus, at.x, at.y);
        for (size_t k = it->run_starts[at.shape]; k < it->run_ends[at.shape]; k++) {
            struct run_of_fits run = it->runs[k];
            if (run.y % torus.height != cell / torus.width)
                continue;
            int ahead = (cell - om_torus_cell(torus, run.left, run.y) + torus.width) % torus.width;
            for (int x = run.left + ahead; x < run.right; x += torus.width)
                om_draft_lay(&draft, (struct om_placement){x, run.y, at.shape});
        }
    }
    has_memory = has_memory && om_offer_completed(it->inquiry, &draft);
    om_pool_release(&pool);
    it->laid_covered = it->most_covered;
    return has_memory;
}

static bool has_more_tori(const struct decorator *it)
{
    return it->next.width * it->next.height <= OM_MOST_TORUS_CELLS;
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!inquiry->facts.is_plain || inquiry->facts.cells < LEAST_CELLS)
        return OM_IS_DONE;
    om_run_stage(inquiry->run, "finding a pattern", 0);
    if (!turn->state &&
        !((turn->state = om_allocate(1, sizeof(struct decorator))) && set_up(turn->state, inquiry)))
        return OM_LACKS_MEMORY;
    struct decorator *it = turn->state;
    for (uint64_t last_step = inquiry->steps + turn->steps;
         has_more_tori(it) && inquiry->steps < last_step && om_may_go_on(inquiry);
         it->next = torus_after(it->next))
        try_torus(it, it->next);
    if (it->most_covered > it->laid_covered && om_steps_left(inquiry) && !lay_pattern(it))
        return OM_LACKS_MEMORY;
    return has_more_tori(it) ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
}

const struct om_cover_method om_by_pattern = {take_turn, release, .handles = OM_CORNER_JOINS,
                                              .needs_incumbent = true};
