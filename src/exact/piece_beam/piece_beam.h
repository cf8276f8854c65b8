/* Finds a tiling of a region with many different pieces, by a beam search that learns which of them
 * are awkward. It refutes nothing. */
#ifndef OM_EXACT_PIECE_BEAM_PIECE_BEAM_H
#define OM_EXACT_PIECE_BEAM_PIECE_BEAM_H

#include "exact/piece_beam/pass.h"

struct om_piece_beam {
    struct om_layout layout;
    struct om_beam_pass pass;
    int32_t *bonuses;
    bool *is_wanted; /* of each piece: should a tiling use its stock up? */
    int64_t *prices;
    int width_in_16ths;
    struct om_pool pool;
};

struct om_piece_beam_request {
    bool is_reversed; /* start from the far end */
    uint64_t seed;
    bool seeks_price;
    double rate; /* then the dual value of a cell; see om_price_bound */
};

/* The layout must suit the region. False when memory runs out. Release the pool either way. */
bool om_piece_beam_start(struct om_piece_beam *beam, const struct om_region *region,
                         struct om_piece_beam_request request, struct om_run *run);

/* Takes a pass, a little wider than the last, and adds its steps to `*steps`. It gives up when
 * those exceed `*most_steps`. If it finds a tiling, that is in `beam->pass`. False when memory runs
 * out. */
bool om_piece_beam_go(struct om_piece_beam *beam, uint64_t *steps,
                      const _Atomic uint64_t *most_steps);

#endif
