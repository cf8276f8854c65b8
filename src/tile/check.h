/* The checker, with the details that the command reports. */
#ifndef OM_TILE_CHECK_H
#define OM_TILE_CHECK_H

#include "omino/check.h"
#include "shape/pieces.h"

struct om_claimed_name {
    char text[OM_MAX_NAME];
};

/* What a file says that a tiling is. */
struct om_claim {
    int width, height;
    uint32_t *numbers;
    uint8_t *shape_ids;            /* the coursework's id that each cell claims, or NULL */
    uint32_t *colors;              /* the 0xRRGGBB that each number claims, or NULL */
    struct om_claimed_name *names; /* of kinds, or NULL. Those that the pieces lack mean nothing */
    uint16_t *name_of_number;      /* an index into `names` */
    omino_error fault; /* a broken rule that numbers cannot show, such as an overlap; or empty */
    struct om_saved_mosaic *mosaic; /* if omino_mosaic() made it. The checker does not look at it */
};

/* NULL if the file has no names. */
static inline const char *om_name_of_number(const struct om_claim *claim, uint32_t number)
{
    return claim->names ? claim->names[claim->name_of_number[number]].text : NULL;
}

/* As omino_check(). The options have pieces, and `used` has a zero for each of their kinds in each
 * colour of the target. It fills the summary up to `errors`, and its accuracy and price. */
omino_status om_check_claim(const omino_grid *target, const struct om_claim *claim,
                            const omino_check_options *options, omino_summary *summary,
                            int64_t *used, omino_error *error);

#endif
