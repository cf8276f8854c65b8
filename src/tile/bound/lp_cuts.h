/* Parity cuts, which take the bound past the linear relaxation. */
#ifndef OM_TILE_BOUND_LP_CUTS_H
#define OM_TILE_BOUND_LP_CUTS_H

#include "tile/bound/lp.h"

/* Drops the cuts that have long been of no use, and adds some that the shares break. Gives how many
 * it added, or -1 when memory runs out. */
int om_lp_renew_cuts(struct om_lp *lp);

#endif
