/* What a clear is worth under the guideline rules, and the garbage that it sends. */
#ifndef OM_GAME_ATTACK_H
#define OM_GAME_ATTACK_H

#include "game/board.h"
#include "omino/game.h"

/* What earlier placements add to a clear. Both are as in the Tetris Bot Protocol. */
struct om_streak {
    uint8_t combo; /* the placements in a row that have cleared, up to 255 */
    bool back_to_back;
};

/* What one placement did. */
struct om_clear {
    uint8_t lines;
    uint8_t spin;      /* an omino_spin */
    uint8_t combo;     /* the clears in a row before it */
    bool back_to_back; /* it earned that bonus */
    bool all_clear;
};

/* Judges a placement, and moves the streak on. */
static inline struct om_clear om_judge_clear(struct om_streak *streak, int lines, int spin,
                                             bool board_is_empty)
{
    if (!lines) {
        streak->combo = 0;
        return (struct om_clear){.spin = spin};
    }
    /* A front end may start a bot on a board with full rows, which clear along with the piece's. */
    lines = OM_MIN(lines, spin == OMINO_SPIN_NONE ? 4 : 3);
    bool is_hard = lines == 4 || spin != OMINO_SPIN_NONE;
    struct om_clear clear = {lines, spin, streak->combo, is_hard && streak->back_to_back,
                             board_is_empty};
    streak->combo += streak->combo < UINT8_MAX;
    streak->back_to_back = is_hard;
    return clear;
}

/* Locks a placement that fits, and moves the streak on. */
static inline struct om_clear om_lock_and_judge(struct om_board *board, struct om_streak *streak,
                                                const struct om_forms *forms, struct om_pose pose)
{
    uint64_t rows = om_board_lock(board, om_form_of(forms, pose), pose.x, pose.y);
    return om_judge_clear(streak, rows ? om_bit_count(rows) : 0, pose.spin,
                          rows && !om_stack_height(board));
}

/* The rows of garbage that a clear is worth. */
static inline int om_attack_of(struct om_clear clear)
{
    static const uint8_t for_lines[] = {0, 0, 1, 2, 4};
    static const uint8_t for_combo[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
    return (clear.spin == OMINO_SPIN_FULL ? 2 * clear.lines : for_lines[clear.lines]) +
           for_combo[OM_MIN(clear.combo, sizeof for_combo - 1)] + clear.back_to_back +
           10 * clear.all_clear;
}

/* Its points at level 1. */
int om_points_of(struct om_clear clear);

enum { OM_MAX_WAITING_ATTACKS = 32, OM_MAX_RISING_ROWS = 8 };

/* Attacks that have been received and have not risen yet, the oldest first. */
struct om_garbage {
    uint8_t count;
    struct {
        uint8_t rows, hole;
    } attacks[OM_MAX_WAITING_ATTACKS];
};

/* `rows` is 1 to 255. False if too many attacks are waiting. */
bool om_garbage_add(struct om_garbage *garbage, int rows, int hole);

int om_garbage_rows(const struct om_garbage *garbage);

/* Spends an attack on the waiting rows, and gives what is left of it. */
int om_garbage_cancel(struct om_garbage *garbage, int attack);

/* Pushes up to OM_MAX_RISING_ROWS waiting rows in under the stack, and gives how many. Blocks that
 * pass the top of the board are lost. */
int om_garbage_raise(struct om_garbage *garbage, struct om_board *board);

#endif
