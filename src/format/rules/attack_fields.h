/* The fields of "attack" in a rules file, for its reader and its writer. */
#ifndef OM_FORMAT_RULES_ATTACK_FIELDS_H
#define OM_FORMAT_RULES_ATTACK_FIELDS_H

#include <stddef.h>

enum { OM_RULES_VERSION = 1 };

struct om_attack_field {
    const char *name;
    size_t offset; /* in an om_attack_table */
    enum { OM_FIELD_NUMBER, OM_FIELD_FLAG, OM_FIELD_ROWS, OM_FIELD_SERIES } kind;
    int least, most;
};

/* The last has no name. */
extern const struct om_attack_field om_attack_fields[];

#endif
