/* omino_pack() states a packing as a problem for a perfect tiling, and the planner does the rest.
 *
 * In general, the cells are optional and the copies are least counts. But if no cell has to be
 * covered, the pieces fit just if some plain cover leaves no more cells bare than they do together.
 * That problem has no features, so every method and every bound can work on it.
 *
 * The dearest selection is the cheapest one when the prices are turned into rewards. */
#include "plan/pack.h"

#include "base/options.h"
#include "plan/cover.h"
#include "plan/statement.h"
#include "problem/rest.h"
#include "shape/packing.h"

static omino_status judge(const omino_summary *summary, const struct om_cover_plan *plan,
                          omino_error *error)
{
    if (!plan->is_short && summary->errors <= plan->request.spare)
        return OMINO_OK;
    if (summary->lower_bound > plan->request.spare)
        return om_fail(error, OMINO_IMPOSSIBLE, "%s", summary->bound_reason);
    if (summary->stopped == OMINO_STOP_INTERRUPT)
        return om_fail(error, OMINO_CANCELLED, "interrupted before a packing was found");
    return om_fail(error, OMINO_LIMIT, "no packing was found, and none was ruled out");
}

static omino_status solve(const struct om_problem *problem, struct om_cover_plan *plan,
                          omino_tiling **out, omino_error *error)
{
    OM_TRY(om_plan_cover(problem, plan, out, error));
    return judge(&(*out)->summary, plan, error);
}

static omino_status solve_as_plain_cover(const struct om_problem *problem,
                                         struct om_cover_plan *plan, omino_tiling **out,
                                         omino_error *error)
{
    omino_grid *cells = om_grid_union(problem->target, problem->optional);
    int64_t least[OM_MAX_SHAPES];
    for (int piece = 0; piece < problem->pieces->piece_count; piece++)
        least[piece] = om_least_count(problem->pieces, piece);
    omino_pieces *copies = om_pieces_with_copies(problem->pieces, least);
    omino_tiling *cover = NULL;
    omino_status status = cells && copies ? OMINO_OK : om_no_memory(error);
    if (status == OMINO_OK) {
        plan->request.spare = om_grid_count(cells) - om_least_area(problem->pieces);
        status = solve(&(struct om_problem){cells, copies}, plan, &cover, error);
    }
    if (status == OMINO_OK &&
        !(*out = om_cover_new(problem, cover->placements, cover->summary.pieces)))
        status = om_no_memory(error);
    omino_tiling_free(cover);
    omino_pieces_free(copies);
    omino_grid_free(cells);
    return status;
}

/* `*out` may be a cover whatever the status. */
static omino_status solve_rest(const struct om_problem *problem, bool best,
                               struct om_cover_plan *plan, omino_tiling **out, omino_error *error)
{
    char reason[OM_REASON_SIZE];
    if (om_argue_from_least_counts(problem, reason))
        return om_fail(error, OMINO_IMPOSSIBLE, "%s", reason);
    bool is_plain = !om_grid_count(problem->target) ||
                    om_least_area(problem->pieces) == om_usable_cells(problem);
    return is_plain && !best ? solve_as_plain_cover(problem, plan, out, error)
                             : solve(problem, plan, out, error);
}

static void negate_prices(omino_pieces *pieces)
{
    for (int kind = 0; kind < pieces->kind_count; kind++)
        pieces->kinds[kind].price = -pieces->kinds[kind].price;
}

static void sum_up(omino_tiling *packing, bool best)
{
    omino_summary *summary = &packing->summary;
    summary->target_cells += om_grid_count(packing->target->optional);
    if (best) {
        negate_prices(packing->pieces);
        summary->price = -summary->price;
    }
    summary->price_bound = best ? -summary->price_bound : summary->price;
    summary->optimal = summary->price == summary->price_bound;
}

static omino_status pack_problem(struct om_statement *statement, bool best,
                                 struct om_cover_plan *plan, omino_tiling **out, omino_error *error)
{
    struct om_rest rest;
    omino_tiling *of_rest = NULL;
    if (best)
        negate_prices(statement->pieces);
    omino_status status = om_rest_build(&rest, &statement->problem, error);
    if (status == OMINO_OK && !best) /* only whether they fit is asked */
        om_hide_prices(rest.pieces);
    plan->request.ignores_price = !best;
    if (status == OMINO_OK)
        status = solve_rest(&rest.problem, best, plan, &of_rest, error);
    if (status == OMINO_OK && !(*out = om_rest_complete(&statement->problem, of_rest)))
        status = om_no_memory(error);
    omino_tiling_free(of_rest);
    om_rest_release(&rest);
    OM_TRY(status);
    sum_up(*out, best);
    return OMINO_OK;
}

omino_status om_pack(const omino_grid *target, const omino_pack_options *options,
                     struct om_run *run, uint64_t work, uint64_t *steps, omino_tiling **out,
                     omino_error *error)
{
    struct om_statement statement = {options->best ? OM_TO_PACK_SOME : OM_TO_PACK_ALL};
    struct om_cover_plan plan = {{.exact = true, work, run->given.seconds > 0 || work}, run};
    *out = NULL;
    omino_status status =
        om_state_problem(&statement, target, options->pieces, options->start, error);
    if (status == OMINO_OK)
        status = pack_problem(&statement, options->best, &plan, out, error);
    om_statement_release(&statement);
    *steps += plan.steps + 1;
    if (*out)
        (*out)->summary.seconds = om_run_seconds(run);
    return status;
}

omino_status om_pack_rectangle(int width, int height, const omino_pieces *pieces,
                               struct om_run *run, uint64_t work, uint64_t *steps,
                               omino_tiling **out, omino_error *error)
{
    omino_grid *target;
    *out = NULL;
    OM_TRY(omino_grid_new(width, height, NULL, &target, error));
    omino_status status =
        om_pack(target, &(omino_pack_options){.pieces = pieces}, run, work, steps, out, error);
    omino_grid_free(target);
    return status;
}

omino_status omino_pack(const omino_grid *target, const omino_pack_options *options,
                        const omino_run *run, omino_tiling **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(target, error);
    omino_pack_options settings = OMINO_PACK_DEFAULTS;
    struct om_run live;
    uint64_t steps = 0;
    OM_TRY(om_take_options(&settings, sizeof settings, options, error));
    OM_TRY(om_check_piece_cells(settings.pieces, error));
    OM_TRY(om_start_cover_run(&live, run, (double)target->width * target->height, error));
    return om_pack(target, &settings, &live, live.given.work, &steps, out, error);
}
