#include "format/game/pc_output.h"

#include "format/fumen/fumen.h"

_Static_assert((int)OM_PC_MAX_PIECES <= (int)OM_MAX_MARKED_PIECES, "a scene holds a solution");

struct om_letters om_pc_order(const struct om_pc_field *field,
                              const struct om_pc_solution *solution)
{
    struct om_letters order = {0};
    for (int i = 0; i < field->pieces; i++)
        order.text[i] = om_piece_letter(solution->placements[i].piece);
    return order;
}

struct om_scene om_pc_scene(const struct om_pc_field *field, const struct om_pc_solution *solution)
{
    struct om_scene scene = {.width = field->start.board.width, .rows = field->lines};
    for (int y = 0; y < scene.rows; y++)
        for (int x = 0; x < scene.width; x++) {
            scene.paint.cells[y][x] = OM_GREY;
            for (int i = 0; i < field->pieces; i++)
                if (solution->cells[i] & field->bits[x][y]) {
                    scene.paint.cells[y][x] = om_color_of(solution->placements[i].piece);
                    scene.pieces[y][x] = i + 1;
                }
        }
    return scene;
}

omino_status om_pc_fumen(const struct om_pc_field *field, const struct om_pc_solution *solution,
                         char **text, omino_error *error)
{
    struct om_letters queue = om_queue_letters(solution->queue);
    struct om_fumen_page pages[OM_PC_MAX_PIECES], page = om_fumen_page_of(NULL);
    page.comment = queue.text;
    for (int y = 0; y < field->lines; y++)
        for (int x = 0; x < OM_FUMEN_WIDTH; x++)
            page.field[y][x] = om_board_cell(&field->start.board, x, y) ? OM_GREY : OM_NO_BLOCK;
    for (int i = 0; i < field->pieces; i++) {
        page.piece = solution->placements[i];
        pages[i] = page;
        om_fumen_place(&page);
        om_fumen_clear_rows(&page);
    }
    return om_fumen_write(pages, field->pieces, text, error);
}
