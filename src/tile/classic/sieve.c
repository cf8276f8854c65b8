/* Each probe is a cell at some offset from the anchor, with the set of the shapes that cover it.
 * Bit-sliced counters add up the sets of the probes that are not wanted. Cells beyond the probes
 * are not looked at, so a shape that passes may still not fit. */
#include "tile/classic/sieve.h"

#include "base/bits.h"

#include <string.h>

enum { PROBES = 64 };

struct om_sieve {
    int shape_count, probe_count, offsets[PROBES];
    uint64_t (*shapes)[PROBES]; /* for each 64 ranks */
    uint64_t spare, blocked;    /* the probes that are so, around the last cell */
};

struct om_sieve *om_sieve_new(const omino_pieces *pieces, struct om_pool *pool)
{
    struct om_sieve *sieve = om_pool_allocate(pool, 1, sizeof *sieve);
    if (!sieve || !OM_POOL_NEW(pool, sieve->shapes, (pieces->shape_count + 63) / 64))
        return NULL;
    sieve->shape_count = pieces->shape_count;
    return sieve;
}

/* The shapes' second cells get probes first, then their third, and so on. */
void om_sieve_load(struct om_sieve *sieve, const struct om_scan_board *board)
{
    sieve->probe_count = 0;
    memset(sieve->shapes, 0, (sieve->shape_count + 63) / 64 * sizeof *sieve->shapes);
    for (int k = 1; k < board->ranked[0].cell_count; k++)
        for (int rank = 0; rank < sieve->shape_count && k < board->ranked[rank].cell_count;
             rank++) {
            int offset = board->ranked[rank].offsets[k], probe = 0;
            while (probe < sieve->probe_count && sieve->offsets[probe] != offset)
                probe++;
            if (probe == PROBES)
                continue;
            sieve->offsets[probe] = offset;
            sieve->probe_count += probe == sieve->probe_count;
            sieve->shapes[rank / 64][probe] |= UINT64_C(1) << rank % 64;
        }
}

uint64_t om_sift(struct om_sieve *sieve, const uint8_t *cell, int first, int limit)
{
    if (!first) {
        uint64_t spare = 0, blocked = 0;
        for (int probe = sieve->probe_count; probe-- > 0;) {
            spare = 2 * spare + (cell[sieve->offsets[probe]] == OM_SCAN_SPARE);
            blocked = 2 * blocked + (cell[sieve->offsets[probe]] == OM_SCAN_BLOCKED);
        }
        sieve->spare = spare;
        sieve->blocked = blocked;
    }
    const uint64_t *shapes = sieve->shapes[first / 64];
    uint64_t out = 0, more_than[3] = {0};
    for (uint64_t rest = sieve->blocked; rest; rest &= rest - 1)
        out |= shapes[om_lowest_bit(rest)];
    for (uint64_t rest = sieve->spare; rest; rest &= rest - 1) {
        more_than[2] |= more_than[1] & shapes[om_lowest_bit(rest)];
        more_than[1] |= more_than[0] & shapes[om_lowest_bit(rest)];
        more_than[0] |= shapes[om_lowest_bit(rest)];
    }
    return om_low_bits(sieve->shape_count - first) & ~(out | more_than[limit]);
}
