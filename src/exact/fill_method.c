/* Gives a small puzzle to the branch and bound, which mostly settles it at once. A cover that it
 * cannot prove best in that time is dropped, since the local search will do better. */
#include "base/bits.h"
#include "exact/best_fill.h"
#include "problem/inquiry.h"
#include "problem/score.h"

enum { MOST_CELLS = 128, STEPS = 20000 };

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    (void)turn;
    const struct om_problem *problem = inquiry->problem;
    int64_t cells = om_grid_count(problem->target);
    if (cells > MOST_CELLS || om_leaves_it_to_piece_beam(inquiry))
        return OM_IS_DONE;
    struct om_fill_request request = {.problem = *problem,
                                      .lower_bound = inquiry->proof.errors,
                                      .errors_to_beat = cells,
                                      .steps = OM_MIN(STEPS, om_steps_left(inquiry)) *
                                               OM_FILL_STEPS_PER_STEP};
    struct om_filler *filler = om_filler_new(problem->pieces);
    struct om_fill fill;
    om_run_stage(inquiry->run, "searching", 0);
    bool has_memory = filler && om_best_fill(filler, &request, inquiry->run, &fill);
    if (has_memory) {
        inquiry->steps += fill.steps / OM_FILL_STEPS_PER_STEP;
        om_prove(inquiry, fill.lower_bound);
        if ((fill.found ? fill.errors : cells) == inquiry->proof.errors &&
            fill.steps < request.steps) {
            has_memory =
                om_offer(inquiry, om_cover_new(problem, fill.placements, fill.piece_count));
            if (inquiry->facts.has_mixed_sizes) /* or else it has not counted the pieces */
                inquiry->price_bound = inquiry->score.cost;
        }
    }
    om_filler_free(filler);
    return has_memory ? OM_IS_DONE : OM_LACKS_MEMORY;
}

const struct om_cover_method om_by_fill = {take_turn};
