/* A small problem as the beam search runs through it: cells in order, and the moves from each.
 *
 * Every cell has a dual value, such that no placement gains more than the duals of its cells. The
 * difference is the placement's loss, and a bare cell loses its dual. Each cover then has
 *
 *     errors = (target cells - all duals) + its losses.
 *
 * So losses rank whole covers as errors do. Partial covers they rank far better, if the duals come
 * from the linear relaxation: an error that no cover can avoid then costs nothing. */
#ifndef OM_EXACT_BEAM_COURSE_H
#define OM_EXACT_BEAM_COURSE_H

#include "base/random.h"
#include "exact/fill/relaxation.h"

enum {
    OM_COURSE_SPAN = 128,   /* a placement's cells must be less far apart in the order */
    OM_LOSS_UNIT = 1 << 14, /* one error */
    OM_NO_MOVE = -1,
};

/* With more shapes, a state has too many moves for a beam to be of use. */
static inline bool om_suits_the_beam(const omino_pieces *pieces)
{
    return om_cells_of_all_shapes(pieces) <= 400;
}

/* Bit i is the cell that comes i places after some given one. */
struct om_profile {
    uint64_t low, high;
};

struct om_move {
    struct om_profile cells; /* from its first one */
    int32_t loss;
    int32_t demerit; /* breaks ties: small or dear pieces have more */
    uint32_t option; /* of the packing */
};

/* Start from {0}. Memory is kept for the next problem. */
struct om_course {
    struct om_packing packing;
    struct om_move *moves; /* by their first cells, and for each in the order of their losses */
    int32_t *starts;       /* in `moves`, for each cell and for the end */
    int32_t *duals;
    int64_t least_errors; /* those of a cover without losses, in OM_LOSS_UNIT */
    uint64_t steps;       /* that the last build took */

    struct om_relaxation relaxation;
    size_t move_capacity, start_capacity, dual_capacity;
};

/* For a problem without least counts, laid pieces or rewards. It ignores the counts of the pieces
 * in stock. Without `relaxes`, every target cell has the dual 1. `random`, if given, breaks ties.
 * Gives OMINO_OK, OMINO_NO_MEMORY, or OMINO_LIMIT if the problem is too large or too wide. */
omino_status om_course_build(struct om_course *course, const struct om_problem *problem,
                             bool relaxes, struct om_random *random, struct om_run *run);
void om_course_release(struct om_course *course);

/* The losses that a cover with so many errors has. Below 0 there is no such cover. */
static inline int64_t om_losses_of(const struct om_course *course, int64_t errors)
{
    return errors * OM_LOSS_UNIT - course->least_errors;
}

static inline struct om_placement om_placement_of(const struct om_course *course, int move)
{
    return course->packing.options[course->moves[move].option].placement;
}

#endif
