#include "agent/kernel.h"

#if OM_X86
#define KERNEL om_kernel_popcount_32
#define VECTOR_BITS 512
#define LANE_BITS 32
#define LANES_POPCOUNT
#include "agent/kernel_body.h"
#endif
