/* Passes over a cover, block by block. */
#ifndef OM_TILE_MIX_PASSES_H
#define OM_TILE_MIX_PASSES_H

#include "base/run.h"
#include "tile/mix/site.h"

struct om_mixer {
    struct om_run *run;
    struct om_random random;
    struct om_stencils stencils;
    struct om_draft draft;   /* the pieces that may move */
    struct om_draft spare;   /* what a pass reads while it writes the draft */
    struct om_quota *quotas; /* of the whole draft */
    int passes;              /* so far */
};

enum om_pass_kind {
    OM_DRIFT,  /* in parallel, towards the aims. The counts may break */
    OM_SETTLE, /* back to the counts, and no further */
    OM_KEEP    /* towards the aims, without ever breaking the counts */
};

struct om_pass {
    enum om_pass_kind kind;
    uint64_t steps;
    float heat;
    bool is_lax; /* joints and contacts count for little, so that they do not hold pieces back */
    bool keeps_counts; /* on return: does the draft? */
};

/* Between drafts of one problem. */
void om_copy_cells(struct om_draft *to, const struct om_draft *from);

/* False when memory runs out. */
bool om_mix_pass(struct om_mixer *mixer, struct om_pass *pass);

#endif
