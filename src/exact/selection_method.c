/* Branch and bound for the price, once the errors are settled.
 *
 * It takes the selections of pieces that are cheaper than the incumbent, from the cheapest up, and
 * asks of each whether it can be laid: the exact-cover search may refute it, and that or the piece
 * beam may lay it. No cover is cheaper than the first selection that is not refuted. Those that
 * stay undecided get more steps in later turns. */
#include "base/bits.h"
#include "base/parallel.h"
#include "exact/best_fill.h"
#include "exact/piece_beam/piece_beam.h"
#include "exact/search/tour.h"
#include "problem/inquiry.h"
#include "problem/selections.h"
#include "shape/packing.h"

enum {
    BATCH = 16,
    TRIES_PER_TURN = 48, /* so many that stay undecided take up a turn */
    STEPS_TO_START = 250,
    MOST_OPEN = 1 << 16,
    TOUR_MEMORY = 1 << 22,
};

struct trial {
    int32_t selection;
    int64_t price;
    bool is_refuted, lacks_memory;
    omino_tiling *cover;
    uint64_t steps;
};

struct selector {
    struct om_inquiry *inquiry;
    struct om_selections *selections;
    struct trial *open; /* those that are undecided, from the cheapest up */
    size_t open_count, open_capacity;
    struct trial *batch;
    uint64_t trial_steps;
};

static void release(void *state)
{
    struct selector *it = state;
    om_selections_free(it->selections);
    free(it->open);
    free(it);
}

/* NULL when memory runs out. */
static omino_pieces *pieces_of(const struct selector *it, int32_t selection)
{
    int64_t copies[OM_MAX_SHAPES];
    om_selection_copies(it->selections, selection, copies);
    omino_pieces *pieces = om_pieces_with_copies(it->inquiry->problem->pieces, copies);
    for (int kind = 0; pieces && kind < pieces->kind_count; kind++)
        pieces->kinds[kind].least = pieces->kinds[kind].stock;
    return pieces;
}

static bool try_tour(const struct selector *it, struct om_region *region, struct trial *trial)
{
    struct om_tour *tour = om_tour_new(region, it->inquiry->run, TOUR_MEMORY);
    if (!tour)
        return false;
    uint64_t steps = 0;
    enum om_tour_stop stop = om_tour_go(tour, &steps, it->trial_steps * OM_FILL_STEPS_PER_STEP);
    trial->steps += steps / OM_FILL_STEPS_PER_STEP;
    trial->is_refuted = stop == OM_TOUR_OVER;
    trial->cover = stop == OM_TOUR_AT_TILING ? om_tour_cover(tour, it->inquiry->problem) : NULL;
    om_tour_free(tour);
    return trial->cover || stop != OM_TOUR_AT_TILING;
}

static bool try_beam(const struct selector *it, const struct om_region *region, struct trial *trial)
{
    struct om_run *run = it->inquiry->run;
    struct om_piece_beam beam;
    struct om_piece_beam_request request = {trial->selection % 2,
                                            run->given.seed + it->trial_steps};
    const _Atomic uint64_t most_steps = trial->steps + it->trial_steps;
    bool has_memory = om_piece_beam_start(&beam, region, request, run);
    beam.pass.was_full = true;
    while (has_memory && !beam.pass.laid_count && beam.pass.was_full && trial->steps < most_steps &&
           !om_run_aborted(run))
        has_memory = om_piece_beam_go(&beam, &trial->steps, &most_steps);
    if (has_memory && beam.pass.laid_count)
        has_memory = (trial->cover = om_region_cover(region, it->inquiry->problem, beam.pass.laid,
                                                     beam.pass.laid_count));
    om_pool_release(&beam.pool);
    return has_memory;
}

static void run_trial(void *context, size_t index, int worker)
{
    (void)worker;
    const struct selector *it = context;
    struct trial *trial = &it->batch[index];
    struct om_problem problem = *it->inquiry->problem;
    omino_pieces *pieces = pieces_of(it, trial->selection);
    struct om_region region = {0};
    struct om_region_limits limits = {UINT64_MAX, it->inquiry->score.errors};
    problem.pieces = pieces;
    trial->steps = STEPS_TO_START;
    trial->lacks_memory =
        !pieces || om_region_build(&region, &problem, limits, it->inquiry->run, NULL) != OMINO_OK ||
        !try_tour(it, &region, trial) ||
        (!trial->cover && !trial->is_refuted && om_layout_suits(&region) &&
         !try_beam(it, &region, trial));
    trial->steps += region.spot_count;
    om_region_release(&region);
    omino_pieces_free(pieces);
}

/* Tries `count` open selections from `first` on, and drops the decided ones. Gives the number that
 * stay, or -1 when memory runs out. */
static int take_batch(struct selector *it, size_t first, size_t count)
{
    struct om_inquiry *inquiry = it->inquiry;
    it->batch = it->open + first;
    om_parallel_for(inquiry->run, count, run_trial, it);
    bool has_memory = true;
    for (size_t i = 0; i < count; i++) {
        inquiry->steps += it->batch[i].steps;
        has_memory &= !it->batch[i].lacks_memory;
        if (it->batch[i].cover)
            om_offer(inquiry, it->batch[i].cover);
        it->batch[i].cover = NULL;
    }
    size_t kept = first, stay = 0;
    for (size_t i = first; i < it->open_count; i++)
        if (!it->open[i].is_refuted && it->open[i].price < inquiry->score.cost) {
            it->open[kept++] = it->open[i];
            stay += i < first + count;
        }
    it->open_count = kept;
    return has_memory ? (int)stay : -1;
}

/* False when memory runs out. */
static bool open_more(struct selector *it)
{
    int64_t price_to_beat = it->inquiry->score.cost;
    if (!OM_RESERVE(it->open, it->open_capacity, it->open_count + BATCH))
        return false;
    for (int i = 0;
         i < BATCH && it->open_count < MOST_OPEN && om_next_price(it->selections) < price_to_beat;
         i++) {
        int64_t price = om_next_price(it->selections);
        int32_t selection = om_take_selection(it->selections, price_to_beat);
        if (selection < 0)
            break;
        it->open[it->open_count++] = (struct trial){selection, price};
    }
    return true;
}

/* False if it has nothing left to try. */
static bool note_bound(struct selector *it)
{
    struct om_inquiry *inquiry = it->inquiry;
    int64_t cheapest = it->open_count ? it->open->price : om_next_price(it->selections);
    inquiry->price_bound = OM_MAX(inquiry->price_bound, OM_MIN(cheapest, inquiry->score.cost));
    return cheapest < inquiry->score.cost;
}

static enum om_turn_result try_selections(struct selector *it, uint64_t steps)
{
    struct om_inquiry *inquiry = it->inquiry;
    uint64_t last_step = inquiry->steps + steps;
    it->trial_steps = steps / TRIES_PER_TURN / 2;
    for (size_t next = 0; note_bound(it) && inquiry->steps < last_step && om_may_go_on(inquiry);) {
        if (next >= it->open_count && !open_more(it))
            return OM_LACKS_MEMORY;
        if (next >= it->open_count)
            return next ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
        int stay = take_batch(it, next, OM_MIN(it->open_count - next, BATCH));
        if (stay < 0)
            return OM_LACKS_MEMORY;
        next += stay;
    }
    return note_bound(it) ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    const struct om_problem *problem = inquiry->problem;
    if (!om_problem_features(problem) || !om_is_a_puzzle(&inquiry->facts) ||
        (problem->overhang && inquiry->proof.errors))
        return OM_IS_DONE;
    if (!om_errors_are_settled(inquiry))
        return OM_AWAITS_NEWS;
    struct selector *it = turn->state;
    if (!it) {
        struct om_area_range area = om_covered_range(inquiry);
        uint64_t steps = om_selections_steps(problem->pieces, inquiry->facts.stock, area);
        if (steps > turn->steps)
            return OM_WANTS_ANOTHER_TURN;
        inquiry->steps += steps;
        if (!(it = turn->state = om_allocate(1, sizeof *it)) ||
            !(it->selections = om_selections_new(problem->pieces, inquiry->facts.stock, area)))
            return OM_LACKS_MEMORY;
        it->inquiry = inquiry;
    }
    om_run_stage(inquiry->run, "trying selections", 0);
    enum om_turn_result result = try_selections(it, 2 * turn->steps);
    return result == OM_WANTS_ANOTHER_TURN && om_has_had_its_chance(inquiry, turn) ? OM_IS_DONE
                                                                                   : result;
}

const struct om_cover_method om_by_selections = {take_turn, release, .handles = OM_EVERY_FEATURE,
                                                 .saves_pieces = true};
