/* Counts and prices in a sheet's cells, as a spreadsheet of any country writes them. What could
 * mean two numbers is refused. A blank cell changes nothing. */
#ifndef OM_FORMAT_PIECES_AMOUNTS_H
#define OM_FORMAT_PIECES_AMOUNTS_H

#include "format/pieces/terms.h"
#include "format/text/sheet.h"

/* "1200", "1,200", "1.200", "1 200" or "12,0", to `terms->stock`. */
omino_status om_read_cell_count(const struct om_sheet *sheet, int column, struct om_terms *terms,
                                omino_error *error);

/* "0.05", "0,05", "$0.05" or "0,05 EUR". A sheet has one currency. */
omino_status om_read_cell_price(struct om_sheet *sheet, int column, struct om_terms *terms,
                                omino_error *error);

#endif
