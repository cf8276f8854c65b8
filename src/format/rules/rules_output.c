#include "format/rules/rules_output.h"

#include "format/rules/attack_fields.h"
#include "format/rules/kick_table.h"

#include <string.h>

struct writer {
    struct om_json *json;
    bool breaks_lines;
};

/* Starts the line of the next field. */
static struct om_json *field(const struct writer *writer)
{
    struct om_json *json = writer->json;
    if (writer->breaks_lines) {
        fprintf(json->file, "%s\n%*s", json->needs_comma ? "," : "", 2 * json->depth, "");
        json->needs_comma = false;
    }
    return json;
}

static void end_object(const struct writer *writer)
{
    if (writer->breaks_lines)
        fprintf(writer->json->file, "\n%*s", 2 * (writer->json->depth - 1), "");
    om_json_end(writer->json);
}

static void write_numbers(struct om_json *json, const char *key, const uint8_t *numbers, int count)
{
    om_json_array(json, key);
    for (int i = 0; i < count; i++)
        om_json_integer(json, NULL, numbers[i]);
    om_json_end(json);
}

static void write_attack(const struct writer *writer, const struct om_attack_table *table)
{
    om_json_object(field(writer), "attack");
    for (const struct om_attack_field *at = om_attack_fields; at->name; at++) {
        const uint8_t *value = (const uint8_t *)table + at->offset;
        const struct om_series *series = (const void *)value;
        if (at->kind == OM_FIELD_NUMBER)
            om_json_integer(field(writer), at->name, *value);
        else if (at->kind == OM_FIELD_FLAG)
            om_json_bool(field(writer), at->name, *value);
        else if (at->kind == OM_FIELD_ROWS)
            write_numbers(field(writer), at->name, value, OM_PIECE_CELLS);
        else
            write_numbers(field(writer), at->name, series->of, series->count);
    }
    end_object(writer);
}

/* Writes a turn once for all the pieces that share it, when it comes to the first of them. */
static void write_turn(const struct writer *writer, const struct om_kicks *kicks, int piece,
                       int from, int to)
{
    const struct om_turn *turn = &kicks->of[piece][from][to];
    char key[sizeof "IJLOSTZ.NE"], value[OM_MAX_KICKS * sizeof "(@-128,-128)"];
    int length = 0;
    for (int other = 0; other < OM_TETROMINOES; other++)
        if (!memcmp(turn, &kicks->of[other][from][to], sizeof *turn))
            key[length++] = om_piece_letter(other);
    if (!turn->count || *key != om_piece_letter(piece))
        return;
    snprintf(key + length, sizeof key - length, ".%c%c", OM_FACING_LETTERS[from],
             OM_FACING_LETTERS[to]);
    length = 0;
    for (const struct om_kick *kick = turn->kicks; kick < turn->kicks + turn->count; kick++)
        length += snprintf(value + length, sizeof value - length, "(%s%d,%d)",
                           kick->makes_full ? "@" : "", kick->x, kick->y);
    om_json_string(field(writer), key, value);
}

static void write_kicks(const struct writer *writer, const struct om_kicks *kicks)
{
    om_json_object(field(writer), "kicks");
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        for (int from = 0; from < OM_TURN_COUNT; from++)
            for (int to = 0; to < OM_TURN_COUNT; to++)
                write_turn(writer, kicks, piece, from, to);
    end_object(writer);
}

struct letters {
    char text[OM_MAX_DEAL + 1];
};

static struct letters letters_of(const struct om_randomizer *randomizer)
{
    struct letters letters = {""};
    for (int i = 0; i < randomizer->count; i++)
        letters.text[i] = om_piece_letter(randomizer->pieces[i]);
    return letters;
}

static void write_rule_set(const struct writer *writer, const char *key,
                           const struct om_rules *rules)
{
    om_json_object(writer->json, key);
    om_json_integer(field(writer), "format_version", OM_RULES_VERSION);
    om_json_string(field(writer), "name", rules->name);
    om_json_string(field(writer), "base", om_rules_at(om_kin_of(rules))->name);
    om_json_integer(field(writer), "preview", rules->previews);
    om_json_string(field(writer), "randomizer", om_randomizer_names[rules->randomizer.is_bag]);
    om_json_string(field(writer), "deal", letters_of(&rules->randomizer).text);
    if (rules->has_attack) {
        om_json_bool(field(writer), "hold", om_rules_have_key(rules, OMINO_KEY_HOLD));
        om_json_bool(field(writer), "half_turns", om_has_half_turns(&rules->kicks));
        om_json_string(field(writer), "spins", om_spins_name(rules->spins));
        write_attack(writer, &rules->attack);
        write_kicks(writer, &rules->kicks);
    }
    end_object(writer);
}

omino_status om_write_rules(FILE *file, const void *rules, omino_error *error)
{
    (void)error;
    write_rule_set(&(struct writer){&(struct om_json){.file = file}, true}, NULL, rules);
    return OMINO_OK;
}

void om_json_rule_set(struct om_json *json, const char *key, const struct om_rules *rules)
{
    write_rule_set(&(struct writer){json}, key, rules);
}

/* The built-in rules of that name, if they differ in their dealing at most; or else NULL. */
static const struct om_rules *namesake_of(const struct om_rules *rules)
{
    const struct om_rules *built_in = om_rules_named(rules->name);
    return built_in && om_rules_play_alike(rules, built_in) ? built_in : NULL;
}

static bool have_same_pieces(const struct om_randomizer *a, const struct om_randomizer *b)
{
    return a->count == b->count && memcmp(a->pieces, b->pieces, a->count) == 0;
}

void om_json_rules(struct om_json *json, const struct om_rules *rules)
{
    om_json_string(json, "rules", rules->name);
    const struct om_rules *usual = namesake_of(rules);
    if (!usual) {
        om_json_rule_set(json, "rule_set", rules);
        return;
    }
    if (rules->randomizer.is_bag != usual->randomizer.is_bag)
        om_json_string(json, "randomizer", om_randomizer_names[rules->randomizer.is_bag]);
    if (!have_same_pieces(&rules->randomizer, &usual->randomizer))
        om_json_string(json, "deal", letters_of(&rules->randomizer).text);
}

void om_print_rules(FILE *file, const struct om_rules *rules)
{
    bool is_changed = om_rules_named(rules->name) && !namesake_of(rules);
    fprintf(file, "%s%s rules", is_changed ? "changed " : "", rules->name);
    const struct om_randomizer *own = &rules->randomizer;
    const struct om_randomizer *usual = &om_rules_at(om_kin_of(rules))->randomizer;
    if (own->is_bag != usual->is_bag || !have_same_pieces(own, usual))
        fprintf(file, " (%s %s)", own->is_bag ? "a bag of" : "uniform draws from",
                letters_of(own).text);
}
