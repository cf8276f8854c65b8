/* Visits the perfect tilings of a region one by one, in the walker's order, and can pause. Lists
 * are made with it, and the methods for covers ask it for one tiling. */
#ifndef OM_EXACT_SEARCH_TOUR_H
#define OM_EXACT_SEARCH_TOUR_H

#include "base/run.h"
#include "exact/region.h"

struct om_tour;

enum om_tour_stop {
    OM_TOUR_AT_TILING,
    OM_TOUR_OVER,  /* there are no more tilings */
    OM_TOUR_PAUSED /* the steps ran out, or the run was aborted */
};

/* It remembers dead ends in up to `memory` bytes. NULL when memory runs out. */
struct om_tour *om_tour_new(struct om_region *region, struct om_run *run, uint64_t memory);
void om_tour_free(struct om_tour *tour);

/* Goes on until `*steps` reaches `deadline`. A step is some 7 ns. */
enum om_tour_stop om_tour_go(struct om_tour *tour, uint64_t *steps, uint64_t deadline);

/* The tiling at which it stopped. */
int32_t om_tour_piece_count(const struct om_tour *tour);
struct om_laid_shape om_tour_piece(const struct om_tour *tour, int32_t index);

/* The same as a cover of the region's problem. NULL when memory runs out. */
omino_tiling *om_tour_cover(const struct om_tour *tour, const struct om_problem *problem);

#endif
