/* Where each shape fits in a window of the grid, as one bit plane of anchors per shape.
 *
 * A plane is the window's rows laid end to end, so that moving it by any step is one long shift.
 * The window's last column stays empty, and no connected shape can cross that into the next row. */
#ifndef OM_TILE_PRUNE_PLANES_H
#define OM_TILE_PRUNE_PLANES_H

#include "tile/board.h"

struct om_planes {
    const struct om_catalog *catalog;
    enum om_kernel_variant tuning;
    int stride, rows; /* the stride is a multiple of 64 */
    int words;        /* of a plane */
    int plane_stride;
    int *offsets;  /* of each option's cell from its anchor */
    int *plane_of; /* for each option, where its shape's plane starts in `anchors` */
    uint64_t *anchors;
    uint64_t *wanted;          /* the cells to cover */
    uint64_t *inside;          /* the cells that exist */
    uint64_t *certain;         /* the wanted cells whose options all lie in the window */
    uint64_t *bound[OM_SIDES]; /* the certain cells whose options all cross that side */
    uint64_t *open;            /* the cells that had several options when they were read */
    bool overhang;
    int word;       /* the first word that om_planes_read() turns into sets */
    uint64_t *sets; /* its result */
};

enum { OM_PLANE_CHUNK_WORDS = 4, OM_PLANE_CHUNK_CELLS = 64 * OM_PLANE_CHUNK_WORDS };

bool om_planes_build(struct om_planes *planes, const struct om_tile_board *board, int stride,
                     int rows, struct om_pool *pool);

/* Finds the placements in the window whose top left is (left, top). They lie wholly on `wanted`
 * cells; or with `overhang`, inside the grid and more on such cells than off them. */
void om_planes_find(struct om_planes *planes, const omino_grid *wanted, int left, int top,
                    bool overhang);

/* If all of a cell's options contain a neighbour, then a perfect tiling has the two in one piece,
 * so the neighbour's other options go. This makes one pass of that rule. */
void om_planes_prune(struct om_planes *planes);

/* Writes the set of options of each of the OM_PLANE_CHUNK_CELLS cells from 64 * word on. */
void om_planes_read(struct om_planes *planes, int word, uint64_t *sets);

#endif
