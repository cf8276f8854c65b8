/* A game as a picture: the held piece on the left, the board, and the previews on the right. Its
 * size depends only on the setup, so that frames make a video. */
#include "base/options.h"
#include "env/env.h"
#include "format/picture/picture.h"

#include <string.h>

enum {
    PANEL_WIDTH = OM_PIECE_CELLS + 1,
    PANEL_ROWS = 3,
    MOST_CELLS = (OM_MAX_BOARD_WIDTH + 2 * PANEL_WIDTH) * (OM_MAX_BOARD_HEIGHT + OM_PIECE_CELLS),
    STACK = 1,
    STACK_COLOR = 0x8a8f98
};

struct scene {
    const struct om_forms *forms;
    int width, height;
    uint32_t numbers[MOST_CELLS];
    uint8_t marks[MOST_CELLS];
    uint32_t colors[STACK + 3 + OM_MAX_PREVIEWS];
    uint32_t last_number;
};

/* `y` counts from the bottom. */
static void put_cell(struct scene *scene, int x, int y, uint32_t number)
{
    if (y >= scene->height)
        return;
    int index = (scene->height - 1 - y) * scene->width + x;
    scene->numbers[index] = number;
    scene->marks[index] = OM_MARK_NONE;
}

static void put_piece(struct scene *scene, struct om_pose pose, int left)
{
    if (pose.piece == OM_NO_PIECE)
        return;
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(scene->forms, pose, cells);
    scene->colors[++scene->last_number] = om_tetromino(pose.piece)->color;
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        put_cell(scene, left + cells[i].x, cells[i].y, scene->last_number);
}

static void put_in_panel(struct scene *scene, int piece, int left, int place)
{
    put_piece(scene,
              (struct om_pose){.piece = piece, .y = scene->height - PANEL_ROWS * (place + 1)},
              left);
}

omino_status omino_env_render(const omino_env *env, size_t index, const char *format,
                              omino_buffer **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(env, error);
    OM_REFUSE_NULL(format, error);
    OM_TRY(om_env_check_index(env, index, error));
    const struct om_game *game = &env->slots[index].episode.game;
    const struct om_setup *setup = game->setup;
    int left = om_rules_have_key(setup->rules, OMINO_KEY_HOLD) ? PANEL_WIDTH : 0;
    int board_rows = OM_MIN(setup->height, setup->shown_rows + OM_PIECE_CELLS);
    int rows = board_rows + (setup->rules->keys ? 0 : OM_PIECE_CELLS); /* it spawns above */
    struct scene scene = {.forms = &setup->forms,
                          .width = left + setup->width + (setup->previews ? PANEL_WIDTH : 0),
                          .height = OM_MAX(rows, PANEL_ROWS * setup->previews),
                          .colors = {[STACK] = STACK_COLOR},
                          .last_number = STACK};
    memset(scene.marks, OM_MARK_OUTSIDE, sizeof scene.marks);
    for (int y = 0; y < board_rows; y++)
        for (int x = 0; x < setup->width; x++)
            put_cell(&scene, left + x, y, om_board_cell(&game->board, x, y) ? STACK : 0);
    put_piece(&scene, game->falling, left);
    put_in_panel(&scene, game->hold, 0, 0);
    for (int i = 0; i < setup->previews; i++)
        put_in_panel(&scene, game->previews[i], left + setup->width + 1, i);
    struct om_picture picture = {scene.width, scene.height, scene.numbers, scene.marks,
                                 scene.colors};
    return om_picture_render(&picture, format, out, error);
}
