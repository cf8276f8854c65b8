/* The mixer's one move: the pieces that touch a small window are laid anew on the same cells. */
#ifndef OM_TILE_MIX_WINDOW_H
#define OM_TILE_MIX_WINDOW_H

#include "tile/mix/site.h"

/* What goes from one window to the next. Start from the heat and the looks. */
struct om_windows {
    float heat;  /* a layout that costs so much more is taken half the time */
    float looks; /* the weight of joints and contacts; 1 is their full cost */
    float reach; /* by how many mean pieces a window may be longer than one */
    uint64_t steps;
};

/* Tries one window, at random. The site has loose cells. */
void om_mix_window(struct om_site *site, struct om_windows *windows);

#endif
