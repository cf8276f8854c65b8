/* One pass of the piece beam through a layout. */
#ifndef OM_EXACT_PIECE_BEAM_PASS_H
#define OM_EXACT_PIECE_BEAM_PASS_H

#include "exact/piece_beam/layout.h"

/* Scores count the sides between covered and bare cells, in parts of this. */
enum { OM_SIDE_UNIT = 256 };

struct om_beam_pass {
    const struct om_layout *layout;
    const int32_t *bonuses; /* of each piece */
    const int64_t *prices;  /* of each piece, or NULL to end at the first tiling */
    int width;
    uint64_t seed;
    struct om_run *run;
    const _Atomic uint64_t *most_steps; /* it gives up beyond them; another thread may lower them */
    uint64_t steps;                     /* that it adds its own to */

    /* For each piece, the copies that the states of the last full layer still held together. */
    uint32_t *held;
    int holders;
    bool was_full; /* if no layer was, a wider beam would find no more */

    /* The tiling that it has found, with room for as many shapes as the region has cells. */
    struct om_laid_shape *laid;
    int32_t laid_count; /* 0 if there is none */
};

/* False when memory runs out. */
bool om_take_beam_pass(struct om_beam_pass *pass);

#endif
