/* A pattern's queues are the product of its draws, and each draw gives the partial permutations of
 * its pieces. They are counted first, so that too many are refused before any is written. One
 * pattern gives them in order and without repeats; several are sorted together. */
#include "clear/pattern.h"

#include "base/error.h"
#include "base/memory.h"

#include <assert.h>

struct om_letters om_queue_letters(om_queue queue)
{
    struct om_letters letters = {0};
    for (char *letter = letters.text; queue; queue = om_queue_rest(queue))
        *letter++ = om_piece_letter(om_queue_first(queue));
    return letters;
}

static double count_queues(const struct om_draw *draw, int length)
{
    double count = 1;
    for (; length > 0; length -= draw++->count)
        for (int i = 0; i < OM_MIN(draw->count, length); i++)
            count *= om_bit_count(draw->pieces) - i;
    return count;
}

struct expansion {
    int length, saved;
    unsigned later; /* the pieces of the draws that begin after `length` */
};

static unsigned pieces_after(const struct om_queue_pattern *pattern, int length)
{
    unsigned pieces = 0;
    const struct om_draw *draw = pattern->draws;
    for (int done = 0; done < pattern->length; done += draw++->count)
        pieces |= done >= length ? draw->pieces : 0;
    return pieces;
}

/* Writes each way to go on from `start`, which has `done` pieces, the last `drawn` of them from
 * `draw`. Gives the end of what it wrote. */
static om_queue *expand(const struct expansion *it, const struct om_draw *draw, unsigned drawn,
                        om_queue start, int done, om_queue *out)
{
    if (om_bit_count(drawn) == draw->count)
        return expand(it, draw + 1, 0, start, done, out);
    unsigned in_bag = draw->pieces & ~drawn;
    for (unsigned left = in_bag; left; left &= left - 1) {
        int piece = om_lowest_bit(left);
        om_queue longer = start | om_queue_push(piece, 0) << OM_QUEUE_BITS * done;
        if (done + 1 < it->length)
            out = expand(it, draw, drawn | 1U << piece, longer, done + 1, out);
        else if (((in_bag ^ 1U << piece) | it->later) >> it->saved & 1)
            *out++ = longer | om_queue_push(it->saved, 0) << OM_QUEUE_BITS * it->length;
        else
            *out++ = longer;
    }
    return out;
}

static int compare_queues(const void *left, const void *right)
{
    om_queue a = *(const om_queue *)left, b = *(const om_queue *)right;
    if (a == b)
        return 0;
    int shared_bits = om_lowest_bit(a ^ b) / OM_QUEUE_BITS * OM_QUEUE_BITS;
    return om_queue_first(a >> shared_bits) - om_queue_first(b >> shared_bits);
}

/* Of two that differ only in the saved piece, the one that has it comes later, and stays. */
static void sort_without_repeats(struct om_queues *queues)
{
    om_queue *items = queues->items;
    qsort(items, queues->count, sizeof *items, compare_queues);
    size_t last = 0;
    for (size_t i = 1; i < queues->count; i++) {
        last += om_queue_start(items[i] ^ items[last], queues->length) != 0;
        items[last] = items[i];
    }
    queues->count = last + 1;
}

omino_status om_expand_patterns(const struct om_queue_pattern *patterns, size_t pattern_count,
                                int length, int saved, struct om_queues *queues, omino_error *error)
{
    assert(length > 0 && (saved == OM_NO_PIECE || length < OM_MAX_QUEUE));
    *queues = (struct om_queues){.length = length};
    double total = 0;
    for (size_t i = 0; i < pattern_count; i++) {
        assert(length <= patterns[i].length);
        total += count_queues(patterns[i].draws, length);
    }
    if (total > OM_MAX_QUEUES)
        return om_bad_input(
            error, "the pattern has %.0f queues, and the limit is %d million; fix its first pieces",
            total, OM_MAX_QUEUES / 1000000);
    om_queue *end = queues->items = om_allocate((size_t)total, sizeof *end);
    if (!end)
        return om_no_memory(error);
    for (size_t i = 0; i < pattern_count; i++)
        end = expand(&(struct expansion){length, saved, pieces_after(&patterns[i], length)},
                     patterns[i].draws, 0, 0, 0, end);
    queues->count = (size_t)total;
    assert(end == queues->items + queues->count);
    if (pattern_count > 1)
        sort_without_repeats(queues);
    return OMINO_OK;
}
