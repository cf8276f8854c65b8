/* The pieces that have names of their own, such as T, F5 and 13, and their families. */
#ifndef OM_SHAPE_NAMED_PIECES_H
#define OM_SHAPE_NAMED_PIECES_H

#include "shape/polyominoes.h"

struct om_named_piece {
    char name[16];
    const char *family; /* such as "pentominoes"; NULL if it is in none */
    enum om_moves moves;
    struct om_shape shape;
};

/* False past the last. */
bool om_named_piece(int index, struct om_named_piece *piece);

/* The heptominoes and the octominoes are worked out, so om_named_piece() leaves them out. */
struct om_large_family {
    const char *name, *prefix; /* such as "heptominoes", whose pieces are hept1 to hept108 */
    uint64_t members[OM_MOST_POLYOMINOES];
};

/* The family whose prefix `name` starts with. Gives the number of its pieces, or 0 for none. */
int om_large_family_for(const char *name, struct om_large_family *family);
struct om_named_piece om_large_family_member(const struct om_large_family *family, int index);

#endif
