/* A game in real time, apart from how it is drawn: who plays, when gravity or the agent acts next,
 * whether it is paused, and for practice its clock, its goal and its history.
 *
 * It reads no clock. Each `now` is in seconds from any origin, and never goes back. A front end
 * passes on the keys, calls om_session_step() until nothing is due, draws, and sleeps until
 * `next_step`. */
#ifndef OM_AGENT_SESSION_H
#define OM_AGENT_SESSION_H

#include "agent/agent.h"
#include "agent/history.h"
#include "game/gravity.h"

enum { OM_SPEEDS = 6, OM_DEFAULT_SPEED = 2 };

/* How long a front end may take steps before it should draw. */
#define OM_FRAME_SECONDS (1.0 / 30)

struct om_session {
    /* The caller sets these before om_session_start(), and leaves the rest 0. */
    const struct om_scorer *scorer; /* borrowed */
    struct om_agent agent;
    const struct om_situation *situation; /* borrowed; may be NULL */
    uint64_t seed, game_number;
    uint64_t goal;    /* the lines that end a sprint; 0 if it is none */
    int speed;        /* the agent's, from 1 to OM_SPEEDS */
    bool agent_plays; /* it must, under rules without keys */

    struct om_game game;
    struct om_paint paint;
    struct om_clear last_clear; /* the latest lock that cleared or spun, */
    uint8_t last_to_clear;      /* and its piece */
    struct om_gravity gravity;
    bool paused;
    double next_step; /* when gravity or the agent acts next */

    struct om_history history;
    uint64_t undos;
    bool awaits_first_key;         /* a person's sprint starts with it */
    double seconds, counted_until; /* that the game has run, up to that time */

    bool has_plan;
    struct om_plan plan;
    struct om_game planned_from;
    int keys_pressed; /* of the plan */
};

/* Starts game `game_number`, unpaused. */
void om_session_start(struct om_session *session, double now);

void om_session_free(struct om_session *session);

/* Plays the next move of its history. */
void om_session_play_again(struct om_session *session, struct om_recorded_move move);

/* Is it a sprint that has cleared its lines? */
bool om_session_is_won(const struct om_session *session);

/* Won, lost, or at the end of its queue. */
bool om_session_is_over(const struct om_session *session);

bool om_session_is_running(const struct om_session *session);

/* The time for which this game has run. Undo does not turn it back. */
double om_session_seconds(const struct om_session *session, double now);

/* Lets gravity or the agent act once, if that is due by `now`; false if nothing is. At the top
 * speed something always is, so the caller must end its own loop. */
bool om_session_step(struct om_session *session, double now);

/* A person's key. It does nothing unless a person is playing. */
void om_session_press(struct om_session *session, omino_key key, double now);

/* Takes back the latest piece to lock, also once the game is over, and gives the game to the
 * person. It does nothing under rules without keys, or if the history is cut. */
void om_session_undo(struct om_session *session, double now);

/* When a pause ends, the wait for the next step starts again. */
void om_session_pause(struct om_session *session, bool paused, double now);

/* From the person to the agent, or back. */
void om_session_hand_over(struct om_session *session, double now);

void om_session_change_speed(struct om_session *session, int change, double now);

/* Where the agent would put the falling piece. The game must not have ended. */
struct om_pose om_session_hint(struct om_session *session);

/* Where to draw the falling piece and its ghost, likewise. Under rules without keys the piece waits
 * over its place, just below row `top`. */
void om_session_poses(struct om_session *session, int top, struct om_pose *falling,
                      struct om_pose *ghost);

/* The rows that are ever drawn: a new piece may poke out of those that the rules show. */
static inline int om_drawn_rows(const struct om_setup *setup)
{
    enum { SPAWN_ROWS = 2 };
    return OM_MIN(setup->shown_rows + SPAWN_ROWS, setup->height);
}

const char *om_session_speed_name(const struct om_session *session);

/* Does the agent move too fast for the falling piece to be worth drawing? */
bool om_session_is_a_blur(const struct om_session *session);

#endif
