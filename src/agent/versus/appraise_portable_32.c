#define APPRAISE om_appraise_portable_32
#define VECTOR_BITS 128
#define LANE_BITS 32
#include "agent/versus/appraise_body.h"
