/* What the reports on games say alike. */
#ifndef OM_FORMAT_REPORT_GAME_WORDS_H
#define OM_FORMAT_REPORT_GAME_WORDS_H

#include "agent/agent.h"
#include "base/run.h"
#include "format/report/layout.h"
#include "game/keys.h"

/* Says in words how far an agent of that depth searches. */
const char *om_lookahead_name(int depth);

void om_json_setup(struct om_json *json, const struct om_setup *setup);

/* The fields "lookahead" and "search", and "nodes" for the versus agent. */
void om_json_search(struct om_json *json, const struct om_agent *agent);

/* The fields "type", "orientation", and the "x" and "y" of the centre. */
void om_json_pose(struct om_json *json, struct om_pose pose);

/* The field "keys". */
void om_json_keys(struct om_json *json, const struct om_keys *keys);

/* Such as "cw, down x17, drop". */
void om_print_keys(FILE *file, const struct om_keys *keys);

/* The field "stopped". */
void om_json_stopped(struct om_json *json, enum om_abort abort);

#endif
