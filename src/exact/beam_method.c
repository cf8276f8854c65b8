/* Gives a small or middling target to the beam search, with a wider beam each time. A run that
 * drops no state has tried every cover, and so is a proof.
 *
 * No one way to rank the states suits all pieces, and a turned target is swept from another side.
 * So two runs go side by side, and differ from turn to turn. */
#include "base/bits.h"
#include "base/parallel.h"
#include "exact/beam/beam.h"
#include "problem/inquiry.h"
#include "problem/score.h"

enum { MOST_CELLS = 4096, RIVALS = 2, FIRST_WIDTH = 16, MOST_WIDTH = 1 << 16 };

/* A narrow beam may die out early, and then tells little of what a wider one costs. */
enum { MOST_GROWTH = 12 };

/* Of the methods for small targets, it is the likeliest to find the one perfect tiling. */
enum { SHARES_IF_EXACT = 4 };

struct rival {
    struct om_course course;
    struct om_cover_beam *beam;
    struct om_cover_beam_outcome outcome;
    omino_status status;
};

struct race {
    struct om_inquiry *inquiry;
    struct rival rivals[RIVALS];
    int width;
    uint64_t steps_per_width; /* in the last turn */
};

static void release(void *state)
{
    struct race *race = state;
    for (int i = 0; i < RIVALS; i++) {
        om_course_release(&race->rivals[i].course);
        om_cover_beam_free(race->rivals[i].beam);
    }
    free(race);
}

/* The most errors of a cover that is worth finding. */
static int64_t errors_sought(const struct om_inquiry *inquiry)
{
    int64_t errors =
        inquiry->request.exact ? inquiry->request.spare : inquiry->best->summary.errors - 1;
    while (om_round_bound(&inquiry->facts, errors) > errors)
        errors--;
    return errors;
}

static void run_rival(void *context, size_t index, int worker)
{
    (void)worker;
    struct race *race = context;
    struct om_inquiry *inquiry = race->inquiry;
    struct rival *it = &race->rivals[index];
    struct om_random random = om_random_for_task(inquiry->run->given.seed, race->width + index);
    it->outcome = (struct om_cover_beam_outcome){0};
    it->status = om_course_build(&it->course, inquiry->problem,
                                 index == 0 && errors_sought(inquiry), &random, inquiry->run);
    if (it->status != OMINO_OK)
        return;
    struct om_cover_beam_request request = {&it->course, race->width,
                                            om_losses_of(&it->course, errors_sought(inquiry)),
                                            om_steps_left(inquiry)};
    if (!(it->beam || (it->beam = om_cover_beam_new())) ||
        !om_cover_beam_run(it->beam, &request, inquiry->run, &it->outcome))
        it->status = OMINO_NO_MEMORY;
}

static bool take_result(struct om_inquiry *inquiry, const struct rival *it, int64_t sought)
{
    const struct om_course *course = &it->course;
    int count = om_cover_beam_cover(it->beam, course->packing.cell_count, NULL);
    om_prove(inquiry, (course->least_errors + OM_LOSS_UNIT - 1) / OM_LOSS_UNIT);
    if (count >= 0) {
        struct om_placement *placements = om_allocate(count, sizeof *placements);
        if (!placements)
            return false;
        om_cover_beam_cover(it->beam, course->packing.cell_count, placements);
        omino_tiling *cover = om_cover_new(inquiry->problem, placements, count);
        free(placements);
        if (!om_offer(inquiry, cover))
            return false;
    }
    if (it->outcome.is_complete)
        om_prove(inquiry, OM_MIN(sought + 1, inquiry->best->summary.errors));
    return true;
}

static bool applies(const struct om_facts *facts)
{
    return facts->cells <= MOST_CELLS && !facts->can_run_out &&
           om_suits_the_beam(facts->problem->pieces);
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!applies(&inquiry->facts))
        return OM_IS_DONE;
    if (!turn->state && !(turn->state = om_allocate(1, sizeof(struct race))))
        return OM_LACKS_MEMORY;
    struct race *race = turn->state;
    race->inquiry = inquiry;
    uint64_t affordable = race->width ? (inquiry->request.exact ? SHARES_IF_EXACT : 1) *
                                            turn->steps / race->steps_per_width
                                      : FIRST_WIDTH;
    affordable =
        OM_MIN(affordable, race->width ? (uint64_t)MOST_GROWTH * race->width : FIRST_WIDTH);
    race->width = (int)OM_MIN(OM_MAX(affordable, (uint64_t)race->width + 1), MOST_WIDTH);
    int64_t sought = errors_sought(inquiry);
    om_run_stage(inquiry->run, "searching", 0);
    om_parallel_for(inquiry->run, RIVALS, run_rival, race);
    race->steps_per_width = 1;
    for (struct rival *it = race->rivals; it < race->rivals + RIVALS; it++) {
        if (it->status != OMINO_OK)
            return it->status == OMINO_LIMIT ? OM_IS_DONE : OM_LACKS_MEMORY;
        inquiry->steps += it->course.steps + it->outcome.steps;
        race->steps_per_width = OM_MAX(race->steps_per_width, it->outcome.steps / race->width);
    }
    for (struct rival *it = race->rivals; it < race->rivals + RIVALS; it++)
        if (om_steps_left(inquiry) && !take_result(inquiry, it, sought))
            return OM_LACKS_MEMORY;
    return race->width == MOST_WIDTH || om_has_had_its_chance(inquiry, turn)
               ? OM_IS_DONE
               : OM_WANTS_ANOTHER_TURN;
}

const struct om_cover_method om_by_beam = {take_turn, release, .handles = OM_CORNER_JOINS,
                                           .needs_incumbent = true};
