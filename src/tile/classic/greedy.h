/* The greedy scan, for the methods that leave it the rest of their covers. */
#ifndef OM_TILE_CLASSIC_GREEDY_H
#define OM_TILE_CLASSIC_GREEDY_H

#include "problem/draft.h"
#include "problem/inquiry.h"

/* Lays what it can on the bare cells of a draft of the inquiry's problem, and offers the result.
 * Only the clock can cut it short. False when memory runs out. */
bool om_offer_completed(struct om_inquiry *inquiry, struct om_draft *draft);

#endif
