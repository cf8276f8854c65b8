/* What counting and listing both start from. */
#ifndef OM_EXACT_PUZZLE_H
#define OM_EXACT_PUZZLE_H

#include "base/run.h"
#include "exact/symmetry.h"
#include "omino/count.h"

struct om_puzzle {
    omino_count_options options; /* with the memory limit filled in */
    struct om_run run;
    struct om_region region;
    struct om_symmetries group;
    const char *why_none; /* a simple argument that there is no tiling, or NULL */
    omino_pieces *default_pieces;
};

/* Release it with om_puzzle_close(), after a failure too. */
omino_status om_puzzle_open(struct om_puzzle *puzzle, const omino_grid *target,
                            const omino_count_options *options, const omino_run *run,
                            omino_error *error);
void om_puzzle_close(struct om_puzzle *puzzle);

#endif
