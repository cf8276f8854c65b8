/* A plain branch and bound for small problems with features and overhang, which no faster method
 * can prove anything of.
 *
 * It takes the grid's cells in reading order. On each that is still bare it lays every shape that
 * fits with its first cell there, and then leaves the cell bare. So it meets each cover once.
 * Errors and costs only grow along a branch, so one that is no better than the incumbent is cut.
 * Each turn starts afresh, with the incumbent that the last one left. */
#include "base/bits.h"
#include "problem/fit.h"
#include "problem/inquiry.h"
#include "problem/score.h"

#include <string.h>

enum {
    MOST_GRID_CELLS = 256,
    STEPS_PER_POLL = 4096,
    LAST_ROUND = 4 /* unless it is to outlast stalls */
};

struct search {
    struct om_inquiry *inquiry;
    uint64_t last_step;
    bool is_cut_short;
    struct om_score best;
    int count, best_count; /* the latter is -1 until a cover beats the incumbent */
    struct om_placement path[MOST_GRID_CELLS], best_path[MOST_GRID_CELLS];
    bool is_covered[MOST_GRID_CELLS];
    int64_t taken[OM_MAX_SHAPES]; /* of each kind */
};

static void visit(struct search *search, int cell, struct om_score score);

/* Sets its cells to `covered`, unless one of them is that already. */
static bool mark(struct search *search, struct om_placement at, bool covered)
{
    const struct om_problem *problem = search->inquiry->problem;
    const struct om_shape *shape = &problem->pieces->shapes[at.shape];
    int width = problem->target->width;
    bool *corner = &search->is_covered[at.y * width + at.x];
    for (int k = 0; k < shape->cell_count; k++)
        if (corner[shape->cells[k].y * width + shape->cells[k].x] == covered)
            return false;
    for (int k = 0; k < shape->cell_count; k++)
        corner[shape->cells[k].y * width + shape->cells[k].x] = covered;
    return true;
}

static void try_shape(struct search *search, int cell, int index, struct om_score score)
{
    const struct om_problem *problem = search->inquiry->problem;
    const omino_pieces *pieces = problem->pieces;
    const struct om_shape *shape = &pieces->shapes[index];
    int width = problem->target->width;
    struct om_placement at = {cell % width - shape->cells[0].x, cell / width, index};
    int overhang = om_overhang_of(problem, shape, at.x, at.y, shape->cell_count);
    int kind = om_next_kind(pieces, pieces->piece_of_shape[index], search->taken);
    if (overhang == OM_NO_FIT || search->taken[kind] == pieces->kinds[kind].stock ||
        !mark(search, at, true))
        return;
    score.lacking -= search->taken[kind] < pieces->kinds[kind].least;
    score.errors += overhang;
    score.cost += pieces->kinds[kind].price;
    search->taken[kind]++;
    search->path[search->count++] = at;
    visit(search, cell + 1, score);
    search->count--;
    search->taken[kind]--;
    mark(search, at, false);
}

static bool take_step(struct search *search)
{
    struct om_inquiry *inquiry = search->inquiry;
    search->is_cut_short |= ++inquiry->steps >= search->last_step ||
                            (inquiry->steps % STEPS_PER_POLL == 0 && om_run_poll(inquiry->run));
    return !search->is_cut_short;
}

/* `score` has the errors before `cell` and those of the path's overhang. */
static void visit(struct search *search, int cell, struct om_score score)
{
    const struct om_problem *problem = search->inquiry->problem;
    int width = problem->target->width, end = width * problem->target->height;
    for (; om_is_better((struct om_score){0, score.errors, score.cost}, search->best); cell++) {
        if (cell == end && om_is_better(score, search->best)) {
            search->best = score;
            search->best_count = search->count;
            memcpy(search->best_path, search->path, search->count * sizeof *search->path);
        }
        if (cell == end || !take_step(search))
            return;
        if (search->is_covered[cell])
            continue;
        for (int shape = 0; shape < problem->pieces->shape_count && !search->is_cut_short; shape++)
            try_shape(search, cell, shape, score);
        score.errors += om_role_of(problem, cell % width, cell / width) == OM_MUST;
    }
}

static enum om_turn_result run_search(struct search *search, int round)
{
    struct om_inquiry *inquiry = search->inquiry;
    const struct om_problem *problem = inquiry->problem;
    struct om_score start = {0};
    for (int kind = 0; kind < problem->pieces->kind_count; kind++)
        start.lacking += OM_MIN(problem->pieces->kinds[kind].least, INT32_MAX);
    search->best =
        inquiry->best ? om_score_of(problem, inquiry->best) : (struct om_score){INT64_MAX};
    om_run_stage(inquiry->run, "searching", 0);
    visit(search, 0, start);
    if (search->best_count >= 0 &&
        !om_offer(inquiry, om_cover_new(problem, search->best_path, search->best_count)))
        return OM_LACKS_MEMORY;
    if (!search->is_cut_short) {
        inquiry->proof.is_impossible = search->best.lacking;
        inquiry->price_bound = search->best.cost;
        om_prove(inquiry, search->best.lacking ? 1 : search->best.errors);
    }
    bool goes_on = round < LAST_ROUND || inquiry->request.outlasts_stalls;
    return search->is_cut_short && goes_on ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    const omino_grid *grid = inquiry->problem->target;
    bool is_plain =
        !om_problem_features(inquiry->problem) && !om_has_stated_prices(inquiry->problem->pieces);
    if (is_plain || !inquiry->problem->overhang || grid->width * grid->height > MOST_GRID_CELLS)
        return OM_IS_DONE;
    struct search *search = om_allocate(1, sizeof *search);
    if (!search)
        return OM_LACKS_MEMORY;
    search->inquiry = inquiry;
    search->last_step = inquiry->steps + OM_MIN(turn->steps, om_steps_left(inquiry));
    search->best_count = -1;
    enum om_turn_result outcome = run_search(search, turn->round);
    free(search);
    return outcome;
}

const struct om_cover_method om_by_exhaustion = {take_turn, .handles = OM_EVERY_FEATURE,
                                                 .saves_pieces = true};
