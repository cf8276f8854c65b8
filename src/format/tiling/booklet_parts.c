/* The instructions' lists of parts. Lots come in the order of the key's entries. */
#include "format/tiling/booklet.h"

#include "base/bits.h"
#include "format/grid/palette.h"
#include "format/text/markup.h"
#include "format/text/number.h"

static bool is_mosaic(const struct om_booklet *booklet)
{
    return booklet->tiling->target->colors;
}

static int entry_of(const struct om_booklet *booklet, const struct om_lot *lot)
{
    return is_mosaic(booklet) ? lot->color : lot->kind;
}

/* The lots from `first` on that have its colour. They borrow from `lots`. */
static struct om_lots lots_of_color(const struct om_lots *lots, size_t first)
{
    size_t end = first;
    while (end < lots->count && lots->items[end].color == lots->items[first].color)
        end++;
    return (struct om_lots){lots->items + first, end - first};
}

static bool starts_entry(const struct om_booklet *booklet, const struct om_lots *lots, size_t i)
{
    return !i || entry_of(booklet, &lots->items[i]) != entry_of(booklet, &lots->items[i - 1]);
}

int om_count_entries(const struct om_booklet *booklet, const struct om_lots *lots)
{
    int count = 0;
    for (size_t i = 0; i < lots->count; i++)
        count += starts_entry(booklet, lots, i);
    return count;
}

static void write_swatch(const struct om_booklet *booklet, int entry)
{
    uint32_t color = booklet->key.colors[entry];
    fprintf(booklet->file,
            "<svg class=\"swatch\" viewBox=\"0 0 28 18\">"
            "<rect x=\"1\" y=\"1\" width=\"26\" height=\"16\" rx=\"2\" fill=\"#%06x\"/>"
            "<text x=\"14\" y=\"13.3\" fill=\"#%06x\">",
            color, om_ink_on(color));
    om_put_markup_text(booklet->file, booklet->key.symbols[entry]);
    fputs("</text></svg>", booklet->file);
}

static void write_color_name(const struct om_booklet *booklet, int color)
{
    const struct om_palette *palette = &booklet->tiling->target->colors->palette;
    om_put_markup_text(booklet->file, palette->names[color][0]
                                          ? palette->names[color]
                                          : om_name_color(palette->colors[color]).text);
}

static void write_kind_name(const struct om_booklet *booklet, int kind)
{
    const struct om_bill *bill = booklet->tiling->bill;
    const omino_pieces *pieces = bill && bill->fillers ? bill->fillers : booklet->tiling->pieces;
    om_put_markup_text(booklet->file, pieces->kinds[kind].name);
}

void om_write_section_parts(const struct om_booklet *booklet, const struct om_lots *lots)
{
    FILE *file = booklet->file;
    fputs("<ul class=\"key\">\n", file);
    for (size_t i = 0; i < lots->count; i++) {
        const struct om_lot *lot = &lots->items[i];
        if (starts_entry(booklet, lots, i)) {
            fputs("<li>", file);
            write_swatch(booklet, entry_of(booklet, lot));
            fputs("<div>", file);
            if (is_mosaic(booklet)) {
                fputs("<span>", file);
                write_color_name(booklet, lot->color);
                fputs("</span>", file);
            }
        }
        fprintf(file, " <i><b>%d</b> × ", (int)lot->count);
        write_kind_name(booklet, lot->kind);
        fputs("</i>", file);
        if (i + 1 == lots->count || starts_entry(booklet, lots, i + 1))
            fputs("</div></li>\n", file);
    }
    fputs("</ul>\n", file);
}

enum { NO_PRICES = -1 };

/* The worth of the last digit of a price with so many decimal places. */
static const int last_digit[] = {OMINO_PRICE_UNIT, 1000, 100, 10, 1};

/* The decimal places that all the prices need; NO_PRICES if each is the default of 1. */
static int places_of(const struct om_lots *lots)
{
    int places = 0;
    bool has_prices = false;
    for (size_t i = 0; i < lots->count; i++) {
        has_prices |= lots->items[i].price != OMINO_PRICE_UNIT;
        while (lots->items[i].price % last_digit[places])
            places = OM_MAX(places + 1, 2);
    }
    return has_prices ? places : NO_PRICES;
}

static void write_price(FILE *file, int64_t price, int places)
{
    fputs(om_grouped(price / OMINO_PRICE_UNIT).text, file);
    if (places)
        fprintf(file, ".%0*d", places, (int)(price % OMINO_PRICE_UNIT) / last_digit[places]);
}

/* Its price is that of all the copies. */
static struct om_lot sum_of(const struct om_lots *lots)
{
    struct om_lot sum = {0};
    for (size_t i = 0; i < lots->count; i++) {
        sum.count += lots->items[i].count;
        sum.price += lots->items[i].count * lots->items[i].price;
    }
    return sum;
}

/* Ends a row whose first cell is open. `each` may be NULL. */
static void write_figures(FILE *file, struct om_lot sum, const int64_t *each, int places)
{
    fprintf(file, "</td><td>%s", om_grouped(sum.count).text);
    if (places != NO_PRICES) {
        fputs("</td><td>", file);
        if (each)
            write_price(file, *each, places);
        fputs("</td><td>", file);
        write_price(file, sum.price, places);
    }
    fputs("</td></tr>\n", file);
}

static void write_table(const struct om_booklet *booklet, const struct om_lots *lots, int places)
{
    FILE *file = booklet->file;
    fputs("<table>", file);
    if (is_mosaic(booklet)) {
        fputs("<caption>", file);
        write_swatch(booklet, lots->items->color);
        write_color_name(booklet, lots->items->color);
        fputs("</caption>", file);
    }
    fprintf(file, "<thead><tr><th>Piece</th><th>Count</th>%s</tr></thead>\n<tbody>\n",
            places == NO_PRICES ? "" : "<th>Each</th><th>Price</th>");
    for (struct om_lot *lot = lots->items; lot < lots->items + lots->count; lot++) {
        fputs("<tr><td>", file);
        if (!is_mosaic(booklet))
            write_swatch(booklet, lot->kind);
        write_kind_name(booklet, lot->kind);
        write_figures(file, sum_of(&(struct om_lots){lot, 1}), &lot->price, places);
    }
    fputs("</tbody>", file);
    if (is_mosaic(booklet) && lots->count > 1) {
        fputs("<tfoot><tr><td>All", file);
        write_figures(file, sum_of(lots), NULL, places);
        fputs("</tfoot>", file);
    }
    fputs("</table>\n", file);
}

static void write_tables(const struct om_booklet *booklet, const char *id, const char *heading,
                         const struct om_lots *lots)
{
    FILE *file = booklet->file;
    int places = places_of(lots);
    fprintf(file, "<div id=\"%s\"><h2>%s</h2>\n<div class=\"tables%s\">\n", id, heading,
            is_mosaic(booklet) ? "" : " single");
    for (size_t first = 0; first < lots->count;) {
        struct om_lots some = lots_of_color(lots, first);
        write_table(booklet, &some, places);
        first += some.count;
    }
    struct om_lot sum = sum_of(lots);
    fprintf(file, "</div>\n<p class=\"total\">In all: %s piece%s", om_grouped(sum.count).text,
            om_plural(sum.count));
    if (places != NO_PRICES) {
        fputs(", at a price of ", file);
        write_price(file, sum.price, places);
    }
    fputs("</p></div>\n", file);
}

static bool write_shape(const struct om_booklet *booklet, int kind, int64_t count)
{
    enum { CELL_PIXELS = 10 };
    const omino_pieces *pieces = booklet->tiling->pieces;
    const struct om_shape *shape =
        &pieces->shapes[pieces->pieces[pieces->kinds[kind].piece].first_shape];
    uint32_t numbers[OM_MAX_SHAPE_SIDE * OM_MAX_SHAPE_SIDE] = {0};
    uint32_t colors[] = {0, is_mosaic(booklet) ? 0xdddddd : booklet->key.colors[kind]};
    for (int i = 0; i < shape->cell_count; i++)
        numbers[shape->cells[i].y * shape->width + shape->cells[i].x] = 1;
    struct om_picture picture = {shape->width, shape->height, numbers, .colors = colors,
                                 .drawing = {OMINO_STYLE_FLAT}};
    fprintf(booklet->file, "<figure><svg width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">",
            shape->width * CELL_PIXELS, shape->height * CELL_PIXELS, shape->width * OM_SVG_CELL,
            shape->height * OM_SVG_CELL);
    bool had_memory = om_write_pieces_to_lay(booklet->file, &picture);
    fprintf(booklet->file, "</svg><figcaption><b>%s</b> × ", om_grouped(count).text);
    write_kind_name(booklet, kind);
    fputs("</figcaption></figure>\n", booklet->file);
    return had_memory;
}

static bool write_shapes(const struct om_booklet *booklet, const struct om_lots *used)
{
    bool had_memory = true;
    fputs("<h2>Shapes</h2>\n<div class=\"shapes\">\n", booklet->file);
    for (int kind = 0; had_memory && kind < booklet->tiling->pieces->kind_count; kind++) {
        int64_t count = 0;
        for (size_t i = 0; i < used->count; i++)
            count += used->items[i].kind == kind ? used->items[i].count : 0;
        had_memory = !count || write_shape(booklet, kind, count);
    }
    fputs("</div>\n", booklet->file);
    return had_memory;
}

bool om_write_parts_pages(const struct om_booklet *booklet, const struct om_lots *used)
{
    const struct om_bill *bill = booklet->tiling->bill;
    fputs("<div class=\"parts\">\n", booklet->file);
    bool had_memory = write_shapes(booklet, used);
    write_tables(booklet, "used", "Parts", used);
    if (bill && bill->lacking.count)
        write_tables(booklet, "lacking", "Lacking <small>these would cover the bare cells</small>",
                     &bill->lacking);
    fputs("</div>\n", booklet->file);
    return had_memory;
}
