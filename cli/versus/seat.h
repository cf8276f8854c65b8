/* The referee's side of the protocol, for one bot. Nothing that a bot does can block it for longer
 * than the time limits: a call that fails has ended the bot, and left the reason in `fault`. */
#ifndef CLI_VERSUS_SEAT_H
#define CLI_VERSUS_SEAT_H

#include "versus/process.h"

#include "agent/versus/turn_clock.h"
#include "format/game/protocol.h"
#include "format/text/output.h"

/* At most a rule set, or two boards and a few short messages, wait for a turn. */
enum { VERSUS_MAIL_SIZE = 1 << 15 };

/* The same for both bots. */
struct versus_conditions {
    const struct om_rules *rules;
    bool states_rule_set; /* whole, to the bots */
    struct om_time_control time;
    int core;               /* or -1 */
    struct om_journal *log; /* or NULL */
    double started;         /* the match, by om_clock() */
};

struct versus_seat {
    const struct versus_conditions *conditions;
    int number; /* from 1 */
    char **words;
    char name[64];
    struct versus_process process;
    bool is_ready; /* the process has agreed to the rules */
    omino_error fault;

    FILE *mail; /* writes to `mail_text` what it will be sent when its turn comes */
    char mail_text[VERSUS_MAIL_SIZE];
    size_t heard;         /* bytes in this turn */
    char last_words[160]; /* on stderr */
    char ignored[160];    /* why its latest line on stdout was no message, or "" */

    struct om_turn_clock clock;
    double nodes; /* over all replies */
};

/* Starts the bot of a seat that has only its conditions and number. Fails if the command cannot be
 * run at all. Either way, release the seat with versus_seat_leave(). */
omino_status versus_seat_take(struct versus_seat *seat, const char *command, omino_error *error);

/* Starts the bot unless it is running, and agrees on the rules. */
bool versus_seat_ready(struct versus_seat *seat);

void versus_seat_post(struct versus_seat *seat, const struct om_message *message);

/* Wakes the bot, sends its mail, lets it think, takes its suggestion, and stops it again. */
bool versus_seat_ask(struct versus_seat *seat, struct om_message *suggestion);

/* Sends `quit`, ends the bot and releases the seat. */
void versus_seat_leave(struct versus_seat *seat);

/* Adds a line to the log: '<' for what the bot is sent, '>' and '!' for its stdout and stderr, and
 * '#' for the referee's own word. */
void versus_seat_log(const struct versus_seat *seat, char mark, struct om_span line);

#endif
