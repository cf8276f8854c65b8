/* A game in real time, as the terminal has it: gravity, lock delay, colours, hints, undo, sprints
 * and an agent at several speeds. Cells are (x, y) from the bottom left.
 *
 * A session reads no clock. Each `now` is in seconds from any origin, and never goes back. A front
 * end passes on the keys, calls omino_session_step() until nothing is due, and draws the view.
 *
 * `game`, `options` and `error` may be NULL. Only one thread may use a session at a time. */
#ifndef OMINO_SESSION_H
#define OMINO_SESSION_H

#include "omino/game.h"

typedef struct omino_session omino_session;

/* An agent's speed goes from 1, key by key, to this, flat out. */
#define OMINO_SPEEDS 6

typedef struct omino_session_options {
    uint32_t size;
    uint32_t page;        /* of a fumen that is the board, from 1; 0: the first */
    uint32_t level;       /* to start at, 1 to 20, under rules with kicks; 0: the first */
    uint32_t lines;       /* that end a sprint; 0: it is none */
    const char *snapshot; /* to go on from, of a session with the same game and options; or NULL */
} omino_session_options;

/* clang-format off */
#define OMINO_SESSION_DEFAULTS \
    {.size = sizeof(omino_session_options), .page = 0, .level = 0, .lines = 0, .snapshot = NULL}
/* clang-format on */

typedef enum omino_session_phase {
    OMINO_SESSION_RUNNING = 0,
    OMINO_SESSION_PAUSED = 1,
    OMINO_SESSION_READY = 2, /* a person's sprint, whose clock starts with the first key */
    OMINO_SESSION_WON = 3,   /* a sprint that has cleared its lines */
    OMINO_SESSION_LOST = 4,
    OMINO_SESSION_QUEUE_ENDED = 5
} omino_session_phase;

/* The library owns this struct, and may add fields. */
typedef struct omino_session_state {
    omino_session_phase phase;
    int32_t width, height;
    int32_t shown_rows, drawn_rows; /* of the well, and with those that a new piece pokes into */
    const char *rows;               /* the stack from the top down, such as "LL../LXX." */
    char piece; /* the falling one; 0 if the game is over, or the agent too fast to follow */
    omino_cell falling[4], ghost[4];
    char hinted_piece; /* 0 without a hint. If it is not `piece`, the agent would hold first */
    omino_cell hint[4];
    const char *previews; /* their letters */
    char hold;            /* a letter, or 0 */
    bool can_hold, can_undo, agent_plays;
    uint32_t keys; /* a bit for each omino_key that the rules have */
    uint64_t lines, placed, score;
    const char *clock; /* the time that the game has run, such as "1:02.35" */
    const char *speed; /* the agent's, in words */

    /* The rest is 0 or "", except under rules with kicks. */
    int32_t level;
    int32_t waiting; /* the rows of garbage that are yet to rise */
    uint64_t attack;
    const char *clear; /* the latest clear or spin in lines of words, such as "T-spin\nDouble\n" */
} omino_session_state;

/* Starts paused. The board may be a fumen, and the queue a quiz. `agent` gives the hints, and plays
 * when it is asked to; it cannot be a function. Nothing is borrowed. Release `*out` with
 * omino_session_free(). */
OMINO_API omino_status omino_session_new(const omino_agent *agent, const omino_game_options *game,
                                         const omino_session_options *options, omino_session **out,
                                         omino_error *error);

/* Accepts NULL. */
OMINO_API void omino_session_free(omino_session *session);

/* Under rules without keys the agent always plays. A speed out of range is taken as the nearest. */
OMINO_API void omino_session_set(omino_session *session, bool paused, bool agent_plays,
                                 int32_t speed, double now);

/* A person's key. It does nothing unless a person is playing, and the rules have that key. */
OMINO_API void omino_session_press(omino_session *session, omino_key key, double now);

/* Lets gravity or the agent act once, if that is due by `now`; false if nothing is. Flat out,
 * something always is, so the caller must end its own loop. */
OMINO_API bool omino_session_step(omino_session *session, double now);

/* If `can_undo`, takes back the latest piece to lock, and gives the game to the person. */
OMINO_API void omino_session_undo(omino_session *session, double now);

/* Valid until the next call with the session. A hint takes as long as a move of the agent. */
OMINO_API const omino_session_state *omino_session_view(omino_session *session, bool with_hint,
                                                        double now);

/* A line of text with the clock and the first 100,000 pieces that have locked. It is no file
 * format: a later version may refuse it. Release `*out`, here and below, with omino_buffer_free().
 */
OMINO_API omino_status omino_session_snapshot(const omino_session *session, double now,
                                              omino_buffer **out, omino_error *error);

/* This game as a fumen, with a page for each piece. Pause it first, or its clock may lag. */
OMINO_API omino_status omino_session_fumen(const omino_session *session, omino_buffer **out,
                                           omino_error *error);

#endif
