/* The joints between pieces, and what long ones and crossings cost. */
#ifndef OM_TILE_MIX_JOINTS_H
#define OM_TILE_MIX_JOINTS_H

#include "shape/grid.h"
#include "tile/mix/stencils.h"

/* The side of the square in which a window is laid anew, so that each of its lines is one word. */
enum { OM_FRAME = 64 };

/* A lifted piece counts as single cells. So laying it and lifting it toggle the same bits. */
struct om_joints {
    omino_grid across; /* bit x of row y: between the cells (x, y - 1) and (x, y) */
    omino_grid down;   /* bit y of row x: between (x - 1, y) and (x, y) */
    int shortest_long;
    float costs[OM_FRAME + 1]; /* of a long joint, by the cells that make it long */
};

/* The lines of a frame that touch a box in it. */
struct om_joint_view {
    const struct om_joints *joints;
    struct om_rectangle box;
    uint64_t across[OM_FRAME], down[OM_FRAME];
};

/* None yet. They live in `pool`. False when memory runs out. */
bool om_joints_build(struct om_joints *joints, int width, int height, float mean_side,
                     struct om_pool *pool);

void om_joints_toggle(struct om_joints *joints, const struct om_stencil *stencil, int x, int y);

/* The length of the longer joint along the top and the left of a cell, within a frame. */
int om_joint_at(const struct om_joints *joints, int x, int y);

/* The frame has its top left at (left, top). The box and the view's x and y count from there. */
void om_view_joints(struct om_joint_view *view, const struct om_joints *joints, int left, int top,
                    struct om_rectangle box);

static inline void om_view_toggle(struct om_joint_view *view, const struct om_stencil *stencil,
                                  int x, int y)
{
    for (int i = 1; i < stencil->height; i++)
        view->across[y + i] ^= (stencil->rows[i - 1] & stencil->rows[i]) << x;
    for (int i = 1; i < stencil->width; i++)
        view->down[x + i] ^= (stencil->columns[i - 1] & stencil->columns[i]) << y;
}

/* All that depends on how the box is laid. It may stop counting at `enough`. */
float om_view_cost(const struct om_joint_view *view, float enough);

#endif
