/* Lays the pieces that lie wholly in one window of the board anew. */
#ifndef OM_COSTS_WINDOW_H
#define OM_COSTS_WINDOW_H

#include "base/random.h"
#include "costs/board.h"

enum { OM_MOST_WINDOW_CELLS = 4096 };

struct om_window {
    struct om_rectangle area;
    bool is_upright;  /* the beam takes it row by row, and not column by column */
    bool is_reversed; /* from its last cell on */
    bool is_soft; /* limits and bare cells only cost: rents, surcharges and the board's `bare_price`
                   */
    int beam_width;
    struct om_random random;
};

/* Of a cell of the board that is in the window. A piece stays if it is too long for the beam. */
bool om_window_frees(const struct om_cost_board *board, const struct om_window *window, int x,
                     int y);

/* Scratch memory for one thread at a time. */
struct om_window_tools;

/* NULL when memory runs out. */
struct om_window_tools *om_window_tools_new(struct om_cost_board *board);
void om_window_tools_free(struct om_window_tools *tools);

/* Without limits it reads and writes only what belongs to the window's cells, and to areas that lie
 * wholly in it. Gives its steps, or 0 when memory runs out. */
uint64_t om_lay_costs_anew(struct om_window_tools *tools, struct om_window window);

#endif
