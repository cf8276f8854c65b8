/* Shows the solution of a perfect clear. */
#ifndef OM_FORMAT_GAME_PC_OUTPUT_H
#define OM_FORMAT_GAME_PC_OUTPUT_H

#include "clear/pc.h"
#include "format/game/scene.h"

/* The letters of its pieces, as they are played. */
struct om_letters om_pc_order(const struct om_pc_field *field,
                              const struct om_pc_solution *solution);

/* All its pieces at once, in a grey stack. */
struct om_scene om_pc_scene(const struct om_pc_field *field, const struct om_pc_solution *solution);

/* A page for each piece, on a field that is 10 wide. Release `*text` with free(). */
omino_status om_pc_fumen(const struct om_pc_field *field, const struct om_pc_solution *solution,
                         char **text, omino_error *error);

#endif
