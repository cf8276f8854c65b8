/* A tiling: pieces laid on a target. It owns copies of both, so it outlives them. */
#ifndef OM_SHAPE_TILING_H
#define OM_SHAPE_TILING_H

#include "shape/bill.h"

struct om_placement {
    int32_t x, y;            /* the top left of the shape's box */
    uint16_t shape;          /* an index into the piece set's shapes */
    uint16_t kind : 15;      /* which of its piece's kinds it is, from 0 */
    uint16_t keeps_kind : 1; /* a file or the mixer chose it, so it is not shared out again */
};

struct omino_tiling {
    omino_grid *target;
    omino_pieces *pieces;
    struct om_placement *placements; /* summary.pieces of them */
    omino_summary summary;
    struct om_bill *bill; /* NULL unless omino_mosaic() made it. Its cells then have the colours of
                             their pieces, and bare ones their nearest */
};

/* A tiling with room for `count` placements, which the caller fills in: inside the grid, and
 * without overlap. `pieces` may be NULL for the tetrominoes. NULL when memory runs out. */
omino_tiling *om_tiling_new(const omino_grid *target, const omino_pieces *pieces, int64_t count);

/* Puts the placements in the reading order of their first cells, shares them out among the kinds,
 * and counts the errors. */
void om_tiling_finish(omino_tiling *tiling);

/* Its second step alone: in that order, each copy that does not keep its kind goes to
 * om_next_kind(). It adds up the price. */
void om_tiling_share_out(omino_tiling *tiling);

/* How many cells of a grid of its size it covers. `grid` may be NULL. */
int64_t om_tiling_cells_on(const omino_tiling *tiling, const omino_grid *grid);

/* A placement that keeps the kind of that name, if its piece has one. `name` may be NULL. */
struct om_placement om_named_placement(const omino_pieces *pieces, int x, int y, int shape,
                                       const char *name);

/* An index into the piece set's kinds. */
static inline int om_kind_of(const omino_pieces *pieces, struct om_placement at)
{
    return pieces->pieces[pieces->piece_of_shape[at.shape]].first_kind + at.kind;
}

static inline int om_placement_kind(const omino_tiling *tiling, int64_t index)
{
    return om_kind_of(tiling->pieces, tiling->placements[index]);
}

/* A piece's index into its target's palette; 0 unless that is a mosaic. */
static inline int om_placement_color(const omino_tiling *tiling, struct om_placement at)
{
    return om_grid_color(tiling->target, at.x + tiling->pieces->shapes[at.shape].cells[0].x, at.y);
}

/* Completes the summary from its target_cells, missing, excess and lower_bound. */
void om_summary_derive(omino_summary *summary);

#endif
