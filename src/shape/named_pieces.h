/* The pieces that have names of their own, such as T, F5 and 13, and their families. */
#ifndef OM_SHAPE_NAMED_PIECES_H
#define OM_SHAPE_NAMED_PIECES_H

#include "shape/shape.h"

struct om_named_piece {
    char name[16];
    const char *family; /* such as "pentominoes"; NULL if it is in none */
    enum om_moves moves;
    struct om_shape shape;
};

/* False past the last. */
bool om_named_piece(int index, struct om_named_piece *piece);

#endif
