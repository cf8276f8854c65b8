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

bool om_is_frame(const struct om_line *line)
{
    return is_all(line, "#");
}

/* The lines of a comment from `start` on, with its frame; or 0. A line of '#' could be a drawing's
 * row, unless it stands between comments, digits follow, or it has a twin that boxes them in. */
static size_t count_comment_lines(const struct om_line *start, const struct om_line *end)
{
    const struct om_line *after = start + om_is_frame(start);
    while (after < end &&
           (om_is_comment(after) || (after > start && after + 1 < end && is_all(after, "# -=") &&
                                     om_is_comment(after - 1) && om_is_comment(after + 1))))
        after++;
    if (after == start + om_is_frame(start))
        return 0;
    bool closes = after < end && om_is_frame(after);
    if (closes && after + 1 < end && after[1].length && strchr("01[", *after[1].text))
        return after + 1 - start;
    if (!om_is_frame(start))
        return after - start;
    bool boxes = closes && after->length == start->length &&
                 (start->length == 1 || start->length >= start[1].length);
    return boxes ? after + 1 - start : 0;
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

static const char between_items[] = " \t,;\"'";

/* Could the word be some of a list's data? Small letters are more likely a word of a title, and
 * numbers with a dash inside a date. */
static bool may_be_data(struct om_span word, const char *characters)
{
    for (size_t i = 0; i < word.length; i++) {
        char c = word.text[i];
        bool joins_date = c == '-' && i && om_is_digit(word.text[i - 1]);
        if (!strchr(characters, c) || joins_date ||
            (c >= 'a' && c <= 'z' && !om_is_digit(*word.text)))
            return false;
    }
    return word.length;
}

/* The words of data that end a line, such as "TIOL" in "Queue TIOL". */
struct ending {
    size_t words, characters;
    struct om_span last;
};

static struct ending ending_of(const char *at, const char *characters)
{
    struct ending ending = {0};
    while (*(at += strspn(at, between_items))) {
        struct om_span word = {at, strcspn(at, between_items)};
        at += word.length;
        ending = may_be_data(word, characters)
                     ? (struct ending){ending.words + 1, ending.characters + word.length, word}
                     : (struct ending){0};
    }
    return ending;
}

/* Is all that follows a colon made of `characters`? */
static bool labels_data(const char *line, const char *characters)
{
    const char *colon = strrchr(line, ':');
    size_t own = 0;
    for (const char *at = colon ? colon + 1 : ""; *at; at++) {
        if (!strchr(characters, *at) && !strchr(between_items, *at))
            return false;
        own += !strchr(between_items, *at);
    }
    return own;
}

/* A line of words that goes on with a list's data is no title, or that data would be lost. */
static bool carries_data(const char *line, const char *characters)
{
    struct ending ending = ending_of(line, characters);
    if (!strchr(characters, '0'))
        return ending.characters > 2 || labels_data(line, characters);
    bool is_weight =
        ending.words && om_is_digit(ending.last.text[ending.last.length - 1]) &&
        (*ending.last.text == '-' || memchr(ending.last.text, '.', ending.last.length));
    return is_weight || ending.words > 1;
}

/* As "List" is, though its letters are all pieces. */
static bool is_capitalised(const char *word)
{
    return *word >= 'A' && *word <= 'Z' && strspn(word + 1, "abcdefghijklmnopqrstuvwxyz") > 1;
}

static bool is_title(const struct om_line *line, const char *characters)
{
    const char *at = om_skip_spaces(line->text);
    const char *first_word = at + (*at == '"');
    if (!om_starts_letter(first_word))
        return false;
    bool is_over_list = !strchr(characters, '#');
    if (is_over_list && carries_data(at, characters))
        return false;
    if (is_over_list && is_capitalised(first_word))
        return true;
    size_t own = 0, others = 0;
    for (; *at; at++)
        if (strchr(characters, *at))
            own++;
        else
            others += om_starts_letter(at);
    return others > own && others > 1;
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
