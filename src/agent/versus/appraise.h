/* Values the boards that placements leave, one in each vector lane. appraise_body.h is the one
 * source, and every path gives the same numbers. */
#ifndef OM_AGENT_VERSUS_APPRAISE_H
#define OM_AGENT_VERSUS_APPRAISE_H

#include "agent/features.h"
#include "agent/versus/terms.h"
#include "game/rules.h"

enum {
    OM_VERSUS_WIDTH = 10,
    OM_VERSUS_HEIGHT = 40,
    OM_APPRAISED_ROWS = 28 /* higher blocks are not seen; no game gets that far and lasts */
};

struct om_appraisal {
    int32_t value; /* of the terms below OM_BOARD_TERMS */
    uint8_t lines;
    bool is_empty;
};

struct om_appraiser;

/* `waits` gives, by the piece that is placed, in how many pieces a T will then be at hand. */
typedef void om_appraise_fn(const struct om_appraiser *appraiser, const struct om_board *board,
                            const struct om_pose *placements, int count, const uint8_t *waits,
                            struct om_appraisal *appraisals);

struct om_appraiser {
    struct om_weight weights[OM_BOARD_TERMS];
    uint16_t cells[OM_NO_PIECE + 1][OM_TURN_COUNT]; /* four bits for each column of a form */
    om_appraise_fn *for_low_stacks, *for_any;
};

void om_appraiser_init(struct om_appraiser *appraiser, const struct om_forms *forms,
                       const struct om_term_weights *weights, enum om_cpu level);

om_appraise_fn om_appraise;
om_appraise_fn om_appraise_portable_16, om_appraise_portable_32, om_appraise_avx2_16,
    om_appraise_avx2_32;

#endif
