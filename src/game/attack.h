/* What a clear is worth under rules with kicks, and the garbage that it sends. */
#ifndef OM_GAME_ATTACK_H
#define OM_GAME_ATTACK_H

#include "game/board.h"
#include "omino/game.h"

enum {
    OM_MAX_ATTACK = UINT8_MAX, /* more is cut off */
    OM_MAX_RISING_ROWS = 40,
    OM_MAX_SERIES = 32,
    OM_ATTACK_PARTS = 4 /* a surge arrives as three attacks, and the clear's own as a fourth */
};

struct om_series {
    uint8_t count, of[OM_MAX_SERIES];
};

/* In rows of garbage. A hard clear is one of four lines, or with a spin. docs/rules.md has more. */
struct om_attack_table {
    uint8_t rows[OMINO_SPIN_FULL + 1][OM_PIECE_CELLS]; /* by spin, for one to four lines */
    uint8_t back_to_back;                              /* for a hard clear after a hard clear */
    uint8_t surge_from;           /* ending so many of those, n, or more sends n - 1; 0: never */
    struct om_series combo;       /* by the clears in a row before it; the last repeats */
    uint8_t combo_percent;        /* what each of those clears adds to the rows and back to back */
    struct om_series combo_floor; /* the combos from which a clear sends at least 1, 2... rows */
    uint8_t all_clear;
    bool all_clear_replaces; /* `rows` */
    bool all_clear_is_hard;
    uint8_t garbage_bonus;  /* for a hard clear that takes a row of garbage */
    uint8_t opening_pieces; /* the attacks of the first so many cancel twice their rows */
    uint8_t most_rising;    /* after one placement */
};

/* What earlier placements add to a clear. */
struct om_streak {
    uint8_t combo;        /* the placements in a row that have cleared, up to 255 */
    uint8_t back_to_back; /* the hard clears in a row; past 1 only if the rules have a surge */
};

/* What a piece did to the board. */
struct om_lock {
    int lines, spin;
    bool empties, clears_garbage;
};

/* What that comes to. */
struct om_clear {
    uint8_t lines;
    uint8_t spin;      /* an omino_spin */
    uint8_t combo;     /* the clears in a row before it */
    bool back_to_back; /* it earned that bonus */
    bool all_clear;
    uint8_t attack, surge; /* its rows of garbage in all, and those of them that are a surge */
};

static inline int om_with_combo(const struct om_attack_table *table, int rows, int combo)
{
    rows = rows * (100 + table->combo_percent * combo) / 100;
    if (table->combo.count)
        rows += table->combo.of[OM_MIN(combo, table->combo.count - 1)];
    while (rows < table->combo_floor.count && combo >= table->combo_floor.of[rows])
        rows++;
    return rows;
}

/* Moves the chain of hard clears on, and gives the surge that its end sends. */
static inline int om_follow_chain(const struct om_attack_table *table, uint8_t *chain, bool is_hard)
{
    int before = *chain;
    *chain = is_hard ? OM_MIN(before + 1, table->surge_from ? UINT8_MAX : 1) : 0;
    return !is_hard && table->surge_from && before >= table->surge_from ? before - 1 : 0;
}

/* Judges a placement, and moves the streak on. */
OM_ALWAYS_INLINE struct om_clear om_judge_clear(const struct om_attack_table *table,
                                                struct om_streak *streak, struct om_lock lock)
{
    if (!lock.lines) {
        streak->combo = 0;
        return (struct om_clear){.spin = lock.spin};
    }
    /* A front end may start a bot on a board with full rows, which clear along with the piece's. */
    int lines = OM_MIN(lock.lines, OM_PIECE_CELLS);
    bool is_hard = lines == OM_PIECE_CELLS || lock.spin != OMINO_SPIN_NONE;
    bool chains = is_hard || (lock.empties && table->all_clear_is_hard);
    struct om_clear clear = {lines, lock.spin, streak->combo, chains && streak->back_to_back,
                             lock.empties};
    clear.surge = om_follow_chain(table, &streak->back_to_back, chains);
    streak->combo += streak->combo < UINT8_MAX;
    int rows = lock.empties && table->all_clear_replaces ? 0 : table->rows[lock.spin][lines - 1];
    rows = om_with_combo(table, rows + clear.back_to_back * table->back_to_back, clear.combo);
    rows +=
        lock.empties * table->all_clear + (is_hard && lock.clears_garbage) * table->garbage_bonus;
    clear.attack = OM_MIN(rows + clear.surge, OM_MAX_ATTACK);
    return clear;
}

/* Locks a placement that fits, and moves the streak on. The lowest `garbage_rows` are garbage. */
static inline struct om_clear om_lock_and_judge(const struct om_attack_table *table,
                                                const struct om_forms *forms,
                                                struct om_board *board, struct om_streak *streak,
                                                struct om_pose pose, int garbage_rows)
{
    uint64_t rows = om_board_lock(board, om_form_of(forms, pose), pose.x, pose.y);
    struct om_lock lock = {rows ? om_bit_count(rows) : 0, pose.spin,
                           rows && !om_stack_height(board), rows & om_low_bits(garbage_rows)};
    return om_judge_clear(table, streak, lock);
}

/* Its points at level 1. */
int om_points_of(struct om_clear clear);

enum { OM_MAX_WAITING_ATTACKS = 32 };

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

/* Pushes up to `most` waiting rows in under the stack, and gives how many. Blocks that
 * pass the top of the board are lost. */
int om_garbage_raise(struct om_garbage *garbage, int most, struct om_board *board);

#endif
