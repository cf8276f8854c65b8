/* Heights modulo m, for piece sets whose sizes are all multiples of m.
 *
 * Fix a spanning tree of each shape. The flux through a side of a cell is the number of cells of
 * its piece that hang beyond that side. A cell's four fluxes add up to -1, and the two fluxes
 * through one side cancel, modulo m. So if p target cells lie left of a cell in its row, a perfect
 * tiling gives the cell's corners heights with
 *
 *     top right - top left = flux up          bottom left - top left = p - flux left
 *     bottom right - bottom left = -flux down    bottom right - top right = p + 1 + flux right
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

struct om_flux {
    int modulus; /* 1 if the sizes have no common divisor up to OM_MAX_MODULUS */
    int set_bytes;
    uint64_t *traits;         /* of each option */
    uint64_t *traits_by_byte; /* of each value of each byte of a set */
    uint64_t *giving;         /* for each rise trait, the options that have it */
    uint8_t negated[256];     /* sets of rises */
};

bool om_flux_build(struct om_flux *flux, const struct om_catalog *catalog, struct om_pool *pool);

OM_ALWAYS_INLINE uint64_t om_traits_of(const struct om_flux *flux, const uint64_t *options)
{
    uint64_t traits = 0;
    const uint64_t *table = flux->traits_by_byte;
    int byte = 0;
    for (; byte + 8 <= flux->set_bytes; byte += 8)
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
