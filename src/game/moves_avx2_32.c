#include "game/moves.h"

#if OM_X86
#define KERNEL om_moves_avx2_32
#define PLANE_ROWS 32
#define PART_COLUMNS 8
#define PLANE_TARGET OM_TARGET_AVX2
#include "game/moves_body.h"
#endif
