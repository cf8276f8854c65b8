#include "tile/prune/flux.h"

/* Fills the flux through each side of each cell under `cell` in a depth-first spanning tree, and
 * returns the size of that subtree. */
static int hang_cells(const struct om_shape *shape, int cell, bool *in_tree, int (*flux)[OM_SIDES])
{
    int size = 1;
    in_tree[cell] = true;
    for (int side = 0; side < OM_SIDES; side++) {
        int next = om_shape_find(shape, shape->cells[cell].x + om_side_steps[side].x,
                                 shape->cells[cell].y + om_side_steps[side].y);
        if (next < 0 || in_tree[next])
            continue;
        flux[cell][side] = hang_cells(shape, next, in_tree, flux);
        flux[next][side ^ 1] = shape->cell_count - flux[cell][side];
        size += flux[cell][side];
    }
    return size;
}

static void find_traits(struct om_flux *flux, const struct om_catalog *catalog, int first)
{
    const struct om_shape *shape = &catalog->pieces->shapes[catalog->options[first].shape];
    int fluxes[OM_MAX_SHAPE_CELLS][OM_SIDES] = {{0}}, modulus = flux->modulus;
    bool in_tree[OM_MAX_SHAPE_CELLS] = {false};
    hang_cells(shape, 0, in_tree, fluxes);
    for (int k = 0; k < shape->cell_count; k++) {
        const int *through = fluxes[k];
        int height[OM_CORNERS] = {0, through[OM_UP], -through[OM_LEFT],
                                  through[OM_UP] + 1 + through[OM_RIGHT]};
        uint64_t *traits = &flux->traits[first + k];
        for (int pair = 0; pair < OM_CORNER_PAIRS; pair++) {
            int rise = height[om_corner_pairs[pair].to] - height[om_corner_pairs[pair].from];
            int trait = 8 * pair + (rise % modulus + modulus) % modulus;
            *traits |= UINT64_C(1) << trait;
            om_set_add(flux->giving + (size_t)trait * catalog->words, first + k);
        }
        for (int side = 0; side < OM_SIDES; side++)
            *traits |= (uint64_t)om_set_has(om_options_crossing(catalog, side), first + k)
                       << (OM_CROSSING_TRAITS + side);
    }
}

bool om_flux_build(struct om_flux *flux, const struct om_catalog *catalog, struct om_pool *pool)
{
    *flux = (struct om_flux){OM_MAX_MODULUS, .set_bytes = (catalog->option_count + 7) / 8};
    while (catalog->size_gcd % flux->modulus)
        flux->modulus--;
    OM_POOL_NEW(pool, flux->traits, 8 * flux->set_bytes);
    OM_POOL_NEW(pool, flux->traits_by_byte, 256 * flux->set_bytes);
    OM_POOL_NEW(pool, flux->giving, OM_CROSSING_TRAITS * catalog->words);
    if (pool->failed)
        return false;
    for (int first = 1; first < catalog->option_count; first += catalog->options[first].size)
        find_traits(flux, catalog, first);
    for (int byte = 0; byte < flux->set_bytes; byte++) {
        uint64_t *table = flux->traits_by_byte + 256 * byte;
        for (int value = 1; value < 256; value++)
            table[value] =
                table[value & (value - 1)] | flux->traits[8 * byte + om_lowest_bit(value)];
    }
    for (int rises = 1; rises < 1 << flux->modulus; rises++)
        flux->negated[rises] = flux->negated[rises & (rises - 1)] |
                               1 << om_subtract_mod(0, om_lowest_bit(rises), flux->modulus);
    return true;
}
