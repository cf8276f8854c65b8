/* A tower: its rules, its simulation so far, and its proof once there is one. */
#ifndef OM_TOWER_TOWER_H
#define OM_TOWER_TOWER_H

#include "base/natural.h"
#include "tower/search.h"

#define OM_TOWER_SECONDS 10.0
#define OM_TOWER_MEMORY (UINT64_C(1) << 30)

struct omino_tower {
    struct om_jets jets;
    struct om_tower_rules rules;
    struct om_chamber chamber;
    struct om_proof_search search;
};

/* Takes over the jets, even on failure. The rest must be as om_tower_rules_start() asks. */
omino_status om_tower_new(struct om_jets jets, const omino_tower_options *options,
                          const struct om_shape *shapes, int count, omino_tower **out,
                          omino_error *error);

/* om_run_start() for one thread, which spares it asking the system about the cores. */
omino_status om_tower_start_run(struct om_run *run, const omino_run *given, omino_error *error);

omino_status om_tower_height(omino_tower *tower, const struct om_natural *rocks, struct om_run *run,
                             struct om_natural *height, omino_error *error);

/* Can om_tower_height() answer for this count without dropping another rock? */
bool om_tower_has_reached(const omino_tower *tower, const struct om_natural *rocks);

/* Splits a count from the proof's start on into whole periods and the rocks left over. */
bool om_tower_split(const omino_proof *proof, const struct om_natural *rocks,
                    struct om_natural *periods, uint64_t *left_over);

enum om_tower_limit { OM_TOWER_TIME, OM_TOWER_MEMORY_USED, OM_TOWER_SIZE };

/* Which limit gave OMINO_LIMIT. */
enum om_tower_limit om_tower_limit_met(const struct om_chamber *chamber, struct om_run *run);

/* Gives `status`, and unless it is OMINO_OK says why `chamber` stopped short of `goal`. */
omino_status om_tower_explain(omino_status status, const char *goal,
                              const struct om_chamber *chamber, struct om_run *run,
                              omino_error *error);

#endif
