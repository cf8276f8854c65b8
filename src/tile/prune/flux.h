/* Heights modulo m, for cell weights that add up to a multiple of m under every piece.
 *
 * The weight 1 will do if m divides the size of each piece. Some pieces allow a larger m with
 * weights that depend on whether a cell's column and row are odd. L tetrominoes, for one, add up to
 * 0 modulo 8 on columns that weigh 1 and 5 in turn.
 *
 * Fix a spanning tree of each shape. The flux through a side of a cell is the weight of the cells
 * of its piece that hang beyond that side. The four fluxes of a cell with weight w add up to -w,
 * and the two fluxes through one side cancel, modulo m. So if the target cells left of a cell in
 * its row weigh p, a perfect tiling gives the cell's corners heights with
 *
 *     top right - top left = flux up          bottom left - top left = p - flux left
 *     bottom right - bottom left = -flux down    bottom right - top right = p + w + flux right
 *
 * and all cells agree on them. No flux crosses the edge of the target, so the corners around an
 * empty region move as one. That is how distant corridors between two regions constrain each other,
 * which no local rule can see.
 *
 * A rise is the difference between two corners, without the p. */
#ifndef OM_TILE_PRUNE_FLUX_H
#define OM_TILE_PRUNE_FLUX_H

#include "base/bits.h"
#include "tile/catalog.h"

/* Corners are numbered 0 1 on top and 2 3 below. The first four pairs are the sides. */
enum { OM_CORNERS = 4, OM_CORNER_PAIRS = 6, OM_MAX_MODULUS = 8 };

static const struct {
    uint8_t from, to;
} om_corner_pairs[OM_CORNER_PAIRS] = {{1, 3}, {0, 2}, {2, 3}, {0, 1}, {0, 3}, {1, 2}};

/* The traits of an option fill a word: a byte for each pair with the bit of its rise, and then a
 * bit for each side that it crosses. The traits of a set of options are the union of theirs. */
enum { OM_CROSSING_TRAITS = 8 * OM_CORNER_PAIRS };

/* A cell's colour tells whether its column and its row are odd. */
enum { OM_COLOURS = 4 };

/* For the cells of one colour. */
struct om_flux_table {
    int weight, set_bytes;
    uint64_t *traits;         /* of each option */
    uint64_t *traits_by_byte; /* of each value of each byte of a set */
    uint64_t *giving;         /* for each rise trait, the options that have it */
};

struct om_flux {
    int size_modulus; /* the largest common divisor of the sizes, up to OM_MAX_MODULUS */
    int modulus;      /* a multiple of that; 1 if there are no heights */
    struct om_flux_table tables[OM_COLOURS]; /* any of them tells which sides an option crosses */
    uint8_t negated[256];                    /* sets of rises */
};

bool om_flux_build(struct om_flux *flux, const struct om_catalog *catalog, struct om_pool *pool);

/* With the weights 1 and -1. The modulus is 1 if some piece does not add up under them. */
bool om_flux_build_chessboard(struct om_flux *flux, const struct om_catalog *catalog,
                              struct om_pool *pool);

OM_ALWAYS_INLINE int om_colour_at(int x, int y)
{
    return (x & 1) + 2 * (y & 1);
}

/* The weight of those of 64 cells in row y that are in the set. The first is in an even column. */
OM_ALWAYS_INLINE int om_weight_of(const struct om_flux *flux, uint64_t cells, int y)
{
    const uint64_t odd_columns = 0xaaaaaaaaaaaaaaaaU;
    return om_bit_count(cells & ~odd_columns) * flux->tables[om_colour_at(0, y)].weight +
           om_bit_count(cells & odd_columns) * flux->tables[om_colour_at(1, y)].weight;
}

OM_ALWAYS_INLINE uint64_t om_traits_of(const struct om_flux_table *flux, const uint64_t *options)
{
    uint64_t traits = 0;
    const uint64_t *table = flux->traits_by_byte;
    int byte = 0;
    for (; byte + 8 <= flux->set_bytes; byte += 8)
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++, table += 256)
            traits |= table[options[byte / 8] >> 8 * i & 255];
    for (; byte < flux->set_bytes; byte++, table += 256)
        traits |= table[options[byte / 8] >> 8 * (byte % 8) & 255];
    return traits;
}

OM_ALWAYS_INLINE unsigned om_rises_in(uint64_t traits, int pair)
{
    return traits >> 8 * pair & 255;
}

OM_ALWAYS_INLINE bool om_crosses(uint64_t traits, int side)
{
    return traits >> (OM_CROSSING_TRAITS + side) & 1;
}

/* Both of these take values from 0 to modulus - 1. */
OM_ALWAYS_INLINE int om_add_mod(int a, int b, int modulus)
{
    return a + b >= modulus ? a + b - modulus : a + b;
}

OM_ALWAYS_INLINE int om_subtract_mod(int a, int b, int modulus)
{
    return a < b ? a - b + modulus : a - b;
}

/* Adds `amount`, from 0 to the modulus, to each member of a set of rises. */
OM_ALWAYS_INLINE unsigned om_rises_plus(unsigned rises, int amount, int modulus)
{
    return (rises << amount | rises >> (modulus - amount)) & ((1U << modulus) - 1);
}

#endif
