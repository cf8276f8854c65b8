/* Improves the incumbent by large-neighbourhood search, for pieces that are too rigid for ejection
 * chains. Their errors move only along whole rows of pieces.
 *
 * A pass cuts the grid into thin bands, and takes a window of a band wherever that has errors. The
 * pieces that lie wholly in the window are laid anew by the beam search, with the old cover as its
 * guide, so nothing gets worse. Among equal covers it takes a random one, so errors wander until
 * they meet. Windows share no cell, and so run in parallel with any order giving the same result.
 *
 * Passes take turns across and down, at random offsets. Bands get thicker and the beam wider when
 * passes stop gaining. Limited pieces stay where they are, and so do those with a least count.
 *
 * It is also the one method for large targets that knows of prices, optional cells and walls. With
 * prices, half of the passes take whole bands, and all do once the errors are settled. */
#include "base/bits.h"
#include "base/parallel.h"
#include "exact/beam/beam.h"
#include "problem/draft.h"
#include "problem/fit.h"
#include "problem/inquiry.h"
#include "tile/band_window.h"

enum { LONGEST_WINDOW = 240, CELLS_PER_STEP = 128 };

/* The beam doubles from level to level. A new one opens when so many passes have each gained less
 * than a small share of the errors. */
enum { LEVELS = 8, FIRST_BEAM = 8, LOWEST_LASTING_LEVEL = 2, IDLE_PASSES = 4, SMALL_SHARE = 64 };

struct bander {
    struct om_inquiry *inquiry;
    struct om_pool pool;
    omino_pieces *pieces;
    struct om_draft draft;
    struct om_rectangle box; /* that holds every placement */
    int reach;
    unsigned features;
    int64_t errors;               /* of the draft */
    uint64_t gains_seen;          /* the inquiry's, when the draft was as good as the incumbent */
    bool has_news;                /* it has become better since */
    struct om_band_tools **tools; /* of each worker */

    int passes, level, top_level, idle_passes;
    uint64_t steps, steps_at_gain;
    uint64_t steps_of_level[LEVELS]; /* each level counts them twice as high as the one below */

    /* Of the pass. */
    struct om_rectangle *windows;
    size_t window_count, window_capacity;
    bool takes_whole_bands;
    _Atomic int64_t gain, saving;
    _Atomic uint64_t pass_steps;
    atomic_bool lacks_memory;
};

static void release(void *state)
{
    struct bander *it = state;
    for (int worker = 0; it->tools && worker < it->inquiry->run->threads; worker++)
        om_band_tools_free(it->tools[worker]);
    om_pool_release(&it->pool);
    omino_pieces_free(it->pieces);
    free(it->windows);
    free(it);
}

static bool set_up(struct bander *it, struct om_inquiry *inquiry)
{
    it->inquiry = inquiry;
    it->features = om_problem_features(inquiry->problem);
    it->reach = -1;
    it->box = om_problem_box(inquiry->problem);
    it->tools = om_pool_allocate(&it->pool, inquiry->run->threads, sizeof(struct om_band_tools *));
    if (!(it->pieces = om_pieces_for_bulk(&inquiry->facts)))
        return false;
    for (int piece = 0; piece < it->pieces->piece_count; piece++)
        if (om_least_count(it->pieces, piece))
            it->pieces->pieces[piece].stock = 0;
    for (int i = 0; i < it->pieces->shape_count; i++)
        if (om_is_in_stock(it->pieces, i))
            it->reach = OM_MAX(
                it->reach, OM_MAX(it->pieces->shapes[i].width, it->pieces->shapes[i].height) - 1);
    return om_draft_build(&it->draft, inquiry->problem, &it->pool) && it->tools;
}

static bool has_error(const struct bander *it, struct om_rectangle area)
{
    const struct om_problem *problem = it->inquiry->problem;
    bool found = it->takes_whole_bands;
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            found |= om_grid_get(problem->target, x, y) == !*om_draft_at(&it->draft, x, y) &&
                     !(problem->optional && om_grid_get(problem->optional, x, y));
    return found;
}

/* A band's rows run along it, so one that `is_upright` is turned. A window reaches `margin` beyond
 * its first and its last error. */
static bool list_windows(struct bander *it, struct om_rectangle band, bool is_upright,
                         struct om_random *random)
{
    int margin = (band.bottom - band.top) * 2;
    int longest = LONGEST_WINDOW / 2 + (int)om_random_below(random, LONGEST_WINDOW / 2);
    struct om_rectangle window = {band.left, band.top, band.left, band.bottom};
    for (int x = band.left; x <= band.right; x++) {
        struct om_rectangle line = {x, band.top, x + 1, band.bottom};
        if (x < band.right && !has_error(it, om_turned_rectangle(line, is_upright)))
            continue;
        if (x == band.right || x - margin > window.right || x - window.left >= longest) {
            window.right = OM_MIN(window.right, x);
            if (!OM_RESERVE(it->windows, it->window_capacity, it->window_count + 1))
                return false;
            it->windows[it->window_count] = om_turned_rectangle(window, is_upright);
            it->window_count += window.right > window.left;
            window.left = OM_MAX(window.right, x - margin);
        }
        window.right = x + 1 + margin;
    }
    return true;
}

/* Every other pair of passes has a full band along each edge, where most errors are. */
static bool cut_bands(struct bander *it, struct om_random *random)
{
    bool is_upright = it->passes % 2;
    struct om_rectangle box = om_turned_rectangle(it->box, is_upright);
    int thinnest = it->reach + 3 + it->level / 2;
    int thickness = thinnest + (int)om_random_below(random, it->reach + 2 + it->level);
    thickness = OM_MIN(thickness, (OM_COURSE_SPAN - 1 - it->reach) / OM_MAX(it->reach, 1));
    int height = box.bottom - box.top, odd_one = height % thickness, count = height / thickness;
    bool hugs_edges = it->passes % 4 < 2 || count == 0 || height == thickness;
    int odd_place = hugs_edges ? (int)om_random_below(random, count + 1) : -1;
    int first = hugs_edges ? 0 : (int)om_random_below(random, thickness);
    it->window_count = 0;
    for (int index = 0, top = box.top; top < box.bottom; index++) {
        int size = index == odd_place ? odd_one : index == 0 && first ? first : thickness;
        struct om_rectangle band = {box.left, top, box.right, OM_MIN(top + size, box.bottom)};
        if (size && !list_windows(it, band, is_upright, random))
            return false;
        top += size;
    }
    return true;
}

static void run_window(void *context, size_t index, int worker)
{
    struct bander *it = context;
    struct om_run *run = it->inquiry->run;
    om_run_advance(run, 1);
    if (om_run_poll(run) || it->pass_steps >= om_steps_left(it->inquiry))
        return;
    struct om_band_job job = {&it->draft,
                              it->pieces,
                              it->windows[index],
                              FIRST_BEAM << it->level,
                              om_random_for_task(run->given.seed + it->passes, index),
                              it->features & OM_PRICES,
                              it->features};
    if (!(it->tools[worker] || (it->tools[worker] = om_band_tools_new())) ||
        !om_lay_window_anew(it->tools[worker], &job, run))
        it->lacks_memory = true;
    it->gain += job.gain;
    it->saving += job.saving;
    it->pass_steps += job.steps;
}

/* Many cheap passes often reach what a few thorough ones do not, so the levels share the steps, and
 * each gets half as many as the one below. */
static void choose_level(struct bander *it)
{
    int lowest = OM_MIN(it->top_level, LOWEST_LASTING_LEVEL);
    it->level = it->top_level;
    for (int level = lowest; level < it->top_level; level++)
        if (it->steps_of_level[level] < it->steps_of_level[it->level])
            it->level = level;
    if (it->idle_passes >= IDLE_PASSES && it->level == it->top_level &&
        it->top_level < LEVELS - 1) {
        it->idle_passes = 0;
        it->level = ++it->top_level;
    }
}

static bool take_pass(struct bander *it)
{
    struct om_inquiry *inquiry = it->inquiry;
    struct om_random random = om_random_for_task(~inquiry->run->given.seed, it->passes);
    it->takes_whole_bands =
        it->features & OM_PRICES && (it->errors <= inquiry->proof.errors || it->passes % 8 < 4);
    if (!cut_bands(it, &random))
        return false;
    it->gain = it->saving = 0;
    it->pass_steps = 1 + (uint64_t)it->draft.width * it->draft.height / CELLS_PER_STEP;
    om_run_stage(inquiry->run, "laying bands anew", it->window_count);
    om_parallel_for(inquiry->run, it->window_count, run_window, it);
    inquiry->steps += it->pass_steps;
    it->steps += it->pass_steps;
    it->passes++;
    it->errors -= it->gain;
    it->has_news |= it->gain || it->saving;
    it->steps_at_gain = it->gain || it->saving ? it->steps : it->steps_at_gain;
    bool is_idle = it->gain * SMALL_SHARE <= it->errors &&
                   it->saving <= inquiry->score.cost / SMALL_SHARE / SMALL_SHARE;
    it->idle_passes = is_idle ? it->idle_passes + 1 : 0;
    it->steps_of_level[it->level] += it->pass_steps << it->level;
    choose_level(it);
    return !it->lacks_memory;
}

static bool applies(const struct om_facts *facts)
{
    const omino_pieces *pieces = facts->problem->pieces;
    return (!facts->is_flexible || om_problem_features(facts->problem)) && facts->has_plentiful &&
           !om_has_rewards(pieces) && om_suits_the_beam(pieces);
}

static void take_up_incumbent(struct bander *it)
{
    const struct om_inquiry *inquiry = it->inquiry;
    if (it->gains_seen == inquiry->gains)
        return;
    om_draft_clear(&it->draft);
    om_draft_load(&it->draft, inquiry->best);
    it->errors = inquiry->score.errors;
    it->gains_seen = inquiry->gains;
    it->steps_at_gain = it->steps;
}

static bool can_gain(const struct bander *it)
{
    return it->errors > it->inquiry->proof.errors || it->features & OM_PRICES;
}

static bool has_stalled(const struct bander *it)
{
    return it->steps - it->steps_at_gain > OM_MAX(2 * OM_STALL, it->steps_at_gain) &&
           !it->inquiry->request.outlasts_stalls;
}

/* A work budget may end the run in any pass, and how far that one got depends on the threads. So
 * then each whole pass makes its offer. False when memory runs out. */
static bool take_passes(struct bander *it, uint64_t steps)
{
    struct om_inquiry *inquiry = it->inquiry;
    uint64_t last_step = it->steps + steps;
    for (bool goes_on = om_may_go_on(inquiry); goes_on;) {
        if (!take_pass(it))
            return false;
        goes_on =
            can_gain(it) && it->steps < last_step && !has_stalled(it) && om_may_go_on(inquiry);
        bool offers = inquiry->request.work ? om_steps_left(inquiry) > 0 : !goes_on;
        if (!offers || !it->has_news)
            continue;
        if (!om_offer(inquiry, om_draft_cover(&it->draft)))
            return false;
        it->gains_seen = inquiry->gains;
        it->has_news = false;
    }
    return true;
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!applies(&inquiry->facts) ||
        (om_errors_are_settled(inquiry) && !(om_problem_features(inquiry->problem) & OM_PRICES)))
        return OM_IS_DONE;
    if (inquiry->score.lacking)
        return OM_AWAITS_NEWS;
    if (!turn->state &&
        !((turn->state = om_allocate(1, sizeof(struct bander))) && set_up(turn->state, inquiry)))
        return OM_LACKS_MEMORY;
    struct bander *it = turn->state;
    take_up_incumbent(it);
    if (it->reach < 0 || (it->reach + 2) * it->reach >= OM_COURSE_SPAN || !can_gain(it))
        return OM_IS_DONE;
    if (!take_passes(it, 2 * turn->steps))
        return OM_LACKS_MEMORY;
    return has_stalled(it) ? OM_AWAITS_NEWS : OM_WANTS_ANOTHER_TURN;
}

const struct om_cover_method om_by_bands = {take_turn, release, .handles = OM_EVERY_FEATURE,
                                            .saves_pieces = true, .needs_incumbent = true};
