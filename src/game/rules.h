/* A rule set is data, and names the mechanics that read it. A setup is a rule set on a board of
 * some size. */
#ifndef OM_GAME_RULES_H
#define OM_GAME_RULES_H

#include "game/attack.h"
#include "game/dealer.h"
#include "game/moves.h"
#include "omino/game.h"

enum {
    OM_MAX_PREVIEWS = 6,
    OM_MAX_PLACEMENTS = 2 * OM_MAX_PIECE_PLACEMENTS, /* hold offers a second piece */
    OM_MAX_DROPS = OM_TURN_COUNT * OM_MAX_BOARD_WIDTH,
    OM_KEY_COUNT = OMINO_KEY_HALF + 1,
    OM_MAX_RULES_NAME = 31,
    OM_MAX_GARBAGE = 2,
    OM_MAX_LEVEL = 20,
    OM_LINES_PER_LEVEL = 10
};

struct om_game;
struct om_setup;

/* How pieces appear, move and score. */
struct om_mechanics {
    /* Fills in setup->start. NULL without keys, like `turn`. */
    void (*prepare)(struct om_setup *setup);

    /* Gives the pose in which a piece appears; false if it does not fit, which loses the game. */
    bool (*spawn)(const struct om_game *game, int piece, struct om_pose *pose);

    /* Applies a key that turns the piece; false if it is refused. */
    bool (*turn)(const struct om_game *game, struct om_pose *pose, omino_key key);

    /* Lists where the falling piece can lock, once for each set of cells, and gives how many.
     * Those of the piece that `hold` would bring follow. Agents take the first of equally good
     * placements, so the order is part of the rules. */
    int (*list)(const struct om_game *game, struct om_pose *placements);

    /* Accounts for game->last, which has just cleared `lines` rows or none. */
    void (*score)(struct om_game *game, int lines);
};

/* A plain value. Only `mechanics` is a pointer, and it points to a constant. */
struct om_rules {
    char name[OM_MAX_RULES_NAME + 1];
    const struct om_mechanics *mechanics;
    int width, height, previews; /* the defaults */
    unsigned keys;       /* a bit for each omino_key; with none, pieces only drop straight */
    bool has_lock_delay; /* so a blocked `down` does not lock the piece */
    bool has_attack;     /* and kicks, spins, streaks, levels and garbage */
    struct om_randomizer randomizer;

    /* The rest is 0 without `has_attack`. */
    enum om_spins spins;
    struct om_attack_table attack;
    struct om_kicks kicks;
};

/* Never changes once it is made, so games and threads share it. */
struct om_setup {
    const struct om_rules *rules; /* borrowed */
    int width, height, previews;
    int shown_rows;                /* those above are out of sight */
    int first_level;               /* 1 unless the caller changes it */
    double garbage;                /* the mean rows a piece that arrive at random; likewise 0 */
    struct om_generator generator; /* only under rules with kicks */
    struct om_forms forms;
    /* A new piece after 0 to 3 clockwise turns in open space. */
    struct om_pose start[OM_TETROMINOES][OM_TURN_COUNT];
};

extern const struct om_rules om_tetrix_rules, om_simple_rules, om_guideline_rules, om_tetrio_rules,
    om_jstris_rules;

/* Every built-in rule set; NULL past the last. */
const struct om_rules *om_rules_at(int index);

/* The built-in one of that name, or NULL. */
const struct om_rules *om_rules_named(const char *name);

/* Are they the same, but for their names and randomizers? */
bool om_rules_play_alike(const struct om_rules *a, const struct om_rules *b);

/* The index of the first built-in one with the same mechanics. */
int om_kin_of(const struct om_rules *rules);

static inline bool om_rules_have_key(const struct om_rules *rules, omino_key key)
{
    return (unsigned)key < OM_KEY_COUNT && rules->keys >> key & 1;
}

static inline void om_rules_allow_key(struct om_rules *rules, omino_key key, bool is_allowed)
{
    rules->keys = (rules->keys & ~(1U << key)) | (unsigned)is_allowed << key;
}

/* A side of 0 and previews below 0 take the rules' defaults. */
omino_status om_setup_init(struct om_setup *setup, const struct om_rules *rules, int64_t width,
                           int64_t height, int previews, omino_error *error);

static inline int om_level_at(const struct om_setup *setup, uint64_t lines)
{
    return (int)OM_MIN(setup->first_level + lines / OM_LINES_PER_LEVEL, OM_MAX_LEVEL);
}

/* ---- Parts that rule sets share ---- */

/* Every orientation and column of a piece, with y = 0, in the research benchmark's order. */
int om_list_drops(const struct om_setup *setup, int piece, struct om_pose drops[OM_MAX_DROPS]);

void om_score_lines(struct om_game *game, int lines);

#endif
