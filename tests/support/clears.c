#include "support/clears.h"

/* Clockwise turns that do not fit in place try their kicks in reverse. */
static const struct om_rules *lopsided_rules(void)
{
    static struct om_rules rules;
    rules = om_tetrio_rules;
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        for (int from = 0; from < OM_TURN_COUNT; from++) {
            int to = (from + 1) % OM_TURN_COUNT;
            const struct om_turn *usual = &om_tetrio_rules.kicks.of[piece][from][to];
            for (int i = 1; i < usual->count; i++)
                rules.kicks.of[piece][from][to].kicks[i] = usual->kicks[usual->count - i];
        }
    return &rules;
}

const struct om_rules *rules_for(int round)
{
    static const struct om_rules *const built_in[] = {&om_guideline_rules, &om_tetrio_rules,
                                                      &om_jstris_rules};
    return round % 4 < 3 ? built_in[round % 4] : lopsided_rules();
}

int naive_placements(const struct om_controls *controls, const struct om_board *board, int piece,
                     struct om_pose *placements)
{
    const struct om_setup *setup = controls->setup;
    if (!controls->hard_drop)
        return om_list_moves(&setup->generator, board, setup->start[piece][0], false, placements);
    int count = om_list_drops(setup, piece, placements);
    for (struct om_pose *drop = placements; drop < placements + count; drop++)
        drop->y = om_board_landing(board, om_form_of(&setup->forms, *drop), drop->x);
    return count;
}

struct om_board dig_board(int width, int lines, int cells, struct om_random *random)
{
    struct om_board board = {.width = width, .height = 40};
    for (int x = 0; x < width; x++)
        board.columns[x] = om_low_bits(lines);
    int x = (int)om_random_below(random, width), y = lines - 1;
    while (cells) {
        cells -= om_board_cell(&board, x, y);
        board.columns[x] &= ~(UINT64_C(1) << y);
        int way = (int)om_random_below(random, 4), step = way % 2 ? 1 : -1;
        x = OM_MAX(0, OM_MIN(x + (way < 2 ? step : 0), width - 1));
        y = OM_MAX(0, OM_MIN(y + (way < 2 ? 0 : step), lines - 1));
    }
    return board;
}
