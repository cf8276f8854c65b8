/* A vector of unsigned lanes, and the operations on it that C's vector extension lacks or compiles
 * badly. The includer first defines:
 *
 *   LANE_BITS       16, 32 or 64
 *   VECTOR_BITS     128 for portable code, 256 for AVX2, 512 for AVX-512
 *   LANES_POPCOUNT  only if AVX-512 may use BITALG and VPOPCNTDQ */
#ifndef OM_AGENT_LANES_H
#define OM_AGENT_LANES_H

#include "agent/kernel.h"
#include "game/lane.h"

#include <string.h>

#if VECTOR_BITS == 128
#define LANES_TARGET
#elif VECTOR_BITS == 256
#include <immintrin.h>
#define LANES_TARGET OM_TARGET_AVX2
#define X86(name) _mm256_##name
typedef __m256i native;
#else
#include <immintrin.h>
#ifdef LANES_POPCOUNT
#define LANES_TARGET OM_TARGET_AVX512_POPCOUNT
#else
#define LANES_TARGET OM_TARGET_AVX512
#endif
#define X86(name) _mm512_##name
typedef __m512i native;
#endif

/* Unrolling more makes compilers keep more vectors alive than there are registers. */
#define ROLLED _Pragma("GCC unroll 1")
#define IN_PAIRS _Pragma("GCC unroll 2")

#define LANES_INLINE LANES_TARGET OM_ALWAYS_INLINE
#define VECTOR_OF(type) type __attribute__((vector_size(VECTOR_BITS / 8)))

enum { LANE_COUNT = VECTOR_BITS / LANE_BITS };

typedef VECTOR_OF(lane) lanes;
typedef VECTOR_OF(signed_lane) signed_lanes;
typedef VECTOR_OF(int32_t) words;
typedef VECTOR_OF(uint64_t) long_words;

/* A lane in which every byte is `byte`. */
#define BYTES(byte) ((lane)(UINT64_C(0x0101010101010101) * (byte)))

LANES_INLINE lanes all_lanes(lane value)
{
    return (lanes){0} + value;
}

/* One lane's value in all of them. */
LANES_INLINE lanes spread(const lanes *a, int index)
{
#if VECTOR_BITS == 512 && LANE_BITS == 16
    return (lanes)_mm512_permutexvar_epi16((native)all_lanes(index), (native)*a);
#else
    return all_lanes((*a)[index]);
#endif
}

LANES_INLINE lanes load_widened(const uint16_t *values)
{
    uint16_t __attribute__((vector_size(2 * LANE_COUNT))) narrow;
    memcpy(&narrow, values, sizeof narrow);
#if LANE_BITS == 32 && VECTOR_BITS == 256
    return (lanes)_mm256_cvtepu16_epi32((__m128i)narrow);
#elif LANE_BITS == 32 && VECTOR_BITS == 512
    return (lanes)_mm512_cvtepu16_epi32((__m256i)narrow);
#else
    return __builtin_convertvector(narrow, lanes);
#endif
}

LANES_INLINE bool any_bit(lanes a)
{
#if VECTOR_BITS == 128
    return ((long_words)a)[0] | ((long_words)a)[1];
#elif VECTOR_BITS == 256
    return !_mm256_testz_si256((native)a, (native)a);
#else
    return _mm512_test_epi32_mask((native)a, (native)a);
#endif
}

/* The first lane of a comparison's result that is true. There must be one. */
LANES_INLINE int first_lane(lanes truths)
{
#if VECTOR_BITS == 128
    int index = 0;
    while (!truths[index])
        index++;
    return index;
#elif VECTOR_BITS == 256
    return om_lowest_bit((uint32_t)_mm256_movemask_epi8((native)truths)) / (LANE_BITS / 8);
#else
    return om_lowest_bit(_mm512_movepi8_mask((native)truths)) / (LANE_BITS / 8);
#endif
}

/* ~a & b. GCC would rather keep ~a in a register that is needed for better things. */
LANES_INLINE lanes and_not(lanes a, lanes b)
{
#if VECTOR_BITS == 256
    return (lanes)_mm256_andnot_si256((native)a, (native)b);
#else
    return ~a & b;
#endif
}

/* max(a, b - c), for numbers below 2^15. */
LANES_INLINE lanes raise_to_difference(lanes a, lanes b, lanes c)
{
#if VECTOR_BITS == 128
    lanes higher = (lanes)((signed_lanes)(b - c) > (signed_lanes)a);
    return ((b - c) & higher) | (a & ~higher);
#else
    return (lanes)X86(max_epi16)((native)a, X86(subs_epu16)((native)b, (native)c));
#endif
}

/* max(a - b, 0) and min(a, b), for the same. */
LANES_INLINE lanes excess(lanes a, lanes b)
{
#if VECTOR_BITS == 128
    return raise_to_difference((lanes){0}, a, b);
#else
    return (lanes)X86(subs_epu16)((native)a, (native)b);
#endif
}

LANES_INLINE lanes smaller(lanes a, lanes b)
{
#if VECTOR_BITS == 128
    return a - excess(a, b);
#else
    return (lanes)X86(min_epi16)((native)a, (native)b);
#endif
}

/* Sets every bit below the highest. */
LANES_INLINE lanes up_to_top(lanes column)
{
    for (int distance = 1; distance < LANE_BITS; distance *= 2)
        column |= column >> distance;
    return column;
}

#if VECTOR_BITS > 128
/* Replaces each byte by that entry of a table of 16, or by 0 if it is 128 or more. The table's
 * halves are written as numbers, so they read from right to left. */
LANES_INLINE lanes look_up(uint64_t low_half, uint64_t high_half, lanes indices)
{
#if VECTOR_BITS == 256
    long_words table = {low_half, high_half, low_half, high_half};
#else
    long_words table = {low_half, high_half, low_half, high_half,
                        low_half, high_half, low_half, high_half};
#endif
    return (lanes)X86(shuffle_epi8)((native)table, (native)indices);
}
#endif

/* Counts bits, in a form that lets 31 tallies be added before total() makes a number of them. */
LANES_INLINE lanes tally(lanes a)
{
#if defined(LANES_POPCOUNT) && LANE_BITS == 16
    return (lanes)_mm512_popcnt_epi16((native)a);
#elif defined(LANES_POPCOUNT)
    return (lanes)_mm512_popcnt_epi32((native)a);
#elif VECTOR_BITS > 128
    const uint64_t low = 0x0302020102010100, high = 0x0403030203020201;
    return look_up(low, high, a & BYTES(0x0f)) + look_up(low, high, a >> 4 & BYTES(0x0f));
#else
    a -= a >> 1 & BYTES(0x55);
    a = (a & BYTES(0x33)) + (a >> 2 & BYTES(0x33));
    return (a + (a >> 4)) & BYTES(0x0f);
#endif
}

LANES_INLINE lanes total(lanes tallies)
{
#if !defined(LANES_POPCOUNT) && VECTOR_BITS > 128 && LANE_BITS < 64
    tallies = (lanes)X86(maddubs_epi16)((native)tallies, (native)all_lanes(BYTES(1)));
    if (LANE_BITS == 32)
        tallies = (lanes)X86(madd_epi16)((native)tallies, X86(set1_epi16)(1));
#elif !defined(LANES_POPCOUNT)
    const lane low_bytes = (lane)UINT64_C(0x00ff00ff00ff00ff);
    tallies = (tallies & low_bytes) + (tallies >> 8 & low_bytes);
    for (int half = LANE_BITS / 2; half >= 16; half /= 2)
        tallies = (tallies + (tallies >> half)) & (lane)om_low_bits(half);
#endif
    return tallies;
}

LANES_INLINE lanes count_bits(lanes a)
{
    return total(tally(a));
}

/* n, from 2^n. */
LANES_INLINE lanes bit_index(lanes power)
{
#if defined(LANES_POPCOUNT) || LANE_BITS == 64 || (LANE_BITS == 16 && VECTOR_BITS == 128)
    return count_bits(power - 1);
#elif LANE_BITS == 32
    typedef VECTOR_OF(float) floats;
    return ((lanes) __builtin_convertvector((words)power, floats) >> 23) - 127;
#else
    /* Each shift of a de Bruijn sequence brings another four bits to the top. */
    lanes sequence = all_lanes(0x09af);
    __asm__("" : "+v"(sequence)); /* or GCC makes five shifts and sums of one multiplication */
    return look_up(0x0b06090305020100, 0x0c0d070e0a08040f, power * sequence >> 12);
#endif
}

/* a << distance, for distances below LANE_BITS. */
LANES_INLINE lanes shift_up(lanes a, lanes distance)
{
#if LANE_BITS == 16 && VECTOR_BITS == 256
    return a * look_up(0x8040201008040201, 0, distance | (distance ^ 8) << 8);
#elif LANE_BITS == 16 && VECTOR_BITS == 128
    lanes power = all_lanes(1);
    for (lane step = 1; step < LANE_BITS; step *= 2)
        power += ((power << step) - power) & (lanes)((distance & step) != 0);
    return a * power;
#else
    return a << distance;
#endif
}

/* Of the lowest five bits, bit n is set if the lane is n, for n from -100 to 100. The higher bits
 * mean nothing. */
LANES_INLINE lanes one_of_five(lanes n)
{
#if VECTOR_BITS == 512 && LANE_BITS == 16
    return (lanes)_mm512_sllv_epi16((native)all_lanes(1), (native)n);
#elif VECTOR_BITS > 128 && LANE_BITS == 32
    return (lanes)X86(sllv_epi32)((native)all_lanes(1), (native)n);
#elif VECTOR_BITS > 128
    return look_up(0x1008040201, 0, (lanes)X86(min_epu8)((native)n, (native)all_lanes(5)));
#else
    lanes bits = {0};
    for (lane i = 0; i < 5; i++)
        bits |= (lanes)(n == i) & (lane)(1 << i);
    return bits;
#endif
}

/* A signed 32-bit number for each lane. Those of 16-bit lanes take two vectors: one for the even
 * lanes and one for the odd. That of a 64-bit lane is in its low half. */
enum { SCORE_PARTS = LANE_BITS == 16 ? 2 : 1 };

struct lane_scores {
    words part[SCORE_PARTS];
};

/* Adds weight * value, for values from 0 to 2^15 - 1. */
LANES_INLINE void add_weighted(struct lane_scores *scores, lanes values,
                               const struct om_weight *weight)
{
    for (int i = 0; i < SCORE_PARTS; i++) {
#if VECTOR_BITS == 128
        scores->part[i] += ((words)values >> 16 * i & 0xffff) * om_weight_value(*weight);
#else
        native factor = (native)((VECTOR_OF(uint32_t)){0} + weight->in_half[i]);
        scores->part[i] += (words)X86(madd_epi16)((native)values, factor);
#endif
    }
}

/* Replaces the scores of the lanes in which a comparison is true, and the unused halves of 64-bit
 * lanes. */
LANES_INLINE void set_scores(struct lane_scores *scores, lanes truths, int32_t score)
{
    for (int i = 0; i < SCORE_PARTS; i++) {
        words chosen = (words)(((VECTOR_OF(uint32_t))truths >> 16 * i & 1) != 0);
        if (LANE_BITS == 64)
            chosen |= (words)((long_words){0} + (UINT64_MAX << 32));
        scores->part[i] = (scores->part[i] & ~chosen) | (score & chosen);
    }
}

LANES_INLINE int32_t score_in_lane(const struct lane_scores *scores, int index)
{
    return LANE_BITS == 16 ? scores->part[index % SCORE_PARTS][index / 2]
                           : scores->part[0][index * LANE_BITS / 32];
}

LANES_INLINE int32_t highest_score(const struct lane_scores *scores)
{
#if VECTOR_BITS == 128
    int32_t highest = INT32_MIN;
    for (int i = 0; i < LANE_COUNT; i++)
        highest = OM_MAX(highest, score_in_lane(scores, i));
    return highest;
#else
    native both = X86(max_epi32)((native)scores->part[0], (native)scores->part[SCORE_PARTS - 1]);
#if VECTOR_BITS == 512
    return _mm512_reduce_max_epi32(both);
#else
    __m128i four = _mm_max_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256(both, 1));
    __m128i two = _mm_max_epi32(four, _mm_unpackhi_epi64(four, four));
    return _mm_cvtsi128_si32(_mm_max_epi32(two, _mm_srli_epi64(two, 32)));
#endif
#endif
}

/* True in the lanes that have this score. */
LANES_INLINE lanes lanes_scoring(const struct lane_scores *scores, int32_t score)
{
    words even = scores->part[0] == score;
    if (LANE_BITS == 64)
        return (lanes)((lanes)even << LANE_BITS / 2 != 0);
    words odd = scores->part[SCORE_PARTS - 1] == score;
    return (lanes)((even & 0xffff) | (odd & ~0xffff));
}

#endif
