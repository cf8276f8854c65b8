#include "agent/kernel.h"

#if OM_X86
#define KERNEL om_kernel_avx512_32
#define VECTOR_BITS 512
#define LANE_BITS 32
#include "agent/kernel_body.h"
#endif
