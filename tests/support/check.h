/* cmocka with the headers that it needs first, and assertions on our statuses. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "omino/base.h"

/* Like assert_true, but static analysis knows that it does not return on failure. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", #condition);                                                            \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_ok(status) require((status) == OMINO_OK)

/* The call gave OMINO_BAD_INPUT, with a message that contains `words`. */
void assert_refused(omino_status status, const omino_error *error, const char *words);

/* ThreadSanitizer is slow, so a long test leaves its runs for comparison to the other builds. */
#ifdef __SANITIZE_THREAD__
enum { SEEKS_ONLY_RACES = 1 };
#else
enum { SEEKS_ONLY_RACES = 0 };
#endif

#endif
