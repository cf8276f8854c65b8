/* Reads what games are given: rules, queues, boards and agents. */
#ifndef OM_FORMAT_GAME_INPUT_H
#define OM_FORMAT_GAME_INPUT_H

#include "agent/agent.h"
#include "format/text.h"

enum { OM_WEIGHTS_VERSION = 1 };

omino_status om_find_rules(const char *name, const struct om_rules **rules, omino_error *error);

/* Piece letters in either case; spaces, commas, quotes and brackets are skipped. Release `*pieces`
 * with free(). */
omino_status om_read_queue(const struct om_text *text, uint8_t **pieces, size_t *count,
                           omino_error *error);

/* Rows from the top down to the floor, split by newlines or '/'. `board` comes with its height, and
 * with its width or 0 to take that of the rows. */
omino_status om_read_board(const struct om_text *text, struct om_board *board, omino_error *error);

/* A JSON object, or just the weights as numbers in the order of the features. */
omino_status om_read_weights(const struct om_text *text, struct om_agent *agent,
                             omino_error *error);

/* A built-in name or the path of a weights file, for an agent that can play in `setup`. */
omino_status om_find_agent(const char *name, const struct om_setup *setup, struct om_agent *agent,
                           omino_error *error);

/* The same for a name that is not built in. */
omino_status om_load_agent(const char *name, struct om_agent *agent, omino_error *error);

#endif
