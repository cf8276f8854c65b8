/* Falls that go on below the top rows. */
#ifndef OM_TOWER_LONG_FALL_H
#define OM_TOWER_LONG_FALL_H

#include "tower/chamber.h"

/* Release it with free(). NULL when memory runs out. */
struct om_fall_cache *om_fall_cache_new(uint32_t lap);

/* Forgets the falls that could have met rows [low, high). */
void om_fall_cache_forget(struct om_chamber *chamber, int64_t low, int64_t high);

#endif
