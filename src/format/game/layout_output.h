/* Shows the solution of a perfect clear, or a set-up. */
#ifndef OM_FORMAT_GAME_LAYOUT_OUTPUT_H
#define OM_FORMAT_GAME_LAYOUT_OUTPUT_H

#include "clear/layout.h"
#include "format/game/scene.h"

/* The letters of its pieces, as they are played. */
struct om_letters om_layout_order(const struct om_pc_layout *layout);

/* All its pieces at once, in a grey stack. */
struct om_scene om_layout_scene(const struct om_setup *setup, const struct om_pc_layout *layout);

/* A page for each piece, on a board that is 10 wide. Release `*text` with free(). */
omino_status om_layout_fumen(const struct om_pc_layout *layout, char **text, omino_error *error);

#endif
