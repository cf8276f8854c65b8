/* Tilings of one target, drawn side by side. */
#include "format/tiling/tiling_list.h"

#include "base/bits.h"
#include "base/error.h"
#include "format/tiling/key.h"

#include <math.h>
#include <string.h>

enum { GAP = 1, MAX_SHEET_CELLS = 1 << 24, TEXT_COLUMNS = 100 };

struct om_picture om_sheet_outline(const omino_grid *target, size_t count, size_t columns)
{
    int across = (int)OM_MIN(count, columns), down = (int)((count + columns - 1) / columns);
    return (struct om_picture){across * (target->width + GAP) - GAP,
                               down * (target->height + GAP) - GAP};
}

/* A sheet while it is drawn. The numbers of each tiling follow those of the one before. */
struct canvas {
    int width;
    uint32_t *numbers, *colors, last_number;
    uint8_t *marks;
    const char **names;
    const uint32_t *kind_colors;
    uint32_t *tiling_numbers; /* of the one being pasted */
};

static void paste(struct canvas *canvas, const omino_tiling *tiling, size_t left, size_t top)
{
    const uint32_t *number = canvas->tiling_numbers;
    omino_tiling_numbers(tiling, canvas->tiling_numbers);
    for (int y = 0; y < tiling->summary.height; y++)
        for (int x = 0; x < tiling->summary.width; x++, number++) {
            size_t cell = (top + y) * canvas->width + left + x;
            canvas->numbers[cell] = *number ? canvas->last_number + *number : 0;
            canvas->marks[cell] = OM_MARK_NONE;
        }
    for (int64_t i = 0; i < tiling->summary.pieces; i++) {
        canvas->colors[++canvas->last_number] = canvas->kind_colors[om_placement_kind(tiling, i)];
        canvas->names[canvas->last_number] = omino_tiling_piece_name(tiling, i + 1);
    }
}

bool om_contact_sheet(const struct om_tiling_list *list, size_t columns, struct om_pool *pool,
                      struct om_picture *sheet)
{
    *sheet = om_sheet_outline(list->target, list->count, columns);
    size_t cells = (size_t)sheet->width * sheet->height, pieces = 0;
    for (size_t i = 0; i < list->count; i++)
        pieces += om_tiling_list_at(list, i).summary.pieces;
    struct canvas canvas = {sheet->width};
    sheet->numbers = OM_POOL_NEW(pool, canvas.numbers, cells);
    sheet->marks = OM_POOL_NEW(pool, canvas.marks, cells);
    sheet->colors = OM_POOL_NEW(pool, canvas.colors, pieces + 1);
    sheet->names = OM_POOL_NEW(pool, canvas.names, pieces + 1);
    OM_POOL_NEW(pool, canvas.tiling_numbers, (size_t)list->target->width * list->target->height);
    canvas.kind_colors = om_piece_colors(list->pieces, pool);
    if (pool->failed)
        return false;
    memset(canvas.marks, OM_MARK_OUTSIDE, cells);
    for (size_t i = 0; i < list->count; i++) {
        omino_tiling tiling = om_tiling_list_at(list, i);
        paste(&canvas, &tiling, i % columns * (list->target->width + GAP),
              i / columns * (list->target->height + GAP));
    }
    return true;
}

/* Text fits an editor's window. An image is about half as wide again as it is high. */
static size_t sheet_columns(const struct om_tiling_list *list, bool is_text)
{
    double width = list->target->width + GAP, height = list->target->height + GAP;
    double wanted = is_text ? TEXT_COLUMNS / (4 * width)
                            : sqrt(1.5 * (double)list->count * height / width) + 0.5;
    size_t columns = (size_t)OM_MAX(wanted, 1), rows = (list->count + columns - 1) / columns;
    return (list->count + rows - 1) / rows;
}

size_t om_sheet_capacity(const omino_grid *target)
{
    return OM_MAX(MAX_SHEET_CELLS / (target->width + GAP) / (target->height + GAP), 1);
}

omino_status om_contact_sheet_save(const struct om_tiling_list *list, const char *path,
                                   const struct om_drawing *drawing, omino_error *error)
{
    size_t fitting = om_sheet_capacity(list->target);
    if (list->count > fitting)
        return om_bad_input(error,
                            "%s: a contact sheet holds at most %zu tilings of this size; list "
                            "fewer, or put %%d in the name for a file each",
                            path, fitting);
    struct om_pool pool = {0};
    struct om_picture sheet;
    size_t columns = sheet_columns(list, om_has_ending(path, ".txt"));
    bool has_sheet = om_contact_sheet(list, columns, &pool, &sheet);
    sheet.drawing = *drawing;
    omino_status status = has_sheet ? om_picture_save(&sheet, path, error) : om_no_memory(error);
    om_pool_release(&pool);
    return status;
}
