/* Lays the pieces in one window of a draft anew, by the beam search. */
#ifndef OM_TILE_BAND_WINDOW_H
#define OM_TILE_BAND_WINDOW_H

#include "base/random.h"
#include "base/run.h"
#include "problem/draft.h"

struct om_band_job {
    const struct om_draft *draft; /* it reads and writes only the window's cells */
    const omino_pieces *pieces;   /* the draft's, with a stock only for those that cannot run out */
    struct om_rectangle window;
    int beam_width;
    struct om_random random;
    bool has_prices;
    bool has_idle_pieces; /* some may gain nothing, and those stay */

    int64_t gain;   /* on return: how many errors fewer there are */
    int64_t saving; /* and how much lower the price is */
    uint64_t steps;
};

/* Scratch memory for one thread at a time. */
struct om_band_tools;

/* NULL when memory runs out. */
struct om_band_tools *om_band_tools_new(void);
void om_band_tools_free(struct om_band_tools *tools);

/* False when memory runs out. */
bool om_lay_window_anew(struct om_band_tools *tools, struct om_band_job *job, struct om_run *run);

#endif
