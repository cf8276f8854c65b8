/* The shapes as rows and columns of bits, which is how the mixer lays them. */
#ifndef OM_TILE_MIX_STENCILS_H
#define OM_TILE_MIX_STENCILS_H

#include "base/memory.h"
#include "shape/pieces.h"

struct om_stencil {
    int width, height, size, piece;
    int anchor; /* the column of its first cell */
    uint64_t *rows, *columns;
};

struct om_stencils {
    const omino_pieces *pieces;
    struct om_stencil *of_shape;
    uint64_t *heads; /* om_head_at() of each shape's anchor; all ones if it is out of stock */
    int longest_side;
    float mean_side; /* of the copies that are aimed at: the longer side */
    float mean_size; /* and their cells */
};

/* `aims` has the copies of each piece. They live in `pool`. False when memory runs out. */
bool om_stencils_build(struct om_stencils *stencils, const omino_pieces *pieces,
                       const int64_t *aims, struct om_pool *pool);

enum { OM_HEAD_ROWS = 4 };

/* The 16 columns around x of the first rows, in one word. One AND of two heads rules out most of
 * the shapes that do not fit. */
static inline uint64_t om_head_at(const uint64_t rows[OM_HEAD_ROWS], int x)
{
    uint64_t head = 0;
    for (int y = 0; y < OM_HEAD_ROWS; y++)
        head = head << 16 | (uint16_t)(rows[y] >> ((x - 7) & 63) | rows[y] << ((7 - x) & 63));
    return head;
}

#endif
