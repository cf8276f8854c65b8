/* Takes over the terminal, runs a session on it, and always gives it back as it was. */
#ifndef CLI_PLAY_TERMINAL_H
#define CLI_PLAY_TERMINAL_H

#include "play/screen.h"

/* Ctrl-C and its like end the session. */
omino_status play_on_terminal(struct play_state *state, omino_error *error);

#endif
