#include "format/text/remark.h"

#include "base/bits.h"
#include "base/utf8.h"
#include "format/text/number.h"
#include "format/text/scanner.h"
#include "format/text/table.h"

#include <string.h>
#include <strings.h>

bool om_starts_letter(const char *at)
{
    unsigned char lead = *at; /* 0xe2 leads the symbols, and 0xf0 the emoji */
    return om_is_letter(*at) || (lead >= 0xc3 && lead <= 0xed && lead != 0xe2) ||
           (lead == 0xef && strncmp(at, OM_STRAY_BYTE, 3) == 0);
}

bool om_is_comment(const struct om_line *line)
{
    const char *at = om_skip_spaces(line->text);
    if (at[0] != '#' || !om_is_space(at[1]))
        return at[0] == '/' && at[1] == '/';
    size_t written = 0, crosses = 0;
    for (; *at; at++) {
        written += om_starts_letter(at) || om_is_digit(*at);
        crosses += *at == 'x' || *at == 'X';
    }
    return written > OM_MAX(crosses, 1);
}

static bool is_cell_word(struct om_span word)
{
    static const char *const words[] = {"true", "false", "nan", "na", "none", "null", "inf"};
    for (size_t i = 0; i < OM_LENGTH(words); i++)
        if (om_span_is(word, words[i]))
            return true;
    return false;
}

bool om_is_name(struct om_span word)
{
    return word.length && om_starts_letter(word.text) && !is_cell_word(word);
}

static bool has_words(const char *at)
{
    const char *first = NULL;
    while (*at) {
        const char *end = at;
        while (om_starts_letter(end))
            end += om_quoted_length(end);
        for (bool counts = end > at && !is_cell_word((struct om_span){at, end - at});
             counts && at < end; at += om_quoted_length(at)) {
            if (*at == 'x' || *at == 'X')
                continue;
            if (first && (strncasecmp(first, at, om_quoted_length(at)) != 0 || *at == '\xef'))
                return true;
            first = at;
        }
        at = end + (*end != '\0');
    }
    return false;
}

bool om_is_remark(const struct om_line *line)
{
    return om_is_comment(line) || has_words(line->text);
}

static bool is_all(const struct om_line *line, const char *characters)
{
    return line->length && strspn(line->text, characters) == line->length;
}

/* The lines of a comment from `start` on, with its frame; or 0. A line of '#' could be a drawing's
 * row, unless it stands between comments, digits follow, or it has a twin that boxes them in. */
static size_t count_comment_lines(const struct om_line *start, const struct om_line *end)
{
    const struct om_line *first = start + is_all(start, "#"), *after = first;
    while (after < end &&
           (om_is_comment(after) || (after > first && after + 1 < end && is_all(after, "# -=") &&
                                     om_is_comment(after + 1))))
        after++;
    bool closes = after > first && after < end && is_all(after, "#");
    const char *next = closes && after + 1 < end ? after[1].text : "";
    bool boxes = closes && first > start && after->length == start->length &&
                 (start->length == 1 || start->length >= first->length) &&
                 (after > first + 1 || !strchr(next, '#'));
    if (boxes || (*next && strchr("01[", *next)))
        return after + 1 - start;
    return first == start ? after - start : 0;
}

static bool is_underline(const struct om_text *text, const struct om_line *line)
{
    return is_all(line, "=") ||
           (line > text->lines && line->length > 2 && is_all(line, "-") && om_is_remark(line - 1));
}

size_t om_count_titles_over_cells(const struct om_text *text, const char *openings)
{
    const struct om_line *line = text->lines, *end = om_text_end(text);
    for (size_t comment; line < end; line += OM_MAX(comment, 1)) {
        comment = count_comment_lines(line, end);
        bool parts_titles = line > text->lines && line + 1 < end && om_has_no_cells(line) &&
                            om_is_remark(line + 1) && !om_is_comment(line + 1);
        if (!comment && line->length && !parts_titles && !is_underline(text, line) &&
            (om_literal_start(line, openings) || !om_is_remark(line)))
            break;
    }
    return line - text->lines;
}

void om_find_skipped(struct om_findings *findings, const struct om_line *line)
{
    if (line->length)
        om_find(findings,
                om_has_no_cells(line)                                       ? OM_FOUND_BLANK_LINE
                : om_is_comment(line) || *om_skip_spaces(line->text) == '#' ? OM_FOUND_COMMENT
                                                                            : OM_FOUND_TITLE,
                line);
}

void om_note_skipped(const struct om_text *text, const struct om_line *first,
                     const struct om_line *end)
{
    struct om_findings findings = {0};
    for (const struct om_line *line = text->lines; line < om_text_end(text); line++)
        if (line < first || line >= end || *om_skip_spaces(line->text) == '#' ||
            om_is_comment(line))
            om_find_skipped(&findings, line);
    om_note_findings(text, &findings);
}

/* A line of words that goes on with a list's data, as "Queue TIOL" does, is no title, or that data
 * would be lost. Small letters are more likely a word, and one plain number a version or a year. */
static bool ends_in_data(const struct om_line *line, const char *characters)
{
    static const char between[] = " \t,;\"'";
    size_t words = 0, length = 0;
    bool is_marked = false, has_numbers = strchr(characters, '0');
    for (const char *at = line->text, *end; *(at += strspn(at, between)); at = end) {
        end = at + strcspn(at, between);
        size_t size = end - at;
        bool is_data = strspn(at, characters) >= size &&
                       (has_numbers ? om_is_digit(end[-1]) && !memchr(at + 1, '-', size - 1)
                                    : is_marked || strcspn(at, "ijlostz") >= size);
        is_marked = has_numbers ? is_data && (*at == '-' || memchr(at, '.', size))
                                : end[-1] == ':' || (is_data && is_marked);
        words = is_data ? words + 1 : 0;
        length = is_data ? length + size : 0;
    }
    return words && (is_marked || (has_numbers ? words > 1 : length > 2));
}

static bool is_title(const struct om_line *line, const char *characters)
{
    const char *at = om_skip_spaces(line->text), *word = at + (*at == '"');
    bool is_over_list = !strchr(characters, '#');
    if (!om_is_name((struct om_span){word, strlen(word)}) ||
        (is_over_list && ends_in_data(line, characters)))
        return false;
    size_t own = 0, others = 0;
    for (; *at; at++)
        *(strchr(characters, *at) ? &own : &others) +=
            strchr(characters, *at) || om_starts_letter(at);
    bool is_capitalised = *word < 'a' && strspn(word + 1, "abcdefghijklmnopqrstuvwxyz") > 1;
    return (others > own && others > 1) || (is_over_list && is_capitalised); /* such as "List" */
}

size_t om_count_titles_over_letters(const struct om_text *text, const char *characters,
                                    const char *openings)
{
    for (size_t count = 0, comment; count < text->line_count; count += OM_MAX(comment, 1)) {
        const struct om_line *line = &text->lines[count];
        comment = count_comment_lines(line, om_text_end(text));
        const char *literal = om_literal_start(line, openings);
        bool starts_data =
            literal && (literal > om_skip_spaces(line->text) || strchr("[({", *literal));
        if (line->length &&
            (starts_data || !(comment || is_title(line, characters) || is_underline(text, line))))
            return count;
    }
    return 0;
}
