/* How far a session has come, as one line: its undos, its clock in milliseconds, and five
 * characters for each move. */
#ifndef OM_FORMAT_GAME_SESSION_SNAPSHOT_H
#define OM_FORMAT_GAME_SESSION_SNAPSHOT_H

#include "agent/session.h"

#include <stdio.h>

void om_print_session_snapshot(FILE *file, const struct om_session *session, double now);

/* For a session that has just started, and is paused. Refuses moves that its game has no room or no
 * piece for. After a failure, the session is only good to be released. */
omino_status om_restore_session(struct om_session *session, const char *snapshot,
                                omino_error *error);

#endif
