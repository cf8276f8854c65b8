/* A stock: a table of all that a mosaic may use, by colour and piece. */
#ifndef OM_FORMAT_MOSAIC_STOCK_H
#define OM_FORMAT_MOSAIC_STOCK_H

#include "format/mosaic/request.h"

/* Fills the request's lots. If its palette is empty, or it has no pieces, it gets the stock's. If
 * not, the rows that lie outside them are skipped. */
omino_status om_read_stock(const omino_mosaic_options *options, struct om_mosaic_request *request,
                           omino_error *error);

#endif
