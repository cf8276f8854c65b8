/* The turns and reflections that map a target and its piece set onto themselves. */
#ifndef OM_EXACT_SYMMETRY_H
#define OM_EXACT_SYMMETRY_H

#include "exact/region.h"

struct om_symmetry {
    bool mirrors_x, mirrors_y, then_swaps;
    const int32_t *shapes;           /* the image of each of the region's shapes */
    const struct om_symmetry *twice; /* this one applied twice */
};

/* The identity comes first. The members point to each other, so the group must not be moved. */
struct om_symmetries {
    int count;
    struct om_symmetry members[8];
};

struct om_symmetry_rules {
    bool only_turns;
    const omino_tiling *start; /* pieces beside the region, which each must keep; or NULL */
};

/* A symmetry maps unlimited shapes to unlimited shapes, and each limited piece to one with the same
 * counts. The tables go into the region's pool. False when memory runs out. */
bool om_find_symmetries(struct om_region *region, struct om_symmetry_rules rules,
                        struct om_symmetries *group);

int32_t om_moved_spot(const struct om_region *region, const struct om_symmetry *symmetry,
                      int32_t spot);
struct om_laid_shape om_moved_shape(const struct om_region *region,
                                    const struct om_symmetry *symmetry, struct om_laid_shape laid);

#endif
