/* From a picture and the options of omino_mosaic() to an order for the planner. */
#ifndef OM_FORMAT_MOSAIC_REQUEST_H
#define OM_FORMAT_MOSAIC_REQUEST_H

#include "mosaic/order.h"
#include "omino/mosaic.h"

#define OM_COMMON_PLATES "1x1,1x2,1x3,1x4,1x6,1x8,2x2,2x3,2x4,2x6,2x8,4x4"

/* It owns what its order points to. */
struct om_mosaic_request {
    struct om_mosaic_order order;
    omino_grid *target;
    uint32_t *shown, *aims;
    struct om_palette palette;
    omino_pieces *pieces;
    struct om_lots lots;
};

/* The two halves of omino_mosaic(), so that a front end can check its outputs against the colours
 * and pieces before the long work. Release the request after a failure too. */
omino_status om_read_mosaic_request(const omino_picture *picture,
                                    const omino_mosaic_options *options,
                                    struct om_mosaic_request *request, omino_error *error);
omino_status om_make_mosaic(const struct om_mosaic_request *request, const omino_run *run,
                            omino_tiling **out, omino_error *error);
void om_mosaic_request_release(struct om_mosaic_request *request);

#endif
