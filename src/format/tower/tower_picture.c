#include "format/tower/tower_picture.h"

#include "base/error.h"
#include "base/memory.h"
#include "format/picture/picture.h"
#include "format/text/number.h"
#include "tower/replay.h"

#include <math.h>

enum { MOST_CELLS = 1 << 20, TALLEST_SINGLE_STRIP = 128, ROWS_UNDER_PERIOD = 20, GREY = 0x69707f };

/* A tall tower is cut into strips, which stand side by side from the left. */
/* Rows [low, high) are drawn, of `total`. The lowest is row 0. */
struct drawn_rows {
    int64_t low, high, total;
};

struct canvas {
    struct drawn_rows rows;
    int64_t grey_rocks;    /* those before the period */
    int strip_rows, width; /* the picture's size */
    uint32_t *numbers, *colors, rocks_drawn;
    uint8_t *marks;
};

static size_t cell_index(const struct canvas *canvas, int chamber_width, int x, int64_t row)
{
    int64_t strip = (row - canvas->rows.low) / canvas->strip_rows;
    int64_t line = canvas->strip_rows - 1 - (row - canvas->rows.low) % canvas->strip_rows;
    return line * canvas->width + strip * (chamber_width + 1) + x;
}

static bool draw_landing(const struct om_chamber *chamber, const struct om_place *place,
                         void *context)
{
    struct canvas *canvas = context;
    const struct om_rock *rock = &chamber->rules->rocks[place->shape];
    int64_t bottom = place->y - 1;
    uint32_t number = canvas->rocks_drawn + 1;
    for (int64_t row = OM_MAX(bottom, canvas->rows.low);
         row < OM_MIN(bottom + rock->height, canvas->rows.high); row++)
        for (uint64_t cells = rock->rows[row - bottom] << place->x; cells; cells &= cells - 1) {
            size_t cell = cell_index(canvas, chamber->rules->width, om_lowest_bit(cells), row);
            canvas->numbers[cell] = canvas->rocks_drawn = number;
            canvas->colors[number] =
                chamber->rocks > canvas->grey_rocks ? om_palette_color(place->shape) : GREY;
        }
    return true;
}

/* If not all rows fit, it starts just under the period. Strips make the picture about square. */
static struct canvas plan_canvas(const omino_tower *tower, int64_t rocks)
{
    int64_t start = (int64_t)omino_tower_proof(tower)->start;
    int64_t total = om_chamber_height_after(&tower->chamber, rocks), low = 0;
    int stride = tower->rules.width + 1, most = MOST_CELLS / stride;
    if (total > most)
        low = OM_MAX(om_chamber_height_after(&tower->chamber, start) - ROWS_UNDER_PERIOD, 0);
    int rows = (int)OM_MAX(OM_MIN(total - low, most), 1);
    int strips = rows <= TALLEST_SINGLE_STRIP ? 1 : (int)ceil(sqrt((double)rows / stride));
    int strip_rows = (rows + strips - 1) / strips;
    strips = (rows + strip_rows - 1) / strip_rows;
    return (struct canvas){.rows = {low, low + rows, total},
                           .grey_rocks = start,
                           .strip_rows = strip_rows,
                           .width = strips * stride - 1};
}

static omino_status save_canvas(const omino_tower *tower, const struct canvas *canvas,
                                const char *path, struct om_text_style style, omino_error *error)
{
    int width = tower->rules.width;
    memset(canvas->marks, OM_MARK_OUTSIDE, (size_t)canvas->width * canvas->strip_rows);
    for (int64_t row = canvas->rows.low; row < canvas->rows.high; row++)
        memset(canvas->marks + cell_index(canvas, width, 0, row), OM_MARK_NONE, width);

    char title[128], caption[64];
    struct om_picture picture = {canvas->width, canvas->strip_rows, canvas->numbers,
                                 canvas->marks, canvas->colors,     title,
                                 .style = style};
    const omino_proof *proof = omino_tower_proof(tower);
    if (proof->period)
        snprintf(title, sizeof title, "Rocks %s to %s repeat", om_grouped(proof->start + 1).text,
                 om_grouped(proof->start + proof->period).text);
    else
        snprintf(title, sizeof title, "After %s rocks", om_grouped(tower->chamber.rocks).text);
    snprintf(caption, sizeof caption, "one period: %s rows", om_grouped(proof->rise).text);
    if (canvas->width == width)
        picture.band = (struct om_band){0, (int)proof->rise, caption};
    return om_picture_save(&picture, path, error);
}

omino_status om_tower_save_picture(const omino_tower *tower, const char *path,
                                   struct om_text_style style, const omino_notes *notes,
                                   struct om_run *run, omino_error *error)
{
    const omino_proof *proof = omino_tower_proof(tower);
    int64_t rocks = proof->period ? (int64_t)(proof->start + proof->period) : tower->chamber.rocks;
    struct canvas canvas = plan_canvas(tower, rocks);
    size_t cells = (size_t)canvas.width * canvas.strip_rows;
    struct om_pool pool = {0};
    OM_POOL_NEW(&pool, canvas.numbers, cells);
    OM_POOL_NEW(&pool, canvas.colors, cells + 1);
    OM_POOL_NEW(&pool, canvas.marks, cells);
    omino_status status =
        pool.failed ? om_no_memory(error)
                    : om_tower_replay(tower, rocks, "picture", draw_landing, &canvas, run, error);
    if (status == OMINO_OK)
        status = save_canvas(tower, &canvas, path, style, error);
    om_pool_release(&pool);
    struct drawn_rows drawn = canvas.rows;
    if (status == OMINO_OK && (drawn.low > 0 || drawn.high < drawn.total))
        om_note(notes, "%s has room only for rows %s to %s of %s", path,
                om_grouped(drawn.low + 1).text, om_grouped(drawn.high).text,
                om_grouped(drawn.total).text);
    return status;
}
