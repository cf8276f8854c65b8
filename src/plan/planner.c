/* Methods take turns in a fixed order, and each round's turns are four times as long as the last's.
 * So whichever method suits a problem gets a fixed share of the steps, and nobody has to know
 * beforehand which that is. A method that gains far less than another is held back. Only steps and
 * errors decide who goes next. The clock can end the rounds, but a plan that ends by itself has
 * taken the same turns on any machine. */
#include "plan/planner.h"

#include "base/bits.h"
#include "base/error.h"

#include <assert.h>

enum {
    FIRST_TURN = 40000,
    FIRST_TURN_PER_CELL = 2,
    LAST_LONGER_ROUND = 13,
    LAGGING_SHARE = 4,
    FEW_ERRORS = 2
};

enum {
    BEST = 1 << OMINO_METHOD_BEST,
    GREEDY = 1 << OMINO_METHOD_GREEDY,
    BACKTRACK = 1 << OMINO_METHOD_BACKTRACK,
    CLASSIC = 1 << OMINO_METHOD_CLASSIC,
};

/* Each is a struct om_cover_method in a file of its own, and takes part under these choices. */
#define METHODS(ROW)                                                                               \
    ROW(om_by_arguments, BEST)                                                                     \
    ROW(om_by_matching, BEST)                                                                      \
    ROW(om_by_fill, BEST)                                                                          \
    ROW(om_by_first_fit, BEST | GREEDY | BACKTRACK | CLASSIC)                                      \
    ROW(om_by_tour, BEST)                                                                          \
    ROW(om_by_piece_beam, BEST)                                                                    \
    ROW(om_by_selections, BEST)                                                                    \
    ROW(om_by_sweep, BEST)                                                                         \
    ROW(om_by_simpler_problem, BEST | GREEDY | BACKTRACK | CLASSIC)                                \
    ROW(om_by_least_counts_first, BEST | GREEDY | BACKTRACK | CLASSIC)                             \
    ROW(om_by_bargains_first, BEST)                                                                \
    ROW(om_by_greedy_floor, BEST)                                                                  \
    ROW(om_by_boxes, BEST)                                                                         \
    ROW(om_by_pattern, BEST)                                                                       \
    ROW(om_by_plentiful_pieces, BEST)                                                              \
    ROW(om_by_local_search, BEST)                                                                  \
    ROW(om_by_costs, BEST)                                                                         \
    ROW(om_by_beam, BEST)                                                                          \
    ROW(om_by_bands, BEST)                                                                         \
    ROW(om_by_exhaustion, BEST)                                                                    \
    ROW(om_by_greedy, GREEDY | CLASSIC)                                                            \
    ROW(om_by_backtracking, BACKTRACK)                                                             \
    ROW(om_by_short_backtracking, CLASSIC)

#define DECLARE(method, choices) extern const struct om_cover_method method;
#define LIST(method, choices) {&(method), (choices)},

METHODS(DECLARE)

static const struct {
    const struct om_cover_method *method;
    unsigned choices;
} methods[] = {METHODS(LIST)};

enum { METHOD_COUNT = OM_LENGTH(methods) };

static_assert(OM_LENGTH(methods) <= OM_MOST_METHODS, "each method needs a seat");

void om_planner_start(struct om_planner *planner, const struct om_problem *problem,
                      struct om_cover_request request, struct om_run *run)
{
    *planner = (struct om_planner){
        {problem, request, run, .proof.spare = request.spare, .price_bound = INT64_MIN}};
    unsigned features = om_problem_features(problem);
    for (int i = 0; i < METHOD_COUNT; i++) {
        bool is_in =
            methods[i].choices >> request.method & 1 && !(features & ~methods[i].method->handles);
        planner->seats[i].wish = is_in ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
    }
}

static bool has_work_for(const struct om_inquiry *inquiry, const struct om_cover_method *method)
{
    if (!inquiry->best)
        return !method->needs_incumbent;
    if (om_is_refuted(inquiry))
        return false;
    return !om_errors_are_settled(inquiry) || (method->saves_pieces && om_seeks_price(inquiry) &&
                                               inquiry->score.cost > om_price_bound(inquiry));
}

/* It grows with each better cover, and when the errors are settled. */
static uint64_t news_of(const struct om_inquiry *inquiry)
{
    return inquiry->gains + om_errors_are_settled(inquiry);
}

static bool is_due(const struct om_planner *planner, int index)
{
    const struct om_seat *seat = &planner->seats[index];
    bool has_news = seat->news_seen != news_of(&planner->inquiry);
    return (seat->wish == OM_WANTS_ANOTHER_TURN || (seat->wish == OM_AWAITS_NEWS && has_news)) &&
           has_work_for(&planner->inquiry, methods[index].method);
}

bool om_planner_goes_on(struct om_planner *planner)
{
    bool can_improve = false;
    for (int i = 0; i < METHOD_COUNT && !can_improve; i++)
        can_improve = !methods[i].method->only_proves && is_due(planner, i);
    return can_improve && (!planner->inquiry.best || om_may_go_on(&planner->inquiry));
}

static bool give_turn(struct om_planner *planner, int index)
{
    struct om_inquiry *inquiry = &planner->inquiry;
    struct om_seat *seat = &planner->seats[index];
    seat->turn.round = planner->round;
    seat->turn.steps = (FIRST_TURN + FIRST_TURN_PER_CELL * (uint64_t)inquiry->facts.cells)
                       << 2 * OM_MIN(planner->round, LAST_LONGER_ROUND);
    if (LAGGING_SHARE * (seat->gain + FEW_ERRORS) < planner->top_gain)
        seat->turn.steps /= LAGGING_SHARE;
    int64_t errors = inquiry->best ? inquiry->best->summary.errors : 0;
    seat->wish = methods[index].method->take_turn(inquiry, &seat->turn);
    seat->news_seen = news_of(inquiry);
    /* The first round's gains come easily to whichever goes first. */
    seat->gain = planner->round && errors ? errors - inquiry->best->summary.errors : 0;
    if (seat->wish == OM_LACKS_MEMORY)
        return false;
    if (!inquiry->best && !methods[index].method->is_owed && !om_may_go_on(inquiry))
        seat->wish = OM_IS_DONE;
    return true;
}

bool om_planner_take_round(struct om_planner *planner)
{
    for (int i = 0; i < METHOD_COUNT; i++)
        if (is_due(planner, i) && om_planner_goes_on(planner) && !give_turn(planner, i))
            return false;
    planner->round++;
    planner->top_gain = 0;
    for (int i = 0; i < METHOD_COUNT; i++)
        if (is_due(planner, i))
            planner->top_gain = OM_MAX(planner->top_gain, planner->seats[i].gain);
    return true;
}

bool om_planner_take_owed_turns(struct om_planner *planner)
{
    for (int i = 0; i < METHOD_COUNT; i++)
        if (methods[i].method->is_owed && is_due(planner, i) &&
            om_run_aborted(planner->inquiry.run) != OM_CANCELLED && !give_turn(planner, i))
            return false;
    return true;
}

void om_planner_release(struct om_planner *planner)
{
    for (int i = 0; i < METHOD_COUNT; i++)
        if (planner->seats[i].turn.state)
            methods[i].method->release(planner->seats[i].turn.state);
    om_pool_release(&planner->inquiry.pool);
}
