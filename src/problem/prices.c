/* The bound is that of the fractional knapsack. After the copies that the least counts ask for, the
 * kinds go in the order of their price for a cell: those with a reward while there is room, and the
 * others until the least area is reached. The last may be taken in part. Every total is a multiple
 * of the prices' common divisor, so the bound is rounded up to one. */
#include "problem/prices.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

struct offer {
    int64_t price, copies;
    int size, piece;
    int rank; /* breaks ties, which each C library's qsort() leaves in its own order */
};

static int compare_rates(const void *left, const void *right)
{
    const struct offer *a = left, *b = right;
    int64_t difference = a->price * b->size - b->price * a->size;
    return difference ? (difference > 0) - (difference < 0) : a->rank - b->rank;
}

static int64_t divide_up(int64_t amount, int64_t divisor)
{
    return amount / divisor + (amount % divisor > 0);
}

static struct om_price_bound take_cheapest(const omino_pieces *pieces, const int64_t *stock,
                                           struct om_area_range area, int64_t *copies)
{
    memset(copies, 0, pieces->piece_count * sizeof *copies);
    struct offer offers[OM_MAX_SHAPES];
    struct om_price_bound bound = {0};
    int64_t covered = 0, grain = 0;
    int count = 0;
    for (const struct om_kind *kind = pieces->kinds; kind < pieces->kinds + pieces->kind_count;
         kind++) {
        if (!kind->stock || (stock && !stock[kind->piece]))
            continue;
        int size = om_piece_size(pieces, kind->piece);
        int64_t least = OM_MIN(kind->least, (area.most - covered) / size);
        bound.price += least * kind->price;
        covered += least * size;
        copies[kind->piece] += least;
        grain = (int64_t)om_gcd(grain, llabs(kind->price));
        int64_t spare = OM_MIN(kind->stock - least, area.most);
        offers[count] = (struct offer){kind->price, spare, size, kind->piece, count};
        count++;
    }
    qsort(offers, count, sizeof *offers, compare_rates);
    for (const struct offer *it = offers; it < offers + count; it++) {
        int64_t wanted = (it->price < 0 ? area.most : area.least) - covered;
        if (wanted <= 0)
            break;
        int64_t cells = OM_MIN(wanted, it->copies * it->size);
        bound.price +=
            cells / it->size * it->price + divide_up(cells % it->size * it->price, it->size);
        bound.rate = cells == wanted ? (double)it->price / it->size : 0;
        covered += cells;
        copies[it->piece] += divide_up(cells, it->size);
    }
    bound.price = grain ? divide_up(bound.price, grain) * grain : 0;
    return bound;
}

struct om_price_bound om_bound_price(const omino_pieces *pieces, const int64_t *stock,
                                     struct om_area_range area)
{
    int64_t copies[OM_MAX_SHAPES];
    return take_cheapest(pieces, stock, area, copies);
}

void om_find_bargains(const omino_pieces *pieces, const int64_t *stock, struct om_area_range area,
                      int64_t *copies)
{
    take_cheapest(pieces, stock, area, copies);
}

int64_t om_marginal_price(const omino_pieces *pieces, int piece)
{
    const struct om_kind *kinds = pieces->kinds + pieces->pieces[piece].first_kind;
    int64_t dearest = kinds->price, cheapest_unlimited = INT64_MAX;
    for (const struct om_kind *kind = kinds; kind < kinds + pieces->pieces[piece].kind_count;
         kind++) {
        dearest = OM_MAX(dearest, kind->price);
        if (kind->stock == OM_UNLIMITED)
            cheapest_unlimited = OM_MIN(cheapest_unlimited, kind->price);
    }
    return OM_MIN(dearest, cheapest_unlimited);
}

int64_t om_price_of_copies(const omino_pieces *pieces, int piece, int64_t copies)
{
    const struct om_piece *it = &pieces->pieces[piece];
    if (it->kind_count == 1)
        return copies * pieces->kinds[it->first_kind].price;
    int64_t taken[OM_MAX_SHAPES], price = 0;
    for (int kind = it->first_kind; kind < it->first_kind + it->kind_count; kind++)
        taken[kind] = 0;
    for (; copies > 0; copies--) {
        int kind = om_next_kind(pieces, piece, taken);
        taken[kind]++;
        price += pieces->kinds[kind].price;
    }
    return price;
}

bool om_has_rewards(const omino_pieces *pieces)
{
    for (int kind = 0; kind < pieces->kind_count; kind++)
        if (pieces->kinds[kind].price < 0)
            return true;
    return false;
}

bool om_has_stated_prices(const omino_pieces *pieces)
{
    for (int kind = 0; kind < pieces->kind_count; kind++)
        if (pieces->kinds[kind].price != OMINO_PRICE_UNIT)
            return true;
    return false;
}
