/* The search is a forest of openings, each a few laid shapes and a weight, and the count is the
 * weighted sum of their completions.
 *
 * The first openings break the symmetry. Take a piece of which there is one. A symmetry that keeps
 * the piece maps the tilings with it in one place one-to-one onto those with it in the image of
 * that place, so one place of each orbit is enough, weighted by the orbit's size. One more opening
 * stands for the tilings without the piece. Openings are then split into parallel tasks.
 *
 * Random probes estimate the size of the forest, which decides how finely it is split, and whether
 * the planner searches at all. A bad estimate costs time, and never changes the count. */
#include "exact/search/forest.h"

#include "base/bits.h"
#include "base/parallel.h"
#include "base/random.h"
#include "exact/search/bitboard.h"
#include "problem/sizes.h"

enum {
    NODES_PER_PROBING_MOVE = 1 << 10,
    MAX_PROBING_MOVES = 1 << 22,
    NODES_PER_TASK = 4096,
    MAX_TASKS = 1 << 14,
    NODES_PER_POLL = 1 << 10,
    MAX_CELLS_TO_BREAK = 4096, /* on larger targets the piece has too many places */
};

static const double hopeless_search = 1e16;

struct opening {
    int32_t parent;            /* whose shapes come first, or -1 */
    struct om_laid_shape laid; /* shape -1: none */
    int32_t weight;
};

struct worker {
    struct om_walker walker;
    struct om_walker_choice *choices;
    uint64_t count;
    char apart[64]; /* so that two threads share no cache line */
};

/* What the probes have met at one depth: the weight of the node on the path, and of all so far. */
struct sample {
    double weight, total;
};

struct om_forest {
    const struct om_region *region;
    struct om_run *run;
    struct om_walker_tables tables;
    struct om_bitboard bitboard;
    bool has_bitboard;
    int single_piece; /* the one that breaks the symmetry, or -1 */
    double estimate;
    struct sample *samples;
    uint64_t probing_moves;
    struct opening *openings; /* those from first_open on are not split */
    size_t opening_count, opening_capacity, first_open;
    struct worker *workers;
    struct om_pool pool;
};

static bool add_opening(struct om_forest *forest, struct opening opening)
{
    if (!OM_RESERVE(forest->openings, forest->opening_capacity, forest->opening_count + 1))
        return false;
    forest->openings[forest->opening_count++] = opening;
    return true;
}

/* Lays an opening's shapes, or lifts them again. */
static void set_opening(const struct om_forest *forest, struct om_walker *walker, int32_t index,
                        bool is_laid)
{
    for (; index >= 0; index = forest->openings[index].parent) {
        struct om_laid_shape laid = forest->openings[index].laid;
        if (laid.shape >= 0)
            (is_laid ? om_walker_lay : om_walker_lift)(walker, laid);
        else if (forest->single_piece >= 0)
            walker->stock[forest->single_piece] = !is_laid;
    }
}

static bool keeps_piece(const struct om_region *region, const struct om_symmetry *symmetry,
                        int shape)
{
    return region->shapes[symmetry->shapes[shape]].piece == region->shapes[shape].piece;
}

/* The single piece that the most symmetries keep, and of those the one with the fewest places. */
static int choose_single_piece(const struct om_region *region, const struct om_symmetries *group)
{
    int best = -1, most_kept = 1;
    int64_t fewest_places = 0;
    for (int first = 0, end; first < region->shape_count; first = end) {
        int piece = region->shapes[first].piece, kept = 0;
        int64_t places = 0;
        for (end = first; end < region->shape_count && region->shapes[end].piece == piece; end++) {
            const struct om_shape *shape = &region->pieces->shapes[region->shapes[end].index];
            places += (region->width - shape->width + 1) * (region->height - shape->height + 1);
        }
        for (int i = 0; i < group->count; i++)
            kept += keeps_piece(region, &group->members[i], first);
        if (region->stock[piece] == 1 &&
            (kept > most_kept || (kept == most_kept && places < fewest_places))) {
            best = piece;
            most_kept = kept;
            fewest_places = places;
        }
    }
    return best;
}

/* Orders the places of a piece: those that the search meets soonest prune the most. */
static int64_t lateness(const struct om_region *region, struct om_laid_shape laid)
{
    const struct om_region_shape *shape = &region->shapes[laid.shape];
    int64_t sum = 0;
    for (int k = 0; k < shape->size; k++)
        sum += region->ranks[laid.corner + shape->offsets[k]];
    return (sum * region->shape_count + laid.shape) * region->spot_count + laid.corner;
}

/* The size of a place's orbit, or 0 if another place stands for the orbit. */
static int32_t weight_of(const struct om_region *region, const struct om_symmetries *group,
                         struct om_laid_shape laid)
{
    int images = 1, same = 1;
    for (int i = 1; i < group->count; i++) {
        if (!keeps_piece(region, &group->members[i], laid.shape))
            continue;
        int64_t later = lateness(region, om_moved_shape(region, &group->members[i], laid)) -
                        lateness(region, laid);
        if (later < 0)
            return 0;
        images++;
        same += later == 0;
    }
    return images / same;
}

static bool can_do_without(const struct om_region *region, int spared)
{
    return spared < 0 ||
           (!om_least_count(region->pieces, spared) &&
            om_stock_area(region->pieces, region->stock) - om_piece_size(region->pieces, spared) >=
                region->cell_count);
}

static bool break_symmetry(struct om_forest *forest, const struct om_symmetries *group)
{
    const struct om_region *region = forest->region;
    struct om_walker *walker = &forest->workers[0].walker;
    forest->single_piece =
        region->cell_count <= MAX_CELLS_TO_BREAK ? choose_single_piece(region, group) : -1;
    for (int shape = 0; shape < region->shape_count; shape++) {
        if (region->shapes[shape].piece != forest->single_piece)
            continue;
        for (int32_t rank = 0; rank < region->cell_count; rank++) {
            struct om_laid_shape laid = {shape,
                                         region->spots[rank] - region->shapes[shape].offsets[0]};
            int32_t weight = om_walker_fits(walker, laid) ? weight_of(region, group, laid) : 0;
            if (weight == 0)
                continue;
            om_walker_lay(walker, laid);
            bool is_stuck = om_walker_is_stuck(walker, laid);
            om_walker_lift(walker, laid);
            if (!is_stuck && !add_opening(forest, (struct opening){-1, laid, weight}))
                return false;
        }
    }
    return !can_do_without(region, forest->single_piece) ||
           add_opening(forest, (struct opening){-1, {-1}, 1});
}

static bool start_worker(struct om_forest *forest, struct worker *worker)
{
    OM_POOL_NEW(&forest->pool, worker->choices, om_region_most_pieces(forest->region) + 1);
    return om_walker_start(&worker->walker, &forest->tables, &forest->pool);
}

struct om_forest *om_forest_new(struct om_region *region, const struct om_symmetries *group,
                                struct om_run *run, bool may_use_bitboard)
{
    struct om_forest *forest = om_allocate(1, sizeof *forest);
    if (!forest)
        return NULL;
    forest->region = region;
    forest->run = run;
    forest->has_bitboard = may_use_bitboard && om_bitboard_is_exact(region) &&
                           om_bitboard_prepare(&forest->bitboard, region);
    if (OM_POOL_NEW(&forest->pool, forest->workers, run->threads) &&
        OM_POOL_NEW(&forest->pool, forest->samples, om_region_most_pieces(region) + 2) &&
        om_walker_tables_build(&forest->tables, region) &&
        start_worker(forest, &forest->workers[0]) && break_symmetry(forest, group))
        return forest;
    om_forest_free(forest);
    return NULL;
}

void om_forest_free(struct om_forest *forest)
{
    if (!forest)
        return;
    om_pool_release(&forest->pool);
    free(forest->openings);
    free(forest);
}

/* Walks a random part of the tree, in which a node stands for `weight` of its kind, and gives the
 * total weight. A node is kept with the chance that leaves about one at each depth, and its weight
 * makes up for that chance. Knuth's single path would die early, and miss most of a large tree. */
static double probe(struct om_forest *forest, struct om_random *random, int probes)
{
    struct om_walker *walker = &forest->workers[0].walker;
    struct om_walker_choice *path = forest->workers[0].choices;
    struct sample *samples = forest->samples;
    int32_t opening = (int32_t)om_random_below(random, forest->opening_count), depth = 0;
    double nodes = samples[0].weight = (double)forest->opening_count;
    set_opening(forest, walker, opening, true);
    if (walker->bare_count)
        path[depth++] = om_walker_choice(walker, 0);
    for (forest->probing_moves++; depth > 0;) {
        bool must_stop = ++forest->probing_moves % NODES_PER_POLL ? om_run_aborted(forest->run)
                                                                  : om_run_poll(forest->run);
        if (must_stop || nodes >= hopeless_search * probes ||
            !om_walker_lay_next(walker, &path[depth - 1])) {
            if (--depth > 0)
                om_walker_lift(walker, path[depth - 1].laid);
            continue;
        }
        double weight = samples[depth - 1].weight;
        nodes += weight;
        samples[depth].total += weight;
        samples[depth].weight = OM_MAX(weight, samples[depth].total / probes);
        double chance = weight / samples[depth].weight;
        if (walker->bare_count && (double)om_random_below(random, 1 << 30) < chance * (1 << 30)) {
            path[depth] = om_walker_choice(walker, path[depth - 1].rank);
            depth++;
        } else {
            om_walker_lift(walker, path[depth - 1].laid);
        }
    }
    set_opening(forest, walker, opening, false);
    return nodes;
}

/* The larger the target, the later dead ends show, and the more probing it takes to get past them.
 * A long search deserves a closer look too. */
static bool has_probed_enough(const struct om_forest *forest)
{
    double span = OM_MIN(forest->region->cell_count, 5.0 * om_region_most_pieces(forest->region));
    double wanted = 1 + 2 * span * span + forest->estimate / NODES_PER_PROBING_MOVE;
    return (double)forest->probing_moves >= OM_MIN(wanted, MAX_PROBING_MOVES) ||
           forest->estimate >= hopeless_search || om_run_aborted(forest->run);
}

double om_forest_estimate(struct om_forest *forest)
{
    struct om_random random = om_random_from(1);
    double sum = 0;
    for (int probes = 1; forest->opening_count && !has_probed_enough(forest); probes++) {
        sum += probe(forest, &random, probes);
        forest->estimate = sum / probes;
    }
    return forest->estimate;
}

/* Replaces the oldest opening by its children, or counts it if it is a whole tiling. */
static bool split_opening(struct om_forest *forest)
{
    struct worker *worker = &forest->workers[0];
    int32_t index = (int32_t)forest->first_open++, weight = forest->openings[index].weight;
    bool has_memory = true;
    set_opening(forest, &worker->walker, index, true);
    if (worker->walker.bare_count == 0) {
        worker->count += weight;
    } else {
        struct om_walker_choice choice = om_walker_choice(&worker->walker, 0);
        while (om_walker_lay_next(&worker->walker, &choice)) {
            has_memory &= add_opening(forest, (struct opening){index, choice.laid, weight});
            om_walker_lift(&worker->walker, choice.laid);
        }
    }
    set_opening(forest, &worker->walker, index, false);
    return has_memory;
}

/* Leaves the board in disorder if the run is aborted. */
static uint64_t walk(struct worker *worker, struct om_run *run)
{
    struct om_walker *walker = &worker->walker;
    struct om_walker_choice *choice = worker->choices;
    if (walker->bare_count == 0)
        return 1;
    uint64_t count = 0;
    *choice = om_walker_choice(walker, 0);
    for (uint64_t nodes = 1; nodes % NODES_PER_POLL || !om_run_poll(run); nodes++) {
        if (!om_walker_lay_next(walker, choice)) {
            if (choice == worker->choices)
                break;
            om_walker_lift(walker, (--choice)->laid);
        } else if (walker->bare_count == 0) {
            count++;
            om_walker_lift(walker, choice->laid);
        } else {
            choice[1] = om_walker_choice(walker, choice->rank);
            choice++;
        }
    }
    return count;
}

static void count_opening(void *context, size_t task, int worker_index)
{
    struct om_forest *forest = context;
    struct worker *worker = &forest->workers[worker_index];
    int32_t index = (int32_t)(forest->first_open + task);
    if (om_run_poll(forest->run))
        return;
    set_opening(forest, &worker->walker, index, true);
    uint64_t count = forest->has_bitboard
                         ? om_bitboard_count(&forest->bitboard, &worker->walker, forest->run)
                         : walk(worker, forest->run);
    worker->count += count * forest->openings[index].weight;
    set_opening(forest, &worker->walker, index, false);
    om_run_advance(forest->run, 1);
}

bool om_forest_count(struct om_forest *forest, uint64_t *count)
{
    size_t wanted = (size_t)OM_MIN(forest->estimate / NODES_PER_TASK + 4, MAX_TASKS);
    while (forest->first_open < OM_MIN(forest->opening_count, 2 * wanted) &&
           forest->opening_count - forest->first_open < wanted)
        if (!split_opening(forest))
            return false;
    size_t tasks = forest->opening_count - forest->first_open;
    for (size_t worker = 1; worker < OM_MIN(tasks, (size_t)forest->run->threads); worker++)
        if (!start_worker(forest, &forest->workers[worker]))
            return false;
    om_run_stage(forest->run, "searching", tasks);
    om_parallel_for(forest->run, tasks, count_opening, forest);
    *count = 0;
    for (int worker = 0; worker < forest->run->threads; worker++)
        *count += forest->workers[worker].count;
    return true;
}
