/* Kicks as solution-finder writes them: "T.NE=(0,0)(-1,0)(@-1,-2)", or "J.NE=&L.NE". Its
 * .properties files and our rules files share that notation. */
#ifndef OM_FORMAT_RULES_KICK_TABLE_H
#define OM_FORMAT_RULES_KICK_TABLE_H

#include "format/text/text.h"
#include "game/kicks.h"

#define OM_FACING_LETTERS "NESW"

/* A table in the making. Set `text` and `kicks`, whose turns stay unless they are given anew. */
struct om_kick_draft {
    const struct om_text *text;
    struct om_kicks *kicks;
    struct om_kick_source {
        const struct om_line *line; /* that gave the turn, or NULL */
        int refers_to;              /* 1 + the index of another turn, or 0 */
    } sources[OM_TETROMINOES * OM_TURN_COUNT * OM_TURN_COUNT];
};

/* A key may name several pieces, as "JLSZ.NE" does. `line` is for messages. */
omino_status om_draft_turn(struct om_kick_draft *draft, const struct om_line *line,
                           struct om_span key, const char *value, omino_error *error);

/* Follows the references, and refuses a table that lacks a turn, at `line`. */
omino_status om_finish_kicks(struct om_kick_draft *draft, const struct om_line *line,
                             omino_error *error);

/* A whole .properties file. */
omino_status om_read_kicks(const struct om_text *text, struct om_kicks *kicks, omino_error *error);

#endif
