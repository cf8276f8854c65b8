#define APPRAISE om_appraise_portable_16
#define VECTOR_BITS 128
#define LANE_BITS 16
#include "agent/versus/appraise_body.h"
