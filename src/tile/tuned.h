/* The hot loops are written once, as inline functions of the piece set's dimensions, and compiled
 * three times: for any set on any processor, for any set with AVX2, and for tetrominoes with AVX2,
 * where the dimensions are constants. All three give the same results. */
#ifndef OM_TILE_TUNED_H
#define OM_TILE_TUNED_H

#include "base/bits.h"
#include "base/cpu.h"
#include "tile/catalog.h"

struct om_dimensions {
    int words; /* of a set of options */
    int size;  /* of every piece, or 0 if that is not known */
};

enum om_kernel_variant { OM_TUNED_PORTABLE, OM_TUNED_AVX2, OM_TUNED_TETROMINOES };

static inline enum om_kernel_variant om_tuning_for(const struct om_catalog *catalog)
{
    if (om_cpu_level() == OM_CPU_PORTABLE)
        return OM_TUNED_PORTABLE;
    bool fits = catalog->smallest == 4 && catalog->largest == 4 && catalog->words == 2;
    return fits ? OM_TUNED_TETROMINOES : OM_TUNED_AVX2;
}

#define OM_SIZE_OF(dimensions, option) ((dimensions).size ? (dimensions).size : (option)->size)

#if OM_X86
#define OM_TUNED_TARGET OM_TARGET_AVX2
#else
#define OM_TUNED_TARGET
#endif

/* Defines `name`, a table by om_tuning of functions that call body(subject, dimensions). */
#define OM_DEFINE_TUNED(name, body, subject_type)                                                  \
    typedef subject_type name##_subject;                                                           \
    static void name##_portable(name##_subject *subject)                                           \
    {                                                                                              \
        body(subject, (struct om_dimensions){subject->catalog->words, 0});                         \
    }                                                                                              \
    OM_TUNED_TARGET static void name##_avx2(name##_subject *subject)                               \
    {                                                                                              \
        body(subject, (struct om_dimensions){subject->catalog->words, 0});                         \
    }                                                                                              \
    OM_TUNED_TARGET static void name##_tetrominoes(name##_subject *subject)                        \
    {                                                                                              \
        body(subject, (struct om_dimensions){2, 4});                                               \
    }                                                                                              \
    static void (*const name[])(name##_subject *) = {name##_portable, name##_avx2,                 \
                                                     name##_tetrominoes}

OM_ALWAYS_INLINE int om_set_count(const uint64_t *set, int words)
{
    int count = 0;
    for (int w = 0; w < words; w++)
        count += om_bit_count(set[w]);
    return count;
}

OM_ALWAYS_INLINE bool om_sets_meet(const uint64_t *a, const uint64_t *b, int words)
{
    uint64_t common = 0;
    for (int w = 0; w < words; w++)
        common |= a[w] & b[w];
    return common;
}

#endif
