/* The messages of the Tetris Bot Protocol, with its randomizer and move_info extensions. Each is
 * one line of JSON. Two fields are our own: "rule_set" in `rules`, which is a rules file, and
 * "back_to_back_chain" in `start`. */
#ifndef OM_FORMAT_GAME_PROTOCOL_H
#define OM_FORMAT_GAME_PROTOCOL_H

#include "agent/versus/position.h"
#include "game/paint.h"

#include <stdio.h>

enum om_message_type {
    OM_UNKNOWN_MESSAGE,

    /* From a front end. */
    OM_RULES_MESSAGE,
    OM_START_MESSAGE,
    OM_SUGGEST_MESSAGE,
    OM_PLAY_MESSAGE,
    OM_NEW_PIECE_MESSAGE,
    OM_STOP_MESSAGE,
    OM_QUIT_MESSAGE,

    /* From a bot. */
    OM_INFO_MESSAGE,
    OM_READY_MESSAGE,
    OM_ERROR_MESSAGE,
    OM_SUGGESTION_MESSAGE,
    OM_MESSAGE_TYPES
};

enum { OM_MAX_SUGGESTED_MOVES = 256 };

struct om_suggested_move {
    struct om_pose placement; /* which may lie outside the board */
    const char *fault;        /* why it could not be read, or NULL */
    bool has_location;        /* so the fault, if there is one, is in its spin */
};

/* A message uses only the fields that name its type. */
struct om_message {
    enum om_message_type type;
    const struct om_rules *rules; /* rules and start, when they are written; NULL: guideline */
    bool has_rule_set;            /* rules: it states them whole, */
    struct om_rules rule_set;     /* and as it was read, they are these */
    struct om_position position;  /* start */
    uint64_t bag;                 /* start, when it is written: the dealer's */
    const struct om_paint *paint; /* start, when it is written */
    struct om_pose placement;     /* play */
    int piece;                    /* new_piece */
    char text[64];                /* info: the bot's name; error: the reason; suggestion: extra */

    /* suggestion; the moves past the limit are left out */
    struct om_suggested_move moves[OM_MAX_SUGGESTED_MOVES];
    int move_count, depth;
    double nodes, nodes_a_second;
};

const char *om_message_name(enum om_message_type type);

/* Unknown types and fields are no fault. After a refusal the type is set, if the line had one. */
omino_status om_read_message(const char *line, size_t length, struct om_message *message,
                             omino_error *error);

/* `info` is written as omino's own. */
void om_write_message(FILE *file, const struct om_message *message);

#endif
