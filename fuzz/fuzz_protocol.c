/* The Tetris Bot Protocol. In any position that messages lead to, a suggested move can be played,
 * and the referee has a verdict on any move. */
#include "fuzz.h"

#include "agent/versus/beam.h"
#include "agent/versus/referee.h"
#include "format/game/protocol.h"

enum { NODES = 600 };

static void search(struct om_beam *beam, const struct om_setup *setup, struct om_position position)
{
    struct om_line_of_play line;
    om_beam_follow(beam, &position, 1);
    om_beam_widen(beam, &(struct om_widening){NODES});
    if (om_beam_rank(beam, &line, 1))
        EXPECT(om_position_play(&position, setup, line.placement, NULL) == OMINO_OK);
}

static void judge(const struct om_setup *setup, const struct om_position *position,
                  const struct om_message *message)
{
    struct om_game game;
    omino_error error = {0};
    om_game_start(&game, setup, &position->board, om_seeded_dealer(1, 0));
    for (int i = 0; game.phase == OMINO_PHASE_PLAYING && i < message->move_count; i++)
        if (!message->moves[i].fault &&
            accepted(om_check_placement(&game, message->moves[i].placement, &error), &error))
            EXPECT(om_game_fits(&game, message->moves[i].placement));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct om_setup setup;
    EXPECT(om_setup_init(&setup, &om_guideline_rules, 0, 0, -1, NULL) == OMINO_OK);
    struct om_term_weights weights = om_tuned_term_weights();
    struct om_beam *beam = om_beam_new(&setup, &weights);
    EXPECT(beam);
    struct om_position position = {{.width = setup.width, .height = setup.height},
                                   .hold = OM_NO_PIECE};
    for (size_t at = 0, length; at < size; at += length + 1) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        length = end ? (size_t)(end - data) - at : size - at;
        struct om_message message;
        omino_error error = {0};
        if (!accepted(om_read_message((const char *)data + at, length, &message, &error), &error))
            continue;
        if (message.type == OM_START_MESSAGE)
            position = message.position;
        else if (message.type == OM_PLAY_MESSAGE)
            om_position_play(&position, &setup, message.placement, NULL);
        else if (message.type == OM_NEW_PIECE_MESSAGE)
            om_position_add_piece(&position, message.piece);
        else if (message.type == OM_SUGGESTION_MESSAGE)
            judge(&setup, &position, &message);
        search(beam, &setup, position);
    }
    om_beam_free(beam);
    return 0;
}
