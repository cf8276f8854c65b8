/* Guillotine cuts, by dynamic programming.
 *
 * A small rectangle is a box, or two smaller ones side by side or on top of each other. A large one
 * is cut into slabs, and each slab across into small rectangles. Both of those are unbounded
 * knapsack problems, in which all but a short rest goes to the item that costs least for its
 * length.
 *
 *     +----+----+----+-----+
 *     |    |    |    |     |    Y pentominoes tile 5x10 and 9x45, and so
 *     +----+----+----+     |    every large rectangle with a side that 5 divides.
 *     |    |    |    +-----+
 *     +----+----+----+-----+
 */
#include "tile/plain/box_table.h"

#include "base/bits.h"

#include <string.h>

enum { SIDE = OM_MOST_BOX_SIDE, LONGEST_REST = 6 * SIDE, SUMS_PER_STEP = 200 };
enum axis { X, Y, AXES };

/* A cost counts the errors, and below them the pieces. */
enum { ERROR_SHIFT = 28 };

struct box {
    int64_t cost;
    int cut[AXES];    /* where it is cut in two; or else 0, and then */
    int first, count; /* its pieces in `placements` */
};

/* Lengths as sums of the items 1 to SIDE. */
struct knapsack {
    int64_t costs[LONGEST_REST + 1];
    uint8_t last_items[LONGEST_REST + 1];
    int bulk; /* the item that costs least for its length */
};

struct om_box_table {
    const omino_pieces *pieces;
    int extent[AXES];
    bool has_news;
    struct box boxes[SIDE + 1][SIDE + 1];  /* by width and height */
    struct knapsack slabs[AXES][SIDE + 1]; /* by the axis of their thickness, and that */
    struct om_placement *placements;
    size_t placement_count, placement_capacity;
};

struct om_box_table *om_box_table_new(const omino_pieces *pieces, int width, int height)
{
    struct om_box_table *table = om_allocate(1, sizeof *table);
    if (!table)
        return NULL;
    table->pieces = pieces;
    table->extent[X] = width;
    table->extent[Y] = height;
    table->has_news = true;
    for (int w = 1; w <= OM_MIN(width, SIDE); w++)
        for (int h = 1; h <= OM_MIN(height, SIDE); h++)
            table->boxes[w][h].cost = (int64_t)w * h << ERROR_SHIFT;
    return table;
}

void om_box_table_free(struct om_box_table *table)
{
    if (table)
        free(table->placements);
    free(table);
}

bool om_box_table_add(struct om_box_table *table, int width, int height,
                      const struct om_placement *placements, int count)
{
    int64_t errors = (int64_t)width * height;
    for (int i = 0; i < count; i++)
        errors -= table->pieces->shapes[placements[i].shape].cell_count;
    struct box box = {errors << ERROR_SHIFT | count, {0}, (int)table->placement_count, count};
    if (box.cost >= table->boxes[width][height].cost)
        return true;
    if (!OM_RESERVE(table->placements, table->placement_capacity, table->placement_count + count))
        return false;
    memcpy(table->placements + box.first, placements, count * sizeof *placements);
    table->placement_count += count;
    table->boxes[width][height] = box;
    table->has_news = true;
    return true;
}

/* `items` has the costs of the lengths from 1 on. Among equals the longer item wins. */
static void fill_knapsack(struct knapsack *it, const int64_t *items, int longest)
{
    it->bulk = 1;
    for (int item = 1; item <= OM_MIN(longest, SIDE); item++)
        if (items[item] * it->bulk <= items[it->bulk] * item)
            it->bulk = item;
    it->costs[0] = 0;
    for (int length = 1; length <= OM_MIN(longest, LONGEST_REST); length++) {
        int64_t least = INT64_MAX;
        for (int item = OM_MIN(length, SIDE); item > 0; item--)
            if (it->costs[length - item] + items[item] < least) {
                least = it->costs[length - item] + items[item];
                it->last_items[length] = item;
            }
        it->costs[length] = least;
    }
}

static int next_item(const struct knapsack *it, int length)
{
    return length > LONGEST_REST ? it->bulk : it->last_items[length];
}

static int64_t cost_of_length(const struct knapsack *it, int length)
{
    int bulks = length > LONGEST_REST ? (length - LONGEST_REST + it->bulk - 1) / it->bulk : 0;
    return bulks * it->costs[it->bulk] + it->costs[length - bulks * it->bulk];
}

static void try_cuts(struct om_box_table *table, int width, int height)
{
    struct box *box = &table->boxes[width][height];
    for (int x = 1; 2 * x <= width; x++) {
        int64_t cost = table->boxes[x][height].cost + table->boxes[width - x][height].cost;
        if (cost < box->cost)
            *box = (struct box){cost, {width - x, 0}};
    }
    for (int y = 1; 2 * y <= height; y++) {
        int64_t cost = table->boxes[width][y].cost + table->boxes[width][height - y].cost;
        if (cost < box->cost)
            *box = (struct box){cost, {0, height - y}};
    }
}

uint64_t om_box_table_join(struct om_box_table *table)
{
    if (!table->has_news)
        return 0;
    table->has_news = false;
    int sides[AXES] = {OM_MIN(table->extent[X], SIDE), OM_MIN(table->extent[Y], SIDE)};
    for (int width = 1; width <= sides[X]; width++)
        for (int height = 1; height <= sides[Y]; height++)
            try_cuts(table, width, height);
    uint64_t sums = 0;
    for (int axis = X; axis < AXES; axis++)
        for (int thickness = 1; thickness <= sides[axis]; thickness++) {
            int64_t items[SIDE + 1] = {0};
            for (int item = 1; item <= sides[!axis]; item++)
                items[item] = axis == X ? table->boxes[thickness][item].cost
                                        : table->boxes[item][thickness].cost;
            fill_knapsack(&table->slabs[axis][thickness], items, table->extent[!axis]);
            sums += (uint64_t)sides[!axis] * OM_MIN(table->extent[!axis], LONGEST_REST);
        }
    return 1 + sums / SUMS_PER_STEP;
}

/* Gives the axis along which its slabs follow each other. */
static enum axis cut_in_slabs(const struct om_box_table *table, const int *size,
                              struct knapsack *cuts)
{
    for (int axis = X; axis < AXES; axis++) {
        int64_t items[SIDE + 1] = {0};
        for (int thickness = 1; thickness <= OM_MIN(size[axis], SIDE); thickness++)
            items[thickness] = cost_of_length(&table->slabs[axis][thickness], size[!axis]);
        fill_knapsack(&cuts[axis], items, size[axis]);
    }
    return cost_of_length(&cuts[Y], size[Y]) < cost_of_length(&cuts[X], size[X]) ? Y : X;
}

int64_t om_box_table_errors(const struct om_box_table *table, int width, int height)
{
    int size[AXES] = {width, height};
    struct knapsack cuts[AXES] = {0};
    enum axis axis = cut_in_slabs(table, size, cuts);
    return cost_of_length(&cuts[axis], size[axis]) >> ERROR_SHIFT;
}

static void lay_box(const struct om_box_table *table, int left, int top, int width, int height,
                    struct om_draft *draft)
{
    const struct box *box = &table->boxes[width][height];
    int x = box->cut[X], y = box->cut[Y];
    if (x || y) {
        lay_box(table, left, top, x ? x : width, y ? y : height, draft);
        lay_box(table, left + x, top + y, width - x, height - y, draft);
    }
    for (int i = 0; i < box->count; i++) {
        struct om_placement at = table->placements[box->first + i];
        om_draft_lay(draft, (struct om_placement){left + at.x, top + at.y, at.shape});
    }
}

void om_box_table_lay(const struct om_box_table *table, struct om_rectangle area,
                      struct om_draft *draft)
{
    int size[AXES] = {area.right - area.left, area.bottom - area.top}, at[AXES], part[AXES];
    if (size[X] <= SIDE && size[Y] <= SIDE) {
        lay_box(table, area.left, area.top, size[X], size[Y], draft);
        return;
    }
    struct knapsack cuts[AXES] = {0};
    enum axis axis = cut_in_slabs(table, size, cuts), other = axis == X ? Y : X;
    for (at[axis] = 0; at[axis] < size[axis]; at[axis] += part[axis]) {
        part[axis] = next_item(&cuts[axis], size[axis] - at[axis]);
        for (at[other] = 0; at[other] < size[other]; at[other] += part[other]) {
            part[other] = next_item(&table->slabs[axis][part[axis]], size[other] - at[other]);
            lay_box(table, area.left + at[X], area.top + at[Y], part[X], part[Y], draft);
        }
    }
}
