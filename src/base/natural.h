/* Whole numbers of any size, with the little arithmetic that the solvers need. */
#ifndef OM_BASE_NATURAL_H
#define OM_BASE_NATURAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The lowest limb comes first and the highest is never 0, so {0} is zero. */
struct om_natural {
    uint64_t *limbs;
    size_t length, capacity;
};

/* Leaves zero behind. */
void om_natural_free(struct om_natural *number);

/* Those that give a bool give false when memory runs out, and then change nothing. */

/* Copies `limbs`, which may end with zeros. */
bool om_natural_set(struct om_natural *number, const uint64_t *limbs, size_t length);

/* sum += addend, and product *= factor. Both operands may be the same number. */
bool om_natural_add(struct om_natural *sum, const struct om_natural *addend);
bool om_natural_multiply(struct om_natural *product, const struct om_natural *factor);

/* number = number * factor + addend. */
bool om_natural_scale(struct om_natural *number, uint64_t factor, uint64_t addend);

/* `amount` must not be above the number. */
void om_natural_subtract_small(struct om_natural *number, uint64_t amount);

/* Divides in place by a divisor above 0, and gives the remainder. */
uint32_t om_natural_divide(struct om_natural *number, uint32_t divisor);

/* Below, at or above 0, as `a` is below, at or above `b`. */
int om_natural_compare(const struct om_natural *a, const struct om_natural *b);

/* The number, or UINT64_MAX if it is larger. */
static inline uint64_t om_natural_clamped(const struct om_natural *number)
{
    return number->length > 1 ? UINT64_MAX : number->length ? number->limbs[0] : 0;
}

#endif
