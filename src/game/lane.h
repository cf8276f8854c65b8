/* The word that holds one column in vector code. The includer first defines LANE_BITS. */
#ifndef OM_GAME_LANE_H
#define OM_GAME_LANE_H

#include <stdint.h>

#if LANE_BITS == 16
typedef uint16_t lane;
typedef int16_t signed_lane;
#elif LANE_BITS == 32
typedef uint32_t lane;
typedef int32_t signed_lane;
#else
typedef uint64_t lane;
typedef int64_t signed_lane;
#endif

#endif
