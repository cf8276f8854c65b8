/* Each pass lists the largest empty rectangles, by the usual stack over a histogram of the free
 * cells above each row. It takes the best of them that do not overlap. A rectangle's worth is its
 * area times its shorter side, or a corridor would cut every room that it leads through in two. */
#include "tile/plain/rooms.h"

#include "base/bits.h"
#include "base/memory.h"

#include <string.h>

enum { WORTH_RANGE = 8, CELLS_PER_STEP = 64 }; /* a pass takes those within this of its best */

struct survey {
    omino_grid *free;
    int least_side;
    int *heights, *starts; /* of the columns; of the rectangles that are open, as a stack */
    int *open_heights;
    struct om_rectangle *found;
    size_t count, capacity;
    int64_t best_worth;
};

static int64_t worth_of(struct om_rectangle area)
{
    int64_t width = area.right - area.left, height = area.bottom - area.top;
    return width * height * OM_MIN(width, height);
}

/* Most worth first, and then in reading order. */
static int compare_rooms(const void *left, const void *right)
{
    const struct om_rectangle *a = left, *b = right;
    if (worth_of(*a) != worth_of(*b))
        return worth_of(*a) < worth_of(*b) ? 1 : -1;
    return a->top != b->top     ? a->top - b->top
           : a->left != b->left ? a->left - b->left
                                : a->right - b->right;
}

static bool is_free(const omino_grid *grid, struct om_rectangle area)
{
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x += 64)
            if (~om_grid_columns(grid, x, y) & om_low_bits(area.right - x))
                return false;
    return true;
}

static bool note(struct survey *it, struct om_rectangle area)
{
    struct om_rectangle below = {area.left, area.bottom, area.right, area.bottom + 1};
    if (OM_MIN(area.right - area.left, area.bottom - area.top) < it->least_side ||
        worth_of(area) * WORTH_RANGE < it->best_worth ||
        (area.bottom < it->free->height && is_free(it->free, below)))
        return true;
    if (!OM_RESERVE(it->found, it->capacity, it->count + 1))
        return false;
    it->found[it->count++] = area;
    it->best_worth = OM_MAX(it->best_worth, worth_of(area));
    return true;
}

static bool survey_row(struct survey *it, int y)
{
    int width = it->free->width, depth = 0;
    for (int x = 0; x <= width; x++) {
        int height = it->heights[x] =
            x < width && om_grid_get(it->free, x, y) ? it->heights[x] + 1 : 0;
        int start = x;
        for (; it->open_heights[depth] > height; depth--) {
            start = it->starts[depth];
            if (!note(it, (struct om_rectangle){start, y + 1 - it->open_heights[depth], x, y + 1}))
                return false;
        }
        if (it->open_heights[depth] < height) {
            it->open_heights[++depth] = height;
            it->starts[depth] = start;
        }
    }
    return true;
}

static bool take_best(struct survey *it, struct om_rooms *rooms)
{
    qsort(it->found, it->count, sizeof *it->found, compare_rooms);
    for (size_t i = 0; i < it->count && worth_of(it->found[i]) * WORTH_RANGE >= it->best_worth;
         i++) {
        struct om_rectangle area = it->found[i];
        if (!is_free(it->free, area))
            continue;
        if (!OM_RESERVE(rooms->rooms, rooms->capacity, rooms->count + 1))
            return false;
        rooms->rooms[rooms->count++] = area;
        for (int y = area.top; y < area.bottom; y++)
            for (int x = area.left; x < area.right; x = (x | 63) + 1)
                om_grid_row(it->free, y)[x >> 6] &= ~(om_low_bits(area.right - x) << (x & 63));
    }
    return true;
}

static bool take_passes(struct survey *it, struct om_rooms *rooms, struct om_run *run)
{
    const omino_grid *grid = it->free;
    while (om_grid_count(grid) && !om_run_poll(run)) {
        it->count = it->best_worth = 0;
        memset(it->heights, 0, grid->width * sizeof *it->heights);
        for (int y = 0; y < grid->height; y++)
            if (!survey_row(it, y))
                return false;
        rooms->steps += 1 + (uint64_t)grid->width * grid->height / CELLS_PER_STEP;
        if (!it->count)
            break;
        if (!take_best(it, rooms))
            return false;
    }
    return true;
}

bool om_rooms_find(struct om_rooms *rooms, const omino_grid *target, int least_side,
                   struct om_run *run)
{
    struct survey it = {om_grid_copy(target), least_side};
    struct om_pool pool = {0};
    OM_POOL_NEW(&pool, it.heights, target->width + 1);
    OM_POOL_NEW(&pool, it.starts, target->width + 1);
    OM_POOL_NEW(&pool, it.open_heights, target->width + 1);
    bool has_memory = it.free && !pool.failed && take_passes(&it, rooms, run);
    om_pool_release(&pool);
    omino_grid_free(it.free);
    free(it.found);
    return has_memory;
}
