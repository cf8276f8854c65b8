#include "format/inventory.h"

#include "base/memory.h"
#include "format/number.h"
#include "format/output.h"
#include "format/remark.h"
#include "format/scanner.h"
#include "format/tiling_file.h"

#include <inttypes.h>
#include <string.h>

/* At the first thing after the titles, and past any "name = ". It has no text if there is none. */
static struct om_scanner find_start(const struct om_text *text)
{
    size_t first = om_count_remarks(text, "{[");
    if (first == text->line_count)
        return (struct om_scanner){0};
    const struct om_line *line = &text->lines[first];
    const char *literal = om_literal_start(line, "{[");
    return (struct om_scanner){text, line, literal ? literal : om_skip_spaces(line->text)};
}

static void skip_separators(struct om_scanner *scanner)
{
    while (om_scan_take(scanner, ',') || om_scan_take(scanner, ';'))
        continue;
}

/* A drawing of digits has only 0 and 1, so it is an inventory if it has 19 numbers or others. */
bool om_is_inventory(const struct om_text *text)
{
    struct om_scanner scanner = find_start(text);
    if (!scanner.text || *scanner.at == '#')
        return false;
    if (*scanner.at == '{' || *scanner.at == '[')
        return true;
    size_t numbers = 0;
    bool has_others = false;
    for (size_t length; skip_separators(&scanner), om_scan_peek(&scanner); scanner.at += length) {
        length = om_scan_word_length(&scanner);
        struct om_span word = om_unquoted((struct om_span){scanner.at, length});
        if (!length || scanner.at[length] == ':' || (!numbers && !om_is_digit(*word.text)))
            return false;
        numbers++;
        has_others |= strspn(word.text, "01") < word.length;
    }
    return numbers == OM_COURSEWORK_SHAPES || has_others;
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

static omino_status parse_numbers(struct om_scanner *scanner, int64_t *counts, omino_error *error)
{
    size_t found = 0;
    om_scan_take(scanner, '[');
    for (; skip_separators(scanner), om_scan_peek(scanner) && !om_scan_take(scanner, ']');
         found++) {
        uint64_t count;
        OM_TRY(om_scan_count(scanner, 0, OM_MAX_JSON_INTEGER, &count, error));
        if (found < OM_COURSEWORK_SHAPES)
            counts[found] = (int64_t)count;
    }
    if (found != OM_COURSEWORK_SHAPES)
        return om_text_refuse(scanner->text, scanner->line, NULL, error,
                              "an inventory has a count for each of the 19 shapes, but this has "
                              "%zu numbers",
                              found);
    return om_scan_finish(scanner, error);
}

omino_status om_parse_inventory(const struct om_text *text, int64_t counts[OM_COURSEWORK_SHAPES],
                                omino_error *error)
{
    for (int i = 0; i < OM_COURSEWORK_SHAPES; i++)
        counts[i] = OM_NOT_LISTED;
    struct om_scanner scanner = find_start(text);
    if (!scanner.text)
        return om_text_refuse(text, text->lines, NULL, error, "there are words but no counts");
    return om_scan_take(&scanner, '{') ? parse_dictionary(&scanner, counts, error)
                                       : parse_numbers(&scanner, counts, error);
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
