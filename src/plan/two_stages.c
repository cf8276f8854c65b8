/* Least counts and prices on large targets. One planner packs the copies that matter most, as a
 * plain cover with no other pieces. Another covers what its best packing leaves.
 *
 * One method does so with the least counts, after it has tried first fit for the first stage. The
 * other does so with the copies that the bound on the price takes. */
#include "base/bits.h"
#include "plan/side_plan.h"
#include "problem/rest.h"
#include "shape/packing.h"
#include "tile/first_fit.h"

/* The selections do better on smaller targets. */
enum { LEAST_CELLS = 256 };

enum { ROUNDS_FOR_FIRST_FIT = 2 };

struct second_stage {
    omino_tiling *first;
    struct om_problem whole; /* with those as laid pieces */
    struct om_rest rest;
    struct om_side_plan side;
    bool goes_on;
};

struct stages {
    omino_grid *cells;
    struct om_side_plan packer;
    bool packer_goes_on;
    bool packs_least_counts; /* and nothing else */
    struct second_stage second;
};

static void release_second(struct second_stage *it)
{
    om_side_plan_release(&it->side);
    om_rest_release(&it->rest);
    omino_tiling_free(it->first);
    *it = (struct second_stage){0};
}

static void release(void *state)
{
    struct stages *it = state;
    release_second(&it->second);
    om_side_plan_release(&it->packer);
    omino_grid_free(it->cells);
    free(it);
}

static bool start_packer(struct stages *it, const struct om_inquiry *inquiry, const int64_t *copies)
{
    const struct om_problem *problem = inquiry->problem;
    it->cells = om_grid_union(problem->target, problem->optional);
    it->packer = (struct om_side_plan){{it->cells}, om_pieces_with_copies(problem->pieces, copies)};
    if (!it->cells || !it->packer.pieces)
        return false;
    om_hide_prices(it->packer.pieces);
    struct om_cover_request request = inquiry->request;
    request.exact = false;
    request.ignores_price = true;
    request.outlasts_stalls |= it->packs_least_counts; /* or there would be no answer at all */
    om_side_plan_start(&it->packer, inquiry, request);
    return it->packer_goes_on = true;
}

static bool offer_second(const struct second_stage *it, struct om_inquiry *inquiry)
{
    return om_offer(inquiry, om_rest_complete(&it->whole, it->side.planner.inquiry.best));
}

/* A run with less work would have had these turns, and this one must not end worse. */
static bool take_owed_turns(struct second_stage *it, struct om_inquiry *inquiry)
{
    struct om_planner *planner = &it->side.planner;
    return !it->goes_on || (om_planner_take_owed_turns(planner) &&
                            (!planner->inquiry.best || offer_second(it, inquiry)));
}

/* Takes over `first`, which may be NULL for lack of memory. */
static bool start_second(struct second_stage *it, struct om_inquiry *inquiry, omino_tiling *first)
{
    bool has_ended = take_owed_turns(it, inquiry);
    release_second(it);
    if (!(it->first = first) || !has_ended)
        return false;
    it->whole = *inquiry->problem;
    it->whole.laid = first->placements;
    it->whole.laid_count = first->summary.pieces;
    if (om_rest_build(&it->rest, &it->whole, NULL) != OMINO_OK)
        return false;
    omino_tiling *fitted = om_first_fit(&it->rest.problem, true, inquiry->run);
    bool has_memory = fitted && om_offer(inquiry, om_rest_complete(&it->whole, fitted));
    omino_tiling_free(fitted);
    struct om_cover_request request = inquiry->request;
    request.exact = false;
    it->goes_on = !om_is_a_packing(inquiry);
    return has_memory && om_side_plan_start_plain(&it->side, inquiry, &it->rest.problem, request);
}

static enum om_turn_result go_on(struct stages *it, struct om_inquiry *inquiry)
{
    struct second_stage *second = &it->second;
    bool has_news;
    if (it->packer_goes_on) {
        if (!om_side_plan_take_round(&it->packer, &inquiry->steps, &has_news))
            return OM_LACKS_MEMORY;
        const omino_tiling *packing = it->packer.planner.inquiry.best;
        if (has_news && (om_steps_left(inquiry) || inquiry->score.lacking) &&
            !start_second(
                second, inquiry,
                om_cover_new(inquiry->problem, packing->placements, packing->summary.pieces)))
            return OM_LACKS_MEMORY;
        it->packer_goes_on = om_planner_goes_on(&it->packer.planner);
    }
    if (second->goes_on) {
        if (!om_side_plan_take_round(&second->side, &inquiry->steps, &has_news) ||
            (has_news && !offer_second(second, inquiry)))
            return OM_LACKS_MEMORY;
        second->goes_on = om_planner_goes_on(&second->side.planner);
    }
    return it->packer_goes_on || second->goes_on ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
}

static bool start_from_least_counts(struct stages *it, struct om_inquiry *inquiry)
{
    const struct om_problem *problem = inquiry->problem;
    if (!start_second(&it->second, inquiry, om_first_fit(problem, false, inquiry->run)))
        return false;
    int64_t copies[OM_MAX_SHAPES];
    for (int piece = 0; piece < problem->pieces->piece_count; piece++)
        copies[piece] = om_least_count(problem->pieces, piece);
    it->packs_least_counts = om_score_of(problem, it->second.first).lacking;
    return !it->packs_least_counts || start_packer(it, inquiry, copies);
}

/* A stock with no cell to spare is all used by a perfect cover, which then keeps the least counts.
 */
static bool start_from_tight_stock(struct stages *it, const struct om_inquiry *inquiry)
{
    const omino_pieces *pieces = inquiry->problem->pieces;
    int64_t copies[OM_MAX_SHAPES],
        room = inquiry->best->summary.target_cells - om_least_area(pieces);
    for (int piece = 0; piece < pieces->piece_count; piece++) {
        int64_t least = om_least_count(pieces, piece), size = om_piece_size(pieces, piece);
        int64_t share = OM_MAX(room, 0) / (pieces->piece_count - piece) / size;
        copies[piece] = OM_MIN(least + share, pieces->pieces[piece].stock);
        room -= (copies[piece] - least) * size;
    }
    return start_packer(it, inquiry, copies);
}

static void take_proof(const struct stages *it, struct om_inquiry *inquiry)
{
    const struct om_problem *problem = inquiry->problem;
    if (it->packs_least_counts && !problem->overhang &&
        it->packer.planner.inquiry.proof.errors >
            om_grid_count(it->cells) - om_least_area(problem->pieces)) {
        inquiry->proof.is_impossible = true;
        om_prove(inquiry, 1);
    }
}

static enum om_turn_result lay_least_counts_first(struct om_inquiry *inquiry, struct om_turn *turn)
{
    const omino_pieces *pieces = inquiry->problem->pieces;
    if (!om_least_area(pieces) || om_errors_are_settled(inquiry) ||
        (om_is_a_packing(inquiry) && !om_has_rewards(pieces)))
        return OM_IS_DONE;
    if (!turn->state && !((turn->state = om_allocate(1, sizeof(struct stages))) &&
                          start_from_least_counts(turn->state, inquiry)))
        return OM_LACKS_MEMORY;
    struct stages *it = turn->state;
    if (!it->cells && (turn->round >= ROUNDS_FOR_FIRST_FIT || !it->second.goes_on) &&
        !start_from_tight_stock(it, inquiry))
        return OM_LACKS_MEMORY;
    enum om_turn_result result = go_on(it, inquiry);
    take_proof(it, inquiry);
    return result == OM_IS_DONE && !it->cells ? OM_WANTS_ANOTHER_TURN : result;
}

/* Single cells fit whatever is left, so they can wait. */
static bool start_from_bargains(struct stages *it, const struct om_inquiry *inquiry)
{
    const omino_pieces *pieces = inquiry->problem->pieces;
    int64_t copies[OM_MAX_SHAPES];
    om_find_bargains(pieces, inquiry->facts.stock, om_covered_range(inquiry), copies);
    for (int piece = 0; piece < pieces->piece_count; piece++)
        copies[piece] =
            om_piece_size(pieces, piece) > 1 ? copies[piece] : om_least_count(pieces, piece);
    return start_packer(it, inquiry, copies);
}

static enum om_turn_result lay_bargains_first(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!om_has_stated_prices(inquiry->problem->pieces) ||
        om_usable_cells(inquiry->problem) < LEAST_CELLS)
        return OM_IS_DONE;
    if (!om_errors_are_settled(inquiry))
        return OM_AWAITS_NEWS;
    if (!turn->state && !((turn->state = om_allocate(1, sizeof(struct stages))) &&
                          start_from_bargains(turn->state, inquiry)))
        return OM_LACKS_MEMORY;
    return go_on(turn->state, inquiry);
}

const struct om_cover_method om_by_least_counts_first = {
    lay_least_counts_first, release, .handles = OM_EVERY_FEATURE, .is_owed = true};
const struct om_cover_method om_by_bargains_first = {
    lay_bargains_first, release, .handles = OM_EVERY_FEATURE, .saves_pieces = true};
