/* The mixer's one move: the pieces that touch a small window are laid anew on the same cells. */
#ifndef OM_TILE_MIX_WINDOW_H
#define OM_TILE_MIX_WINDOW_H

#include "tile/mix/site.h"

/* What goes from one window to the next. Start from the heat. */
struct om_windows {
    float heat;  /* by how much a new layout may cost more than the old one, on average */
    float reach; /* it grows until some windows have more layouts than can be tried */
    uint64_t steps;
};

/* Tries one window, at random. The site has loose cells. */
void om_mix_window(struct om_site *site, struct om_windows *windows);

#endif
