/* Reads set-ups from fumens. */
#ifndef OM_FORMAT_GAME_SETUP_INPUT_H
#define OM_FORMAT_GAME_SETUP_INPUT_H

#include "clear/layout.h"
#include "format/fumen/fumen.h"

struct om_setup_reader {
    const struct om_controls *controls;
    bool adds_mirror_images;
    struct om_pc_layouts *setups;
    struct om_pool *boards; /* holds theirs */
};

/* Adds those of a text with any number of fumens. A fumen is the pieces that
 * its pages lock. If they lock none, each page is a drawing of pieces in their colours. */
omino_status om_read_setups(const struct om_text *text, const struct om_setup_reader *reader,
                            omino_error *error);

#endif
