#include "agent/kernel.h"

#define KERNEL om_kernel_portable_64
#define VECTOR_BITS 128
#define LANE_BITS 64
#include "agent/kernel_body.h"
