#include "base/memory.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64 };

struct om_pool_block {
    struct om_pool_block *older;
};

void *om_allocate(size_t count, size_t item_size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, item_size, &bytes) || bytes > PTRDIFF_MAX)
        return NULL;
    return calloc(bytes ? bytes : 1, 1);
}

void *om_duplicate(const void *items, size_t count, size_t item_size)
{
    void *copy = om_allocate(count, item_size);
    if (copy && count)
        memcpy(copy, items, count * item_size);
    return copy;
}

bool om_grow(void *array_address, size_t *capacity, size_t needed, size_t item_size)
{
    size_t grown = *capacity + *capacity / 2 + 16, bytes;
    if (grown < needed)
        grown = needed;
    if (__builtin_mul_overflow(grown, item_size, &bytes) || bytes > PTRDIFF_MAX)
        return false;
    void *array;
    memcpy(&array, array_address, sizeof array);
    array = realloc(array, bytes);
    if (!array)
        return false;
    memcpy(array_address, &array, sizeof array);
    *capacity = grown;
    return true;
}

void om_prefer_large_pages(void *memory, size_t bytes)
{
    enum { LARGE_PAGE = 2 << 20 };
    size_t skipped = -(uintptr_t)memory % LARGE_PAGE;
    if (!memory || bytes < skipped + LARGE_PAGE)
        return;
#ifdef MADV_HUGEPAGE
    madvise((char *)memory + skipped, (bytes - skipped) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
#endif
}

void *om_pool_allocate(struct om_pool *pool, size_t count, size_t item_size)
{
    size_t bytes;
    struct om_pool_block *block = NULL;
    if (!__builtin_mul_overflow(count, item_size, &bytes) && bytes < PTRDIFF_MAX)
        block = om_allocate(sizeof *block + CACHE_LINE + bytes, 1);
    if (!block) {
        pool->failed = true;
        return NULL;
    }
    block->older = pool->newest;
    pool->newest = block;
    char *start = (char *)(block + 1);
    return start + -(uintptr_t)start % CACHE_LINE;
}

void om_pool_release(struct om_pool *pool)
{
    while (pool->newest) {
        struct om_pool_block *block = pool->newest;
        pool->newest = block->older;
        free(block);
    }
    pool->failed = false;
}
