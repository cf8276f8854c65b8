#include "agent/kernel.h"

#define KERNEL om_kernel_portable_32
#define VECTOR_BITS 128
#define LANE_BITS 32
#include "agent/kernel_body.h"
