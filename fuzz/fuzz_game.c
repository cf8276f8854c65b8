/* What games read: queues, patterns, boards and weights. */
#include "fuzz.h"

#include "format/game_input.h"
#include "format/pattern_input.h"

static void parse(const struct om_text *text)
{
    omino_error error = {0};
    uint8_t *pieces;
    size_t count;
    if (accepted(om_read_queue(text, &pieces, &count, &error), &error)) {
        EXPECT(count > 0 && pieces[count - 1] < OM_NO_PIECE);
        free(pieces);
    }
    struct om_pattern *patterns;
    om_queue *queues;
    if (accepted(om_read_patterns(text, 3, &patterns, &count, &error), &error) &&
        accepted(om_expand_patterns(patterns, count, 3, &queues, &count, &error), &error)) {
        EXPECT(count > 0 && strlen(om_queue_letters(queues[count - 1]).text) == 3);
        free(queues);
    }
    free(patterns);
    struct om_board board = {.height = 20};
    if (accepted(om_read_board(text, &board, &error), &error))
        EXPECT(board.width > 0 && board.height == 20);
    struct om_agent agent;
    accepted(om_read_weights(text, &agent, &error), &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    with_text(data, size, parse);
    return 0;
}
