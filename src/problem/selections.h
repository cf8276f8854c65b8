/* The selections of a piece set, from the cheapest up. A selection is a number of copies for each
 * piece that keeps its counts. */
#ifndef OM_PROBLEM_SELECTIONS_H
#define OM_PROBLEM_SELECTIONS_H

#include "problem/prices.h"

struct om_selections;

/* About how many steps om_selections_new() takes. `stock` has an entry for each piece. */
uint64_t om_selections_steps(const omino_pieces *pieces, const int64_t *stock,
                             struct om_area_range area);

/* Those whose cells add up to such an area. NULL when memory runs out. */
struct om_selections *om_selections_new(const omino_pieces *pieces, const int64_t *stock,
                                        struct om_area_range area);
void om_selections_free(struct om_selections *selections);

/* The price of the next one, or INT64_MAX if there is none. */
int64_t om_next_price(const struct om_selections *selections);

/* Takes the next one, which must be cheaper than `price_to_beat`, and gives a number for it; or -1
 * if there is no room for more. Those that are not so cheap are forgotten. */
int32_t om_take_selection(struct om_selections *selections, int64_t price_to_beat);

/* Fills in the copies of each piece. Threads may call it at once. */
void om_selection_copies(const struct om_selections *selections, int32_t number, int64_t *copies);

#endif
