/* A level rises, and every kind's copies rise with it between their counts, until the area is full.
 * The area never falls as the level rises, so bisection finds that point. */
#include "tile/mix/shares.h"

#include "base/bits.h"

enum { BISECTIONS = 64 };

struct om_share om_share_of(const struct om_kind *kind, int size, struct om_random *random)
{
    return (struct om_share){kind->least, kind->stock, size, om_random_fraction(random)};
}

/* Gives the area. `level` is the number of copies of a kind whose limit is the `highest`. */
static int64_t fill_to(struct om_share *shares, int count, int64_t highest, double level)
{
    int64_t area = 0;
    for (struct om_share *it = shares; it < shares + count; it++) {
        double part = highest == OM_UNLIMITED ? 1 : (double)it->most / (double)highest;
        it->copies = OM_MIN(OM_MAX((int64_t)(level * part + it->luck), it->least), it->most);
        area += it->copies * it->size;
    }
    return area;
}

void om_share_area(struct om_share *shares, int count, int64_t area)
{
    int64_t highest = 1;
    for (int i = 0; i < count; i++)
        highest = OM_MAX(highest, shares[i].most);
    double low = 0, high = (double)area + 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double level = (low + high) / 2;
        *(fill_to(shares, count, highest, level) <= area ? &low : &high) = level;
    }
    area -= fill_to(shares, count, highest, low);
    for (struct om_share *it = shares; it < shares + count; it++) /* those that tied for the last */
        if (it->size <= area && it->copies < it->most) {
            it->copies++;
            area -= it->size;
        }
}
