#include "agent/versus/appraise.h"

#if OM_X86
#define APPRAISE om_appraise_avx2_16
#define VECTOR_BITS 256
#define LANE_BITS 16
#include "agent/versus/appraise_body.h"
#endif
