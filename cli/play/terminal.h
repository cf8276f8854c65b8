/* Takes over the terminal, runs a session on it, and always gives it back as it was. */
#ifndef CLI_PLAY_TERMINAL_H
#define CLI_PLAY_TERMINAL_H

#include "play/session.h"

/* `*ending_signal` is the signal that ended the session, or 0. */
omino_status play_on_terminal(struct play_session *session, int *ending_signal, omino_error *error);

#endif
