#include "game/rules.h"

#include "base/error.h"
#include "game/game.h"

#include <inttypes.h>
#include <string.h>

const struct om_rules *om_rules_at(int index)
{
    static const struct om_rules *const all[] = {&om_tetrix_rules, &om_simple_rules,
                                                 &om_guideline_rules, &om_tetrio_rules,
                                                 &om_jstris_rules};
    return index < (int)OM_LENGTH(all) ? all[index] : NULL;
}

const struct om_rules *om_rules_named(const char *name)
{
    int index = 0;
    while (om_rules_at(index) && strcmp(name, om_rules_at(index)->name) != 0)
        index++;
    return om_rules_at(index);
}

bool om_rules_play_alike(const struct om_rules *a, const struct om_rules *b)
{
    return a->mechanics == b->mechanics && a->previews == b->previews && a->keys == b->keys &&
           a->spins == b->spins && memcmp(&a->attack, &b->attack, sizeof a->attack) == 0 &&
           memcmp(&a->kicks, &b->kicks, sizeof a->kicks) == 0;
}

int om_kin_of(const struct om_rules *rules)
{
    int index = 0;
    while (om_rules_at(index)->mechanics != rules->mechanics)
        index++;
    return index;
}

omino_status om_setup_init(struct om_setup *setup, const struct om_rules *rules, int64_t width,
                           int64_t height, int previews, omino_error *error)
{
    width = width ? width : rules->width;
    height = height ? height : rules->height;
    if (OM_MIN(width, height) < OM_MIN_BOARD_SIDE || width > OM_MAX_BOARD_WIDTH ||
        height > OM_MAX_BOARD_HEIGHT)
        return om_bad_input(
            error, "a board cannot be %" PRId64 "x%" PRId64 "; sizes go from %dx%d to %dx%d", width,
            height, OM_MIN_BOARD_SIDE, OM_MIN_BOARD_SIDE, OM_MAX_BOARD_WIDTH, OM_MAX_BOARD_HEIGHT);
    if (previews > OM_MAX_PREVIEWS)
        return om_bad_input(error, "%d previews are too many; the limit is %d", previews,
                            OM_MAX_PREVIEWS);
    *setup = (struct om_setup){.rules = rules,
                               .width = (int)width,
                               .height = (int)height,
                               .previews = previews < 0 ? rules->previews : previews,
                               .shown_rows = (int)height,
                               .first_level = 1};
    om_forms_derive(&setup->forms);
    if (rules->mechanics->prepare)
        rules->mechanics->prepare(setup);
    return OMINO_OK;
}

int om_list_drops(const struct om_setup *setup, int piece, struct om_pose drops[OM_MAX_DROPS])
{
    /* The benchmark starts each of I, J, L, O, S, T and Z so, and turns it anticlockwise. */
    static const uint8_t first_turns[OM_TETROMINOES] = {1, 0, 2, 0, 1, 1, 1};
    int count = 0, distinct = setup->forms.distinct[piece];
    for (int i = 0; i < distinct; i++) {
        int turns = (first_turns[piece] + distinct - i) % distinct;
        for (int x = 0; x + setup->forms.of[piece][turns].width <= setup->width; x++)
            drops[count++] = (struct om_pose){.piece = piece, .turns = turns, .x = x};
    }
    return count;
}

void om_score_lines(struct om_game *game, int lines)
{
    static const int points[] = {0, 100, 300, 500, 800};
    game->score += points[lines];
}
