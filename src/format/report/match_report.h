/* The result of a match. */
#ifndef OM_FORMAT_REPORT_MATCH_REPORT_H
#define OM_FORMAT_REPORT_MATCH_REPORT_H

#include "agent/versus/turn_clock.h"
#include "format/report/game_words.h"

enum { OM_MOST_SIDES = 2 };

/* One bot's totals. */
struct om_match_side {
    const char *name;
    uint64_t wins, losses, forfeits, illegal_moves, pieces, attack;
    struct om_turn_clock clock;
    double cpu_seconds, nodes;
};

/* An illegal move or a forfeit. */
struct om_incident {
    uint64_t game, piece; /* from 1 */
    int side;             /* from 0 */
    bool is_forfeit;
    omino_error reason;
};

struct om_match_report {
    const struct om_rules *rules;
    struct om_time_control time;
    uint64_t max_pieces, seed, first_game;
    bool judges_spins;
    int side_count;
    struct om_match_side sides[OM_MOST_SIDES];
    uint64_t games, draws; /* alone, a draw is a game that was survived */
    const struct om_incident *incidents;
    size_t incident_count;
    double seconds;
    enum om_abort abort;
};

/* "bot" and "referee", by `judges_spins`, and then NULL. */
extern const char *const om_spin_judges[];

void om_json_match(struct om_json *json, const struct om_match_report *report);
void om_print_match(FILE *file, const struct om_match_report *report);

#endif
