/* The public calls about a rule set itself: omino_perft() and omino_rules_render(). */
#include "base/options.h"
#include "format/game/situation.h"
#include "format/rules/rules_input.h"
#include "format/rules/rules_output.h"
#include "format/text/buffer.h"
#include "game/perft.h"
#include "omino/research.h"

#include <math.h>
#include <stdlib.h>

omino_status omino_perft(const omino_game_options *game, uint32_t page, const omino_run *run,
                         uint64_t *nodes, omino_error *error)
{
    OM_REFUSE_NULL(nodes, error);
    omino_game_options taken = OMINO_GAME_DEFAULTS;
    OM_TRY(om_take_options(&taken, sizeof taken, game, error));
    if (!taken.queue || taken.hold)
        return om_bad_input(error, "perft needs `queue`, such as IOLJ, and takes no `hold`");
    struct om_rules rules;
    struct om_setup setup;
    struct om_drawn_board drawn;
    struct om_run live;
    OM_TRY(om_read_setup(&taken, &rules, &setup, error));
    OM_TRY(om_require_kicks(&rules, error));
    OM_TRY(om_read_board_option(&taken, page, &setup, &drawn, error));
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    uint8_t *queue;
    size_t length;
    OM_TRY(om_parse_queue("queue", taken.queue, taken.notes, &queue, &length, error));
    omino_status status = om_perft(&setup, &drawn.board, queue, length, &live, nodes, error);
    free(queue);
    return status;
}

omino_status omino_rules_render(const omino_game_options *game, omino_buffer **out,
                                omino_error *error)
{
    OM_START_RESULT(out, error);
    omino_game_options taken = OMINO_GAME_DEFAULTS;
    OM_TRY(om_take_options(&taken, sizeof taken, game, error));
    struct om_rules rules;
    struct om_setup setup;
    OM_TRY(om_read_setup(&taken, &rules, &setup, error));
    return om_write_buffer(om_write_rules, &rules, out, error);
}
