#include "base/natural.h"

#include "base/bits.h"
#include "base/memory.h"

#include <string.h>

/* The low limb of a * b + c + *carry, which always fits in two. The high one goes to `carry`. */
static uint64_t multiply_add(uint64_t a, uint64_t b, uint64_t c, uint64_t *carry)
{
    uint64_t a_low = a & UINT32_MAX, a_high = a >> 32, b_low = b & UINT32_MAX, b_high = b >> 32;
    uint64_t low = a_low * b_low + (c & UINT32_MAX) + (*carry & UINT32_MAX);
    uint64_t first = a_high * b_low + (low >> 32) + (c >> 32);
    uint64_t second = a_low * b_high + (first & UINT32_MAX) + (*carry >> 32);
    *carry = a_high * b_high + (first >> 32) + (second >> 32);
    return second << 32 | (low & UINT32_MAX);
}

static void trim(struct om_natural *number)
{
    while (number->length && !number->limbs[number->length - 1])
        number->length--;
}

void om_natural_free(struct om_natural *number)
{
    free(number->limbs);
    *number = (struct om_natural){0};
}

bool om_natural_set(struct om_natural *number, const uint64_t *limbs, size_t length)
{
    if (!OM_RESERVE(number->limbs, number->capacity, length))
        return false;
    if (length)
        memmove(number->limbs, limbs, length * sizeof *limbs);
    number->length = length;
    trim(number);
    return true;
}

bool om_natural_add(struct om_natural *sum, const struct om_natural *addend)
{
    size_t length = OM_MAX(sum->length, addend->length) + 1;
    if (!OM_RESERVE(sum->limbs, sum->capacity, length))
        return false;
    uint64_t carry = 0;
    for (size_t i = 0; i < length; i++)
        sum->limbs[i] = multiply_add(i < sum->length ? sum->limbs[i] : 0, 1,
                                     i < addend->length ? addend->limbs[i] : 0, &carry);
    sum->length = length;
    trim(sum);
    return true;
}

bool om_natural_multiply(struct om_natural *product, const struct om_natural *factor)
{
    size_t length = product->length + factor->length;
    uint64_t *limbs = om_allocate(length, sizeof *limbs);
    if (!limbs)
        return false;
    for (size_t i = 0; i < product->length; i++) {
        uint64_t carry = 0;
        for (size_t j = 0; j < factor->length; j++)
            limbs[i + j] = multiply_add(product->limbs[i], factor->limbs[j], limbs[i + j], &carry);
        limbs[i + factor->length] = carry;
    }
    free(product->limbs);
    *product = (struct om_natural){limbs, length, length};
    trim(product);
    return true;
}

bool om_natural_scale(struct om_natural *number, uint64_t factor, uint64_t addend)
{
    if (!OM_RESERVE(number->limbs, number->capacity, number->length + 1))
        return false;
    uint64_t carry = addend;
    for (size_t i = 0; i < number->length; i++)
        number->limbs[i] = multiply_add(number->limbs[i], factor, 0, &carry);
    number->limbs[number->length++] = carry;
    trim(number);
    return true;
}

void om_natural_subtract_small(struct om_natural *number, uint64_t amount)
{
    for (size_t i = 0; amount; i++)
        amount = __builtin_sub_overflow(number->limbs[i], amount, &number->limbs[i]);
    trim(number);
}

uint32_t om_natural_divide(struct om_natural *number, uint32_t divisor)
{
    uint64_t rest = 0;
    for (size_t i = number->length; i-- > 0;) {
        uint64_t high = rest << 32 | number->limbs[i] >> 32;
        uint64_t low = high % divisor << 32 | (number->limbs[i] & UINT32_MAX);
        number->limbs[i] = high / divisor << 32 | low / divisor;
        rest = low % divisor;
    }
    trim(number);
    return (uint32_t)rest;
}

int om_natural_compare(const struct om_natural *a, const struct om_natural *b)
{
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    for (size_t i = a->length; i-- > 0;)
        if (a->limbs[i] != b->limbs[i])
            return a->limbs[i] < b->limbs[i] ? -1 : 1;
    return 0;
}
