#include "shape/shape.h"

#include "base/bits.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static int compare_reading_order(const void *left, const void *right)
{
    const struct om_cell *a = left, *b = right;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

struct om_shape om_shape_from_cells(const struct om_cell *cells, int count)
{
    assert(count >= 1 && count <= OM_MAX_SHAPE_CELLS);
    int left = UINT8_MAX, top = UINT8_MAX;
    for (int i = 0; i < count; i++) {
        left = OM_MIN(left, cells[i].x);
        top = OM_MIN(top, cells[i].y);
    }
    struct om_shape shape = {.cell_count = count};
    for (int i = 0; i < count; i++) {
        shape.cells[i] = (struct om_cell){cells[i].x - left, cells[i].y - top};
        shape.width = OM_MAX(shape.width, shape.cells[i].x + 1);
        shape.height = OM_MAX(shape.height, shape.cells[i].y + 1);
    }
    qsort(shape.cells, count, sizeof shape.cells[0], compare_reading_order);
    return shape;
}

struct om_shape om_shape_from_drawing(const char *drawing)
{
    struct om_cell cells[OM_MAX_SHAPE_CELLS], at = {0, 0};
    int count = 0;
    for (const char *mark = drawing; *mark; mark++) {
        if (*mark == '#')
            cells[count++] = at;
        at = *mark == '/' ? (struct om_cell){0, at.y + 1} : (struct om_cell){at.x + 1, at.y};
    }
    return om_shape_from_cells(cells, count);
}

struct om_shape om_shape_turned(const struct om_shape *shape)
{
    struct om_cell cells[OM_MAX_SHAPE_CELLS];
    for (int i = 0; i < shape->cell_count; i++)
        cells[i] = (struct om_cell){shape->height - 1 - shape->cells[i].y, shape->cells[i].x};
    return om_shape_from_cells(cells, shape->cell_count);
}

struct om_shape om_shape_flipped(const struct om_shape *shape)
{
    struct om_cell cells[OM_MAX_SHAPE_CELLS];
    for (int i = 0; i < shape->cell_count; i++)
        cells[i] = (struct om_cell){shape->width - 1 - shape->cells[i].x, shape->cells[i].y};
    return om_shape_from_cells(cells, shape->cell_count);
}

int om_shape_orientations(const struct om_shape *shape, enum om_moves moves,
                          struct om_shape orientations[OM_MAX_ORIENTATIONS])
{
    int count = 0;
    for (int flips = 0; flips < (moves & OM_FLIPS ? 2 : 1); flips++) {
        struct om_shape moved = flips ? om_shape_flipped(shape) : *shape;
        for (int turns = 0; turns < (moves & OM_TURNS ? 4 : 1); turns++) {
            int same = 0;
            while (same < count && !om_shape_equal(&orientations[same], &moved))
                same++;
            if (same == count)
                orientations[count++] = moved;
            moved = om_shape_turned(&moved);
        }
    }
    return count;
}

bool om_shape_equal(const struct om_shape *a, const struct om_shape *b)
{
    return a->cell_count == b->cell_count &&
           memcmp(a->cells, b->cells, a->cell_count * sizeof a->cells[0]) == 0;
}

int om_shape_find(const struct om_shape *shape, int x, int y)
{
    for (int i = 0; i < shape->cell_count; i++)
        if (shape->cells[i].x == x && shape->cells[i].y == y)
            return i;
    return -1;
}

static bool touch(struct om_cell a, struct om_cell b, bool by_corners)
{
    int across = abs(a.x - b.x), down = abs(a.y - b.y);
    return (by_corners ? OM_MAX(across, down) : across + down) == 1;
}

bool om_shape_is_connected(const struct om_shape *shape, bool by_corners)
{
    int queue[OM_MAX_SHAPE_CELLS] = {0}, reached = 1;
    bool queued[OM_MAX_SHAPE_CELLS] = {true};
    for (int head = 0; head < reached; head++) {
        struct om_cell from = shape->cells[queue[head]];
        for (int i = 0; i < shape->cell_count; i++)
            if (!queued[i] && touch(shape->cells[i], from, by_corners)) {
                queued[i] = true;
                queue[reached++] = i;
            }
    }
    return reached == shape->cell_count;
}
