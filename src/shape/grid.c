#include "shape/grid.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"

#include <inttypes.h>

omino_status om_grid_check_size(int64_t width, int64_t height, omino_error *error)
{
    if (width < 1 || height < 1)
        return om_bad_input(error, "a %" PRId64 "x%" PRId64 " grid has no cells", width, height);
    if (width > OM_MAX_GRID_SIDE || height > OM_MAX_GRID_SIDE || width * height > OM_MAX_GRID_CELLS)
        return om_bad_input(error,
                            "a %" PRId64 "x%" PRId64 " grid is too large; the limits are %d "
                            "cells, and %d a side",
                            width, height, OM_MAX_GRID_CELLS, OM_MAX_GRID_SIDE);
    return OMINO_OK;
}

omino_status om_grid_new_empty(int64_t width, int64_t height, omino_grid **out, omino_error *error)
{
    *out = NULL;
    OM_TRY(om_grid_check_size(width, height, error));
    omino_grid *grid = om_allocate(1, sizeof *grid);
    if (!grid)
        return om_no_memory(error);
    *grid = (omino_grid){(int)width, (int)height, (int)(width + 63) / 64};
    grid->words = om_allocate(grid->row_words * height, sizeof *grid->words);
    if (!grid->words) {
        free(grid);
        return om_no_memory(error);
    }
    *out = grid;
    return OMINO_OK;
}

omino_status omino_grid_new(int width, int height, const uint8_t *cells, omino_grid **out,
                            omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_TRY(om_grid_new_empty(width, height, out, error));
    for (int y = 0; y < height; y++) {
        uint64_t *row = om_grid_row(*out, y);
        for (int x = 0; x < width; x++)
            row[x >> 6] |= (uint64_t)(!cells || cells[(size_t)y * width + x]) << (x & 63);
    }
    return OMINO_OK;
}

static size_t size_of_colors(const omino_grid *grid)
{
    return sizeof *grid->colors + (size_t)grid->width * grid->height;
}

bool om_grid_add_colors(omino_grid *grid, const struct om_palette *palette)
{
    grid->colors = om_allocate(size_of_colors(grid), 1);
    if (grid->colors)
        grid->colors->palette = *palette;
    return grid->colors;
}

int om_palette_find(const struct om_palette *palette, uint32_t color)
{
    for (int i = 0; i < palette->count; i++)
        if (palette->colors[i] == color)
            return i;
    return -1;
}

omino_grid *om_grid_copy(const omino_grid *grid)
{
    omino_grid *copy = om_duplicate(grid, 1, sizeof *grid);
    if (!copy)
        return NULL;
    copy->words = om_duplicate(grid->words, (size_t)grid->row_words * grid->height, 8);
    copy->colors = grid->colors ? om_duplicate(grid->colors, size_of_colors(grid), 1) : NULL;
    copy->optional = grid->optional ? om_grid_copy(grid->optional) : NULL;
    copy->required = grid->required ? om_grid_copy(grid->required) : NULL;
    if (copy->words && !copy->colors == !grid->colors && !copy->optional == !grid->optional &&
        !copy->required == !grid->required)
        return copy;
    omino_grid_free(copy);
    return NULL;
}

omino_grid *om_grid_union(const omino_grid *grid, const omino_grid *more)
{
    omino_grid *both = om_grid_copy(&(omino_grid){grid->width, grid->height, grid->row_words,
                                                  grid->words, .layer_rows = grid->layer_rows});
    for (size_t i = 0; both && more && i < (size_t)grid->row_words * grid->height; i++)
        both->words[i] |= more->words[i];
    return both;
}

int64_t om_grid_count(const omino_grid *grid)
{
    int64_t count = 0;
    for (size_t i = 0; grid && i < (size_t)grid->row_words * grid->height; i++)
        count += om_bit_count(grid->words[i]);
    return count;
}

/* Each run of cells, across or down, has two ends. */
int64_t om_grid_outline(const omino_grid *grid)
{
    int64_t runs = 0;
    for (int y = 0; y < grid->height; y++) {
        const uint64_t *row = om_grid_row(grid, y);
        for (int word = 0; word < grid->row_words; word++)
            runs += om_bit_count(row[word] & ~(row[word] << 1 | (word ? row[word - 1] >> 63 : 0))) +
                    om_bit_count(row[word] & ~(y ? row[word - grid->row_words] : 0));
    }
    return 2 * runs;
}

int omino_grid_width(const omino_grid *grid)
{
    return grid ? grid->width : 0;
}

int omino_grid_height(const omino_grid *grid)
{
    return grid ? grid->height : 0;
}

bool omino_grid_cell(const omino_grid *grid, int x, int y)
{
    return grid && x >= 0 && y >= 0 && x < grid->width && y < grid->height &&
           om_grid_get(grid, x, y);
}

static omino_role role_of(const omino_grid *grid, int x, int y)
{
    if (om_grid_get(grid, x, y))
        return omino_grid_cell(grid->required, x, y) ? OMINO_ROLE_REQUIRED : OMINO_ROLE_TARGET;
    return omino_grid_cell(grid->optional, x, y) ? OMINO_ROLE_OPTIONAL : OMINO_ROLE_EMPTY;
}

void omino_grid_roles(const omino_grid *grid, uint8_t *roles)
{
    for (int y = 0; grid && roles && y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            *roles++ = role_of(grid, x, y);
}

int32_t omino_grid_color(const omino_grid *grid, int x, int y)
{
    if (!omino_grid_cell(grid, x, y) || !grid->colors)
        return -1;
    return (int32_t)grid->colors->palette.colors[om_grid_color(grid, x, y)];
}

void omino_grid_free(omino_grid *grid)
{
    if (!grid)
        return;
    free(grid->words);
    free(grid->colors);
    omino_grid_free(grid->optional);
    omino_grid_free(grid->required);
    free(grid);
}

omino_status om_grid_to_shape(const omino_grid *grid, struct om_shape *shape, omino_error *error)
{
    int64_t count = om_grid_count(grid);
    if (!count)
        return om_bad_input(error, "this drawing has no filled cell; draw a piece with #");
    if (count > OM_MAX_SHAPE_CELLS)
        return om_bad_input(error,
                            "this piece has %d cells, and the limit is %d; a blank line splits "
                            "pieces",
                            (int)count, OM_MAX_SHAPE_CELLS);
    int xs[OM_MAX_SHAPE_CELLS], ys[OM_MAX_SHAPE_CELLS], found = 0, left = grid->width;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            if (om_grid_get(grid, x, y)) {
                xs[found] = x;
                ys[found++] = y;
                left = OM_MIN(left, x);
            }
    struct om_cell cells[OM_MAX_SHAPE_CELLS];
    for (int i = 0; i < found; i++) {
        if (xs[i] - left >= OM_MAX_SHAPE_SIDE || ys[i] - ys[0] >= OM_MAX_SHAPE_SIDE)
            return om_bad_input(error, "this piece is too long; the limit is %d cells a side",
                                OM_MAX_SHAPE_SIDE);
        cells[i] = (struct om_cell){xs[i] - left, ys[i] - ys[0]};
    }
    *shape = om_shape_from_cells(cells, found);
    return OMINO_OK;
}
