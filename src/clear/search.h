/* Decides whether one queue can make a perfect clear, and remembers what helps with the next. */
#ifndef OM_CLEAR_SEARCH_H
#define OM_CLEAR_SEARCH_H

#include "base/run.h"
#include "clear/controls.h"
#include "clear/field.h"

struct om_pc_problem {
    struct om_pc_field field;
    struct om_controls controls;
};

/* Each of the two pieces can rest in every second row. */
enum { OM_PC_MAX_MOVES = OM_MAX_DROPS * OM_PC_MAX_LINES };

/* For one thread. Once the run is aborted, its answers mean nothing. */
struct om_pc_search;

/* Borrows both. NULL when memory runs out. */
struct om_pc_search *om_pc_search_new(const struct om_pc_problem *problem, struct om_run *run);

/* Accepts NULL. */
void om_pc_search_free(struct om_pc_search *search);

/* From the field's start. Gives the parts of a clear as they are played, until the next call; or
 * NULL if there is none. */
const struct om_pc_part *om_pc_find_clear(struct om_pc_search *search, om_queue queue);

/* Do parts of some of those pieces tile these cells? */
bool om_pc_can_tile(struct om_pc_search *search, uint64_t empty, om_stock pieces);

/* Lists the moves that are worth a try, in an order that earlier searches do not change, and gives
 * how many. */
int om_pc_list_moves(const struct om_pc_search *search, const struct om_pc_position *position,
                     om_queue queue, struct om_pc_move moves[OM_PC_MAX_MOVES]);

/* The same for one piece, and in the generator's order. */
int om_pc_list_piece_moves(const struct om_pc_search *search, const struct om_pc_position *position,
                           int piece, struct om_pc_move moves[OM_PC_MAX_MOVES]);

/* Is a clear still possible after one of those? */
bool om_pc_wins_after(struct om_pc_search *search, const struct om_pc_position *position,
                      struct om_pc_move move);

#endif
