#define KERNEL om_moves_portable_64
#define PLANE_ROWS 64
#define PART_COLUMNS 1
#include "game/moves_body.h"
