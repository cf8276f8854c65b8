#include "format/rules/rules_input.h"

#include "base/utf8.h"
#include "format/rules/kick_table.h"

#include <string.h>

static void offer_rules(omino_error *error)
{
    for (int i = 0; om_rules_at(i); i++)
        om_error_append(error, "%s%s", i ? ", " : "; choose from ", om_rules_at(i)->name);
}

omino_status om_parse_rules_name(const char *name, struct om_rules *rules, omino_error *error)
{
    const struct om_rules *built_in = om_rules_named(name);
    if (built_in) {
        *rules = *built_in;
        return OMINO_OK;
    }
    om_error_set(error, "there are no rules '%.200s'", name);
    offer_rules(error);
    return OMINO_BAD_INPUT;
}

omino_status om_parse_randomizer(const char *name, struct om_rules *rules, omino_error *error)
{
    rules->randomizer.is_bag = strcmp(name, om_randomizer_names[true]) == 0;
    if (!rules->randomizer.is_bag && strcmp(name, om_randomizer_names[false]) != 0)
        return om_bad_input(error, "there is no randomizer '%.40s'; choose uniform or bag", name);
    return OMINO_OK;
}

omino_status om_parse_deal(const char *letters, struct om_rules *rules, omino_error *error)
{
    size_t copies[OM_TETROMINOES] = {0}, count = 0;
    for (const char *at = letters; *(at += strspn(at, ", ")); at++, count++) {
        if (om_piece_named(*at) == OM_NO_PIECE)
            return om_bad_input(error, "'%.*s' is no piece; the letters are I, J, L, O, S, T and Z",
                                om_quoted_length(at), at);
        copies[om_piece_named(*at)]++;
    }
    if (count < 1 || count > OM_MAX_DEAL)
        return om_bad_input(error, "give 1 to %d pieces, not %zu", OM_MAX_DEAL, count);
    struct om_randomizer *randomizer = &rules->randomizer;
    *randomizer = (struct om_randomizer){.is_bag = randomizer->is_bag};
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        while (copies[piece]--)
            randomizer->pieces[randomizer->count++] = piece;
    return OMINO_OK;
}

omino_status om_require_kicks(const struct om_rules *rules, omino_error *error)
{
    if (rules->has_attack)
        return OMINO_OK;
    return om_bad_input(
        error, "`rules`: the %s rules have no kicks; try guideline, tetrio or jstris", rules->name);
}

static omino_status find_rules(const struct om_rules_request *request, struct om_rules *rules,
                               omino_error *error)
{
    const char *name = request->rules;
    if (!name) {
        om_error_set(error, "`rules`: no rules are given");
        offer_rules(error);
        return OMINO_BAD_INPUT;
    }
    if (om_parse_rules_name(name, rules, error) == OMINO_OK)
        return OMINO_OK;
    if (!strchr(name, '\n') && !om_path_exists(name)) {
        om_error_prepend(error, "`rules`: ");
        om_error_append(error, ", or name a rules file");
        return OMINO_BAD_INPUT;
    }
    struct om_text text;
    omino_status status = om_text_or_file("rules", name, request->notes, &text, error);
    if (status == OMINO_OK)
        status = om_read_rules(&text, rules, error);
    om_text_free(&text);
    return status;
}

static omino_status replace_kicks(const struct om_rules_request *request, struct om_rules *rules,
                                  omino_error *error)
{
    if (!rules->has_attack)
        return om_bad_input(error, "`kicks`: the %s rules have no kicks", rules->name);
    struct om_text text;
    omino_status status = om_text_read(request->kicks, request->notes, &text, error);
    if (status == OMINO_OK)
        status = om_read_kicks(&text, &rules->kicks, error);
    om_text_free(&text);
    om_rules_allow_key(rules, OMINO_KEY_HALF, om_has_half_turns(&rules->kicks));
    return status;
}

omino_status om_load_rules(const struct om_rules_request *request, struct om_rules *rules,
                           omino_error *error)
{
    OM_TRY(find_rules(request, rules, error));
    if (request->kicks)
        OM_TRY(replace_kicks(request, rules, error));
    if (request->randomizer && om_parse_randomizer(request->randomizer, rules, error) != OMINO_OK)
        om_error_prepend(error, "`randomizer`: ");
    else if (request->deal && om_parse_deal(request->deal, rules, error) != OMINO_OK)
        om_error_prepend(error, "`deal`: ");
    else
        return OMINO_OK;
    return OMINO_BAD_INPUT;
}
