/* Small integer helpers. */
#ifndef OM_BASE_BITS_H
#define OM_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

#define OM_MIN(a, b) ((a) < (b) ? (a) : (b))
#define OM_MAX(a, b) ((a) > (b) ? (a) : (b))

#define OM_ALWAYS_INLINE static inline __attribute__((always_inline))

/* `word` must not be 0. */
OM_ALWAYS_INLINE int om_lowest_bit(uint64_t word)
{
    return __builtin_ctzll(word);
}

/* The number of bits up to the highest one that is set. */
OM_ALWAYS_INLINE int om_bit_length(uint64_t word)
{
    return word ? 64 - __builtin_clzll(word) : 0;
}

OM_ALWAYS_INLINE int om_bit_count(uint64_t word)
{
    return __builtin_popcountll(word);
}

/* The lowest `count` bits, from 0 to 64. */
OM_ALWAYS_INLINE uint64_t om_low_bits(int count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline int64_t om_gcd(int64_t a, int64_t b)
{
    return b ? om_gcd(b, a % b) : a;
}

/* An unsigned number of up to eight bytes, as a file stores it. */
static inline uint64_t om_read_integer(const uint8_t *bytes, int length, bool big_endian)
{
    uint64_t value = 0;
    for (int i = 0; i < length; i++)
        value = value << 8 | bytes[big_endian ? i : length - 1 - i];
    return value;
}

#endif
