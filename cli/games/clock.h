/* The time for which bots think. */
#ifndef CLI_GAMES_CLOCK_H
#define CLI_GAMES_CLOCK_H

#include "base/run.h"

enum { CLI_MOST_MILLISECONDS = 3600000 };

/* The `now` of an om_thinker_host. */
static inline double cli_read_clock(void *context)
{
    (void)context;
    return om_clock();
}

#endif
