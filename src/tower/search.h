/* Simulating while looking for a proof. It only chooses what certificate.c checks, and when. */
#ifndef OM_TOWER_SEARCH_H
#define OM_TOWER_SEARCH_H

#include "tower/certificate.h"

struct om_proof_search {
    struct om_certificate certificate;

    struct om_snapshot *snapshots;
    struct om_watch watch; /* their shapes and jets */
    int64_t next_snapshot; /* in rocks */
    int64_t depth;         /* how many rows it will hold */

    /* The landings of rocks [survey_start, survey_end) feed the next guess at fronts. */
    struct om_place *survey;
    int64_t survey_start, survey_end;
};

void om_proof_search_start(struct om_proof_search *search, const struct om_chamber *chamber);
void om_proof_search_free(struct om_proof_search *search, struct om_chamber *chamber);

static inline bool om_has_proof(const struct om_proof_search *search)
{
    return search->certificate.proof.kind != OMINO_PROOF_SIMULATED;
}

/* Goes on until there is a proof or `until` rocks have landed. It can be called again. */
omino_status om_proof_search_run(struct om_proof_search *search, struct om_chamber *chamber,
                                 int64_t until, struct om_run *run);

#endif
