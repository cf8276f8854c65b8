/* Draws a session with curses. */
#ifndef CLI_PLAY_SCREEN_H
#define CLI_PLAY_SCREEN_H

#include "play/session.h"

#include "format/picture/picture.h"

struct play_style {
    bool color, unicode;
};

/* Call once curses has started. */
struct play_style play_prepare_style(struct om_text_style wanted);

/* False if the terminal is too small, which it then says instead. */
bool play_draw(struct play_session *session, struct play_style style);

#endif
