/* Checked allocation. Nothing here aborts, and no size can overflow. */
#ifndef OM_BASE_MEMORY_H
#define OM_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* Zeroed memory for `count` items, or NULL. A count of 0 succeeds. Release it with free(). */
void *om_allocate(size_t count, size_t item_size);

/* A copy of `count` items, or NULL. */
void *om_duplicate(const void *items, size_t count, size_t item_size);

/* Makes room for `needed` items in the array that `array_address` points to, growing it by at least
 * half. New items are not zeroed. On failure the array is unchanged. */
bool om_grow(void *array_address, size_t *capacity, size_t needed, size_t item_size);

#define OM_RESERVE(array, capacity, needed)                                                        \
    ((size_t)(needed) <= (capacity) || om_grow(&(array), &(capacity), needed, sizeof *(array)))

/* Asks for large pages, where the system has them, for fresh memory that will all be written. */
void om_prefer_large_pages(void *memory, size_t bytes);

/* Allocations that are checked once and released together. Start from {0}. */
struct om_pool {
    struct om_pool_block *newest;
    bool failed; /* some allocation gave NULL */
};

/* Zeroed memory on a 64-byte boundary, or NULL. */
void *om_pool_allocate(struct om_pool *pool, size_t count, size_t item_size);
void om_pool_release(struct om_pool *pool);

#define OM_POOL_NEW(pool, pointer, count)                                                          \
    ((pointer) = om_pool_allocate(pool, count, sizeof *(pointer)))

#endif
