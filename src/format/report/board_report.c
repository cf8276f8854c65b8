/* A board as it was read, for a front end that lets people edit it. */
#include "base/options.h"
#include "format/game/finder_options.h"
#include "format/game/game_input.h"
#include "format/game/scene.h"
#include "format/text/buffer.h"
#include "omino/clear.h"

static omino_status write_board(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct om_drawn_board *drawn = content;
    struct om_scene scene = {drawn->paint, drawn->board.width, om_paint_height(&drawn->paint)};
    struct om_span patterns = om_finder_options_in(drawn->comment).patterns;
    char queue[sizeof drawn->comment] = "";
    if (patterns.length)
        memcpy(queue, patterns.text, patterns.length);

    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_integer(&json, "width", scene.width);
    om_scene_json(&scene, &json, "rows");
    om_json_integer_if(&json, "lines", drawn->lines, drawn->lines);
    om_json_string(&json, "queue", *queue ? queue : NULL);
    om_json_end(&json);
    return OMINO_OK;
}

omino_status omino_board_report(const char *board, uint32_t page, const omino_notes *notes,
                                omino_buffer **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(board, error);
    struct om_drawn_board drawn = {page, .keeps_full_rows = true, .takes_lines = true,
                                   .board = {.height = OM_MAX_BOARD_HEIGHT}};
    struct om_text text;
    omino_status status = om_text_from_bytes("board", board, strlen(board), notes, &text, error);
    if (status == OMINO_OK)
        status = om_read_drawn_board(&text, &drawn, error);
    om_text_free(&text);
    return status == OMINO_OK ? om_write_buffer(write_board, &drawn, out, error) : status;
}
