/* Files of regions, as in Advent of Code 2025, day 12: numbered drawings, and then lines such as
 * "12x5: 1 0 2" with a size and a count for each drawing. */
#include "format/pieces/regions_file.h"

#include "base/memory.h"
#include "base/options.h"
#include "format/pieces/piece_item.h"
#include "format/text/number.h"
#include "format/text/remark.h"
#include "format/text/table.h"
#include "shape/grid.h"

#include <stdio.h>

enum { MOST_COUNTS = 1 << 26 };

#define BETWEEN " \t,;\""

/* Past the colon of a line that starts with a size; or NULL. */
static const char *read_size(const struct om_line *line, int64_t *width, int64_t *height)
{
    const char *start = line->text + strspn(line->text, BETWEEN), *colon = strchr(start, ':');
    char size[48];
    size_t length = 0;
    for (const char *at = start; colon && at < colon && length + 1 < sizeof size; at++)
        if (!om_is_space(*at))
            size[length++] = *at;
    size[length] = '\0';
    return colon && om_parse_size(size, width, height) ? colon + 1 : NULL;
}

static size_t count_lines_of_shapes(const struct om_text *text)
{
    int64_t side;
    size_t count = 0;
    while (count < text->line_count && !read_size(&text->lines[count], &side, &side))
        count++;
    return count;
}

/* The counts go by the shapes' numbers, which start from 0 or 1, or else by the file's order. */
static omino_status number_shapes(const struct om_text *text, struct om_piece_item *item,
                                  size_t *columns, omino_error *error)
{
    if (item->count > OM_MAX_SHAPES)
        return om_bad_input(error, "%s: it draws %zu shapes, and the limit is %d", text->name,
                            item->count, OM_MAX_SHAPES);
    bool is_seen[OM_MAX_SHAPES + 1] = {false}, are_numbered = true;
    for (size_t i = 0; i < item->count; i++) {
        const struct om_item_piece *piece = &item->pieces[i];
        uint64_t number = 0;
        if (piece->terms.stock != OM_UNLIMITED || piece->terms.has_range || piece->terms.has_price)
            return om_bad_input(
                error, "%s:%zu: the regions give the counts, so a shape takes only a number",
                text->name, piece->line_number);
        bool is_number = om_is_digit(*piece->name);
        if (is_number && (om_parse_count(piece->name, 0, item->count, &number, NULL) != OMINO_OK ||
                          is_seen[number]))
            return om_bad_input(error, "%s:%zu: number the %zu shapes from 0 or from 1, each once",
                                text->name, piece->line_number, item->count);
        are_numbered &= is_number;
        is_seen[number] |= is_number;
        columns[i] = number;
    }
    if (are_numbered && is_seen[0] && is_seen[item->count])
        return om_bad_input(error, "%s: the numbers of the shapes have a gap", text->name);
    for (size_t i = 0; i < item->count; i++)
        columns[i] = are_numbered ? columns[i] - !is_seen[0] : i;
    return OMINO_OK;
}

/* Gives the kind for each column of the counts. */
static omino_status read_shapes(const struct om_text *text, const omino_pieces_options *options,
                                omino_pieces **pieces, int *kinds, omino_error *error)
{
    struct om_piece_item item = {0};
    size_t columns[OM_MAX_SHAPES] = {0};
    omino_status status = om_read_drawings(text, true, &item, error);
    if (status == OMINO_OK)
        status = number_shapes(text, &item, columns, error);
    for (size_t i = 0; status == OMINO_OK && i < item.count; i++) {
        if (!om_is_digit(*item.pieces[i].name))
            snprintf(item.pieces[i].name, OM_MAX_NAME, "%zu", columns[i]);
        memmove(item.pieces[i].name + 6, item.pieces[i].name, OM_MAX_NAME - 7);
        memcpy(item.pieces[i].name, "shape ", 6);
    }
    if (status == OMINO_OK)
        status = om_pieces_of_item(&item, options, pieces, error);
    if (status == OMINO_OK && (size_t)(*pieces)->kind_count != item.count)
        status = om_bad_input(error, "%s: number all of the shapes, or none", text->name);
    for (size_t i = 0; status == OMINO_OK && i < item.count; i++)
        if ((kinds[columns[i]] = om_pieces_find_kind(*pieces, item.pieces[i].name)) < 0)
            status = om_bad_input(error, "%s: number all of the shapes, or none", text->name);
    free(item.pieces);
    return status;
}

static omino_status read_region(const struct om_text *text, const struct om_line *line,
                                const int *kinds, struct om_regions *regions, omino_error *error)
{
    int64_t width, height;
    const char *at = read_size(line, &width, &height);
    omino_error cause;
    if (!at)
        return om_text_refuse(
            text, line, NULL, error,
            "this is no region; write one like 12x5: 1 0 2, below all the shapes");
    if (om_grid_check_size(width, height, &cause) != OMINO_OK)
        return om_text_refuse(text, line, NULL, error, "%s", cause.message);
    int shapes = regions->pieces->kind_count, found = 0;
    for (; *(at += strspn(at, BETWEEN)); found++) {
        struct om_span number = {at, strcspn(at, BETWEEN)};
        uint64_t count;
        OM_TRY(om_read_count(text, line, number, 0, OM_MAX_JSON_INTEGER, &count, error));
        if (found < shapes)
            regions->counts[regions->count * shapes + kinds[found]] = (int64_t)count;
        at += number.length;
    }
    if (found != shapes)
        return om_text_refuse(
            text, line, NULL, error, "this region has %d count%s, and there %s %d shape%s", found,
            om_plural(found), shapes == 1 ? "is" : "are", shapes, om_plural(shapes));
    regions->verdicts[regions->count++] = (omino_verdict){(int)width, (int)height};
    return OMINO_OK;
}

omino_status om_read_regions(const struct om_text *text, const omino_pieces_options *options,
                             struct om_regions *regions, omino_error *error)
{
    size_t first = count_lines_of_shapes(text), lines = text->line_count - first,
           last_drawn = first;
    while (last_drawn && om_has_no_cells(&text->lines[last_drawn - 1]))
        last_drawn--;
    if (!last_drawn || !lines)
        return om_bad_input(error,
                            "%s has no %s; a file of regions has drawings and then lines such as "
                            "12x5: 1 0 2, and a target needs `pieces`",
                            text->name, lines ? "shapes" : "regions");
    struct om_text drawings = om_text_part(text, 0, last_drawn);
    drawings.notes = text->notes;
    int kinds[OM_MAX_SHAPES];
    OM_TRY(read_shapes(&drawings, options, &regions->pieces, kinds, error));
    if (lines * regions->pieces->kind_count > MOST_COUNTS)
        return om_bad_input(error, "%s has too many regions; the limit is %d counts in all",
                            text->name, MOST_COUNTS);
    regions->verdicts = om_allocate(lines, sizeof *regions->verdicts);
    regions->counts = om_allocate(lines * regions->pieces->kind_count, sizeof *regions->counts);
    if (!regions->verdicts || !regions->counts)
        return om_no_memory(error);
    struct om_findings findings = {0};
    for (const struct om_line *line = text->lines + first; line < om_text_end(text); line++)
        if (om_has_no_cells(line) || om_is_comment(line))
            om_find_skipped(&findings, line);
        else
            OM_TRY(read_region(text, line, kinds, regions, error));
    om_note_findings(text, &findings);
    return OMINO_OK;
}

void om_regions_release(struct om_regions *regions)
{
    omino_pieces_free(regions->pieces);
    free(regions->verdicts);
    free(regions->counts);
}

omino_status omino_pack_regions(const char *path, const omino_pieces_options *options,
                                const omino_run *run, omino_verdict_fn *take, void *context,
                                omino_error *error)
{
    OM_REFUSE_NULL(path, error);
    OM_REFUSE_NULL(take, error);
    omino_pieces_options settings = OMINO_PIECES_DEFAULTS;
    OM_TRY(om_take_options(&settings, sizeof settings, options, error));
    if (settings.forbid)
        return om_bad_input(
            error, "`forbid` does not go with a file of regions, which has its own shapes");
    struct om_text text;
    struct om_regions regions = {0};
    OM_TRY(om_text_or_file("regions", path, settings.notes, &text, error));
    omino_status status = om_read_regions(&text, &settings, &regions, error);
    om_text_free(&text);
    if (status == OMINO_OK)
        status = om_decide_regions(&regions, run, error);
    for (size_t i = 0; i < regions.count &&
                       (status == OMINO_OK || status == OMINO_LIMIT || status == OMINO_CANCELLED);
         i++)
        take(&regions.verdicts[i], context);
    om_regions_release(&regions);
    return status;
}
