/* What the tests of perfect clears share. */
#ifndef TESTS_SUPPORT_CLEARS_H
#define TESTS_SUPPORT_CLEARS_H

#include "clear/controls.h"

/* In turn, each built-in rule set with kicks, and one whose kicks have no symmetry. */
const struct om_rules *rules_for(int round);

/* Every placement, however high, that the controls allow. Gives how many. */
int naive_placements(const struct om_controls *controls, const struct om_board *board, int piece,
                     struct om_pose *placements);

/* Digs the cells out of full rows, near the top or beside a cell that is dug already. */
struct om_board dig_board(int width, int lines, int cells, struct om_random *random);

#endif
