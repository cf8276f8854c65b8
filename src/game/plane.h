/* A plane has a bit for each cell of a board: a lane for each of 16 columns, bit 0 at the bottom.
 * It is cut into parts that each fill a register. The columns are dealt to the parts in turn, so
 * that no step sideways joins lanes of two. The includer first defines:
 *
 *   PLANE_ROWS     16, 32 or 64
 *   PART_COLUMNS   how many lanes a register holds: 1, 4, 8 or 16
 *   PLANE_TARGET   only for x86 vector code: an OM_TARGET_* */
#ifndef OM_GAME_PLANE_H
#define OM_GAME_PLANE_H

#define LANE_BITS PLANE_ROWS

#include "base/cpu.h"
#include "game/board.h"
#include "game/lane.h"

#include <string.h>

#ifdef PLANE_TARGET
#include <immintrin.h>
#define PART_BITS (PLANE_ROWS * PART_COLUMNS)
#else
#define PLANE_TARGET
#define PART_BITS 0
#endif

/* Vectors shift across lanes only by constants, so their loops must unroll. Plain words are for
 * the rare tall stack, and stay small instead. */
#if PART_COLUMNS == 1
typedef lane part;
typedef signed_lane signed_part;
#define PLANE_INLINE static inline
#define UNROLLED
#else
typedef lane part __attribute__((vector_size(PART_COLUMNS * sizeof(lane))));
typedef signed_lane signed_part __attribute__((vector_size(sizeof(part))));
#define PLANE_INLINE PLANE_TARGET OM_ALWAYS_INLINE
#ifdef __clang__ /* given a count, it would unroll before it knows the loop's length */
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 8")
#endif
#endif

enum {
    PARTS = OM_MAX_BOARD_WIDTH / PART_COLUMNS,
    PLANE_WORDS = OM_MAX_BOARD_WIDTH * PLANE_ROWS / 64
};

typedef struct {
    part parts[PARTS];
} plane;

/* Where a column stands among so many that are stored for plane_at(). */
PLANE_INLINE int place_of_column(int x, int count)
{
    return x % PARTS * (count / PARTS) + x / PARTS;
}

/* The plane of those from `left` on. */
PLANE_INLINE plane plane_at(const lane *stored, int count, unsigned left)
{
    plane result;
    for (int i = 0; i < PARTS; i++)
        memcpy(&result.parts[i], stored + place_of_column((int)left + i, count), sizeof(part));
    return result;
}

PLANE_INLINE plane plane_from(const lane columns[OM_MAX_BOARD_WIDTH])
{
    if (PARTS == 1 || PART_COLUMNS == 1)
        return plane_at(columns, OM_MAX_BOARD_WIDTH, 0);
    lane stored[OM_MAX_BOARD_WIDTH];
#pragma GCC unroll 1 /* or it is unrolled before it can be vectorised */
    for (int i = 0; i < PART_COLUMNS; i++)
        for (int j = 0; j < PARTS; j++)
            stored[j * PART_COLUMNS + i] = columns[PARTS * i + j];
    return plane_at(stored, OM_MAX_BOARD_WIDTH, 0);
}

/* With its lanes in the order of the columns, to be read out. */
PLANE_INLINE plane in_order(plane a)
{
    lane stored[OM_MAX_BOARD_WIDTH], columns[OM_MAX_BOARD_WIDTH];
    if (PARTS == 1 || PART_COLUMNS == 1)
        return a;
    memcpy(stored, &a, sizeof a);
#pragma GCC unroll 1
    for (int i = 0; i < PART_COLUMNS; i++)
        for (int j = 0; j < PARTS; j++)
            columns[PARTS * i + j] = stored[j * PART_COLUMNS + i];
    memcpy(&a, columns, sizeof a);
    return a;
}

PLANE_INLINE plane both(plane a, plane b)
{
    for (int i = 0; i < PARTS; i++)
        a.parts[i] &= b.parts[i];
    return a;
}

PLANE_INLINE plane either(plane a, plane b)
{
    for (int i = 0; i < PARTS; i++)
        a.parts[i] |= b.parts[i];
    return a;
}

PLANE_INLINE plane inverse(plane a)
{
    for (int i = 0; i < PARTS; i++)
        a.parts[i] = ~a.parts[i];
    return a;
}

PLANE_INLINE plane without(plane a, plane b)
{
#if PART_BITS == 256 /* left to itself, GCC spends a register and an operation on each inverse */
    for (int i = 0; i < PARTS; i++)
        a.parts[i] = (part)_mm256_andnot_si256((__m256i)b.parts[i], (__m256i)a.parts[i]);
    return a;
#else
    return both(a, inverse(b));
#endif
}

PLANE_INLINE bool any(plane a)
{
    part all = a.parts[0];
    for (int i = 1; i < PARTS; i++)
        all |= a.parts[i];
#if PART_BITS == 512
    return _mm512_test_epi64_mask((__m512i)all, (__m512i)all);
#elif PART_BITS == 256
    return !_mm256_testz_si256((__m256i)all, (__m256i)all);
#else
    uint64_t words[PLANE_WORDS / PARTS], bits = 0;
    memcpy(words, &all, sizeof all);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        bits |= words[i];
    return bits;
#endif
}

#if PART_COLUMNS == 1
PLANE_INLINE part shifted_part(const plane *a, int index, int right)
{
    return index - right >= 0 && index - right < PARTS ? a->parts[index - right] : 0;
}
#else
#define FOUR_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3
#define EIGHT_FROM(n) FOUR_FROM(n), FOUR_FROM((n) + 4)
#if PART_COLUMNS == 4
#define LANES_FROM(n) FOUR_FROM(n)
#elif PART_COLUMNS == 8
#define LANES_FROM(n) EIGHT_FROM(n)
#else
#define LANES_FROM(n) EIGHT_FROM(n), EIGHT_FROM((n) + 8)
#endif

/* The lanes of `low` from `first` on, and then those of `high`. */
#ifdef __clang__
#define WINDOW(low, high, first) __builtin_shufflevector(low, high, LANES_FROM(first))
#else
#define WINDOW(low, high, first) __builtin_shuffle(low, high, (part){LANES_FROM(first)})
#endif

PLANE_INLINE part shifted_part(const plane *a, int index, int right)
{
    int from = (index - right) & (PARTS - 1);
    part own = a->parts[from];
    switch ((right + from - index) / PARTS) {
    case -2:
        return WINDOW(own, (part){0}, 2);
    case -1:
        return WINDOW(own, (part){0}, 1);
    case 1:
        return WINDOW((part){0}, own, PART_COLUMNS - 1);
    case 2:
        return WINDOW((part){0}, own, PART_COLUMNS - 2);
    default:
        return own;
    }
}
#endif

/* The top row repeats above the plane. */
PLANE_INLINE plane lowered(plane a, int down)
{
    for (int i = 0; i < PARTS; i++)
        a.parts[i] = (part)((signed_part)a.parts[i] >> down);
    return a;
}

/* By two columns at most. Zeros come in on every side. */
PLANE_INLINE plane moved(plane a, int right, int up)
{
    plane result;
    UNROLLED
    for (int i = 0; i < PARTS; i++) {
        part shifted = shifted_part(&a, i, right);
        result.parts[i] = up < 0 ? shifted >> -up : shifted << up;
    }
    return result;
}

#endif
