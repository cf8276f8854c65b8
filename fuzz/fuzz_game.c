/* What games read: queues, patterns, boards, weights and the checkpoints of tuning. */
#include "fuzz.h"

#include "format/game/finder_options.h"
#include "format/game/game_input.h"
#include "format/game/pattern_input.h"
#include "format/game/tuning.h"

#if OM_HAVE_JANSSON
/* The study is that of corpus/game/checkpoint: omino tune --rules simple --size 6x6 --features
 * holes,wells. What is read from it must be fit to be written out. */
static void parse_checkpoint(const struct om_text *text)
{
    struct om_tuning tuning = {.study.objective = &om_lines_objective};
    struct om_study *study = &tuning.study;
    EXPECT(om_setup_init(&study->setup, &om_simple_rules, 6, 6, -1, NULL) == OMINO_OK &&
           om_parse_features("holes,wells", &study->features, NULL) == OMINO_OK &&
           study->objective->prepare(study, NULL, NULL) == OMINO_OK);
    study->schedule.seed = 1;
    om_tuner_start(&tuning.tuner, &study->schedule);
    omino_error error = {0};
    if (accepted(om_read_checkpoint(text, &tuning, &error), &error)) {
        FILE *sink = fopen("/dev/null", "w");
        EXPECT(sink && om_write_curve_svg(sink, &tuning, NULL) == OMINO_OK &&
               om_write_tuned_weights(sink, &tuning, NULL) == OMINO_OK);
        fclose(sink);
    }
    om_tuner_free(&tuning.tuner);
}
#endif

static void parse(const struct om_text *text)
{
    omino_error error = {0};
    uint8_t *pieces;
    size_t count;
    if (accepted(om_read_queue(text, &pieces, &count, &error), &error)) {
        EXPECT(count > 0 && pieces[count - 1] < OM_NO_PIECE);
        free(pieces);
    }
    struct om_queue_pattern *patterns;
    struct om_queues queues;
    if (accepted(
            om_read_patterns(text, (struct om_pattern_needs){3, true}, &patterns, &count, &error),
            &error) &&
        accepted(om_expand_patterns(patterns, count, 3, OM_NO_PIECE, &queues, &error), &error)) {
        EXPECT(queues.count > 0 &&
               strlen(om_queue_letters(queues.items[queues.count - 1]).text) == 3);
        free(queues.items);
    }
    free(patterns);
    struct om_board board = {.height = 20};
    if (accepted(om_read_board(text, &board, &error), &error))
        EXPECT(board.width > 0 && board.height == 20);
    struct om_drawn_board drawn = {.board = {.height = 40}, .keeps_full_rows = true, .page = 2};
    if (accepted(om_read_drawn_board(text, &drawn, &error), &error))
        EXPECT(om_finder_options_in(drawn.comment).patterns.length <= strlen(drawn.comment));
    struct om_agent agent;
    accepted(om_read_weights(text, &agent, &error), &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    with_text(data, size, parse);
#if OM_HAVE_JANSSON
    with_text(data, size, parse_checkpoint);
#endif
    return 0;
}
