#include "format/report/mosaic_report.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/text/number.h"

#include <math.h>
#include <string.h>

enum { MM_PER_STUD = 8, SWATCH_WIDTH = 3, GAP = 2 };

static void print_size(FILE *file, const omino_tiling *mosaic)
{
    int width = mosaic->summary.width * MM_PER_STUD, height = mosaic->summary.height * MM_PER_STUD;
    om_print_target(file, mosaic->target);
    if (mosaic->bill->is_poster)
        return;
    om_print_label(file, "Size");
    fprintf(file, "%d.%d x %d.%d cm, at %d mm a stud\n", width / 10, width % 10, height / 10,
            height % 10, MM_PER_STUD);
}

struct entry {
    int color;
    int64_t count;
};

/* The colours that have a count, with the largest first. */
struct color_table {
    struct entry entries[OM_MAX_COLORS];
    int count;
    int64_t total;
};

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    return a->count == b->count ? a->color - b->color : a->count < b->count ? 1 : -1;
}

static struct color_table table_of(const int64_t counts[OM_MAX_COLORS])
{
    struct color_table table = {0};
    for (int color = 0; color < OM_MAX_COLORS; color++) {
        if (counts[color])
            table.entries[table.count++] = (struct entry){color, counts[color]};
        table.total += counts[color];
    }
    qsort(table.entries, table.count, sizeof *table.entries, compare_entries);
    return table;
}

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

/* In as many columns as fit, which read downwards. */
static void print_table(FILE *file, const struct color_table *table,
                        const struct om_palette *palette, struct om_text_style style)
{
    int widest = 0, digits = (int)strlen(om_grouped(table->entries[0].count).text);
    for (int i = 0; i < table->count; i++)
        widest =
            OM_MAX(widest, count_characters(om_color_label(palette, table->entries[i].color).text));
    int room = OM_LINE_WIDTH - OM_LABEL_WIDTH + SWATCH_WIDTH + GAP;
    int columns = OM_MAX(room / (SWATCH_WIDTH + widest + 1 + digits + GAP), 1);
    int rows = (table->count + columns - 1) / columns;
    for (int row = 0; row < rows; row++) {
        for (int i = row; i < table->count; i += rows) {
            struct entry entry = table->entries[i];
            struct om_color_label label = om_color_label(palette, entry.color);
            fprintf(file, "%*s", i == row ? OM_LABEL_WIDTH - SWATCH_WIDTH : GAP, "");
            om_print_swatch(file, palette->colors[entry.color], style);
            fprintf(file, "%s %*s", label.text, widest - count_characters(label.text) + digits,
                    om_grouped(entry.count).text);
        }
        fputc('\n', file);
    }
}

/* By kind and by colour. Each kind in each colour would take several screens. */
static void print_used(FILE *file, const omino_tiling *mosaic, struct om_text_style style)
{
    int64_t of_kind[OM_MAX_SHAPES] = {0}, of_color[OM_MAX_COLORS] = {0};
    const struct om_lots *used = &mosaic->bill->used;
    for (size_t i = 0; i < used->count; i++) {
        of_kind[used->items[i].kind] += used->items[i].count;
        of_color[used->items[i].color] += used->items[i].count;
    }
    om_print_placed(file, &(struct om_usage){mosaic->pieces, NULL, 1, of_kind}, style);
    struct color_table table = table_of(of_color);
    if (!table.count)
        return;
    om_print_label(file, "Colours");
    fprintf(file, "%d, with the pieces in each:\n", table.count);
    print_table(file, &table, om_grid_palette(mosaic->target), style);
}

static void print_stand_ins(FILE *file, const omino_tiling *mosaic, struct om_text_style style)
{
    struct color_table table = table_of(mosaic->bill->stand_ins);
    if (!table.count)
        return;
    om_print_label(file, "Stand-in");
    fprintf(file, "another colour stands in on %s cell%s, in place of:\n",
            om_grouped(table.total).text, om_plural(table.total));
    print_table(file, &table, om_grid_palette(mosaic->target), style);
}

static void print_result(FILE *file, const omino_summary *summary)
{
    om_print_label(file, "Result");
    if (!summary->missing) {
        fputs("every cell is covered\n", file);
        return;
    }
    fprintf(file, "%s bare cell%s", om_grouped(summary->missing).text, om_plural(summary->missing));
    if (summary->optimal)
        fputs(", and no cover has fewer", file);
    else if (summary->lower_bound)
        fprintf(file, "; every cover has %s or more", om_grouped(summary->lower_bound).text);
    fputc('\n', file);
}

static bool has_prices(const struct om_lots *stock)
{
    for (size_t i = 0; i < stock->count; i++)
        if (stock->items[i].price != OMINO_PRICE_UNIT)
            return true;
    return false;
}

/* How far the bound is below the price, in per cent. It is rounded up, so as to claim no more. */
static double price_gap(const omino_summary *summary)
{
    return ceil(1e4 * (double)(summary->price - summary->price_bound) / (double)summary->price) /
           100;
}

static void print_price(FILE *file, const omino_summary *summary)
{
    om_print_label(file, "Price");
    fputs(om_price_text(summary->price).text, file);
    if (summary->price_bound == summary->price)
        fputs(", the least for these colours", file);
    else if (summary->price_bound)
        fprintf(file, "; these colours cost at least %s (%.2f %% less)",
                om_price_text(summary->price_bound).text, price_gap(summary));
    fputc('\n', file);
}

/* Without prices each piece costs 1, so the price is their number. */
static void print_count(FILE *file, const omino_summary *summary)
{
    om_print_label(file, "Count");
    fprintf(file, "%s piece%s", om_grouped(summary->pieces).text, om_plural(summary->pieces));
    if (summary->price_bound == summary->price)
        fputs(", the fewest for these colours", file);
    else if (summary->price_bound)
        fprintf(file, "; these colours need at least %s (%.2f %% fewer)",
                om_grouped(summary->price_bound / OMINO_PRICE_UNIT).text, price_gap(summary));
    fputc('\n', file);
}

static void print_difference(FILE *file, const omino_tiling *mosaic)
{
    om_print_label(file, "Match");
    fprintf(file, "a mean colour difference of %.2f (CIEDE2000)", mosaic->summary.color_error);
    if (mosaic->bill->is_poster)
        fprintf(file, "; none is below %.2f", floor(100 * mosaic->summary.color_error_bound) / 100);
    fputc('\n', file);
}

bool om_print_mosaic(FILE *file, const struct om_mosaic_report *report, struct om_text_style style)
{
    const omino_tiling *mosaic = report->mosaic;
    const omino_summary *summary = &mosaic->summary;
    const struct om_lots *lacking = &mosaic->bill->lacking;
    struct om_usage wanted = om_usage_new(mosaic->target, mosaic->pieces);
    if (!wanted.counts)
        return false;
    for (size_t i = 0; i < lacking->count; i++)
        om_usage_row(&wanted, lacking->items[i].color)[lacking->items[i].kind] +=
            lacking->items[i].count;
    print_size(file, mosaic);
    om_print_pieces(file, report->words, mosaic->pieces);
    print_used(file, mosaic, style);
    print_stand_ins(file, mosaic, style);
    print_result(file, summary);
    if (lacking->count) {
        om_print_label(file, "Lacking");
        om_print_parts_by_color(file, &wanted, style);
    }
    if (summary->pieces) {
        (has_prices(report->stock) ? print_price : print_count)(file, summary);
        print_difference(file, mosaic);
    }
    bool is_spent = summary->stopped == OMINO_STOP_STALLED && report->had_limit;
    om_print_time(file, summary->seconds,
                  is_spent ? "it had nothing left to try"
                           : om_ran_until(summary->stopped, report->interrupter),
                  report->stop_hint);
    free(wanted.counts);
    return true;
}
