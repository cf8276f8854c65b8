/* How rocks move. Only the chamber and its cache of falls call this. */
#ifndef OM_TOWER_SIMULATOR_H
#define OM_TOWER_SIMULATOR_H

#include "tower/chamber.h"

struct om_simulator {
    /* om_chamber_drop() within one batch, for rocks that land in OM_JETS_AT_ONCE steps. Gives true
     * if it stopped at one that does not, which it leaves in `falling`. */
    bool (*drop_near)(struct om_chamber *chamber, int count, const struct om_watch *watch,
                      struct om_place *landings, struct om_place *falling);

    /* Takes 1 to OM_JETS_AT_ONCE steps, each a push and a fall. False if the rock comes to rest. */
    bool (*step)(const struct om_chamber *chamber, struct om_place *rock, int steps);
};

const struct om_simulator *om_simulator_for(const struct om_tower_rules *rules);

#endif
