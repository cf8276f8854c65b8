/* Rule sets from names, files and options. */
#ifndef OM_FORMAT_RULES_RULES_INPUT_H
#define OM_FORMAT_RULES_RULES_INPUT_H

#include "format/text/text.h"
#include "game/rules.h"

struct om_rules_request {
    const char *rules; /* a built-in name, a rules file's path, or with a line break its text */

    /* These change the rules, unless they are NULL. */
    const char *kicks; /* the path of a .properties table */
    const char *randomizer, *deal;

    const omino_notes *notes; /* may be NULL */
};

omino_status om_load_rules(const struct om_rules_request *request, struct om_rules *rules,
                           omino_error *error);

/* Refuses `simple`, `tetrix` and the rules that are based on them. */
omino_status om_require_kicks(const struct om_rules *rules, omino_error *error);

/* A rules file. */
omino_status om_read_rules(const struct om_text *text, struct om_rules *rules, omino_error *error);

/* What files and options share. Their messages name no field and no option. */
omino_status om_parse_rules_name(const char *name, struct om_rules *rules, omino_error *error);
omino_status om_parse_randomizer(const char *name, struct om_rules *rules, omino_error *error);
omino_status om_parse_deal(const char *letters, struct om_rules *rules, omino_error *error);

#endif
