#include "format/game/layout_output.h"

#include "format/fumen/fumen.h"

_Static_assert((int)OM_MAX_LAID <= (int)OM_MAX_MARKED_PIECES, "a scene holds a layout");

struct om_letters om_layout_order(const struct om_pc_layout *layout)
{
    struct om_letters order = {0};
    for (int i = 0; i < layout->count; i++)
        order.text[i] = om_piece_letter(layout->placements[i].piece);
    return order;
}

struct om_scene om_layout_scene(const struct om_setup *setup, const struct om_pc_layout *layout)
{
    struct om_scene scene = {.width = layout->board->width};
    for (int x = 0; x < scene.width; x++)
        for (uint64_t rows = layout->board->columns[x]; rows; rows &= rows - 1)
            scene.paint.cells[om_lowest_bit(rows)][x] = OM_GREY;
    struct om_laid_piece pieces[OM_MAX_LAID];
    om_lay_pieces(setup, layout, pieces);
    for (int i = 0; i < layout->count; i++)
        for (int column = 0; column < OM_PIECE_CELLS; column++)
            for (uint64_t rows = pieces[i].columns[column]; rows; rows &= rows - 1) {
                int x = pieces[i].pose.x + column, y = om_lowest_bit(rows);
                scene.paint.cells[y][x] = om_color_of(pieces[i].pose.piece);
                scene.pieces[y][x] = i + 1;
            }
    scene.rows = om_paint_height(&scene.paint);
    return scene;
}

omino_status om_layout_fumen(const struct om_pc_layout *layout, char **text, omino_error *error)
{
    struct om_letters queue = om_queue_letters(layout->queue);
    struct om_fumen_page pages[OM_MAX_LAID], page = om_fumen_page_of(NULL);
    page.comment = queue.text;
    for (int y = 0; y < OM_FUMEN_HEIGHT; y++)
        for (int x = 0; x < OM_FUMEN_WIDTH; x++)
            page.field[y][x] = om_board_cell(layout->board, x, y) ? OM_GREY : OM_NO_BLOCK;
    om_fumen_clear_rows(&page);
    for (int i = 0; i < layout->count; i++) {
        page.piece = layout->placements[i];
        pages[i] = page;
        om_fumen_place(&page);
        om_fumen_clear_rows(&page);
    }
    return om_fumen_write(pages, layout->count, text, error);
}
