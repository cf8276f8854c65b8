#ifndef CLI_PARTS_H
#define CLI_PARTS_H

#include "command.h"

#include "shape/bill.h"

/* Ends the program if --parts asks for a wanted list that could not hold these. The arguments are
 * as for om_check_wanted_list(). */
void cli_check_parts(const struct cli_call *call, const struct om_palette *palette,
                     const omino_pieces *pieces, const struct om_lots *lots);

#endif
