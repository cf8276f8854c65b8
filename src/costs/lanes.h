/* Eight cells at a time. Each lane does what plain code would, so every processor agrees. */
#ifndef OM_COSTS_LANES_H
#define OM_COSTS_LANES_H

#include "base/bits.h"
#include "base/cpu.h"

enum { OM_LANES = 8 };

typedef float om_reals __attribute__((vector_size(4 * OM_LANES), aligned(4), may_alias));
typedef int32_t om_wholes __attribute__((vector_size(4 * OM_LANES), aligned(4), may_alias));
typedef uint16_t om_halves __attribute__((vector_size(2 * OM_LANES), aligned(2), may_alias));

#define OM_REALS(place) (*(om_reals *)(place))
#define OM_WHOLES(place) (*(om_wholes *)(place))

/* `a` in the lanes where a comparison holds, and `b` in the others. */
#define OM_PICK(holds, a, b)                                                                       \
    ((__typeof__(a))(((holds) & (om_wholes)(a)) | (~(holds) & (om_wholes)(b))))
#define OM_LANE_MIN(a, b) OM_PICK((a) < (b), a, b)
#define OM_LANE_MAX(a, b) OM_PICK((a) > (b), a, b)

#if OM_X86
#define OM_WIDE_TARGET OM_TARGET_AVX2
#else
#define OM_WIDE_TARGET
#endif

/* Defines name(subject, cpu), which runs the inline function body(subject) as compiled for that
 * processor. */
#define OM_DEFINE_WIDE(name, body, subject_type)                                                   \
    typedef subject_type name##_subject;                                                           \
    OM_WIDE_TARGET static void name##_avx2(name##_subject *subject)                                \
    {                                                                                              \
        body(subject);                                                                             \
    }                                                                                              \
    static void name(name##_subject *subject, enum om_cpu cpu)                                     \
    {                                                                                              \
        if (cpu == OM_CPU_PORTABLE)                                                                \
            body(subject);                                                                         \
        else                                                                                       \
            name##_avx2(subject);                                                                  \
    }                                                                                              \
    typedef int name##_needs_a_semicolon

#endif
