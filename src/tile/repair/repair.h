/* Covers a hole that the augmenting search cannot, by clause learning on a window around it. */
#ifndef OM_TILE_REPAIR_REPAIR_H
#define OM_TILE_REPAIR_REPAIR_H

#include "tile/blocks.h"
#include "tile/repair/formula.h"

enum { OM_RIVALS = 2 };

bool om_repair_applies(const struct om_tile_board *board);

/* Lays `option` on a cell, or any piece for OM_BARE, and mends what that disturbs. `formulas` are
 * scratch. Unsatisfiable: no cover of the due cells keeps to the open options and the fences. */
enum om_sat_result om_repair_at(struct om_formula formulas[OM_RIVALS], struct om_block *block,
                                int cell, int option, uint64_t step_budget);

#endif
