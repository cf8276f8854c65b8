/* Linked around the allocators, it fails the first allocation at one site. A site is the last few
 * calls that lead to it, and $STARVED_SITE counts them from 1 in the order in which they are met.
 */
#include <execinfo.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEPTH = 5, MOST_SITES = 4096 };

static bool must_fail(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static uintptr_t sites[MOST_SITES];
    static int count;
    void *calls[DEPTH];
    uintptr_t site = 0;
    for (int i = backtrace(calls, DEPTH); i-- > 0;)
        site = 31 * site + (uintptr_t)calls[i];
    const char *wanted = getenv("STARVED_SITE");
    pthread_mutex_lock(&lock);
    int index = 0;
    while (index < count && sites[index] != site)
        index++;
    bool fails = false;
    if (index == count && count < MOST_SITES) {
        sites[count++] = site;
        fails = wanted && strtol(wanted, NULL, 10) == count;
    }
    pthread_mutex_unlock(&lock);
    if (fails)
        fputs("[starved]\n", stderr);
    return fails;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return must_fail() ? NULL : __real_##name arguments;                                       \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)
