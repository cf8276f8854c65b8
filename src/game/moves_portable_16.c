#define KERNEL om_moves_portable_16
#define PLANE_ROWS 16
#define PART_COLUMNS 8
#include "game/moves_body.h"
