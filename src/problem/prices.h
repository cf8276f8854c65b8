/* What the prices and counts of the pieces say about a cover, whatever its layout. */
#ifndef OM_PROBLEM_PRICES_H
#define OM_PROBLEM_PRICES_H

#include "shape/pieces.h"

/* The cells that some pieces have together lie from `least` to `most`. */
struct om_area_range {
    int64_t least, most;
};

struct om_price_bound {
    int64_t price; /* no choice of pieces that keeps their counts and has such an area is cheaper */
    double rate;   /* the price of a cell in the last piece that it took, or 0: the dual value */
};

/* `stock` has an entry for each piece, and rules out those with 0. It may be NULL. */
struct om_price_bound om_bound_price(const omino_pieces *pieces, const int64_t *stock,
                                     struct om_area_range area);

/* The copies of each piece that this bound takes, the last one rounded up. */
void om_find_bargains(const omino_pieces *pieces, const int64_t *stock, struct om_area_range area,
                      int64_t *copies);

/* What one more copy costs, when many are used. */
int64_t om_marginal_price(const omino_pieces *pieces, int piece);

/* The price of so many copies of a piece, shared out among its kinds. They are within its counts.
 */
int64_t om_price_of_copies(const omino_pieces *pieces, int piece, int64_t copies);

/* Does some piece cost anything but the 1 that a piece without a price does? */
bool om_has_stated_prices(const omino_pieces *pieces);

bool om_has_rewards(const omino_pieces *pieces);

#endif
