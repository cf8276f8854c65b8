/* Draws a session with curses. */
#ifndef CLI_PLAY_SCREEN_H
#define CLI_PLAY_SCREEN_H

#include "agent/session.h"
#include "format/game/replay.h"
#include "format/picture/picture.h"

/* A session, and what the terminal adds to it. */
struct play_state {
    struct om_session session;
    struct om_replay *replay; /* takes each game once it is left; may be NULL */
    const char *agent_name;
    bool shows_hint, shows_help;
    bool asked_to_pause, lacks_room; /* either pauses the session, as the help does */
};

struct play_style {
    bool color, unicode;
};

/* Call once curses has started. */
struct play_style play_prepare_style(struct om_text_style wanted);

/* False if the terminal is too small, which it then says instead. */
bool play_draw(struct play_state *state, struct play_style style);

#endif
