/* A game in progress. It is a plain value: a copy is a trial that goes on with the same pieces. */
#ifndef OM_GAME_GAME_H
#define OM_GAME_GAME_H

#include "game/hold.h"
#include "game/rules.h"

struct om_game {
    const struct om_setup *setup; /* borrowed */
    struct om_board board;
    struct om_pose falling;            /* after a loss, the piece that lost */
    uint8_t previews[OM_MAX_PREVIEWS]; /* setup->previews of them; OM_NO_PIECE past a queue's end */
    omino_game_phase phase;
    struct om_dealer dealer;
    struct om_pose last;   /* the latest piece to lock, */
    uint64_t cleared_rows; /* and the rows that it filled, as bits */
    uint64_t lines, pieces, score;
    bool gravity_is_due; /* for tetrix7, whose every key is followed by a `down` */

    /* The rest stays as it starts, except under rules with kicks. */
    uint8_t hold;  /* or OM_NO_PIECE */
    bool can_hold; /* once for each piece that locks */
    struct om_streak streak;
    struct om_clear clear; /* what `last` did, */
    uint8_t sent, risen; /* the rows that it sent after cancelling, and those that rose after it */
    uint64_t attack;     /* in all, before cancelling */
    uint8_t parts[OM_ATTACK_PARTS]; /* `sent` as the attacks that arrive, some of them 0 */
    uint8_t garbage_rows;           /* how many of the board's lowest rows rose as garbage */
    struct om_garbage garbage;
};

/* The pieces of game `number` under a seed. They do not depend on the board, previews or agent. */
static inline struct om_dealer om_seeded_dealer(uint64_t seed, uint64_t number)
{
    struct om_random random = om_random_for_task(seed, number);
    return (struct om_dealer){.random = random, .garbage_seed = random.state};
}

/* The same, unless `pieces` is not NULL. Then they are dealt, and the seed only fixes garbage. */
static inline struct om_dealer om_dealer_for(uint64_t seed, uint64_t number, const uint8_t *pieces,
                                             size_t count)
{
    struct om_dealer dealer = om_seeded_dealer(seed, number);
    dealer.queue = pieces;
    dealer.queue_length = count;
    return dealer;
}

static inline struct om_dealer om_queue_dealer(const uint8_t *pieces, size_t count)
{
    return (struct om_dealer){.queue = pieces, .queue_length = count};
}

/* `board` has the setup's size, or is NULL for an empty one. */
void om_game_start(struct om_game *game, const struct om_setup *setup, const struct om_board *board,
                   struct om_dealer dealer);

/* Makes `piece` the falling one, as if it had just been dealt. For searches that guess it. */
void om_game_spawn(struct om_game *game, int piece);

static inline const struct om_form *om_game_form(const struct om_game *game, struct om_pose pose)
{
    return om_form_of(&game->setup->forms, pose);
}

static inline bool om_game_fits(const struct om_game *game, struct om_pose pose)
{
    return om_board_fits(&game->board, om_game_form(game, pose), pose.x, pose.y);
}

static inline bool om_game_sticks_out(const struct om_game *game, struct om_pose pose)
{
    return pose.y + om_game_form(game, pose)->height > game->board.height;
}

/* Is it being played, with fewer than `until` pieces locked? */
static inline bool om_game_goes_on(const struct om_game *game, uint64_t until)
{
    return game->phase == OMINO_PHASE_PLAYING && game->pieces < until;
}

/* Gives how many: at least one while the game is being played, and none after. */
static inline int om_game_list(const struct om_game *game,
                               struct om_pose placements[OM_MAX_PLACEMENTS])
{
    return game->phase == OMINO_PHASE_PLAYING
               ? game->setup->rules->mechanics->list(game, placements)
               : 0;
}

static inline struct om_hand om_game_hand(const struct om_game *game)
{
    return (struct om_hand){game->hold, game->falling.piece,
                            game->setup->previews ? game->previews[0] : OM_NO_PIECE};
}

/* The piece that `hold` would bring; OM_NO_PIECE if it is refused, or if no preview shows it. */
static inline int om_game_piece_after_hold(const struct om_game *game)
{
    return game->can_hold ? om_piece_after_hold(om_game_hand(game)) : OM_NO_PIECE;
}

static inline void om_preview_letters(const struct om_game *game, char letters[OM_MAX_PREVIEWS + 1])
{
    for (int i = 0; i < game->setup->previews && game->previews[i] != OM_NO_PIECE; i++)
        *letters++ = om_piece_letter(game->previews[i]);
    *letters = '\0';
}

/* Swaps the falling piece for the held one, or else for the next, if that is allowed now. */
void om_game_hold(struct om_game *game);

/* Plays a placement in `trial`, a copy whose previews show no more than the game's did. Gives the
 * trial's falling piece, or OM_NO_PIECE if no preview showed it. */
int om_game_foresee(const struct om_game *game, struct om_pose placement, struct om_game *trial);

/* What a placement that fits would do, and the board that it would leave before garbage rises. */
struct om_clear om_game_try(const struct om_game *game, struct om_pose placement,
                            struct om_board *board);

/* Locks a listed placement, after a hold if it is of another piece than the falling one. Clears
 * rows and spawns the next piece. */
void om_game_place(struct om_game *game, struct om_pose placement);

/* The rest of om_game_place(), for a caller that locks pieces and clears rows itself. Rules without
 * keys do not look at the board's cells here, so under them it may keep those elsewhere. */
void om_game_after_lock(struct om_game *game, struct om_pose placement, uint64_t cleared_rows);

#endif
