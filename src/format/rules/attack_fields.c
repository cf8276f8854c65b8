#include "format/rules/attack_fields.h"

#include "game/attack.h"

#define AT(member) offsetof(struct om_attack_table, member)

enum { MOST_ROWS = 100 };

const struct om_attack_field om_attack_fields[] = {
    {"lines", AT(rows[OMINO_SPIN_NONE]), OM_FIELD_ROWS, 0, MOST_ROWS},
    {"mini", AT(rows[OMINO_SPIN_MINI]), OM_FIELD_ROWS, 0, MOST_ROWS},
    {"full", AT(rows[OMINO_SPIN_FULL]), OM_FIELD_ROWS, 0, MOST_ROWS},
    {"back_to_back", AT(back_to_back), OM_FIELD_NUMBER, 0, MOST_ROWS},
    {"surge_from", AT(surge_from), OM_FIELD_NUMBER, 0, UINT8_MAX},
    {"combo", AT(combo), OM_FIELD_SERIES, 0, MOST_ROWS},
    {"combo_percent", AT(combo_percent), OM_FIELD_NUMBER, 0, UINT8_MAX},
    {"combo_floor", AT(combo_floor), OM_FIELD_SERIES, 0, UINT8_MAX},
    {"all_clear", AT(all_clear), OM_FIELD_NUMBER, 0, MOST_ROWS},
    {"all_clear_replaces", AT(all_clear_replaces), OM_FIELD_FLAG},
    {"all_clear_is_hard", AT(all_clear_is_hard), OM_FIELD_FLAG},
    {"garbage_bonus", AT(garbage_bonus), OM_FIELD_NUMBER, 0, MOST_ROWS},
    {"opening_pieces", AT(opening_pieces), OM_FIELD_NUMBER, 0, UINT8_MAX},
    {"most_rising", AT(most_rising), OM_FIELD_NUMBER, 1, OM_MAX_RISING_ROWS},
    {NULL},
};
