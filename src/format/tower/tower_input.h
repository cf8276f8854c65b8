/* Builds a tower from the text of its jets and its rocks. */
#ifndef OM_FORMAT_TOWER_TOWER_INPUT_H
#define OM_FORMAT_TOWER_TOWER_INPUT_H

#include "format/text/text.h"
#include "tower/tower.h"

/* The options' own `pieces` and `pieces_path` are not read. */
struct om_tower_input {
    const struct om_text *pieces; /* NULL: the puzzle's rocks */
    omino_tower_options options;
};

omino_status om_read_tower(const struct om_text *jet_text, const struct om_tower_input *input,
                           omino_tower **out, omino_error *error);

#endif
