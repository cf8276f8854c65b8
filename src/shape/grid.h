/* A grid of bits, 64 columns to a word. */
#ifndef OM_SHAPE_GRID_H
#define OM_SHAPE_GRID_H

#include "omino/shape.h"
#include "shape/shape.h"

enum { OM_MAX_GRID_CELLS = 1 << 27, OM_MAX_GRID_SIDE = 1000000 };
enum { OM_MAX_COLORS = 256, OM_MAX_COLOR_NAME = 64 };

struct om_palette {
    int count;
    uint32_t colors[OM_MAX_COLORS];               /* 0xRRGGBB, all different */
    char names[OM_MAX_COLORS][OM_MAX_COLOR_NAME]; /* UTF-8; empty if it has none */
    uint16_t bricklink_ids[OM_MAX_COLORS];        /* as a file gave them; else 0 */
};

struct om_grid_colors {
    struct om_palette palette;
    uint8_t of_cell[]; /* row by row: an index into the palette; 0 outside the target */
};

/* Bit x % 64 of word x / 64 of a row is column x. Bits beyond the width are 0. */
struct omino_grid {
    int width, height, row_words;
    uint64_t *words;
    struct om_grid_colors *colors; /* NULL unless it is a mosaic */
    omino_grid *optional;          /* the other cells that may be covered, drawn as '?'; or NULL */
    omino_grid *required;          /* those of its cells that were drawn as '!'; or NULL */
    int layer_rows; /* if it is a stack of a mosaic's layers, the rows of each; else 0 */
};

struct om_rectangle {
    int left, top, right, bottom; /* right and bottom are just outside */
};

/* Mirrored in the diagonal, or as it is. */
static inline struct om_rectangle om_turned_rectangle(struct om_rectangle area, bool is_turned)
{
    return is_turned ? (struct om_rectangle){area.top, area.left, area.bottom, area.right} : area;
}

/* Refuses a size beyond the limits, so that readers can ask before they allocate. */
omino_status om_grid_check_size(int64_t width, int64_t height, omino_error *error);

omino_status om_grid_new_empty(int64_t width, int64_t height, omino_grid **out, omino_error *error);

/* NULL when memory runs out. */
omino_grid *om_grid_copy(const omino_grid *grid);

/* Its cells and those of `more`, which may be NULL, as a plain grid. NULL when memory runs out. */
omino_grid *om_grid_union(const omino_grid *grid, const omino_grid *more);

/* Makes it a mosaic, all in the first colour. False when memory runs out. */
bool om_grid_add_colors(omino_grid *grid, const struct om_palette *palette);

/* The index of a colour, or -1. */
int om_palette_find(const struct om_palette *palette, uint32_t color);

/* 0 for NULL. */
int64_t om_grid_count(const omino_grid *grid);

/* The sides of its cells that border on no other. */
int64_t om_grid_outline(const omino_grid *grid);

/* Its cells as a shape. Refuses none, or more than a shape may have. */
omino_status om_grid_to_shape(const omino_grid *grid, struct om_shape *shape, omino_error *error);

static inline uint64_t *om_grid_row(const omino_grid *grid, int y)
{
    return grid->words + (size_t)y * grid->row_words;
}

static inline bool om_grid_get(const omino_grid *grid, int x, int y)
{
    return om_grid_row(grid, y)[x >> 6] >> (x & 63) & 1;
}

/* The 64 columns of a row from `left` on, which may lie outside the grid. */
static inline uint64_t om_grid_columns(const omino_grid *grid, int left, int y)
{
    const uint64_t *row = om_grid_row(grid, y);
    int word = left >> 6, shift = left & 63;
    uint64_t low = word >= 0 && word < grid->row_words ? row[word] : 0;
    uint64_t high = word >= -1 && word + 1 < grid->row_words ? row[word + 1] : 0;
    return low >> shift | high << 1 << (63 - shift);
}

/* An index into the palette; 0 unless it is a mosaic. */
static inline int om_grid_color(const omino_grid *grid, int x, int y)
{
    return grid->colors ? grid->colors->of_cell[(size_t)y * grid->width + x] : 0;
}

static inline void om_grid_set(omino_grid *grid, int x, int y)
{
    om_grid_row(grid, y)[x >> 6] |= UINT64_C(1) << (x & 63);
}

static inline void om_grid_clear(omino_grid *grid, int x, int y)
{
    om_grid_row(grid, y)[x >> 6] &= ~(UINT64_C(1) << (x & 63));
}

#endif
