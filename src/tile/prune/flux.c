#include "tile/prune/flux.h"

static int weight_of(const struct om_flux *flux, const struct om_shape *shape, int cell, int colour)
{
    return flux->tables[colour ^ om_colour_at(shape->cells[cell].x, shape->cells[cell].y)].weight;
}

/* A weight is u^x v^y with u^2 = v^2 = 1, so moving a shape multiplies its sum by a unit. */
static bool try_weights(struct om_flux *flux, const struct om_catalog *catalog, int u, int v)
{
    int modulus = flux->modulus, weights[OM_COLOURS] = {1, u, v, u * v % modulus};
    for (int colour = 0; colour < OM_COLOURS; colour++)
        flux->tables[colour].weight = weights[colour];
    for (int first = 1; first < catalog->option_count; first += catalog->options[first].size) {
        const struct om_shape *shape = &catalog->pieces->shapes[catalog->options[first].shape];
        int sum = 0;
        for (int k = 0; k < shape->cell_count; k++)
            sum += weight_of(flux, shape, k, 0);
        if (sum % modulus)
            return false;
    }
    return (u * u - 1) % modulus == 0 && (v * v - 1) % modulus == 0;
}

/* Weights of 1 modulo the size modulus keep all that plain counting would tell. */
static void choose_weights(struct om_flux *flux, const struct om_catalog *catalog)
{
    int base = OM_MAX_MODULUS;
    while (catalog->size_gcd % base)
        base--;
    flux->size_modulus = base;
    for (flux->modulus = OM_MAX_MODULUS / base * base; flux->modulus > base; flux->modulus -= base)
        for (int v = 1; v < flux->modulus; v += base)
            for (int u = 1; u < flux->modulus; u += base)
                if (try_weights(flux, catalog, u, v))
                    return;
    try_weights(flux, catalog, 1, 1);
}

struct tree {
    const struct om_flux *flux;
    const struct om_shape *shape;
    int colour; /* of the shape's top left corner */
    bool is_reached[OM_MAX_SHAPE_CELLS];
    int fluxes[OM_MAX_SHAPE_CELLS][OM_SIDES];
};

/* Fills the flux through each side of each cell under `cell` in a depth-first spanning tree, and
 * returns the weight of that subtree. */
static int hang_cells(struct tree *tree, int cell)
{
    const struct om_shape *shape = tree->shape;
    int weight = weight_of(tree->flux, shape, cell, tree->colour);
    tree->is_reached[cell] = true;
    for (int side = 0; side < OM_SIDES; side++) {
        int next = om_shape_find(shape, shape->cells[cell].x + om_side_steps[side].x,
                                 shape->cells[cell].y + om_side_steps[side].y);
        if (next < 0 || tree->is_reached[next])
            continue;
        tree->fluxes[cell][side] = hang_cells(tree, next);
        tree->fluxes[next][side ^ 1] = -tree->fluxes[cell][side];
        weight += tree->fluxes[cell][side];
    }
    return weight;
}

static void find_traits(struct om_flux *flux, const struct om_catalog *catalog, int first,
                        int colour)
{
    const struct om_shape *shape = &catalog->pieces->shapes[catalog->options[first].shape];
    struct tree tree = {flux, shape, colour};
    int modulus = flux->modulus;
    hang_cells(&tree, 0);
    for (int k = 0; k < shape->cell_count; k++) {
        struct om_flux_table *table =
            &flux->tables[colour ^ om_colour_at(shape->cells[k].x, shape->cells[k].y)];
        const int *through = tree.fluxes[k];
        int height[OM_CORNERS] = {0, through[OM_UP], -through[OM_LEFT],
                                  through[OM_UP] + table->weight + through[OM_RIGHT]};
        uint64_t *traits = &table->traits[first + k];
        for (int pair = 0; pair < OM_CORNER_PAIRS; pair++) {
            int rise = height[om_corner_pairs[pair].to] - height[om_corner_pairs[pair].from];
            int trait = 8 * pair + (rise % modulus + modulus) % modulus;
            *traits |= UINT64_C(1) << trait;
            om_set_add(table->giving + (size_t)trait * catalog->words, first + k);
        }
        for (int side = 0; side < OM_SIDES; side++)
            *traits |= (uint64_t)om_set_has(om_options_crossing(catalog, side), first + k)
                       << (OM_CROSSING_TRAITS + side);
    }
}

static void unite_traits(struct om_flux_table *table)
{
    for (int byte = 0; byte < table->set_bytes; byte++) {
        uint64_t *unions = table->traits_by_byte + 256 * byte;
        for (int value = 1; value < 256; value++)
            unions[value] =
                unions[value & (value - 1)] | table->traits[8 * byte + om_lowest_bit(value)];
    }
}

static bool build_tables(struct om_flux *flux, const struct om_catalog *catalog,
                         struct om_pool *pool)
{
    int colours = flux->modulus > flux->size_modulus ? OM_COLOURS : 1;
    for (struct om_flux_table *table = flux->tables; table < flux->tables + colours; table++) {
        table->set_bytes = (catalog->option_count + 7) / 8;
        OM_POOL_NEW(pool, table->traits, 8 * table->set_bytes);
        OM_POOL_NEW(pool, table->traits_by_byte, 256 * table->set_bytes);
        OM_POOL_NEW(pool, table->giving, OM_CROSSING_TRAITS * catalog->words);
    }
    if (pool->failed)
        return false;
    for (int colour = colours; colour < OM_COLOURS; colour++)
        flux->tables[colour] = flux->tables[0];
    for (int first = 1; first < catalog->option_count; first += catalog->options[first].size)
        for (int colour = 0; colour < colours; colour++)
            find_traits(flux, catalog, first, colour);
    for (int colour = 0; colour < colours; colour++)
        unite_traits(&flux->tables[colour]);
    for (int rises = 1; rises < 1 << flux->modulus; rises++)
        flux->negated[rises] = flux->negated[rises & (rises - 1)] |
                               1 << om_subtract_mod(0, om_lowest_bit(rises), flux->modulus);
    return true;
}

bool om_flux_build(struct om_flux *flux, const struct om_catalog *catalog, struct om_pool *pool)
{
    *flux = (struct om_flux){0};
    choose_weights(flux, catalog);
    return build_tables(flux, catalog, pool);
}

bool om_flux_build_chessboard(struct om_flux *flux, const struct om_catalog *catalog,
                              struct om_pool *pool)
{
    *flux = (struct om_flux){.modulus = OM_MAX_MODULUS};
    if (try_weights(flux, catalog, OM_MAX_MODULUS - 1, OM_MAX_MODULUS - 1))
        return build_tables(flux, catalog, pool);
    *flux = (struct om_flux){.modulus = 1};
    return true;
}
