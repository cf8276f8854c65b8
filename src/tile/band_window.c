/* The window becomes a small problem of its own. The pieces that cross its edge are walls there,
 * and so are the limited ones. */
#include "tile/band_window.h"

#include "base/error.h"
#include "exact/beam/beam.h"
#include "problem/fit.h"
#include "problem/prices.h"

#include <assert.h>

struct om_band_tools {
    struct om_course course;
    struct om_cover_beam *beam;
    struct om_placement *old, *new; /* in the window's coordinates */
    int32_t *guide;
    size_t old_capacity, new_capacity, guide_capacity;
    int old_count;
};

struct om_band_tools *om_band_tools_new(void)
{
    struct om_band_tools *tools = om_allocate(1, sizeof *tools);
    if (tools && (tools->beam = om_cover_beam_new()))
        return tools;
    free(tools);
    return NULL;
}

void om_band_tools_free(struct om_band_tools *tools)
{
    if (!tools)
        return;
    om_course_release(&tools->course);
    om_cover_beam_free(tools->beam);
    free(tools->old);
    free(tools->new);
    free(tools->guide);
    free(tools);
}

static void mark_all(const struct om_band_job *job, const struct om_placement *placements,
                     int count, bool lays)
{
    for (const struct om_placement *at = placements; at < placements + count; at++)
        om_draft_mark(
            job->draft,
            (struct om_placement){at->x + job->window.left, at->y + job->window.top, at->shape},
            lays);
}

static void lift_pieces(struct om_band_tools *tools, const struct om_band_job *job)
{
    struct om_rectangle area = job->window;
    tools->old_count = 0;
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            if (*om_draft_at(job->draft, x, y) < OM_DRAFT_ANCHOR)
                continue;
            struct om_placement at = om_draft_piece(job->draft, x, y);
            const struct om_shape *shape = &job->pieces->shapes[at.shape];
            if (at.x >= area.left && at.x + shape->width <= area.right &&
                y + shape->height <= area.bottom && om_is_in_stock(job->pieces, at.shape) &&
                (!job->has_idle_pieces || om_gain_of(job->draft->problem, at)))
                tools->old[tools->old_count++] =
                    (struct om_placement){at.x - area.left, y - area.top, at.shape};
        }
    mark_all(job, tools->old, tools->old_count, false);
}

/* `grids` has one for each role but that of the spare cells. */
static void draw_cells(const struct om_band_job *job, omino_grid *const *grids)
{
    struct om_rectangle area = job->window;
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            omino_grid *grid =
                grids[*om_draft_at(job->draft, x, y) ? OM_WALL
                                                     : om_role_of(job->draft->problem, x, y)];
            if (grid)
                om_grid_set(grid, x - area.left, y - area.top);
        }
}

static int64_t price_of(const omino_pieces *pieces, const struct om_placement *placements,
                        int count)
{
    int64_t price = 0;
    for (int i = 0; i < count; i++)
        price += om_marginal_price(pieces, pieces->piece_of_shape[placements[i].shape]);
    return price;
}

static int64_t errors_with(const struct om_packing *packing, const struct om_placement *placements,
                           int count)
{
    int64_t errors = packing->target_count;
    for (int i = 0; i < count; i++)
        errors -= packing->options[om_packing_find(packing, placements[i])].gain;
    return errors;
}

static bool draw_guide(struct om_band_tools *tools)
{
    const struct om_course *course = &tools->course;
    const struct om_packing *packing = &course->packing;
    if (!OM_RESERVE(tools->guide, tools->guide_capacity, packing->cell_count + 1))
        return false;
    for (int cell = 0; cell <= packing->cell_count; cell++)
        tools->guide[cell] = OM_NO_MOVE;
    for (int i = 0; i < tools->old_count; i++) {
        uint32_t option = om_packing_find(packing, tools->old[i]);
        int cell = om_option_items(packing, &packing->options[option])[0];
        for (int move = course->starts[cell]; move < course->starts[cell + 1]; move++)
            tools->guide[cell] = course->moves[move].option == option ? move : tools->guide[cell];
    }
    return true;
}

/* Lays the new pieces if it gives OMINO_OK. */
static omino_status solve(struct om_band_tools *tools, struct om_band_job *job,
                          const struct om_problem *problem, struct om_run *run)
{
    struct om_course *course = &tools->course;
    omino_status status = om_course_build(course, problem, false, &job->random, run);
    job->steps += course->steps;
    OM_TRY(status);
    int64_t errors = errors_with(&course->packing, tools->old, tools->old_count);
    if (!draw_guide(tools))
        return OMINO_NO_MEMORY;
    struct om_cover_beam_request request = {course, job->beam_width, om_losses_of(course, errors),
                                            UINT64_MAX, tools->guide};
    struct om_cover_beam_outcome outcome;
    if (!om_cover_beam_run(tools->beam, &request, run, &outcome))
        return OMINO_NO_MEMORY;
    job->steps += outcome.steps;
    int count = om_cover_beam_cover(tools->beam, course->packing.cell_count, tools->new);
    assert(count >= 0 || om_run_aborted(run));
    if (count < 0)
        return OMINO_CANCELLED;
    job->gain = errors - errors_with(&course->packing, tools->new, count);
    if (job->has_prices)
        job->saving = price_of(job->pieces, tools->old, tools->old_count) -
                      price_of(job->pieces, tools->new, count);
    if (!job->gain && job->saving < 0) { /* demerits are rounded */
        job->saving = 0;
        return OMINO_LIMIT;
    }
    mark_all(job, tools->new, count, true);
    return OMINO_OK;
}

bool om_lay_window_anew(struct om_band_tools *tools, struct om_band_job *job, struct om_run *run)
{
    int width = job->window.right - job->window.left, height = job->window.bottom - job->window.top;
    const struct om_problem *whole = job->draft->problem;
    omino_grid *grids[OM_WALL + 1] = {0};
    omino_status status = OMINO_NO_MEMORY;
    if (OM_RESERVE(tools->old, tools->old_capacity, width * height) &&
        OM_RESERVE(tools->new, tools->new_capacity, width * height) &&
        om_grid_new_empty(width, height, &grids[OM_MUST], NULL) == OMINO_OK &&
        om_grid_new_empty(width, height, &grids[OM_WALL], NULL) == OMINO_OK &&
        (!whole->optional || om_grid_new_empty(width, height, &grids[OM_MAY], NULL) == OMINO_OK)) {
        lift_pieces(tools, job);
        draw_cells(job, grids);
        struct om_problem problem = {grids[OM_MUST], job->pieces, whole->overhang, grids[OM_MAY],
                                     grids[OM_WALL]};
        status = solve(tools, job, &problem, run);
        if (status != OMINO_OK)
            mark_all(job, tools->old, tools->old_count, true);
    }
    for (size_t role = 0; role < OM_LENGTH(grids); role++)
        omino_grid_free(grids[role]);
    return status != OMINO_NO_MEMORY;
}
