/* Rules files and kick tables. What is accepted must be fit to play, and to be written and read. */
#include "fuzz.h"

#include "format/rules/kick_table.h"
#include "format/rules/rules_input.h"
#include "format/rules/rules_output.h"
#include "game/game.h"

enum { PIECES = 12 };

static void play(const struct om_rules *rules)
{
    struct om_setup setup;
    EXPECT(om_setup_init(&setup, rules, 4, 24, -1, NULL) == OMINO_OK);
    struct om_game game;
    om_game_start(&game, &setup, NULL, om_seeded_dealer(1, 0));
    while (om_game_goes_on(&game, PIECES)) {
        struct om_pose placements[OM_MAX_PLACEMENTS];
        int count = om_game_list(&game, placements);
        EXPECT(count > 0);
        om_game_place(&game, placements[game.pieces % count]);
    }
}

static void read_back(const struct om_rules *rules)
{
    char *json = NULL;
    size_t size;
    FILE *file = open_memstream(&json, &size);
    EXPECT(file && om_write_rules(file, rules, NULL) == OMINO_OK && fclose(file) == 0);
    struct om_text text;
    struct om_rules again;
    EXPECT(om_text_from_bytes("written", json, size, NULL, &text, NULL) == OMINO_OK);
    EXPECT(om_read_rules(&text, &again, NULL) == OMINO_OK && om_rules_play_alike(rules, &again));
    om_text_free(&text);
    free(json);
}

static void parse(const struct om_text *text)
{
    omino_error error = {0};
    struct om_rules rules = om_guideline_rules;
    if (accepted(om_read_kicks(text, &rules.kicks, &error), &error))
        play(&rules);
    if (accepted(om_read_rules(text, &rules, &error), &error)) {
        play(&rules);
        read_back(&rules);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    with_text(data, size, parse);
    return 0;
}
