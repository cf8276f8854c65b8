#include "game/moves.h"

#if OM_X86
#define KERNEL om_moves_avx512_16
#define PLANE_ROWS 16
#define PART_COLUMNS 16
#define PLANE_TARGET OM_TARGET_AVX512
#include "game/moves_body.h"
#endif
