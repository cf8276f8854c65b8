#include "base/cpu.h"

#include "base/bits.h"
#include "base/error.h"

#include <stdlib.h>
#include <strings.h>

static const char *const names[] = {"portable", "avx2", "avx512"};

static enum om_cpu supported_level(void)
{
#if OM_X86
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        return OM_CPU_PORTABLE;
    bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return wide ? OM_CPU_AVX512 : OM_CPU_AVX2;
#else
    return OM_CPU_PORTABLE;
#endif
}

/* False if OMINO_CPU is set to something unknown. */
static bool read_cap(enum om_cpu *cap)
{
    const char *name = getenv("OMINO_CPU");
    *cap = OM_CPU_AVX512;
    if (!name || !*name)
        return true;
    for (size_t level = 0; level < OM_LENGTH(names); level++)
        if (strcasecmp(name, names[level]) == 0) {
            *cap = (enum om_cpu)level;
            return true;
        }
    return false;
}

enum om_cpu om_cpu_level(void)
{
    enum om_cpu cap, supported = supported_level();
    read_cap(&cap);
    return OM_MIN(cap, supported);
}

const char *om_cpu_name(enum om_cpu level)
{
    return names[level];
}

omino_status om_cpu_check_environment(omino_error *error)
{
    enum om_cpu cap;
    if (!read_cap(&cap))
        return om_bad_input(error, "OMINO_CPU must be portable, avx2 or avx512");
    return OMINO_OK;
}
