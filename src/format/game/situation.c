#include "format/game/situation.h"

#include "base/error.h"
#include "format/fumen/quiz.h"

#include <stdlib.h>
#include <string.h>

omino_status om_read_board_option(const omino_game_options *game, size_t page,
                                  struct om_setup *setup, struct om_drawn_board *drawn,
                                  omino_error *error)
{
    *drawn =
        (struct om_drawn_board){page, .board = {.width = setup->width, .height = setup->height}};
    if (!game->board || !*game->board)
        return page ? om_bad_input(error, "`page` needs a fumen as `board`") : OMINO_OK;
    drawn->board.width = (int)game->width;
    struct om_text text;
    omino_status status =
        om_text_from_bytes("board", game->board, strlen(game->board), game->notes, &text, error);
    if (status == OMINO_OK)
        status = om_read_drawn_board(&text, drawn, error);
    om_text_free(&text);
    OM_TRY(status);
    OM_TRY(om_setup_init(setup, setup->rules, drawn->board.width, setup->height, setup->previews,
                         error));
    setup->garbage = game->garbage;
    return OMINO_OK;
}

static omino_status take_quiz_hold(int held, const struct om_rules *rules,
                                   struct om_situation *position, omino_error *error)
{
    if (held == OM_NO_PIECE)
        return OMINO_OK;
    if (!om_rules_have_key(rules, OMINO_KEY_HOLD))
        return om_bad_input(error, "the quiz has a piece on hold, but the %s rules have no hold",
                            rules->name);
    if (position->hold != OM_NO_PIECE && position->hold != held)
        return om_bad_input(error, "`hold`: the quiz has %c on hold", om_piece_letter(held));
    position->hold = held;
    return OMINO_OK;
}

static omino_status read_quiz(const char *text, const struct om_rules *rules,
                              struct om_situation *position, uint8_t **queue, omino_error *error)
{
    struct om_quiz quiz;
    char *letters = strdup(text);
    if (!letters)
        return om_no_memory(error);
    omino_status status =
        om_read_quiz(text, &quiz) && strchr(";", *om_quiz_letters(&quiz, letters)) && *letters
            ? take_quiz_hold(quiz.hold, rules, position, error)
            : om_bad_input(error, "'%.200s' gives no queue; " OM_QUIZ_FORM, text);
    if (status == OMINO_OK)
        status = om_parse_queue("the quiz", letters, NULL, queue, &position->queue_length, error);
    free(letters);
    return status;
}

omino_status om_read_situation(const struct om_drawn_board *drawn,
                               const struct om_situation_request *request,
                               const struct om_rules *rules, struct om_given_situation *given,
                               omino_error *error)
{
    *given = (struct om_given_situation){{drawn->board, drawn->paint}};
    struct om_situation *position = &given->position;
    int hold;
    if (om_parse_hold(request->hold, rules, &hold, error) != OMINO_OK) {
        om_error_prepend(error, "`hold`: ");
        return OMINO_BAD_INPUT;
    }
    position->hold = hold;
    if (!request->queue && !om_is_quiz(drawn->comment))
        return OMINO_OK;
    given->letters = strdup(request->queue ? request->queue : drawn->comment);
    if (!given->letters)
        return om_no_memory(error);
    uint8_t *queue = NULL;
    omino_status status = om_is_quiz(given->letters)
                              ? read_quiz(given->letters, rules, position, &queue, error)
                              : om_parse_queue(request->queue_name, given->letters, request->notes,
                                               &queue, &position->queue_length, error);
    position->queue = queue;
    return status;
}

omino_status om_read_situation_options(const omino_game_options *game, size_t page,
                                       struct om_rules *rules, struct om_setup *setup,
                                       struct om_given_situation *given, omino_error *error)
{
    struct om_drawn_board drawn;
    OM_TRY(om_read_setup(game, rules, setup, error));
    OM_TRY(om_read_board_option(game, page, setup, &drawn, error));
    struct om_situation_request request = {game->queue, "queue", game->hold, game->notes};
    return om_read_situation(&drawn, &request, rules, given, error);
}

void om_situation_free(struct om_given_situation *given)
{
    free((uint8_t *)given->position.queue);
    free(given->letters);
}
