/* Scores placements in vector lanes. kernel_body.h is the one source; each kernel_*.c builds it
 * for one instruction set and lane width. All give the same numbers. */
#ifndef OM_AGENT_KERNEL_H
#define OM_AGENT_KERNEL_H

#include "agent/features.h"
#include "base/cpu.h"
#include "game/game.h"

#include <stdalign.h>

#if OM_X86
#define OM_TARGET_AVX512_POPCOUNT                                                                  \
    __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,"         \
                          "avx512bitalg,avx512vpopcntdq")))
#endif

/* The score of a placement that sticks out: below that of any other. */
#define OM_LOST_SCORE (-INT32_MAX)

/* The straight drops of one piece, laid out to be loaded into lanes. Spare lanes repeat the first
 * drop, and so never win. */
struct om_drops {
    alignas(64) uint16_t cells[OM_MAX_BOARD_WIDTH][OM_MAX_DROPS]; /* in each board column */
    uint16_t underside[OM_MAX_BOARD_WIDTH][OM_MAX_DROPS]; /* the row of the lowest; huge if none */
    uint16_t height[OM_MAX_DROPS], row_cells[OM_MAX_DROPS];
    struct om_pose poses[OM_MAX_DROPS];
    int count;
};

void om_drops_init(struct om_drops *drops, const struct om_setup *setup, int piece);

struct om_choice {
    struct om_pose placement;
    int32_t score;
};

struct om_kernel {
    int rows; /* the stack and the piece on it must be no higher than this */

    /* The first of the drops that score best. */
    struct om_choice (*best_drop)(const struct om_board *board, const struct om_drops *drops,
                                  const struct om_weights *weights);

    /* Every drop, where it lands, and its score. */
    void (*score_drops)(const struct om_board *board, const struct om_drops *drops,
                        const struct om_weights *weights, struct om_pose *placements,
                        int32_t *scores);

    /* Under rules without keys, takes the best drop again and again; `drops` are those of each
     * piece. Stops when the game ends or game->pieces reaches `until`, or when the stack outgrows
     * these lanes or has ample room in narrower ones. */
    void (*play)(struct om_game *game, const struct om_drops *drops,
                 const struct om_weights *weights, uint64_t until);

    /* Scores any placements; one of OM_NO_PIECE stands for the board as it is. `features` may be
     * NULL. Only om_measured_features() are filled in, and they mean nothing for a placement that
     * sticks out. */
    void (*score)(const struct om_board *board, const struct om_forms *forms,
                  const struct om_pose *placements, int count, const struct om_weights *weights,
                  int32_t *scores, struct om_features *features);
};

/* Named for the instruction set and the bits in a lane. "popcount" is AVX-512 with its optional
 * instructions that count bits. */
extern const struct om_kernel om_kernel_portable_16, om_kernel_portable_32, om_kernel_portable_64,
    om_kernel_avx2_16, om_kernel_avx2_32, om_kernel_avx2_64, om_kernel_avx512_16,
    om_kernel_avx512_32, om_kernel_popcount_16, om_kernel_popcount_32;

/* One kernel for each lane width, the narrowest first. */
struct om_kernels {
    const struct om_kernel *by_width[3];
};

/* The processor must have `level`. */
struct om_kernels om_kernels_for(enum om_cpu level);

/* The fastest kernel whose lanes hold this board's columns. */
static inline const struct om_kernel *om_kernel_for(const struct om_kernels *kernels,
                                                    const struct om_board *board)
{
    const struct om_kernel *const *kernel = kernels->by_width;
    if (board->height > (*kernel)->rows)
        for (int rows = om_stack_height(board) + OM_PIECE_CELLS;
             OM_MIN(rows, board->height) > (*kernel)->rows;)
            kernel++;
    return *kernel;
}

#endif
