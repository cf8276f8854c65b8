/* The one definition of the tetrominoes. Every other table is derived from these drawings. */
#ifndef OM_SHAPE_TETROMINOES_H
#define OM_SHAPE_TETROMINOES_H

#include "shape/shape.h"

enum { OM_TETROMINOES = 7, OM_COURSEWORK_SHAPES = 19 };

struct om_tetromino {
    const char *name;
    const char *drawing; /* facing north, as the game deals it */
    uint32_t color;      /* 0xRRGGBB */
};

/* I, J, L, O, S, T, Z, for index 0 to 6. */
const struct om_tetromino *om_tetromino(int index);

/* The fixed shape with id 1 to 19 in the Tetriling coursework. */
struct om_shape om_coursework_shape(int id);

/* 0 if the shape is no tetromino. */
int om_coursework_id(const struct om_shape *shape);

#endif
