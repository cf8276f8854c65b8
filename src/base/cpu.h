/* Which vector path to take. Code for a path is compiled with OM_TARGET_* and called through a
 * plain function pointer, so one binary runs on any x86-64. */
#ifndef OM_BASE_CPU_H
#define OM_BASE_CPU_H

#include "omino/base.h"

enum om_cpu { OM_CPU_PORTABLE, OM_CPU_AVX2, OM_CPU_AVX512 };

#ifdef __x86_64__
#define OM_X86 1
#define OM_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))
#define OM_TARGET_AVX512                                                                           \
    __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")))
#else
#define OM_X86 0
#endif

/* The widest path that the processor has and the variable OMINO_CPU allows. */
enum om_cpu om_cpu_level(void);

const char *om_cpu_name(enum om_cpu level);

/* Refuses an OMINO_CPU that names no path. The library itself ignores such a value. */
omino_status om_cpu_check_environment(omino_error *error);

#endif
