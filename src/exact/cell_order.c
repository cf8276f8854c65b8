/* Any order of the cells gives the same count, but the work grows exponentially with the length of
 * the edge between the cells that are done and the others. Each part takes the best of three
 * orders: by rows, by columns, and along its own branches, which suits frames, combs and trees. */
#include "exact/cell_order.h"

#include "base/bits.h"
#include "base/union_find.h"
#include "problem/parts.h"

#include <string.h>

struct part {
    int32_t size, index;
};

struct orderer {
    struct om_region *region;
    struct om_run *run;
    double reach[2]; /* how far shapes reach along x and along y */
    int32_t *by_columns, *by_branches, *queue, *parents, *roots, *sizes;
};

/* Lists the part around `start` from near to far, and sets its ranks, which must differ, to
 * `mark`. */
static int32_t flood(const struct om_region *region, int32_t start, int32_t mark, int32_t *queue)
{
    int32_t count = 1, neighbours[4];
    queue[0] = start;
    region->ranks[start] = mark;
    for (int32_t head = 0; head < count; head++) {
        om_region_neighbours(region, queue[head], neighbours);
        for (int side = 0; side < 4; side++)
            if (neighbours[side] >= 0 && region->ranks[neighbours[side]] != mark) {
                region->ranks[neighbours[side]] = mark;
                queue[count++] = neighbours[side];
            }
    }
    return count;
}

static int compare_parts(const void *left, const void *right)
{
    const struct part *a = left, *b = right;
    return a->size != b->size ? a->size - b->size : a->index - b->index;
}

/* Leaves the number of its part, plus 2, as each cell's rank, and -1 as that of other spots. */
static bool find_parts(struct om_region *region, struct om_pool *scratch)
{
    struct om_parts found;
    struct part *parts;
    int32_t *places;
    if (!om_parts_find(&found, region->target, scratch) ||
        !OM_POOL_NEW(scratch, parts, found.count) || !OM_POOL_NEW(scratch, places, found.count) ||
        !OM_POOL_NEW(&region->pool, region->part_starts, found.count + 1))
        return false;
    region->part_count = found.count;
    for (int32_t i = 0; i < found.count; i++)
        parts[i] = (struct part){found.parts[i].size, i};
    qsort(parts, found.count, sizeof *parts, compare_parts);
    for (int32_t i = 0; i < found.count; i++) {
        region->part_starts[i + 1] = region->part_starts[i] + parts[i].size;
        places[parts[i].index] = i;
    }
    memset(region->ranks, -1, region->spot_count * sizeof *region->ranks);
    OM_FOR_EACH_SPAN (span, y, &found)
        for (int x = span->left; x < span->right; x++)
            region->ranks[x - region->left + region->stride * (y - region->top)] =
                places[span->part] + 2;
    return true;
}

/* Deals the cells out to their parts, line by line. */
static void scan(const struct orderer *orderer, bool by_rows, int32_t *order)
{
    const struct om_region *region = orderer->region;
    int32_t *ends = orderer->queue;
    memcpy(ends, region->part_starts, region->part_count * sizeof *ends);
    for (int line = 0; line < (by_rows ? region->height : region->width); line++)
        for (int along = 0; along < (by_rows ? region->width : region->height); along++) {
            int32_t spot = by_rows ? along + region->stride * line : line + region->stride * along;
            if (region->ranks[spot] >= 0)
                order[ends[region->ranks[spot] - 2]++] = spot;
        }
}

static void set_ranks(struct om_region *region, const int32_t *order, int32_t count, int32_t first)
{
    for (int32_t i = 0; i < count; i++)
        region->ranks[order[i]] = first + i;
}

/* Cells are numbered from near to far. Taking a cell out may split those beyond it into branches,
 * and the nearest cell of each is its child. Going from far to near, branches only ever join. */
static void grow_tree(const struct orderer *orderer, int32_t count)
{
    for (int32_t cell = count - 1; cell >= 0; cell--) {
        int32_t neighbours[4];
        orderer->roots[cell] = cell;
        orderer->sizes[cell] = 1;
        om_region_neighbours(orderer->region, orderer->queue[cell], neighbours);
        for (int side = 0; side < 4; side++) {
            if (neighbours[side] < 0 || orderer->region->ranks[neighbours[side]] < cell)
                continue;
            int32_t child = om_root_of(orderer->roots, orderer->region->ranks[neighbours[side]]);
            if (child != cell) {
                orderer->roots[child] = orderer->parents[child] = cell;
                orderer->sizes[cell] += orderer->sizes[child];
            }
        }
    }
}

/* Starts at a far end of the part and finishes one branch before the next. A branch with most of
 * the cells goes last, so that few are ever waiting. */
static void follow_branches(const struct orderer *orderer, int32_t some_spot, int32_t count)
{
    flood(orderer->region, some_spot, INT32_MAX, orderer->queue);
    flood(orderer->region, orderer->queue[count - 1], 0, orderer->queue);
    set_ranks(orderer->region, orderer->queue, count, 0);
    grow_tree(orderer, count);

    /* A cell's subtree gets a run of places; `roots` now holds where that starts. */
    int32_t *starts = orderer->roots, *next_free = orderer->by_branches, *sizes = orderer->sizes;
    for (int32_t cell = 0; cell < count; cell++) {
        int32_t parent = orderer->parents[cell];
        if (cell == 0) {
            starts[cell] = 0;
        } else if (2 * sizes[cell] >= sizes[parent]) {
            starts[cell] = starts[parent] + sizes[parent] - sizes[cell];
        } else {
            starts[cell] = next_free[parent];
            next_free[parent] += sizes[cell];
        }
        next_free[cell] = starts[cell] + 1;
    }
    for (int32_t cell = 0; cell < count; cell++)
        orderer->by_branches[starts[cell]] = orderer->queue[cell];
}

/* A sum that the longest edges dominate. Each side of a cell counts by how far shapes cross it. */
static double cost_of(const struct orderer *orderer, const int32_t *order, int32_t count)
{
    set_ranks(orderer->region, order, count, 0);
    double edge = 0, cost = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t neighbours[4];
        om_region_neighbours(orderer->region, order[i], neighbours);
        for (int side = 0; side < 4; side++)
            if (neighbours[side] >= 0)
                edge += orderer->reach[side / 2] *
                        (orderer->region->ranks[neighbours[side]] > i ? 1 : -1);
        double fourth_power = (edge * edge) * (edge * edge);
        cost += fourth_power * fourth_power;
    }
    return cost;
}

/* Each pass over ten million cells takes a third of a second. */
static bool must_hurry(const struct orderer *orderer, int32_t count)
{
    enum { LARGE_PART = 1 << 12 };
    return count >= LARGE_PART ? om_run_poll(orderer->run) : om_run_aborted(orderer->run);
}

static void order_part(const struct orderer *orderer, int32_t start, int32_t count)
{
    int32_t *chosen = orderer->region->spots + start;
    const int32_t *rivals[] = {orderer->by_columns + start, orderer->by_branches};
    double least = must_hurry(orderer, count) ? 0 : cost_of(orderer, chosen, count);
    if (!must_hurry(orderer, count))
        follow_branches(orderer, chosen[0], count);
    for (int i = 0; i < 2 && !must_hurry(orderer, count); i++) {
        double cost = cost_of(orderer, rivals[i], count);
        if (cost < least) {
            least = cost;
            memcpy(chosen, rivals[i], count * sizeof *chosen);
        }
    }
    set_ranks(orderer->region, chosen, count, start);
}

bool om_order_cells(struct om_region *region, struct om_run *run)
{
    struct om_pool scratch = {0};
    bool has_memory = find_parts(region, &scratch);
    om_pool_release(&scratch);
    if (!has_memory)
        return false;
    struct orderer orderer = {region, run};
    for (int i = 0; i < region->shape_count; i++) {
        const struct om_shape *shape = &region->pieces->shapes[region->shapes[i].index];
        orderer.reach[0] = OM_MAX(orderer.reach[0], shape->width - 1);
        orderer.reach[1] = OM_MAX(orderer.reach[1], shape->height - 1);
    }
    int32_t **arrays[] = {&orderer.by_columns, &orderer.by_branches, &orderer.queue,
                          &orderer.parents,    &orderer.roots,       &orderer.sizes};
    for (int i = 0; i < 6; i++)
        OM_POOL_NEW(&scratch, *arrays[i], region->cell_count);
    has_memory = !scratch.failed;
    if (has_memory) {
        scan(&orderer, true, region->spots);
        scan(&orderer, false, orderer.by_columns);
        for (int32_t part = 0; part < region->part_count; part++)
            order_part(&orderer, region->part_starts[part],
                       region->part_starts[part + 1] - region->part_starts[part]);
    }
    om_pool_release(&scratch);
    return has_memory;
}
