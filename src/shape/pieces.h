/* A piece set: named pieces, each with a stock and the oriented shapes in which it may lie. */
#ifndef OM_SHAPE_PIECES_H
#define OM_SHAPE_PIECES_H

#include "omino/shape.h"
#include "shape/shape.h"

enum { OM_MAX_SHAPES = 4096, OM_MAX_NAME = 64 };

#define OM_UNLIMITED INT64_MAX

struct om_piece {
    char name[OM_MAX_NAME];
    int64_t stock;       /* the most copies allowed, or OM_UNLIMITED */
    enum om_moves moves; /* what it was allowed to do, for summaries */
    int first_shape, shape_count;
};

/* Shapes are connected and all different, and each belongs to one piece. */
struct omino_pieces {
    int piece_count, shape_count;
    struct om_piece *pieces;
    struct om_shape *shapes;
    int *piece_of_shape;
};

/* Each of these gives NULL when memory runs out. */
omino_pieces *om_pieces_new(void);
omino_pieces *om_pieces_tetrominoes(void);

/* NULL stands for the tetrominoes, as it does in the public API. */
omino_pieces *om_pieces_copy(const omino_pieces *pieces);

/* Appends a piece whose shapes the set does not have yet. False when memory runs out. */
bool om_pieces_add(omino_pieces *pieces, const char *name, int64_t stock, enum om_moves moves,
                   const struct om_shape *shapes, int shape_count);

/* The index of a shape in the set, or -1. */
int om_pieces_find_shape(const omino_pieces *pieces, const struct om_shape *shape);

#endif
