/* The list of `count`: each tiling is shown or saved as it is found. */
#ifndef CLI_COUNT_LIST_H
#define CLI_COUNT_LIST_H

#include "count_output.h"
#include "tiling.h"

#include "omino/count.h"

/* Ends the program if some -o could not take the list. To be asked before long work. */
void cli_check_list_outputs(const struct cli_call *call, const struct cli_problem *problem,
                            uint64_t wanted);

/* Hands up to `wanted` tilings to each -o, or else to cli_show_tiling(), and stops early once none
 * takes any more. A file that fails is reported, and costs neither the others nor the status. */
omino_status cli_list_tilings(struct cli_call *call, const omino_count_options *options,
                              uint64_t wanted, struct cli_counted *result, omino_error *error);

#endif
