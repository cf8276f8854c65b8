#include "format/game/scene.h"

/* The stack takes one number for each colour, and the marked pieces follow. */
enum { NUMBERS = OM_GREY + OM_MAX_MARKED_PIECES + 1 };

struct cells {
    uint32_t numbers[OM_MAX_BOARD_WIDTH * OM_MAX_BOARD_HEIGHT], colors[NUMBERS];
    char letters[NUMBERS];
};

/* It borrows `cells`, which come as {0}. */
static struct om_picture picture_of(const struct om_scene *scene, struct cells *cells)
{
    for (int y = 0; y < scene->rows; y++)
        for (int x = 0; x < scene->width; x++) {
            int color = scene->paint.cells[y][x], piece = scene->pieces[y][x];
            uint32_t number = piece ? OM_GREY + piece : color;
            cells->numbers[(scene->rows - 1 - y) * scene->width + x] = number;
            cells->colors[number] = color == OM_NO_BLOCK ? 0 : om_color_rgb(color);
            cells->letters[number] = (char)(color == OM_GREY ? ' ' : om_color_letter(color));
        }
    return (struct om_picture){scene->width, scene->rows, cells->numbers, .colors = cells->colors,
                               .letters = cells->letters};
}

void om_scene_print(const struct om_scene *scene, FILE *file, struct om_text_style style)
{
    struct cells cells = {0};
    struct om_picture picture = picture_of(scene, &cells);
    picture.style = style;
    om_picture_print(&picture, file);
}

omino_status om_scene_render(const struct om_scene *scene, const char *format, omino_buffer **out,
                             omino_error *error)
{
    struct cells cells = {0};
    struct om_picture picture = picture_of(scene, &cells);
    return om_picture_render(&picture, format, out, error);
}

void om_scene_json(const struct om_scene *scene, struct om_json *json, const char *key)
{
    om_json_array(json, key);
    for (int y = scene->rows - 1; y >= 0; y--) {
        char row[OM_MAX_BOARD_WIDTH + 1] = {0};
        for (int x = 0; x < scene->width; x++)
            row[x] = om_color_letter(scene->paint.cells[y][x]);
        om_json_string(json, NULL, row);
    }
    om_json_end(json);
}
