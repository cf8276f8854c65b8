#include "format/scanner.h"

#include "base/bits.h"
#include "format/number.h"

#include <stdio.h>
#include <string.h>

static const char *skip_name(const char *at)
{
    while (om_is_letter(*at) || om_is_digit(*at) || *at == '_' || *at == '.')
        at++;
    return om_skip_spaces(at);
}

const char *om_literal_start(const struct om_line *line, const char *openings)
{
    const char *at = om_skip_spaces(line->text), *after = skip_name(at);
    if (after > at && *after == '=')
        after = skip_name(at = om_skip_spaces(after + 1));
    if (after > at && *after == '(')
        at = om_skip_spaces(after + 1);
    return *at && strchr(openings, *at) ? at : NULL;
}

char om_scan_peek(struct om_scanner *scanner)
{
    const struct om_line *last = &scanner->text->lines[scanner->text->line_count - 1];
    for (;; scanner->at = (++scanner->line)->text) {
        scanner->at = om_skip_spaces(scanner->at);
        if (*scanner->at && *scanner->at != '#')
            return *scanner->at;
        if (scanner->line == last)
            return '\0';
    }
}

bool om_scan_take(struct om_scanner *scanner, char wanted)
{
    bool found = om_scan_peek(scanner) == wanted;
    scanner->at += found;
    return found;
}

size_t om_scan_word_length(struct om_scanner *scanner)
{
    static const bool ends_word[256] = {
        [0] = 1,   [' '] = 1, ['\t'] = 1, [','] = 1, [';'] = 1, [':'] = 1,
        ['['] = 1, [']'] = 1, ['('] = 1,  [')'] = 1, ['{'] = 1, ['}'] = 1};
    if (!om_scan_peek(scanner))
        return 0;
    size_t length = 0;
    while (!ends_word[(unsigned char)scanner->at[length]])
        length++;
    return length;
}

omino_status om_scan_count(struct om_scanner *scanner, uint64_t least, uint64_t most,
                           uint64_t *count, omino_error *error)
{
    size_t length = om_scan_word_length(scanner);
    if (!length)
        return om_scan_refuse(scanner, error, "a number is missing here");
    omino_error cause;
    struct om_span word = om_unquoted((struct om_span){scanner->at, length});
    if (om_parse_count_at(word.text, word.length, least, most, count, &cause) != OMINO_OK)
        return om_scan_refuse(scanner, error, "%s", cause.message);
    scanner->at += length;
    return OMINO_OK;
}

omino_status om_scan_finish(struct om_scanner *scanner, omino_error *error)
{
    om_scan_take(scanner, ',');
    if (om_scan_peek(scanner) && strncmp(scanner->at, "dtype", 5) == 0)
        scanner->at += strcspn(scanner->at, ")");
    om_scan_take(scanner, ')');
    om_scan_take(scanner, ';');
    if (om_scan_peek(scanner))
        return om_scan_refuse(scanner, error, "there is more after the closing bracket; remove it");
    return OMINO_OK;
}
