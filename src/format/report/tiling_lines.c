#include "format/report/tiling_lines.h"

#include "base/memory.h"
#include "format/text/number.h"
#include "format/tiling/tiling_file.h"

#include <math.h>
#include <string.h>

enum { MOST_PIECES_LISTED = 40 };

/* Among pieces that may flip, one that is its own mirror image needs no line of its own. */
static enum om_moves moves_to_show(const omino_pieces *pieces, int index, bool others_flip)
{
    const struct om_piece *piece = &pieces->pieces[index];
    if (!others_flip || piece->moves != OM_TURNS)
        return piece->moves;
    struct om_shape mirrored = om_shape_flipped(&pieces->shapes[piece->first_shape]);
    int found = om_pieces_find_shape(pieces, &mirrored);
    return found >= 0 && pieces->piece_of_shape[found] == index ? OM_FREE : OM_TURNS;
}

static void print_moves(FILE *file, const omino_pieces *pieces)
{
    static const char *const words[] = {[OM_FIXED] = "neither rotate nor flip",
                                        [OM_TURNS] = "rotate but not flip",
                                        [OM_FLIPS] = "flip but not rotate",
                                        [OM_FREE] = "rotate and flip"};
    const char *label = "Moves";
    bool some_flip = false;
    for (int i = 0; i < pieces->piece_count; i++)
        some_flip |= pieces->pieces[i].moves == OM_FREE;
    for (int moves = OM_FREE; moves >= OM_FIXED; moves--) {
        int count = 0;
        const char *name = NULL;
        for (int i = 0; i < pieces->piece_count; i++)
            if (moves_to_show(pieces, i, some_flip) == (enum om_moves)moves && !count++)
                name = om_piece_name(pieces, i);
        if (!count)
            continue;
        om_print_label(file, label);
        label = "";
        fputs(count == pieces->piece_count ? "pieces" : name, file);
        if (count > 1 && count < pieces->piece_count)
            fprintf(file, " and %d other%s", count - 1, om_plural(count - 1));
        fprintf(file, " may %s\n", words[moves]);
    }
}

void om_print_pieces(FILE *file, struct om_piece_words words, const omino_pieces *pieces)
{
    const char *forbid = words.forbid;
    om_print_label(file, "Pieces");
    fprintf(file, "%s%s%s (%d shape%s)\n", om_printable(words.list).text, forbid ? " without " : "",
            om_printable(forbid ? forbid : "").text, pieces->shape_count,
            om_plural(pieces->shape_count));
    print_moves(file, pieces);
}

static int64_t count_row(const struct om_usage *usage, int row)
{
    int64_t total = 0;
    for (int i = 0; i < usage->pieces->kind_count; i++)
        total += om_usage_row(usage, row)[i];
    return total;
}

/* Starts at `column`, and goes on there when a line is full. */
static void print_row(FILE *file, const struct om_usage *usage, int row, int column)
{
    const int64_t *used = om_usage_row(usage, row), total = count_row(usage, row);
    int indent = column;
    column += fprintf(file, "%s piece%s", om_grouped(total).text, om_plural(total));
    for (int i = 0, listed = 0; i < usage->pieces->kind_count && listed <= MOST_PIECES_LISTED;
         i++) {
        if (!used[i])
            continue;
        char item[2 * OM_MAX_NAME] = "...";
        if (listed < MOST_PIECES_LISTED)
            snprintf(item, sizeof item, "%s (%s)", usage->pieces->kinds[i].name,
                     om_grouped(used[i]).text);
        column += fprintf(file, listed++ ? "," : ":");
        if (column + (int)strlen(item) + 2 > OM_LINE_WIDTH)
            column = fprintf(file, "\n%*s", indent - 1, "") - 1;
        column += fprintf(file, " %s", item);
    }
    fputc('\n', file);
}

void om_print_swatch(FILE *file, uint32_t color, struct om_text_style style)
{
    if (style.colors)
        om_set_ground(file, color, style.colors);
    fputs(style.colors ? "  \033[0m " : "   ", file);
}

void om_print_parts_by_color(FILE *file, const struct om_usage *usage, struct om_text_style style)
{
    int64_t total = 0;
    int colors = 0;
    for (int row = 0; row < usage->rows; row++) {
        total += count_row(usage, row);
        colors += count_row(usage, row) > 0;
    }
    fprintf(file, "%s piece%s in %d colour%s\n", om_grouped(total).text, om_plural(total), colors,
            om_plural(colors));
    for (int row = 0; row < usage->rows; row++) {
        if (!count_row(usage, row))
            continue;
        fprintf(file, "%*s", OM_LABEL_WIDTH - 3, "");
        om_print_swatch(file, usage->palette->colors[row], style);
        print_row(file, usage, row,
                  OM_LABEL_WIDTH + fprintf(file, "%s  ", om_color_label(usage->palette, row).text));
    }
}

void om_print_target(FILE *file, const omino_grid *target)
{
    int64_t cells = om_grid_count(target), optional = om_grid_count(target->optional);
    om_print_label(file, "Target");
    fprintf(file, "%dx%d, %s cell%s", target->width, target->height,
            om_grouped(cells + optional).text, om_plural(cells + optional));
    if (optional)
        fprintf(file, ", of which %s may stay bare", cells ? om_grouped(optional).text : "all");
    fputc('\n', file);
}

void om_print_placed(FILE *file, const struct om_usage *usage, struct om_text_style style)
{
    om_print_label(file, "Placed");
    if (usage->palette)
        om_print_parts_by_color(file, usage, style);
    else
        print_row(file, usage, 0, OM_LABEL_WIDTH);
}

void om_print_left_over(FILE *file, const struct om_usage *usage)
{
    int64_t left[OM_MAX_SHAPES], any = 0;
    for (int kind = 0; kind < usage->pieces->kind_count; kind++)
        any |= left[kind] = om_copies_left(usage, kind);
    if (!any)
        return;
    om_print_label(file, "Left");
    print_row(file, &(struct om_usage){usage->pieces, NULL, 1, left}, 0, OM_LABEL_WIDTH);
}

bool om_shows_prices(const omino_pieces *pieces)
{
    for (int kind = 0; kind < pieces->kind_count; kind++)
        if (pieces->kinds[kind].price != OMINO_PRICE_UNIT)
            return true;
    return false;
}

const char *om_ran_until(omino_stop stopped, const char *interrupter)
{
    const char *const words[] = {[OMINO_STOP_STALLED] = "it stalled",
                                 [OMINO_STOP_TIME] = "the time limit",
                                 [OMINO_STOP_WORK] = "the work limit",
                                 [OMINO_STOP_INTERRUPT] = interrupter};
    return words[stopped];
}

void om_print_time(FILE *file, double seconds, const char *until, const char *hint)
{
    om_print_label(file, "Time");
    fprintf(file, "%.*f s", seconds < 0.001 ? 5 : 3, seconds);
    if (until)
        fprintf(file, ", until %s", until);
    om_end_with_hint(file, hint);
}

void om_print_counts(FILE *file, const omino_summary *summary, const struct om_usage *usage,
                     struct om_text_style style)
{
    om_print_placed(file, usage, style);
    om_print_label(file, "Result");
    if (!summary->errors) {
        fputs("100 % accurate: a perfect tiling\n", file);
        return;
    }
    /* Rounded down, so that only a perfect tiling shows 100. */
    fprintf(file, "%.2f %% accurate: %s error%s (%s missing, %s excess)\n",
            floor(100 * summary->accuracy + 1e-9) / 100, om_grouped(summary->errors).text,
            om_plural(summary->errors), om_grouped(summary->missing).text,
            om_grouped(summary->excess).text);
}

static void print_legend(FILE *file, const omino_summary *summary, struct om_text_style style)
{
    if (summary->missing)
        fprintf(file, "%s missing%s", om_picture_symbol(OM_MARK_MISSING, style),
                summary->excess ? "   " : "\n");
    if (summary->excess)
        fprintf(file, "%s excess\n", om_picture_symbol(OM_MARK_EXCESS, style));
}

bool om_draw_tiling(FILE *file, const omino_tiling *tiling, struct om_text_style style)
{
    struct om_pool pool = {0};
    struct om_picture picture;
    bool has_picture = om_tiling_picture(tiling, &pool, &picture);
    if (has_picture) {
        picture.style = style;
        om_picture_print(&picture, file);
        print_legend(file, &tiling->summary, style);
        fputc('\n', file);
    }
    om_pool_release(&pool);
    return has_picture;
}
