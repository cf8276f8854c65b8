#include "format/text/scanner.h"

#include "base/bits.h"
#include "format/text/number.h"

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
    if (after > at && *after == '(' && !om_is_space(after[-1]))
        at = om_skip_spaces(after + 1);
    if (*at == '(' && at[1] && (om_is_letter(at[1]) || !strchr(at, ',')))
        return NULL; /* a remark, not a tuple */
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

char om_scan_opening(struct om_scanner *scanner)
{
    return om_scan_take(scanner, '[') ? ']' : om_scan_take(scanner, '(') ? ')' : '\0';
}

static struct om_span word_at(const char *at)
{
    static const bool ends_word[256] = {
        [0] = 1,   [' '] = 1, ['\t'] = 1, [','] = 1, [';'] = 1, [':'] = 1,
        ['['] = 1, [']'] = 1, ['('] = 1,  [')'] = 1, ['{'] = 1, ['}'] = 1};
    struct om_span word = {at, 0};
    while (!ends_word[(unsigned char)at[word.length]])
        word.length++;
    return word;
}

/* numpy 2 shows its scalars as np.int64(1), np.str_('T') and np.True_. */
static struct om_span unwrap_scalar(struct om_scanner *scanner, struct om_span word)
{
    if (*scanner->at != '(')
        return word.length > 4 && scanner->at[-1] == '_'
                   ? (struct om_span){word.text + 3, word.length - 4}
                   : word;
    struct om_span inner = word_at(scanner->at + 1);
    if (!inner.length || inner.text[inner.length] != ')')
        return word;
    scanner->at = inner.text + inner.length + 1;
    return inner;
}

struct om_span om_scan_word(struct om_scanner *scanner)
{
    struct om_span word = om_scan_peek(scanner) ? word_at(scanner->at) : (struct om_span){0};
    if (!word.length)
        return (struct om_span){0};
    scanner->at += word.length;
    if (word.length == 1)
        return word;
    return om_unquoted(strncmp(word.text, "np.", 3) == 0 ? unwrap_scalar(scanner, word) : word);
}

omino_status om_scan_count(struct om_scanner *scanner, uint64_t least, uint64_t most,
                           uint64_t *count, omino_error *error)
{
    struct om_span word = om_scan_word(scanner);
    if (!word.text)
        return om_scan_refuse(scanner, error, "a number is missing here");
    return om_read_count(scanner->text, scanner->line, word, least, most, count, error);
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
