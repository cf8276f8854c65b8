#include "agent/kernel.h"

#if OM_X86
#define KERNEL om_kernel_avx2_64
#define VECTOR_BITS 256
#define LANE_BITS 64
#include "agent/kernel_body.h"
#endif
