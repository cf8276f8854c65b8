#include "play/key_help.h"

#if OM_HAVE_NCURSES
#include "base/error.h"

#include <curses.h>

enum { HELP_WIDTH = 30, KEY_WIDTH = 12, LINES_BESIDE_KEYS = 4 };

static const struct key_line {
    const char *typed, *effect;
    unsigned needs; /* a bit for each key that the rules must have */
} key_lines[] = {
    {"Left Right", "move", 1 << OMINO_KEY_LEFT},
    {"Up or x", "turn clockwise", 1 << OMINO_KEY_CW},
    {"z", "turn anticlockwise", 1 << OMINO_KEY_CCW},
    {"v", "half turn", 1 << OMINO_KEY_HALF},
    {"c", "hold", 1 << OMINO_KEY_HOLD},
    {"Down", "one row down", 1 << OMINO_KEY_DOWN},
    {"Space", "drop", 1 << OMINO_KEY_DROP},
    {"u", "undo a piece", 1 << OMINO_KEY_DROP},
    {"a", "agent on or off", 1 << OMINO_KEY_DROP},
    {"h", "hint on or off"},
    {"+ -", "the agent's speed"},
    {"p", "pause"},
    {"r", "this game again"},
    {"n", "new game"},
    {"q", "quit"},
};

static bool applies(const struct key_line *line, const struct om_rules *rules)
{
    return !(line->needs & ~rules->keys);
}

int play_help_lines(const struct om_rules *rules)
{
    int lines = LINES_BESIDE_KEYS;
    for (size_t i = 0; i < OM_LENGTH(key_lines); i++)
        lines += applies(&key_lines[i], rules);
    return lines;
}

void play_draw_help(const struct om_rules *rules)
{
    int top = (LINES - play_help_lines(rules)) / 2, y = top + 2, left = (COLS - HELP_WIDTH) / 2;
    attrset(A_BOLD);
    mvaddstr(top, left, "Keys");
    for (size_t i = 0; i < OM_LENGTH(key_lines); i++) {
        if (!applies(&key_lines[i], rules))
            continue;
        attrset(A_BOLD);
        mvaddstr(y, left, key_lines[i].typed);
        attrset(A_NORMAL);
        mvaddstr(y++, left + KEY_WIDTH, key_lines[i].effect);
    }
    attrset(A_DIM);
    mvaddstr(y + 1, left, "Any key goes back.");
    attrset(A_NORMAL);
}
#endif
