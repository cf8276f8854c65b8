/* Plays the games of a match between one or two seats, and keeps the score. */
#ifndef CLI_VERSUS_TABLE_H
#define CLI_VERSUS_TABLE_H

#include "command.h"
#include "versus/seat.h"

#include "format/game/replay.h"
#include "format/report/match_report.h"

enum { VERSUS_MOST_INCIDENTS = 1000 };

struct versus_side {
    struct versus_seat seat;
    uint64_t wins, losses, forfeits, illegal_moves;
    uint64_t wrong_spins;    /* the illegal moves that had no other fault */
    uint64_t pieces, attack; /* those of a game that Ctrl-C cut short included */

    /* The game in progress. */
    struct om_game game;
    struct om_paint paint;
    struct om_replay pages;
    bool is_out;
};

/* Too large for the stack. Only the replay takes more memory once the bots have started. */
struct versus_table {
    const struct cli_call *call;
    struct om_run run;
    struct om_setup setup;
    struct versus_conditions conditions;
    uint64_t first_game, max_pieces; /* games count from 1 */
    bool judges_spins;               /* and ignores those that the bots name */
    bool records;                    /* a replay */
    int side_count;
    struct versus_side sides[OM_MOST_SIDES];

    uint64_t games, draws; /* that have ended; alone, a draw is a game that was survived */
    double seconds;
    struct om_replay replay;
    struct om_incident incidents[VERSUS_MOST_INCIDENTS]; /* the first ones */
    size_t incident_count;
};

/* Plays the next game. It does not count if Ctrl-C cuts it short. */
void versus_play_game(struct versus_table *table);

#endif
