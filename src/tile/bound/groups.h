/* Target cells that placements link form a group. No piece that gains anything lies on two groups,
 * so bounds on their errors add up. */
#ifndef OM_TILE_BOUND_GROUPS_H
#define OM_TILE_BOUND_GROUPS_H

#include "tile/board.h"

struct om_group {
    int first, size;     /* its cells, in `cells` */
    int bound;           /* proved, on its errors */
    int errors;          /* its bare cells, and the overhang of its pieces */
    uint64_t fill_steps; /* the largest budget with which the exact solver has tried it */
};

struct om_groups {
    struct om_group *groups;
    int count;
    int *cells;    /* group by group, and in reading order within each */
    int *group_of; /* each target cell of the board */
};

/* From the board's options, which must not be pruned. It may find none if the run is aborted.
 * False when memory runs out. */
bool om_groups_find(struct om_groups *groups, const struct om_tile_board *board,
                    struct om_pool *pool);

/* Counts each group's errors, and flags as OM_FINISHED the cells of those that meet their bound. */
void om_groups_recount(struct om_groups *groups, struct om_tile_board *board);

/* The part of the board that the group's placements can reach. */
struct om_rectangle om_group_area(const struct om_groups *groups, const struct om_group *group,
                                  const struct om_tile_board *board);

/* The group's cells, as a target of its area's size. NULL when memory runs out. */
omino_grid *om_group_as_target(const struct om_groups *groups, const struct om_group *group,
                               const struct om_tile_board *board, struct om_rectangle area);

#endif
