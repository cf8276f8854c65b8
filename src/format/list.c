#include "format/list.h"

#include "format/number.h"
#include "format/remark.h"

#include <string.h>

/* pandas leaves the cell above its index empty. */
static bool is_header(const struct om_line *line)
{
    const char *at = line->text + (strncmp(line->text, "\"\"", 2) == 0 ? 2 : 0);
    return (*at == ',' || *at == ';') && at[1];
}

struct om_list om_list_start(const struct om_text *text, const char *characters)
{
    size_t first = om_count_titles(text, characters, "[\"'");
    const struct om_line *line = &text->lines[first];
    bool has_index = is_header(line) && first + 1 < text->line_count;
    line += has_index;
    const char *literal = has_index ? NULL : om_literal_start(line, "[\"'");
    struct om_list list = {{text, line, literal ? literal : line->text}, .has_index = has_index};
    list.is_in_brackets = om_scan_take(&list.scanner, '[');
    return list;
}

static omino_status skip_index(struct om_list *list, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    if (!list->has_index || !om_scan_peek(scanner) || scanner->line == list->indexed)
        return OMINO_OK;
    uint64_t index;
    list->indexed = scanner->line;
    if (om_scan_count(scanner, 0, UINT32_MAX, &index, NULL) != OMINO_OK)
        return om_scan_refuse(scanner, error, "the first line is a header, but this has no index");
    return OMINO_OK;
}

omino_status om_list_next(struct om_list *list, struct om_span *item, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    *item = (struct om_span){0};
    do
        OM_TRY(skip_index(list, error));
    while (om_scan_take(scanner, ',') || om_scan_take(scanner, ';'));
    if (list->is_in_brackets && om_scan_take(scanner, ']'))
        return om_scan_finish(scanner, error);
    if (!om_scan_peek(scanner))
        return list->is_in_brackets ? om_scan_refuse(scanner, error, "the closing ] is missing")
                                    : OMINO_OK;
    size_t length = om_scan_word_length(scanner);
    if (!length)
        return om_scan_refuse(scanner, error, "'%c' has no place in this list", *scanner->at);
    *item = om_unquoted((struct om_span){scanner->at, length});
    scanner->at += length;
    return OMINO_OK;
}
