/* Guessing a claim about fronts. A mistake here can cost a proof, but never changes a height. */
#ifndef OM_TOWER_GUESS_H
#define OM_TOWER_GUESS_H

#include "tower/certificate.h"

/* The working memory of a guess, for each landing that it is given. */
enum { OM_GUESS_BYTES = 12 };

/* `landings` are those of the chamber's last `count` rocks. With no guess, the period is 0. */
omino_status om_guess_claim(const struct om_chamber *chamber, const struct om_place *landings,
                            int64_t count, struct om_period_claim *claim);

#endif
