/* A rules file starts from its "base", and each field changes that. */
#include "format/rules/rules_input.h"

#include "format/rules/attack_fields.h"
#include "format/rules/kick_table.h"
#include "format/text/json_reader.h"

#include <string.h>

#if OM_HAVE_JANSSON

/* ---- Values. Their messages name no field. ---- */

static omino_status take_number(const json_t *value, int least, int most, uint8_t *number,
                                omino_error *error)
{
    double real = json_number_value(value);
    if (!json_is_number(value) || real < least || real > most || real != (int)real)
        return om_bad_input(error, "give a whole number from %d to %d", least, most);
    *number = (uint8_t)real;
    return OMINO_OK;
}

static omino_status take_flag(const json_t *value, bool *flag, omino_error *error)
{
    *flag = json_is_true(value);
    return json_is_boolean(value) ? OMINO_OK : om_bad_input(error, "give true or false");
}

static omino_status take_list(const json_t *list, const struct om_attack_field *field,
                              uint8_t *numbers, omino_error *error)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (take_number(json_array_get(list, i), field->least, field->most, &numbers[i], NULL))
            return om_bad_input(error, "item %zu is no whole number from %d to %d", i + 1,
                                field->least, field->most);
    return OMINO_OK;
}

static omino_status take_attack_field(const char *key, const json_t *value,
                                      struct om_attack_table *table, omino_error *error)
{
    const struct om_attack_field *field = om_attack_fields;
    while (field->name && strcmp(key, field->name) != 0)
        field++;
    if (!field->name)
        return om_bad_input(error, "\"attack\" has no such field");
    void *target = (char *)table + field->offset;
    if (field->kind == OM_FIELD_NUMBER)
        return take_number(value, field->least, field->most, target, error);
    if (field->kind == OM_FIELD_FLAG)
        return take_flag(value, target, error);
    if (field->kind == OM_FIELD_ROWS)
        return json_array_size(value) == OM_PIECE_CELLS
                   ? take_list(value, field, target, error)
                   : om_bad_input(error, "give a list of four numbers, for one to four lines");
    if (!json_is_array(value) || json_array_size(value) > OM_MAX_SERIES)
        return om_bad_input(error, "give a list of up to %d numbers", OM_MAX_SERIES);
    struct om_series *series = target;
    *series = (struct om_series){(uint8_t)json_array_size(value)};
    return take_list(value, field, series->of, error);
}

/* ---- The outer fields ---- */

static omino_status parse_name(const char *name, struct om_rules *rules, omino_error *error)
{
    size_t length = 0;
    while (om_is_letter(name[length]) ||
           (length && name[length] && strchr("0123456789 .+-_", name[length])))
        length++;
    if (!length || name[length] || length > OM_MAX_RULES_NAME)
        return om_bad_input(
            error, "give a letter from A to Z, and up to %d more letters, digits, spaces or .+-_",
            OM_MAX_RULES_NAME - 1);
    memcpy(rules->name, name, length + 1);
    return OMINO_OK;
}

static omino_status parse_spins(const char *name, struct om_rules *rules, omino_error *error)
{
    for (rules->spins = 0; om_spins_name(rules->spins); rules->spins++)
        if (strcmp(name, om_spins_name(rules->spins)) == 0)
            return OMINO_OK;
    return om_bad_input(error, "there are no spins '%.40s'; choose none, t, all-mini or all", name);
}

static omino_status take_version(const json_t *value, struct om_rules *rules, omino_error *error)
{
    (void)rules;
    if (json_number_value(value) == OM_RULES_VERSION)
        return OMINO_OK;
    return om_bad_input(error, "this omino reads only version %d", OM_RULES_VERSION);
}

static omino_status take_previews(const json_t *value, struct om_rules *rules, omino_error *error)
{
    uint8_t previews;
    OM_TRY(take_number(value, 0, OM_MAX_PREVIEWS, &previews, error));
    rules->previews = previews;
    return OMINO_OK;
}

static omino_status take_hold(const json_t *value, struct om_rules *rules, omino_error *error)
{
    bool holds;
    OM_TRY(take_flag(value, &holds, error));
    om_rules_allow_key(rules, OMINO_KEY_HOLD, holds);
    return OMINO_OK;
}

static omino_status take_half_turns(const json_t *value, struct om_rules *rules, omino_error *error)
{
    bool allows;
    OM_TRY(take_flag(value, &allows, error));
    if (allows && !om_has_half_turns(&rules->kicks))
        return om_bad_input(error, "\"kicks\" has none; give them, or a \"base\" that has them");
    for (int piece = 0; !allows && piece < OM_TETROMINOES; piece++)
        for (int from = 0; from < OM_TURN_COUNT; from++)
            rules->kicks.of[piece][from][from ^ 2] = (struct om_turn){0};
    return OMINO_OK;
}

static omino_status take_attack(const struct om_text *text, json_t *fields, struct om_rules *rules,
                                omino_error *error)
{
    const char *key;
    const json_t *value;
    json_object_foreach (fields, key, value)
        if (take_attack_field(key, value, &rules->attack, error) != OMINO_OK)
            return om_refuse_json_field(text, "attack", key, error);
    return OMINO_OK;
}

static omino_status take_kicks(const struct om_text *text, json_t *turns, struct om_rules *rules,
                               omino_error *error)
{
    struct om_kick_draft draft = {text, &rules->kicks};
    const char *key;
    const json_t *value;
    json_object_foreach (turns, key, value) {
        const char *kicks = json_is_string(value) ? json_string_value(value) : NULL;
        if (!kicks) {
            om_error_set(error, "give the kicks in quotes, such as \"(0,0)(-1,0)\"");
            return om_refuse_json_field(text, "kicks", key, error);
        }
        OM_TRY(om_draft_turn(&draft, om_line_of_json_field(text, "kicks", key),
                             (struct om_span){key, strlen(key)}, kicks, error));
    }
    return om_finish_kicks(&draft, om_line_of_json_field(text, NULL, "kicks"), error);
}

/* In the order in which they apply. Each has one of the functions. */
static const struct field {
    const char *name;
    bool needs_kicks;
    omino_status (*parse)(const char *string, struct om_rules *rules, omino_error *error);
    omino_status (*take)(const json_t *value, struct om_rules *rules, omino_error *error);
    omino_status (*take_object)(const struct om_text *text, json_t *object, struct om_rules *rules,
                                omino_error *error);
} fields[] = {
    {"format_version", .take = take_version},
    {"base", .parse = om_parse_rules_name},
    {"name", .parse = parse_name},
    {"preview", .take = take_previews},
    {"randomizer", .parse = om_parse_randomizer},
    {"deal", .parse = om_parse_deal},
    {"hold", true, .take = take_hold},
    {"spins", true, .parse = parse_spins},
    {"attack", true, .take_object = take_attack},
    {"kicks", true, .take_object = take_kicks},
    {"half_turns", true, .take = take_half_turns},
};

static omino_status take_value(const struct field *field, const json_t *value,
                               struct om_rules *rules, omino_error *error)
{
    if (field->needs_kicks && !rules->has_attack)
        return om_bad_input(error, "it does not apply to rules that are based on %s",
                            om_rules_at(om_kin_of(rules))->name);
    if (field->take)
        return field->take(value, rules, error);
    if (field->take_object)
        return json_is_object(value) ? OMINO_OK : om_bad_input(error, "give an object, in braces");
    return json_is_string(value) ? field->parse(json_string_value(value), rules, error)
                                 : om_bad_input(error, "give a text, in quotes");
}

static omino_status check_names(const struct om_text *text, json_t *root, omino_error *error)
{
    if (!json_is_object(root))
        return om_text_refuse(text, text->lines, NULL, error,
                              "a rules file is an object, in braces");
    const char *key;
    const json_t *value;
    json_object_foreach (root, key, value) {
        size_t i = 0;
        while (i < OM_LENGTH(fields) && strcmp(key, fields[i].name) != 0)
            i++;
        if (i < OM_LENGTH(fields))
            continue;
        om_error_set(error, "a rules file has no such field");
        for (i = 0; i < OM_LENGTH(fields); i++)
            om_error_append(error, "%s%s", i ? ", " : "; it has ", fields[i].name);
        return om_refuse_json_field(text, NULL, key, error);
    }
    return OMINO_OK;
}

static omino_status take_rules(const struct om_text *text, json_t *root, struct om_rules *rules,
                               omino_error *error)
{
    OM_TRY(check_names(text, root, error));
    *rules = om_guideline_rules;
    for (const struct field *field = fields; field < fields + OM_LENGTH(fields); field++) {
        json_t *value = json_object_get(root, field->name);
        if (value && take_value(field, value, rules, error) != OMINO_OK)
            return om_refuse_json_field(text, NULL, field->name, error);
        if (value && field->take_object)
            OM_TRY(field->take_object(text, value, rules, error));
    }
    if (!json_object_get(root, "name"))
        strcpy(rules->name, "custom");
    om_rules_allow_key(rules, OMINO_KEY_HALF, om_has_half_turns(&rules->kicks));
    return OMINO_OK;
}

omino_status om_read_rules(const struct om_text *text, struct om_rules *rules, omino_error *error)
{
    json_t *root;
    OM_TRY(om_parse_json(text, &root, error));
    omino_status status = take_rules(text, root, rules, error);
    json_decref(root);
    return status;
}

#else

omino_status om_read_rules(const struct om_text *text, struct om_rules *rules, omino_error *error)
{
    (void)text, (void)rules;
    return om_missing_library(error, "a rules file", "libjansson-dev");
}

#endif
