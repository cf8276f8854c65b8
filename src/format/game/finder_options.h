/* solution-finder takes a fumen page's comment for its options, as in "2 -p *p5 -H avoid". */
#ifndef OM_FORMAT_GAME_FINDER_OPTIONS_H
#define OM_FORMAT_GAME_FINDER_OPTIONS_H

#include "format/text/text.h"

/* Those that change a rate. What the comment does not give is 0. */
struct om_finder_options {
    int lines;
    struct om_span patterns; /* within the comment; a quiz is one too */
    bool avoids_hold;
    struct om_span drop, kicks; /* unless they are the default: soft drop and SRS */
};

struct om_finder_options om_finder_options_in(const char *comment);

#endif
