/* A game at the terminal, apart from how it is drawn: who plays, and how fast. */
#ifndef CLI_PLAY_SESSION_H
#define CLI_PLAY_SESSION_H

#include "agent/agent.h"
#include "game/gravity.h"
#include "game/paint.h"

enum { PLAY_SPEEDS = 6, PLAY_DEFAULT_SPEED = 2 };

struct play_session {
    const struct om_scorer *scorer;
    struct om_agent agent;
    const char *agent_name;
    uint64_t seed, game_number;
    int speed; /* the agent's, from 1 to PLAY_SPEEDS */
    bool agent_plays, shows_hint, shows_help, paused;

    struct om_game game;
    struct om_paint paint;
    struct om_clear last_clear; /* the latest lock that cleared or spun */
    struct om_gravity gravity;
    double next_step; /* when gravity or the agent acts next, by om_clock() */

    bool has_plan;
    struct om_plan plan;
    struct om_game planned_from;
    int keys_pressed; /* of the plan */
};

/* Starts game `game_number`. */
void play_start(struct play_session *session);

/* A person's key. It does nothing unless a person is playing. */
void play_press(struct play_session *session, omino_key key);

void play_hand_over(struct play_session *session);
void play_change_speed(struct play_session *session, int change);

bool play_is_running(const struct play_session *session);

/* Does what is due by now, for a frame's time at most. */
void play_advance(struct play_session *session);

/* Where the agent would put the falling piece. */
struct om_pose play_hint(struct play_session *session);

const char *play_speed_name(const struct play_session *session);

/* Does the agent move too fast for the falling piece to be worth drawing? */
bool play_is_a_blur(const struct play_session *session);

#endif
