#include "agent/kernel.h"

#define KERNEL om_kernel_portable_16
#define VECTOR_BITS 128
#define LANE_BITS 16
#include "agent/kernel_body.h"
