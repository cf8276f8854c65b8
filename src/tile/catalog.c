/* Compiles a piece set into the tiler's tables. */
#include "tile/catalog.h"

#include "base/bits.h"

#include <string.h>

enum { WORDS_PER_STEP = 1024, CELLS_PER_STEP = 2048 };

/* Returns the length that near_of needs. */
static size_t measure(struct om_catalog *catalog)
{
    size_t near_entries = 0;
    for (int s = 0; s < catalog->pieces->shape_count; s++) {
        const struct om_shape *shape = &catalog->pieces->shapes[s];
        if (!om_is_in_stock(catalog->pieces, s))
            continue;
        catalog->option_count += shape->cell_count;
        catalog->reach = OM_MAX(catalog->reach, OM_MAX(shape->width, shape->height) - 1);
        catalog->smallest = OM_MIN(catalog->smallest, shape->cell_count);
        catalog->largest = OM_MAX(catalog->largest, shape->cell_count);
        catalog->size_gcd = (int)om_gcd(shape->cell_count, catalog->size_gcd);
        near_entries += (size_t)shape->cell_count * shape->cell_count;
    }
    catalog->words = (catalog->option_count + 63) / 64;
    return near_entries;
}

static int *near_slot(const struct om_catalog *catalog, int x, int y)
{
    int reach = catalog->reach;
    return &catalog->near_index[(y + reach) * (2 * reach + 1) + x + reach];
}

int om_catalog_find_near(const struct om_catalog *catalog, int x, int y)
{
    return abs(x) > catalog->reach || abs(y) > catalog->reach ? -1 : *near_slot(catalog, x, y);
}

static int add_near(struct om_catalog *catalog, int x, int y)
{
    int *slot = near_slot(catalog, x, y);
    if (*slot < 0) {
        *slot = catalog->near_count++;
        catalog->near[*slot] = (struct om_offset){x, y};
    }
    return *slot;
}

static void list_options(struct om_catalog *catalog)
{
    const omino_pieces *pieces = catalog->pieces;
    int count = 1, near_entries = 0;
    for (int s = 0; s < pieces->shape_count; s++) {
        const struct om_cell *cells = pieces->shapes[s].cells;
        int size = pieces->shapes[s].cell_count, first = count;
        catalog->first_of_shape[s] = first;
        for (int k = 0; k < size && om_is_in_stock(pieces, s); k++) {
            catalog->options[count++] = (struct om_option){
                .first = first,
                .size = size,
                .shape = s,
                .piece = pieces->piece_of_shape[s],
                .from_anchor = {cells[k].x - cells[0].x, cells[k].y - cells[0].y},
                .near_start = near_entries};
            for (int j = 0; j < size; j++)
                catalog->near_of[near_entries++] =
                    add_near(catalog, cells[j].x - cells[k].x, cells[j].y - cells[k].y);
        }
    }
}

bool om_catalog_build(struct om_catalog *catalog, const omino_pieces *pieces, struct om_pool *pool)
{
    *catalog = (struct om_catalog){
        .pieces = pieces, .option_count = 1, .reach = 1, .smallest = OM_MAX_SHAPE_CELLS};
    size_t near_entries = measure(catalog);
    size_t steps = (size_t)(2 * catalog->reach + 1) * (2 * catalog->reach + 1);
    OM_POOL_NEW(pool, catalog->options, catalog->option_count);
    OM_POOL_NEW(pool, catalog->first_of_shape, pieces->shape_count);
    OM_POOL_NEW(pool, catalog->near_of, near_entries);
    OM_POOL_NEW(pool, catalog->near, steps);
    OM_POOL_NEW(pool, catalog->near_index, steps);
    if (pool->failed)
        return false;
    memset(catalog->near_index, -1, steps * sizeof *catalog->near_index);
    add_near(catalog, 0, 0);
    for (int side = 0; side < OM_SIDES; side++)
        add_near(catalog, om_side_steps[side].x, om_side_steps[side].y);
    list_options(catalog);
    catalog->steps_per_look = catalog->near_count * catalog->words / WORDS_PER_STEP;
    catalog->steps_per_search = 1 + catalog->steps_per_look + (int)(near_entries / CELLS_PER_STEP);

    if (!OM_POOL_NEW(pool, catalog->touching, (size_t)catalog->near_count * catalog->words))
        return false;
    for (int option = 1; option < catalog->option_count; option++) {
        const struct om_option *it = &catalog->options[option];
        for (int j = 0; j < it->size; j++) {
            size_t near = catalog->near_of[it->near_start + j];
            om_set_add(catalog->touching + near * catalog->words, option);
        }
    }
    return true;
}

int *om_catalog_offsets(const struct om_catalog *catalog, int stride, struct om_pool *pool)
{
    int *offsets = om_pool_allocate(pool, catalog->option_count, sizeof *offsets);
    for (int option = 0; offsets && option < catalog->option_count; option++) {
        struct om_offset step = catalog->options[option].from_anchor;
        offsets[option] = step.y * stride + step.x;
    }
    return offsets;
}
