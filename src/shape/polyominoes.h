/* All the free polyominoes of one size. */
#ifndef OM_SHAPE_POLYOMINOES_H
#define OM_SHAPE_POLYOMINOES_H

#include "shape/shape.h"

enum { OM_MOST_POLYOMINO_CELLS = 8, OM_MOST_POLYOMINOES = 369 };

/* Each is a word with the bit x + 8 y for a cell. Gives their number. Their order is fixed, since
 * it gives them their names. */
int om_list_polyominoes(int size, uint64_t polyominoes[OM_MOST_POLYOMINOES]);

struct om_shape om_shape_of_polyomino(uint64_t polyomino);

#endif
