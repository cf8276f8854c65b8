/* Words in memory with their lowest byte first, at any address and on any processor. */
#ifndef OM_TOWER_BYTES_H
#define OM_TOWER_BYTES_H

#include "base/bits.h"

#include <string.h>

OM_ALWAYS_INLINE uint64_t om_little_endian(uint64_t word)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(word);
#else
    return word;
#endif
}

/* `size` is 1 to 8. */
OM_ALWAYS_INLINE uint64_t om_load_bytes(const void *bytes, int size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return om_little_endian(word);
}

OM_ALWAYS_INLINE void om_store_bytes(void *bytes, int size, uint64_t word)
{
    word = om_little_endian(word);
    memcpy(bytes, &word, size);
}

#endif
