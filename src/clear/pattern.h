/* Sets of short queues, described as solution-finder does: "T,*p4" is a T and then any four
 * different pieces. */
#ifndef OM_CLEAR_PATTERN_H
#define OM_CLEAR_PATTERN_H

#include "base/bits.h"
#include "game/form.h"
#include "omino/base.h"

/* Three bits for each piece, the first lowest. Each is the piece + 1, so the empty queue is 0. */
typedef uint64_t om_queue;

enum { OM_QUEUE_BITS = 3, OM_MAX_QUEUE = 21, OM_MAX_QUEUES = 50000000 };

static inline int om_queue_first(om_queue queue)
{
    return (int)(queue & 7) - 1;
}

static inline om_queue om_queue_rest(om_queue queue)
{
    return queue >> OM_QUEUE_BITS;
}

static inline om_queue om_queue_push(int piece, om_queue rest)
{
    return rest << OM_QUEUE_BITS | (piece + 1);
}

/* -1 past its end. */
static inline int om_queue_at(om_queue queue, int place)
{
    return om_queue_first(queue >> OM_QUEUE_BITS * place);
}

static inline om_queue om_queue_start(om_queue queue, int length)
{
    return queue & om_low_bits(OM_QUEUE_BITS * length);
}

struct om_letters {
    char text[OM_MAX_QUEUE + 1];
};

struct om_letters om_queue_letters(om_queue queue);

/* Every ordered choice of `count` different pieces. */
struct om_draw {
    uint8_t pieces; /* a bit for each */
    uint8_t count;
};

/* Draws one after another, as far as they give OM_MAX_QUEUE pieces. */
struct om_queue_pattern {
    struct om_draw draws[OM_MAX_QUEUE];
    int length;       /* in pieces */
    bool starts_held; /* the first of them is on hold */
};

/* Different queues, in alphabetical order. Where a piece is to be saved and more of the pattern can
 * bring it, it follows the `length` pieces of a queue. */
struct om_queues {
    om_queue *items;
    size_t count;
    int length;
};

/* The queues that the first `length` pieces of the patterns give. No pattern may be shorter.
 * `saved` may be OM_NO_PIECE. Release `queues->items` with free(). */
omino_status om_expand_patterns(const struct om_queue_pattern *patterns, size_t pattern_count,
                                int length, int saved, struct om_queues *queues,
                                omino_error *error);

#endif
