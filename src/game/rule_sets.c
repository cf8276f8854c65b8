/* The built-in rule sets with kicks. TETR.IO's figures follow halp1's engine "triangle". Jstris's
 * follow jezevec10's guide, and its half turns metallicLurker's table for solution-finder. */
#include "game/guideline.h"

enum { N, E, S, W };

/* clang-format off */
#define TURN(...) {sizeof((struct om_kick[]){__VA_ARGS__}) / sizeof(struct om_kick), {__VA_ARGS__}}

/* SRS. The fifth kicks to east and west, or to north and south, may make a T-spin full. */
#define SRS_TURNS(upright, flat) \
    [N][E] = TURN({0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2, upright}), \
    [S][E] = TURN({0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2, upright}), \
    [N][W] = TURN({0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2, upright}), \
    [S][W] = TURN({0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2, upright}), \
    [E][N] = TURN({0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2, flat}), \
    [E][S] = TURN({0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2, flat}), \
    [W][N] = TURN({0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2, flat}), \
    [W][S] = TURN({0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2, flat})

#define SRS_I_TURNS \
    [N][E] = TURN({1, 0}, {-1, 0}, {2, 0}, {-1, -1}, {2, 2}), \
    [W][S] = TURN({1, 0}, {-1, 0}, {2, 0}, {-1, -1}, {2, 2}), \
    [E][S] = TURN({0, -1}, {-1, -1}, {2, -1}, {-1, 1}, {2, -2}), \
    [N][W] = TURN({0, -1}, {-1, -1}, {2, -1}, {-1, 1}, {2, -2}), \
    [S][W] = TURN({-1, 0}, {1, 0}, {-2, 0}, {1, 1}, {-2, -2}), \
    [E][N] = TURN({-1, 0}, {1, 0}, {-2, 0}, {1, 1}, {-2, -2}), \
    [W][N] = TURN({0, 1}, {1, 1}, {-2, 1}, {1, -1}, {-2, 2}), \
    [S][E] = TURN({0, 1}, {1, 1}, {-2, 1}, {1, -1}, {-2, 2})

/* SRS+, whose I kicks alike to the left and to the right. */
#define SYMMETRIC_I_TURNS \
    [N][E] = TURN({1, 0}, {2, 0}, {-1, 0}, {-1, -1}, {2, 2}), \
    [W][S] = TURN({1, 0}, {2, 0}, {-1, 0}, {2, 2}, {-1, -1}), \
    [E][S] = TURN({0, -1}, {-1, -1}, {2, -1}, {-1, 1}, {2, -2}), \
    [N][W] = TURN({0, -1}, {-1, -1}, {2, -1}, {2, -2}, {-1, 1}), \
    [S][W] = TURN({-1, 0}, {1, 0}, {-2, 0}, {1, 1}, {-2, -2}), \
    [E][N] = TURN({-1, 0}, {-2, 0}, {1, 0}, {-2, -2}, {1, 1}), \
    [W][N] = TURN({0, 1}, {1, 1}, {-2, 1}, {1, -1}, {-2, 2}), \
    [S][E] = TURN({0, 1}, {-2, 1}, {1, 1}, {-2, 2}, {1, -1})

/* An O keeps its cells. */
#define O_TURNS \
    [N][E] = TURN({0, 1}), [E][S] = TURN({1, 0}), [S][W] = TURN({0, -1}), [W][N] = TURN({-1, 0}), \
    [N][W] = TURN({1, 0}), [W][S] = TURN({0, 1}), [S][E] = TURN({-1, 0}), [E][N] = TURN({0, -1})

#define O_HALF_TURNS \
    [N][S] = TURN({1, 1}), [E][W] = TURN({1, -1}), [S][N] = TURN({-1, -1}), [W][E] = TURN({-1, 1})

#define I_HALF_TURNS \
    [N][S] = TURN({1, -1}, {1, 0}), [E][W] = TURN({-1, -1}, {0, -1}), \
    [S][N] = TURN({-1, 1}, {-1, 0}), [W][E] = TURN({1, 1}, {0, 1})

#define JSTRIS_HALF_TURNS \
    [N][S] = TURN({0, 0}, {0, 1}), [E][W] = TURN({0, 0}, {1, 0}), \
    [S][N] = TURN({0, 0}, {0, -1}), [W][E] = TURN({0, 0}, {-1, 0})

#define TETRIO_HALF_TURNS \
    [N][S] = TURN({0, 0}, {0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}), \
    [E][W] = TURN({0, 0}, {1, 0}, {1, 2}, {1, 1}, {0, 2}, {0, 1}), \
    [S][N] = TURN({0, 0}, {0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}), \
    [W][E] = TURN({0, 0}, {-1, 0}, {-1, 2}, {-1, 1}, {0, 2}, {0, 1})

#define JLSZ(...) \
    [OM_PIECE_J] = {__VA_ARGS__}, [OM_PIECE_L] = {__VA_ARGS__}, \
    [OM_PIECE_S] = {__VA_ARGS__}, [OM_PIECE_Z] = {__VA_ARGS__}

#define STANDARD_GAME \
    .mechanics = &om_guideline_mechanics, .width = 10, .height = 40, .previews = 5, \
    .has_lock_delay = true, .has_attack = true, .randomizer = {.is_bag = true, OM_SEVEN_PIECES}
/* clang-format on */

enum { ALL_KEYS = (1 << OM_KEY_COUNT) - 1 };

const struct om_rules om_guideline_rules = {
    .name = "guideline",
    STANDARD_GAME,
    .keys = ALL_KEYS & ~(1 << OMINO_KEY_HALF),
    .spins = OM_T_SPINS,
    .attack = {.rows = {{0, 1, 2, 4}, {0, 1, 2, 4}, {2, 4, 6, 8}},
               .back_to_back = 1,
               .combo = {12, {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5}},
               .all_clear = 10,
               .most_rising = 8},
    .kicks = {{JLSZ(SRS_TURNS(false, false)), [OM_PIECE_T] = {SRS_TURNS(true, true)},
               [OM_PIECE_I] = {SRS_I_TURNS}, [OM_PIECE_O] = {O_TURNS}}},
};

const struct om_rules om_tetrio_rules = {
    .name = "tetrio",
    STANDARD_GAME,
    .keys = ALL_KEYS,
    .spins = OM_ALL_MINIS,
    .attack = {.rows = {{0, 1, 2, 4}, {0, 1, 2, 4}, {2, 4, 6, 10}},
               .back_to_back = 1,
               .surge_from = 5,
               .combo = {1, {0}},
               .combo_percent = 25,
               .combo_floor = {5, {2, 6, 16, 43, 118}}, /* where ln(1 + 1.25 c) passes 1, 2... */
               .all_clear = 5,
               .all_clear_is_hard = true,
               .garbage_bonus = 1,
               .opening_pieces = 14,
               .most_rising = 8},
    .kicks = {{JLSZ(SRS_TURNS(false, false), TETRIO_HALF_TURNS),
               [OM_PIECE_T] = {SRS_TURNS(true, false), TETRIO_HALF_TURNS},
               [OM_PIECE_I] = {SYMMETRIC_I_TURNS, I_HALF_TURNS},
               [OM_PIECE_O] = {O_TURNS, O_HALF_TURNS}}},
};

const struct om_rules om_jstris_rules = {
    .name = "jstris",
    STANDARD_GAME,
    .keys = ALL_KEYS,
    .spins = OM_T_SPINS,
    .attack = {.rows = {{0, 1, 2, 4}, {0, 4, 6, 8}, {2, 4, 6, 8}},
               .back_to_back = 1,
               .combo = {13, {0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5}},
               .all_clear = 10,
               .all_clear_replaces = true,
               .most_rising = 8},
    .kicks = {{JLSZ(SRS_TURNS(false, false), JSTRIS_HALF_TURNS),
               [OM_PIECE_T] = {SRS_TURNS(true, false), JSTRIS_HALF_TURNS},
               [OM_PIECE_I] = {SRS_I_TURNS, I_HALF_TURNS}, [OM_PIECE_O] = {O_TURNS, O_HALF_TURNS}}},
};
