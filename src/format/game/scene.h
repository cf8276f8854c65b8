/* Draws a painted board through the one renderer. */
#ifndef OM_FORMAT_GAME_SCENE_H
#define OM_FORMAT_GAME_SCENE_H

#include "format/picture/picture.h"
#include "format/text/json_writer.h"
#include "game/paint.h"

enum { OM_MAX_MARKED_PIECES = 20 };

/* The bottom left of a paint, with some pieces set apart by their own borders. */
struct om_scene {
    struct om_paint paint;
    int width, rows;
    uint8_t pieces[OM_MAX_BOARD_HEIGHT][OM_MAX_BOARD_WIDTH]; /* from 1, or 0 for the stack */
};

void om_scene_print(const struct om_scene *scene, FILE *file, struct om_text_style style);

/* As om_picture_render(). */
omino_status om_scene_render(const struct om_scene *scene, const char *format, omino_buffer **out,
                             omino_error *error);

/* An array of the rows as letters, from the top down. */
void om_scene_json(const struct om_scene *scene, struct om_json *json, const char *key);

#endif
