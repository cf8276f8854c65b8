#define KERNEL om_moves_portable_32
#define PLANE_ROWS 32
#define PART_COLUMNS 4
#include "game/moves_body.h"
