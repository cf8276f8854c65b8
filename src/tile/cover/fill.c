/* Solves small groups exactly, each as a target of its own.
 *
 * A group by itself has all the stock, and no other group's overhang in its way. So its best cover
 * there is a bound on its errors here, and mostly fits here too. */
#include "tile/cover/fill.h"

#include "base/parallel.h"
#include "tile/tally.h"
#include "tile/tools.h"
#include "tile/validate.h"

enum {
    LEAST_GROWTH = 3 /* a group is tried again only with this many times its last budget */
};

struct job {
    struct om_group *group;
    struct om_rectangle area;
    struct om_placement *placements; /* of a better cover, or NULL */
    int64_t piece_count;
};

struct batch {
    struct om_tile_board *board;
    const struct om_groups *groups;
    struct job *jobs;
    size_t job_count;
    uint64_t allowance; /* of fill steps, for each group */
    _Atomic uint64_t fill_steps;
};

/* The fill steps below which a try is not worth its set-up. */
static uint64_t least_allowance(const struct om_tile_board *board, const struct om_group *group)
{
    uint64_t size = group->size;
    return OM_MAX(LEAST_GROWTH * group->fill_steps,
                  size * (size + 16) * board->catalog->option_count / 8);
}

static bool is_worth_trying(const struct om_tile_board *board, const struct om_group *group,
                            uint64_t allowance)
{
    return group->errors > group->bound && group->size <= OM_FILL_MAX_CELLS &&
           least_allowance(board, group) <= allowance;
}

static size_t count_jobs(const struct batch *batch, uint64_t allowance)
{
    size_t count = 0;
    for (int index = 0; index < batch->groups->count; index++)
        count += is_worth_trying(batch->board, &batch->groups->groups[index], allowance);
    return count;
}

static void run_job(struct batch *batch, struct job *job, struct om_filler *filler)
{
    struct om_tile_board *board = batch->board;
    struct om_group *group = job->group;
    job->area = om_group_area(batch->groups, group, board);
    omino_grid *target = om_group_as_target(batch->groups, group, board, job->area);
    struct om_fill_request request = {.problem = {target, board->catalog->pieces, board->overhang},
                                      .lower_bound = group->bound,
                                      .errors_to_beat = group->errors,
                                      .steps = batch->allowance};
    struct om_fill fill = {0};
    bool succeeded = target && om_best_fill(filler, &request, board->run, &fill);
    if (succeeded && fill.found) {
        job->piece_count = fill.piece_count;
        job->placements = om_duplicate(fill.placements, fill.piece_count, sizeof *fill.placements);
        succeeded = job->placements;
    }
    assert(!succeeded || fill.lower_bound <= group->errors);
    if (succeeded)
        group->bound = (int)fill.lower_bound;
    else
        board->out_of_memory = true;
    group->fill_steps = batch->allowance;
    batch->fill_steps += fill.steps;
    omino_grid_free(target);
}

static void run_task(void *context, size_t task, int worker)
{
    struct batch *batch = context;
    struct om_filler *filler = om_filler_of(batch->board, worker);
    if (filler && !om_run_poll(batch->board->run))
        run_job(batch, &batch->jobs[task], filler);
    om_run_advance(batch->board->run, 1);
}

static struct om_footprint footprint_of(const struct om_tile_board *board, struct om_rectangle area,
                                        struct om_placement at)
{
    int x = area.left + at.x + board->catalog->pieces->shapes[at.shape].cells[0].x;
    return om_footprint_of(board, om_cell_at(board, x, area.top + at.y),
                           board->catalog->first_of_shape[at.shape]);
}

static bool meets_other_group(const struct batch *batch, const struct job *job,
                              struct om_footprint piece)
{
    const struct om_groups *groups = batch->groups;
    for (int k = 0; k < piece.size; k++) {
        int cell = piece.anchor + piece.offsets[k];
        if (batch->board->cells[cell].option != OM_BARE &&
            &groups->groups[groups->group_of[om_target_cell_of(batch->board, cell)]] != job->group)
            return true;
    }
    return false;
}

/* Gives the group's old pieces back to the stock and takes its new ones, or for -1 undoes that. */
static void exchange_stock(const struct batch *batch, const struct job *job, int sign)
{
    struct om_tile_board *board = batch->board;
    const int *cells = batch->groups->cells + job->group->first;
    for (int i = 0; i < job->group->size; i++)
        if (om_target_cell_of(board, om_piece_on(board, cells[i]).anchor) == cells[i])
            om_restock(board, board->stock, board->cells[cells[i]].option, sign);
    for (int64_t i = 0; i < job->piece_count; i++)
        board->stock[board->catalog->pieces->piece_of_shape[job->placements[i].shape]] -= sign;
}

static bool fits_stock(const struct batch *batch, const struct job *job)
{
    const struct om_tile_board *board = batch->board;
    bool fits = true;
    exchange_stock(batch, job, 1);
    for (int64_t i = 0; i < job->piece_count; i++)
        fits &= board->stock[board->catalog->pieces->piece_of_shape[job->placements[i].shape]] >= 0;
    exchange_stock(batch, job, -1);
    return fits;
}

static void lay_all(struct om_tile_board *board, struct om_rectangle area,
                    const struct om_placement *placements, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        struct om_footprint piece = footprint_of(board, area, placements[i]);
        om_lay(board, board->stock, piece.anchor, piece.first);
    }
}

static void lay_if_it_fits(const struct batch *batch, const struct job *job)
{
    struct om_tile_board *board = batch->board;
    for (int64_t i = 0; i < job->piece_count; i++)
        if (meets_other_group(batch, job, footprint_of(board, job->area, job->placements[i])))
            return;
    if (board->stock && !fits_stock(batch, job))
        return;
    for (int i = 0; i < job->group->size; i++)
        om_lift_to_stock(board, board->stock, batch->groups->cells[job->group->first + i]);
    lay_all(board, job->area, job->placements, job->piece_count);
}

void om_fill_groups(struct om_tile_board *board, struct om_groups *groups, uint64_t steps)
{
    uint64_t total = steps * OM_FILL_STEPS_PER_STEP;
    struct batch batch = {board, groups, .allowance = total};
    while ((batch.job_count = count_jobs(&batch, batch.allowance)) * batch.allowance > total)
        batch.allowance /= 2;
    if (!(batch.jobs = om_allocate(batch.job_count, sizeof *batch.jobs))) {
        board->out_of_memory = true;
        return;
    }
    for (size_t index = 0, count = 0; count < batch.job_count; index++)
        if (is_worth_trying(board, &groups->groups[index], batch.allowance))
            batch.jobs[count++].group = &groups->groups[index];
    om_run_stage(board->run, "solving small groups", batch.job_count);
    om_parallel_for(board->run, batch.job_count, run_task, &batch);
    for (size_t i = 0; i < batch.job_count; i++) {
        if (batch.jobs[i].placements)
            lay_if_it_fits(&batch, &batch.jobs[i]);
        free(batch.jobs[i].placements);
    }
    free(batch.jobs);
    board->steps += batch.fill_steps / OM_FILL_STEPS_PER_STEP;
    om_tile_board_validate(board);
}

int64_t om_fill_target(struct om_tile_board *board, int64_t bound, uint64_t steps)
{
    struct om_filler *filler = om_filler_of(board, 0);
    struct om_cover_tally tally = om_tile_board_tally(board);
    struct om_fill_request request = {
        .problem = {board->target, board->catalog->pieces, board->overhang},
        .lower_bound = bound,
        .errors_to_beat = tally.errors,
        .pieces_to_beat = tally.pieces,
        .steps = OM_MIN(steps, om_tile_board_steps_left(board)) * OM_FILL_STEPS_PER_STEP};
    struct om_fill fill;
    om_run_stage(board->run, "searching", 0);
    if (!filler || !om_best_fill(filler, &request, board->run, &fill)) {
        board->out_of_memory = true;
        return bound;
    }
    if (fill.found) {
        OM_FOR_EACH_CELL (cell, board, om_whole_board(board))
            om_lift_to_stock(board, board->stock, cell);
        lay_all(board, om_whole_board(board), fill.placements, fill.piece_count);
    }
    board->steps += fill.steps / OM_FILL_STEPS_PER_STEP;
    om_tile_board_validate(board);
    return fill.lower_bound;
}
