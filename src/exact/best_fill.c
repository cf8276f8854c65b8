/* Closes the gap between the best cover and the bound from both sides, in rounds of growing length.
 *
 * A search for any better cover finds good ones early. A search for one that meets the bound prunes
 * far harder, and lowers the bound if it fails. Each round starts afresh with shuffled choices, so
 * one bad early choice cannot hold it for long, and the memo keeps what earlier rounds proved.
 *
 * While a perfect tiling is possible, each round also gives a turn to the exact-cover search behind
 * `count`. It knows nothing of imperfect covers, but is many times as fast on tight puzzles. */
#include "exact/best_fill.h"

#include "base/bits.h"
#include "base/memory.h"
#include "exact/fill/branching.h"
#include "exact/search/tour.h"
#include "problem/moments.h"
#include "problem/sizes.h"

#include <assert.h>

enum {
    MAX_AREA = OM_FILL_MAX_CELLS + OM_MAX_SHAPE_CELLS,
    FIRST_MEMO_SIZE = 1 << 6,
    MAX_MEMO_SIZE = 1 << 20,
    STEPS_PER_MEMO_ENTRY = 256,
    TOUR_MEMORY = 1 << 24,
    STEPS_TO_START_TOUR = 2000,
};

struct om_filler {
    const omino_pieces *pieces;
    int64_t *stock;
    struct om_packing packing;
    struct om_branching search;
    struct om_region region;
    struct om_tour *tour; /* of that region; NULL until a request needs it */
    struct om_placement placements[OM_FILL_MAX_CELLS];
    int32_t most_gain[2][OM_FILL_MAX_CELLS + 1], areas[MAX_AREA + 1];
};

struct om_filler *om_filler_new(const omino_pieces *pieces)
{
    struct om_filler *filler = om_allocate(1, sizeof *filler);
    int64_t *stock = om_allocate(pieces->piece_count, sizeof *stock);
    if (!filler || !stock) {
        free(filler);
        free(stock);
        return NULL;
    }
    for (int piece = 0; piece < pieces->piece_count; piece++)
        stock[piece] = pieces->pieces[piece].stock;
    filler->pieces = pieces;
    filler->stock = stock;
    filler->search.packing = &filler->packing;
    filler->search.most_gain[0] = filler->most_gain[0];
    filler->search.most_gain[1] = filler->most_gain[1];
    return filler;
}

void om_filler_free(struct om_filler *filler)
{
    if (!filler)
        return;
    om_branching_release(&filler->search);
    om_packing_release(&filler->packing);
    free(filler->stock);
    free(filler);
}

/* Fills in `most_gain`. Pieces of total area a leave at least |a - n| errors on n cells. */
static void tabulate_gains(struct om_filler *filler)
{
    int cells = filler->packing.target_count, largest = 0;
    for (int piece = 0; piece < filler->pieces->piece_count; piece++)
        largest = OM_MAX(largest, om_piece_size(filler->pieces, piece));
    om_piece_areas(filler->pieces, filler->stock, cells + largest, filler->areas);
    for (int n = 0, below = 0; n <= cells; n++) {
        below = filler->areas[n] >= 0 ? n : below;
        filler->most_gain[0][n] = below;
    }
    for (int n = cells + largest, above = 4 * MAX_AREA; n >= 0; n--) {
        above = filler->areas[n] >= 0 ? n : above;
        if (n <= cells)
            filler->most_gain[1][n] = OM_MAX(filler->most_gain[0][n], 2 * n - above);
    }
}

static bool is_settled(const struct om_filler *filler, uint64_t budget)
{
    const struct om_branching *search = &filler->search;
    return search->goal.best >= search->goal.ceiling || search->steps >= budget ||
           search->out_of_memory || om_run_aborted(search->run);
}

static int32_t next_above_best(const struct om_goal *goal)
{
    return goal->best < 0 ? 0 : goal->best - goal->best % goal->grain + goal->grain;
}

static bool may_be_perfect(const struct om_filler *filler)
{
    const struct om_goal *goal = &filler->search.goal;
    return !goal->piece_cost && goal->ceiling == filler->packing.target_count;
}

/* The stripe argument of problem/moments.c. No search finds it, and it costs too much to try at
 * once. */
static void test_moments(struct om_filler *filler, const struct om_fill_request *request)
{
    struct om_goal *goal = &filler->search.goal;
    if (may_be_perfect(filler) &&
        !om_moments_agree(request->problem.target, filler->pieces, filler->stock))
        goal->ceiling -= goal->grain;
}

static bool start_tour(struct om_filler *filler, const struct om_fill_request *request)
{
    struct om_problem inside = {request->problem.target, filler->pieces};
    if (om_region_build(&filler->region, &inside, (struct om_region_limits){UINT64_MAX},
                        filler->search.run, NULL) == OMINO_OK)
        filler->tour = om_tour_new(&filler->region, filler->search.run, TOUR_MEMORY);
    filler->search.steps += STEPS_TO_START_TOUR + filler->region.spot_count;
    filler->search.out_of_memory |= !filler->tour;
    return filler->tour != NULL;
}

static void end_tour(struct om_filler *filler)
{
    om_tour_free(filler->tour);
    filler->tour = NULL;
    om_region_release(&filler->region);
}

static void seek_perfect_tiling(struct om_filler *filler, const struct om_fill_request *request,
                                uint64_t deadline)
{
    struct om_branching *search = &filler->search;
    if (!may_be_perfect(filler) || !(filler->tour || start_tour(filler, request)))
        return;
    enum om_tour_stop stop = om_tour_go(filler->tour, &search->steps, deadline);
    if (stop == OM_TOUR_OVER)
        search->goal.ceiling -= search->goal.grain;
    if (stop != OM_TOUR_AT_TILING)
        return;
    search->goal.best = search->goal.ceiling;
    search->cover_size = om_tour_piece_count(filler->tour);
    for (int i = 0; i < search->cover_size; i++)
        search->cover[i] = om_packing_find(
            &filler->packing, om_region_placement(&filler->region, om_tour_piece(filler->tour, i)));
}

static void close_gap(struct om_filler *filler, const struct om_fill_request *request)
{
    struct om_branching *search = &filler->search;
    struct om_goal *goal = &search->goal;
    const struct om_packing *packing = &filler->packing;
    uint64_t budget = request->steps;
    uint64_t slice = 1000 + (uint64_t)packing->option_count * (4 + packing->target_count / 4);
    search->out_of_memory |= !om_memo_reset(&search->memo, FIRST_MEMO_SIZE);
    for (int round = 0; !is_settled(filler, budget); round++, slice += slice / 2) {
        size_t memo_size = search->memo.size;
        while (memo_size < MAX_MEMO_SIZE && memo_size < slice / STEPS_PER_MEMO_ENTRY)
            memo_size *= 2;
        search->out_of_memory |= !om_memo_grow(&search->memo, memo_size);
        if (round == 1)
            test_moments(filler, request);
        if (round > 0)
            seek_perfect_tiling(filler, request, OM_MIN(budget, search->steps + slice));

        uint64_t deadline = OM_MIN(budget, search->steps + slice);
        om_branching_run(search, next_above_best(goal), deadline, 2 * round);
        deadline = OM_MIN(budget, search->steps + slice);
        while (!is_settled(filler, deadline))
            om_branching_run(search, goal->ceiling, deadline, 2 * round + 1);
    }
}

static void minimise_errors(struct om_filler *filler, const struct om_fill_request *request)
{
    const struct om_packing *packing = &filler->packing;
    int32_t cells = packing->target_count, grain = 0;
    for (int i = 0; i < packing->option_count && grain != 1; i++)
        if (packing->options[i].gain != grain)
            grain = (int32_t)om_gcd(packing->options[i].gain, grain);
    int64_t ceiling = OM_MIN(filler->most_gain[request->problem.overhang][cells],
                             cells - OM_MIN(request->lower_bound, cells));
    filler->search.goal = (struct om_goal){
        .weight = 1,
        .grain = OM_MAX(grain, 1),
        .best = (int32_t)(cells - OM_MIN(request->errors_to_beat, cells + 1)),
        .ceiling = grain ? (int32_t)(ceiling - ceiling % grain) : 0,
    };
    if (filler->search.goal.best < 0) { /* the empty cover will do for a start */
        filler->search.goal.best = 0;
        filler->search.cover_size = 0;
    }
    close_gap(filler, request);
    end_tour(filler);
}

/* A cover with that gain has at least that area, which the largest pieces reach soonest. */
static int32_t fewest_pieces(const omino_pieces *pieces, const int64_t *stock, int32_t gain)
{
    int64_t stock_of_size[OM_MAX_SHAPE_CELLS + 1] = {0}, count = 0, area = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        stock_of_size[om_piece_size(pieces, piece)] += OM_MIN(stock[piece], gain);
    for (int size = OM_MAX_SHAPE_CELLS; size > 0 && area < gain; size--) {
        if (stock_of_size[size] == 0)
            continue;
        int64_t taken = OM_MIN(stock_of_size[size], (gain - area + size - 1) / size);
        count += taken;
        area += taken * size;
    }
    return (int32_t)count;
}

/* `gain` is the most that any cover has, and some cover has it with `pieces` pieces. */
static void minimise_pieces(struct om_filler *filler, const struct om_fill_request *request,
                            int32_t gain, int64_t pieces)
{
    const struct om_packing *packing = &filler->packing;
    int smallest = OM_MAX_SHAPE_CELLS, largest = 1;
    for (int piece = 0; piece < filler->pieces->piece_count; piece++)
        if (filler->stock[piece] > 0) {
            smallest = OM_MIN(smallest, om_piece_size(filler->pieces, piece));
            largest = OM_MAX(largest, om_piece_size(filler->pieces, piece));
        }
    if (smallest >= largest)
        return;
    int32_t weight = (int32_t)OM_MIN(pieces, packing->target_count + 1);
    filler->search.goal = (struct om_goal){
        .weight = weight,
        .piece_cost = 1,
        .grain = 1,
        .best = gain * weight - weight,
        .ceiling = gain * weight - fewest_pieces(filler->pieces, filler->stock, gain),
    };
    close_gap(filler, request);
}

static void report_cover(struct om_filler *filler, struct om_fill *fill)
{
    const struct om_branching *search = &filler->search;
    fill->found = true;
    fill->piece_count = search->cover_size;
    fill->errors = filler->packing.target_count;
    for (int i = 0; i < search->cover_size; i++) {
        const struct om_packing_option *option = &filler->packing.options[search->cover[i]];
        filler->placements[i] = option->placement;
        fill->errors -= option->gain;
    }
}

bool om_best_fill(struct om_filler *filler, const struct om_fill_request *request,
                  struct om_run *run, struct om_fill *fill)
{
    const omino_grid *target = request->problem.target;
    struct om_branching *search = &filler->search;
    *fill = (struct om_fill){.placements = filler->placements, .lower_bound = request->lower_bound};
    if ((int64_t)target->width * target->height > OM_FILL_MAX_GRID_CELLS ||
        om_grid_count(target) > OM_FILL_MAX_CELLS)
        return true;
    assert(request->problem.pieces == filler->pieces && !om_problem_features(&request->problem));
    omino_status status = om_packing_build(&filler->packing, &request->problem);
    if (status != OMINO_OK)
        return status == OMINO_LIMIT;
    search->run = run;
    search->steps = (uint64_t)target->width * target->height * filler->pieces->shape_count;
    if (!om_branching_start(search))
        return false;
    tabulate_gains(filler);

    minimise_errors(filler, request);
    struct om_goal reached = search->goal;
    fill->lower_bound = OM_MAX(fill->lower_bound, filler->packing.target_count - reached.ceiling);
    int64_t pieces = search->cover_size >= 0 ? search->cover_size : request->pieces_to_beat;
    if (reached.best == reached.ceiling && pieces > 1)
        minimise_pieces(filler, request, reached.best, pieces);
    if (search->cover_size >= 0)
        report_cover(filler, fill);
    assert(!fill->found || fill->errors >= fill->lower_bound);
    fill->steps = search->steps;
    return !search->out_of_memory;
}
