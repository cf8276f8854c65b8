#include "agent/versus/appraise.h"

#include <assert.h>

enum { HIGHEST_FOR_16_ROWS = 16 - OM_PIECE_CELLS };

void om_appraiser_init(struct om_appraiser *appraiser, const struct om_forms *forms,
                       const struct om_term_weights *weights, enum om_cpu level)
{
    *appraiser = (struct om_appraiser){.for_low_stacks = om_appraise_portable_16,
                                       .for_any = om_appraise_portable_32};
#if OM_X86
    if (level != OM_CPU_PORTABLE) {
        appraiser->for_low_stacks = om_appraise_avx2_16;
        appraiser->for_any = om_appraise_avx2_32;
    }
#else
    (void)level;
#endif
    for (int i = 0; i < OM_BOARD_TERMS; i++)
        appraiser->weights[i] = om_weight_of(weights->of[i]);
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        for (int turns = 0; turns < OM_TURN_COUNT; turns++)
            for (int x = 0; x < OM_PIECE_CELLS; x++)
                appraiser->cells[piece][turns] |= forms->of[piece][turns].columns[x] << 4 * x;
}

void om_appraise(const struct om_appraiser *appraiser, const struct om_board *board,
                 const struct om_pose *placements, int count, const uint8_t *waits,
                 struct om_appraisal *appraisals)
{
    assert(board->width == OM_VERSUS_WIDTH);
    bool is_low = om_stack_height(board) <= HIGHEST_FOR_16_ROWS;
    (is_low ? appraiser->for_low_stacks : appraiser->for_any)(appraiser, board, placements, count,
                                                              waits, appraisals);
}
