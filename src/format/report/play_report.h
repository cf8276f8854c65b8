/* How a game in real time stands. */
#ifndef OM_FORMAT_REPORT_PLAY_REPORT_H
#define OM_FORMAT_REPORT_PLAY_REPORT_H

#include "agent/session.h"
#include "format/game/replay.h"
#include "format/report/game_words.h"

/* Use it in place. */
struct om_play_words {
    char text[384];
};

/* Such as "1:02.35". */
struct om_play_words om_clock_face(double seconds);

/* The latest clear or spin, such as "T-spin\nDouble\n", or "". */
struct om_play_words om_clear_words(const struct om_session *session);

/* For these, the session is paused or over, so that its clock stands. */

void om_json_play(struct om_json *json, const struct om_session *session);
void om_print_play(FILE *file, const struct om_session *session);

/* Adds the game and its result, unless no piece has locked. */
void om_replay_add_session(struct om_replay *replay, const struct om_session *session);

#endif
