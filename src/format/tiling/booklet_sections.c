/* The numbered sections of the instructions. */
#include "format/tiling/booklet.h"

#include "base/bits.h"
#include "format/text/number.h"

enum { CELL = OM_SVG_CELL, INSET = 1, LEAST_SYMBOL_SIZE = 10, SYMBOL_SIZE = 60 };

/* What fits beside a plan on half a page, and under it on a whole one. */
enum { WIDEST_HALF_PLAN = 26, MOST_LINES_BESIDE = 17, MOST_LINES_BELOW = 54, LOTS_IN_LINE = 3 };

/* A section's reach as two pictures: of its own pieces, and of the others' cells within it. They
 * share their numbers, which start from 1 again. */
struct cutout {
    struct om_picture own, others;
    struct om_lots lots; /* of its own pieces */
    int pieces;
};

/* What cutouts are made in. */
struct sheet {
    uint32_t *own, *others, *colors, count;
    uint8_t *marks;
    const char **keys;
    uint32_t *local; /* for each of the tiling's numbers, its number in the cutout; or 0 */
};

static bool holds(struct om_rectangle cells, int x, int y)
{
    return x >= cells.left && x < cells.right && y >= cells.top && y < cells.bottom;
}

/* Gives a piece its number in the cutout, and counts it if it is the section's own. */
static bool take_piece(const struct om_booklet *booklet, struct sheet *sheet, uint32_t number,
                       struct cutout *owner)
{
    const omino_tiling *tiling = booklet->tiling;
    int entry = om_key_entry(tiling, number - 1);
    sheet->local[number] = ++sheet->count;
    sheet->colors[sheet->count] = booklet->key.colors[entry];
    sheet->keys[sheet->count] = booklet->key.symbols[entry];
    if (!owner)
        return true;
    owner->pieces++;
    int color = om_placement_color(tiling, tiling->placements[number - 1]);
    return om_lots_add(&owner->lots,
                       (struct om_lot){color, om_placement_kind(tiling, number - 1), 1});
}

static bool cut_out(const struct om_booklet *booklet, const struct om_section *section,
                    struct sheet *sheet, struct cutout *cutout)
{
    const struct om_picture *whole = &booklet->picture;
    struct om_rectangle reach = section->reach;
    for (int y = reach.top, i = 0; y < reach.bottom; y++)
        for (int x = reach.left; x < reach.right; x++, i++) {
            uint32_t number = whole->numbers[y * whole->width + x];
            bool is_own = number && om_section_of(booklet, number - 1) == section;
            bool is_inside = holds(section->cells, x, y);
            if (number && !sheet->local[number] &&
                !take_piece(booklet, sheet, number, is_own ? cutout : NULL))
                return false;
            sheet->own[i] = is_own ? sheet->local[number] : 0;
            sheet->others[i] = !is_own && is_inside ? sheet->local[number] : 0;
            bool shows_mark = number ? is_own : is_inside;
            sheet->marks[i] = shows_mark ? whole->marks[y * whole->width + x] : OM_MARK_NONE;
        }
    cutout->own = cutout->others = (struct om_picture){reach.right - reach.left,
                                                       reach.bottom - reach.top,
                                                       sheet->own,
                                                       sheet->marks,
                                                       sheet->colors,
                                                       .drawing = {OMINO_STYLE_FLAT},
                                                       .keys = sheet->keys};
    cutout->others.numbers = sheet->others;
    return true;
}

static void wipe(const struct om_booklet *booklet, struct om_rectangle reach, struct sheet *sheet)
{
    for (int y = reach.top; y < reach.bottom; y++)
        for (int x = reach.left; x < reach.right; x++)
            sheet->local[booklet->picture.numbers[y * booklet->picture.width + x]] = 0;
    sheet->count = 0;
}

bool om_write_pieces_to_lay(FILE *file, const struct om_picture *picture)
{
    fputs("<g class=\"own\">\n", file);
    bool had_memory = om_svg_pieces(file, picture, INSET);
    fputs("</g><path class=\"grid\" d=\"", file);
    for (int x = 1; x < picture->width; x++)
        fprintf(file, "M%d 0V%d", x * CELL, picture->height * CELL);
    for (int y = 1; y < picture->height; y++)
        fprintf(file, "M0 %dH%d", y * CELL, picture->width * CELL);
    fputs("\"/>\n", file);
    return had_memory;
}

static void write_rulers(FILE *file, struct om_rectangle reach)
{
    int digits = snprintf(NULL, 0, "%d", OM_MAX(reach.right, reach.bottom));
    fprintf(file, "<g class=\"ruler\" font-size=\"%d\">", OM_MIN(10, 25 / digits));
    for (int x = reach.left; x < reach.right; x++)
        fprintf(file, "<text x=\"%d\" y=\"-6\">%d</text>", (x - reach.left) * CELL + CELL / 2,
                x + 1);
    for (int y = reach.top; y < reach.bottom; y++)
        fprintf(file, "<text x=\"-11\" y=\"%d\">%d</text>", (y - reach.top) * CELL + 13, y + 1);
    fputs("</g>\n", file);
}

/* Its view is never smaller than a section's, so that cells keep their size at the grid's edge. */
static bool write_plan(FILE *file, const struct om_section *section, const struct cutout *cutout)
{
    struct om_rectangle cells = section->cells;
    fprintf(file,
            "<svg class=\"plan\" preserveAspectRatio=\"xMinYMin\" viewBox=\"-22 -18 %d %d\">\n",
            OM_MAX(cutout->own.width, OM_SECTION_SIDE) * CELL + 24,
            OM_MAX(cutout->own.height, OM_SECTION_SIDE) * CELL + 20);
    write_rulers(file, section->reach);
    fprintf(file,
            "<rect x=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"#888\" "
            "stroke-width=\".7\"/>\n<g class=\"others\">\n",
            (cells.left - section->reach.left) * CELL, (cells.right - cells.left) * CELL,
            (cells.bottom - cells.top) * CELL);
    bool had_memory = om_svg_pieces(file, &cutout->others, INSET);
    fputs("</g>\n", file);
    had_memory = had_memory && om_write_pieces_to_lay(file, &cutout->own);
    om_svg_marks(file, &cutout->own);
    had_memory = had_memory && om_svg_labels(file, &cutout->own, LEAST_SYMBOL_SIZE, SYMBOL_SIZE);
    fputs("</svg>\n", file);
    return had_memory;
}

static void write_locator(const struct om_booklet *booklet, const struct om_section *section)
{
    fprintf(booklet->file,
            "<svg class=\"locator\" preserveAspectRatio=\"xMaxYMin\" viewBox=\"-.1 -.1 %d.2 %d.2\">"
            "<use href=\"#map\"/><rect x=\"%d\" y=\"%d\" width=\"1\" height=\"1\"/></svg>\n",
            booklet->across, booklet->down, section->cells.left / OM_SECTION_SIDE,
            section->cells.top / OM_SECTION_SIDE);
}

static const char *layout_of(const struct om_booklet *booklet, const struct cutout *cutout)
{
    int entries = om_count_entries(booklet, &cutout->lots);
    int lines = entries + ((int)cutout->lots.count - entries) / LOTS_IN_LINE / 2;
    bool is_wide = OM_MAX(cutout->own.width, cutout->own.height) > WIDEST_HALF_PLAN;
    return lines > MOST_LINES_BELOW               ? "long crowded"
           : is_wide || lines > MOST_LINES_BESIDE ? "long"
                                                  : "half";
}

static bool write_section(const struct om_booklet *booklet, const struct om_section *section,
                          const struct cutout *cutout)
{
    struct om_rectangle cells = section->cells;
    fprintf(booklet->file,
            "<section id=\"section-%d\" class=\"%s\">\n<h2>Section %d <small>rows %d to %d, "
            "columns %d to %d, %d piece%s</small></h2>\n",
            section->number, layout_of(booklet, cutout), section->number, cells.top + 1,
            cells.bottom, cells.left + 1, cells.right, cutout->pieces, om_plural(cutout->pieces));
    bool had_memory = write_plan(booklet->file, section, cutout);
    if (booklet->across * booklet->down > 1)
        write_locator(booklet, section);
    om_write_section_parts(booklet, &cutout->lots);
    fputs("</section>\n", booklet->file);
    return had_memory;
}

bool om_write_sections(const struct om_booklet *booklet)
{
    enum {
        MOST_CELLS =
            (OM_SECTION_SIDE + 2 * OM_MAX_SHAPE_SIDE) * (OM_SECTION_SIDE + OM_MAX_SHAPE_SIDE)
    };
    struct om_pool pool = {0};
    struct sheet sheet = {0};
    OM_POOL_NEW(&pool, sheet.own, MOST_CELLS);
    OM_POOL_NEW(&pool, sheet.others, MOST_CELLS);
    OM_POOL_NEW(&pool, sheet.marks, MOST_CELLS);
    OM_POOL_NEW(&pool, sheet.colors, MOST_CELLS + 1);
    OM_POOL_NEW(&pool, sheet.keys, MOST_CELLS + 1);
    OM_POOL_NEW(&pool, sheet.local, booklet->tiling->summary.pieces + 1);
    bool had_memory = !pool.failed;
    fputs("<div class=\"sections\">\n", booklet->file);
    for (int i = 0; had_memory && i < booklet->across * booklet->down; i++) {
        const struct om_section *section = &booklet->sections[i];
        if (!section->number)
            continue;
        struct cutout cutout = {0};
        had_memory =
            cut_out(booklet, section, &sheet, &cutout) && write_section(booklet, section, &cutout);
        wipe(booklet, section->reach, &sheet);
        free(cutout.lots.items);
    }
    fputs("</div>\n", booklet->file);
    om_pool_release(&pool);
    return had_memory;
}
