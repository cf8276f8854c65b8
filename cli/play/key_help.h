/* The screen that lists the keys. */
#ifndef CLI_PLAY_KEY_HELP_H
#define CLI_PLAY_KEY_HELP_H

#include "game/rules.h"

int play_help_lines(const struct om_rules *rules);

void play_draw_help(const struct om_rules *rules);

#endif
