/* Checks a board between passes, in a debug build. */
#ifndef OM_TILE_VALIDATE_H
#define OM_TILE_VALIDATE_H

#include "tile/board.h"

/* Asserts that each piece lies whole and only where it may, that no fence or scratch mark is left,
 * and that the stock agrees with the pieces. With NDEBUG it does nothing. */
void om_tile_board_validate(const struct om_tile_board *board);

#endif
