/* Rule sets as files, and in reports. */
#ifndef OM_FORMAT_RULES_RULES_OUTPUT_H
#define OM_FORMAT_RULES_RULES_OUTPUT_H

#include "format/text/json_writer.h"
#include "game/rules.h"

/* A rules file with a line for each field, as om_write_file() takes it. `rules` is an om_rules. */
omino_status om_write_rules(FILE *file, const void *rules, omino_error *error);

/* The same object, on one line. */
void om_json_rule_set(struct om_json *json, const char *key, const struct om_rules *rules);

/* The field "rules", and what sets them apart from the built-in ones of that name: "randomizer",
 * "deal", and for any other difference the whole "rule_set". */
void om_json_rules(struct om_json *json, const struct om_rules *rules);

/* The same in words, such as "simple rules (a bag of SZ)". */
void om_print_rules(FILE *file, const struct om_rules *rules);

#endif
