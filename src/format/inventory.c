#include "format/inventory.h"

#include "base/memory.h"
#include "format/grid_text.h"
#include "format/list.h"
#include "format/number.h"
#include "format/output.h"
#include "format/remark.h"
#include "format/tiling_file.h"

#include <inttypes.h>
#include <string.h>

/* At its opening brace; or at NULL if the text has another form. */
static struct om_scanner find_dictionary(const struct om_text *text)
{
    size_t first = om_count_remarks(text, "{[");
    const struct om_line *line = &text->lines[first];
    return (struct om_scanner){text, line,
                               first < text->line_count ? om_literal_start(line, "{") : NULL};
}

/* A drawing has only cells, so it is an inventory if it has 19 numbers, or others than 0 and 1. */
bool om_is_inventory(const struct om_text *text)
{
    if (find_dictionary(text).at)
        return true;
    struct om_list list = om_list_start(text, OM_NUMBER_CHARACTERS);
    if (list.is_in_brackets)
        return om_scan_peek(&list.scanner) != '[';
    if (*om_skip_spaces(text->lines[om_count_titles(text, "#", "")].text) == '#')
        return false;
    size_t numbers = 0;
    bool has_others = false;
    for (struct om_span item; om_list_next(&list, &item, NULL) == OMINO_OK; numbers++) {
        if (!item.text)
            return numbers == OM_COURSEWORK_SHAPES || has_others;
        if (!numbers && !om_is_digit(*item.text))
            break;
        has_others |= strspn(item.text, "01") < item.length && om_cell_value(item) == OM_CELL_BAD;
    }
    return false;
}

static omino_status parse_dictionary(struct om_scanner *scanner, int64_t *counts,
                                     omino_error *error)
{
    do {
        uint64_t id, count;
        OM_TRY(om_scan_count(scanner, 1, OM_COURSEWORK_SHAPES, &id, error));
        if (counts[id - 1] != OM_NOT_LISTED)
            return om_scan_refuse(scanner, error, "shape %d is listed twice", (int)id);
        if (!om_scan_take(scanner, ':'))
            return om_scan_refuse(scanner, error, "a colon is missing; write {1: 0, 2: 3, ...}");
        OM_TRY(om_scan_count(scanner, 0, OM_MAX_JSON_INTEGER, &count, error));
        counts[id - 1] = (int64_t)count;
        om_scan_take(scanner, ',');
        if (!om_scan_peek(scanner))
            return om_scan_refuse(scanner, error, "the closing } is missing");
    } while (!om_scan_take(scanner, '}'));
    return om_scan_finish(scanner, error);
}

static omino_status parse_numbers(const struct om_text *text, int64_t *counts, omino_error *error)
{
    struct om_list list = om_list_start(text, OM_NUMBER_CHARACTERS);
    size_t found = 0;
    for (struct om_span item;; found++) {
        OM_TRY(om_list_next(&list, &item, error));
        if (!item.text)
            break;
        uint64_t count;
        omino_error cause;
        if (om_parse_count_at(item.text, item.length, 0, OM_MAX_JSON_INTEGER, &count, &cause) !=
            OMINO_OK)
            return om_text_refuse(text, list.scanner.line, item.text, error, "%s", cause.message);
        if (found < OM_COURSEWORK_SHAPES)
            counts[found] = (int64_t)count;
    }
    if (found == OM_COURSEWORK_SHAPES)
        return OMINO_OK;
    return om_text_refuse(
        text, list.scanner.line, NULL, error,
        "an inventory has a count for each of the 19 shapes, but this has %zu numbers", found);
}

omino_status om_parse_inventory(const struct om_text *text, int64_t counts[OM_COURSEWORK_SHAPES],
                                omino_error *error)
{
    for (int i = 0; i < OM_COURSEWORK_SHAPES; i++)
        counts[i] = OM_NOT_LISTED;
    struct om_scanner scanner = find_dictionary(text);
    return scanner.at && om_scan_take(&scanner, '{') ? parse_dictionary(&scanner, counts, error)
                                                     : parse_numbers(text, counts, error);
}

static omino_status write_numbers(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const omino_tiling *tiling = content;
    int ids[OM_COURSEWORK_SHAPES];
    om_coursework_ids(tiling->pieces, ids);
    int64_t counts[OM_COURSEWORK_SHAPES] = {0};
    for (int64_t i = 0; i < tiling->summary.pieces; i++)
        counts[ids[tiling->placements[i].shape] - 1]++;
    for (int i = 0; i < OM_COURSEWORK_SHAPES; i++)
        fprintf(file, "%" PRId64 "%c", counts[i], i + 1 < OM_COURSEWORK_SHAPES ? ' ' : '\n');
    return OMINO_OK;
}

static omino_status write_piece_file(FILE *file, const void *content, omino_error *error)
{
    const omino_tiling *tiling = content;
    int64_t *used = om_usage_of(tiling).counts;
    if (!used)
        return om_no_memory(error);
    for (int i = 0; i < tiling->pieces->piece_count; i++) {
        const struct om_piece *piece = &tiling->pieces->pieces[i];
        fprintf(file, "%s%s:%" PRId64 "\n%s\n", i ? "\n" : "", piece->name, used[i],
                om_draw_shape(&tiling->pieces->shapes[piece->first_shape], '\n').text);
    }
    free(used);
    return OMINO_OK;
}

omino_status om_inventory_save(const omino_tiling *tiling, const char *path, omino_error *error)
{
    int ids[OM_COURSEWORK_SHAPES];
    bool tetrominoes = om_coursework_ids(tiling->pieces, ids);
    return om_write_file(path, tetrominoes ? write_numbers : write_piece_file, tiling, error);
}
