/* Makes a puzzle from a random tiling. Each piece in turn is taken away, and put back if the rest
 * then has a second completion. Taking more away later can only add completions, so a piece that
 * was needed once stays needed, and one pass is enough. */
#include "omino/gen.h"

#include "base/memory.h"
#include "base/options.h"
#include "base/random.h"
#include "plan/count.h"
#include "plan/cover.h"
#include "plan/statement.h"
#include "problem/fit.h"
#include "shape/packing.h"

enum { DEFAULT_SECONDS = 60, FIRST_PIECES = 8, DRAWS = 1000, WORK_FOR_A_FIRST_PIECE = 300000 };

struct maker {
    struct om_statement statement;
    struct om_run run;
    struct om_random random;
    omino_tiling *solution, *start;
    omino_error *error;
};

static bool draw_placement(struct maker *it, struct om_placement *at)
{
    const struct om_problem *problem = &it->statement.problem;
    for (int draw = 0; draw < DRAWS; draw++) {
        at->x = (int32_t)om_random_below(&it->random, problem->target->width);
        at->y = (int32_t)om_random_below(&it->random, problem->target->height);
        at->shape = om_random_below(&it->random, problem->pieces->shape_count);
        if (om_is_in_stock(problem->pieces, at->shape) &&
            !om_overhang_of(problem, &problem->pieces->shapes[at->shape], at->x, at->y, 0))
            return true;
    }
    return false;
}

/* The exact methods ignore the seed, so a first piece is laid at random. The last try has none. */
static omino_status find_solution(struct maker *it)
{
    for (int attempt = 0;; attempt++) {
        struct om_problem problem = it->statement.problem;
        struct om_placement first = {0};
        problem.laid = &first;
        problem.laid_count = attempt < FIRST_PIECES && draw_placement(it, &first);
        struct om_cover_plan plan = {{.exact = true,
                                      .work = problem.laid_count ? WORK_FOR_A_FIRST_PIECE : 0,
                                      .ignores_price = true},
                                     &it->run};
        omino_tiling_free(it->solution);
        it->solution = NULL;
        OM_TRY(om_plan_cover(&problem, &plan, &it->solution, it->error));
        const omino_summary *summary = &it->solution->summary;
        if (!summary->errors && !plan.is_short)
            return OMINO_OK;
        if (summary->lower_bound && !problem.laid_count)
            return om_fail(it->error, OMINO_IMPOSSIBLE, "there is no perfect tiling: %s",
                           summary->bound_reason);
        OM_TRY(om_run_verdict(&it->run, "the search for a tiling", it->error));
        if (!problem.laid_count)
            return om_fail(it->error, OMINO_LIMIT,
                           "no perfect tiling was found, and none was ruled out");
    }
}

static bool count_up_to_two(const omino_tiling *tiling, void *context)
{
    (void)tiling;
    return ++*(int *)context < 2;
}

/* The pieces that stay gather at the front. */
static omino_status take_pieces_away(struct maker *it)
{
    const struct om_problem *problem = &it->statement.problem;
    struct om_placement *placements = it->start->placements;
    int64_t *count = &it->start->summary.pieces;
    omino_count_options options = {sizeof options, .pieces = problem->pieces, .start = it->start};
    om_run_stage(&it->run, "taking pieces away", *count);
    for (int64_t kept = 0; kept < *count; om_run_advance(&it->run, 1)) {
        int64_t index = kept + om_random_below(&it->random, (uint32_t)(*count - kept));
        struct om_placement taken = placements[index];
        placements[index] = placements[--*count];
        int completions = 0;
        struct om_run run;
        om_run_start_child(&run, &it->run);
        omino_status status = om_list_in_run(problem->target, &options, &run, count_up_to_two,
                                             &completions, it->error);
        om_run_poll(&it->run);
        OM_TRY(om_run_verdict(&it->run, "the puzzle", it->error));
        OM_TRY(status);
        if (completions > 1) {
            placements[(*count)++] = placements[kept];
            placements[kept++] = taken;
        }
    }
    return OMINO_OK;
}

/* The start's bare cells are yet to be covered, and are no errors. */
static omino_status make_start(struct maker *it)
{
    const omino_tiling *solution = it->solution;
    it->start =
        om_cover_new(&it->statement.problem, solution->placements, solution->summary.pieces);
    if (!it->start)
        return om_no_memory(it->error);
    OM_TRY(take_pieces_away(it));
    omino_grid *board = om_grid_union(solution->target, solution->target->optional);
    omino_grid *open = board ? om_target_for_packing(board) : NULL;
    omino_grid_free(board);
    if (!open)
        return om_no_memory(it->error);
    omino_grid_free(it->start->target);
    it->start->target = open;
    it->start->summary.target_cells = 0;
    om_tiling_finish(it->start);
    it->start->summary.target_cells = solution->summary.target_cells;
    it->start->summary.seconds = om_run_seconds(&it->run);
    return OMINO_OK;
}

omino_status omino_gen_puzzle(const omino_grid *target, const omino_pieces *pieces,
                              const omino_run *run, omino_tiling **start, omino_tiling **solution,
                              omino_error *error)
{
    if (solution)
        *solution = NULL;
    OM_START_RESULT(start, error);
    OM_REFUSE_NULL(target, error);
    if (target->colors)
        return om_bad_input(error, "a mosaic cannot be made into a puzzle");
    struct maker it = {.error = error};
    OM_TRY(om_check_piece_cells(pieces, error));
    OM_TRY(om_run_start(&it.run, run, DEFAULT_SECONDS, error));
    it.random = om_random_from(it.run.given.seed);
    omino_status status = om_state_problem(&it.statement, target, pieces, NULL, error);
    if (status == OMINO_OK)
        status = find_solution(&it);
    if (status == OMINO_OK)
        status = make_start(&it);
    om_statement_release(&it.statement);
    if (status != OMINO_OK || !solution)
        omino_tiling_free(it.solution);
    else
        *solution = it.solution;
    if (status != OMINO_OK)
        omino_tiling_free(it.start);
    else
        *start = it.start;
    return status;
}
