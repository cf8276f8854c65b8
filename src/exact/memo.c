#include "exact/memo.h"

#include "base/memory.h"

#include <string.h>

bool om_memo_reset(struct om_memo *memo, size_t size)
{
    if (!OM_RESERVE(memo->entries, memo->capacity, size))
        return false;
    memset(memo->entries, 0, size * sizeof *memo->entries);
    memo->size = size;
    return true;
}

/* Each entry's new place is one of the copies of its old one. */
bool om_memo_grow(struct om_memo *memo, size_t size)
{
    if (!OM_RESERVE(memo->entries, memo->capacity, size))
        return false;
    for (; memo->size < size; memo->size *= 2)
        memcpy(memo->entries + memo->size, memo->entries, memo->size * sizeof *memo->entries);
    return true;
}
