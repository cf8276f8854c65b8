/* The move generator: every placement that left, right, down and a kick table's turns can reach. */
#ifndef OM_GAME_MOVES_H
#define OM_GAME_MOVES_H

#include "base/cpu.h"
#include "game/spin.h"

/* A piece cannot rest in two rows that touch, so at most half of its poses are placements. */
enum { OM_MAX_PIECE_PLACEMENTS = OM_TURN_COUNT * OM_MAX_BOARD_WIDTH * OM_MAX_BOARD_HEIGHT / 2 };

struct om_generator;

/* The generator for one vector path and one height of lane. */
struct om_move_kernel {
    int (*list)(const struct om_generator *generator, const struct om_board *board,
                struct om_pose start, bool with_spins, struct om_pose *placements);

    /* For perft, and only in lanes of 16 rows. The sum, over some placements, of how many `piece`
     * has after each. They clear no row, and leave a low stack. */
    uint64_t (*count_after)(const struct om_generator *generator, const struct om_board *board,
                            const struct om_pose *placements, int count, int piece);
};

/* What the kernels know of a piece's turns. A step is a kick as om_plane_step() gives it. */
struct om_turning {
    bool is_srs;         /* in its quarter turns, so the unrolled code serves for those */
    bool has_more_turns; /* half turns that can move it */
    int widest_step;
    struct om_turn steps[OM_TURN_COUNT][OM_TURN_COUNT]; /* by from and to */
};

struct om_generator {
    const struct om_move_kernel *rows_16, *rows_32, *rows_64;
    enum om_spins spins;
    struct om_forms forms;
    struct om_turning turning[OM_TETROMINOES];
    /* What the kicks allow the narrower lanes; moves.c says why. */
    int highest_for_16_rows, room_for_16_rows, highest_for_32_rows;
};

/* For boards of that height. */
struct om_generator om_generator_for(const struct om_kicks *kicks, enum om_spins spins, int height,
                                     enum om_cpu level);

/* The highest stack that counts as low for a piece at `start`: one that fits in lanes of 16 rows,
 * and over which the piece has room to take any orientation and column. It may be negative. */
static inline int om_low_stack_limit(const struct om_generator *generator, struct om_pose start)
{
    return OM_MIN(generator->highest_for_16_rows, start.y - generator->room_for_16_rows);
}

/* Lists where a piece that fits at `start` can lock, once for each set of cells, and gives how
 * many: OM_MAX_PIECE_PLACEMENTS at most. They are ordered by turns, x and y, and have the fewest
 * turns that give their cells. `with_spins` marks each with the best spin that keys can give it. */
int om_list_moves(const struct om_generator *generator, const struct om_board *board,
                  struct om_pose start, bool with_spins, struct om_pose *placements);

extern const struct om_move_kernel om_moves_portable_16, om_moves_portable_32, om_moves_portable_64,
    om_moves_avx2_16, om_moves_avx2_32, om_moves_avx512_16, om_moves_avx512_32;

#endif
