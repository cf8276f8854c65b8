#include "games/situation.h"

#include "report.h"

#include "format/fumen/quiz.h"
#include "format/game/replay.h"
#include "format/report/layout.h"

#include <stdlib.h>
#include <string.h>

/* Gives the queue of a quiz, to be released with free(), and puts its held piece in `*hold`. */
static uint8_t *read_quiz(const char *text, const struct om_rules *rules, int *hold, size_t *length)
{
    struct om_quiz quiz;
    char *letters = strdup(text);
    if (!letters)
        cli_fail("out of memory");
    if (!om_read_quiz(text, &quiz) || !strchr(";", *om_quiz_letters(&quiz, letters)) || !*letters)
        cli_fail("'%s' gives no queue; " OM_QUIZ_FORM, om_printable(text).text);
    if (quiz.hold != OM_NO_PIECE) {
        if (!om_rules_have_key(rules, OMINO_KEY_HOLD))
            cli_fail("the quiz has a piece on hold, but the %s rules have no hold", rules->name);
        if (*hold != OM_NO_PIECE && *hold != quiz.hold)
            cli_fail("--hold: the quiz has %c on hold", om_piece_letter(quiz.hold));
        *hold = quiz.hold;
    }
    omino_error error;
    uint8_t *queue;
    omino_status status = om_parse_queue("the quiz", letters, NULL, &queue, length, &error);
    free(letters);
    cli_require(status, &error);
    return queue;
}

struct cli_situation cli_read_situation(const struct cli_call *call, struct om_setup *setup)
{
    double garbage = setup->garbage;
    struct om_drawn_board drawn = cli_read_board(call, setup);
    setup->garbage = garbage; /* a board starts the setup anew */
    struct cli_situation situation = {{drawn.board, drawn.paint}};
    struct om_situation *position = &situation.position;
    int hold = cli_read_hold(call, setup->rules);
    const char *letters = cli_text(call, "queue", om_is_quiz(drawn.comment) ? drawn.comment : NULL);
    if (letters && !(situation.letters = strdup(letters)))
        cli_fail("out of memory");
    position->queue = letters && om_is_quiz(letters)
                          ? read_quiz(letters, setup->rules, &hold, &position->queue_length)
                          : cli_read_queue(call, "queue", &position->queue_length);
    position->hold = hold;
    return situation;
}

void cli_situation_free(struct cli_situation *situation)
{
    free((uint8_t *)situation->position.queue);
    free(situation->letters);
}

void cli_json_situation(const struct cli_call *call, const struct cli_situation *situation,
                        struct om_json *json)
{
    om_json_string(json, "queue", situation->letters);
    cli_json_board(call, cli_text(call, "board", NULL), json);
    om_json_string(json, "hold", cli_text(call, "hold", NULL));
}

void cli_require_fumen_size(const char *option, const struct om_game *game)
{
    omino_error error;
    if (om_check_fits_fumen(game, &error) != OMINO_OK)
        cli_fail("%s: %s", option, error.message);
}
