/* From the arguments of a public call to a problem. */
#ifndef OM_PLAN_STATEMENT_H
#define OM_PLAN_STATEMENT_H

#include "base/run.h"
#include "problem/problem.h"

enum om_goal { OM_TO_COVER, OM_TO_PACK_ALL, OM_TO_PACK_SOME };

/* Start from the goal and whether pieces may overhang. */
struct om_statement {
    enum om_goal goal;
    bool overhang;
    struct om_problem problem;
    omino_grid *target; /* its own, or NULL if the problem borrows the caller's */
    omino_pieces *pieces;
    struct om_placement *laid;
};

/* `pieces` and `start` may be NULL. Release the statement after a failure too. */
omino_status om_state_problem(struct om_statement *statement, const omino_grid *target,
                              const omino_pieces *pieces, const omino_tiling *start,
                              omino_error *error);
void om_statement_release(struct om_statement *statement);

/* The methods for covers number all the cells of all the shapes in 16 bits. `pieces` may be NULL.
 */
omino_status om_check_piece_cells(const omino_pieces *pieces, omino_error *error);

/* With the default time limit for a grid of so many cells. */
omino_status om_start_cover_run(struct om_run *run, const omino_run *given, double cells,
                                omino_error *error);

#endif
