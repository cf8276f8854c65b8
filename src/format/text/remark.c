#include "format/text/remark.h"

#include "base/bits.h"
#include "base/utf8.h"
#include "format/text/number.h"
#include "format/text/scanner.h"
#include "format/text/table.h"

#include <string.h>

bool om_is_comment(const struct om_line *line)
{
    const char *start = om_skip_spaces(line->text);
    if (start[0] == '/' && start[1] == '/')
        return true;
    const char *rest = start + strspn(start, "#");
    size_t marks = 0, others = 0;
    if (rest == start || !om_is_space(*rest))
        return false;
    for (; *rest; rest++)
        if (strchr(OM_MARKS, *rest))
            marks++;
        else
            others += !strchr(" \t,;\"", *rest);
    return others > marks && others > 1;
}

bool om_is_cell_word(struct om_span word)
{
    static const char *const words[] = {"true", "false", "nan", "na", "none", "null", "inf"};
    for (size_t i = 0; i < OM_LENGTH(words); i++)
        if (om_span_is(word, words[i]))
            return true;
    return false;
}

static bool is_word_character(char c)
{
    return om_is_letter(c) || (c & 0xc0) == 0xc0;
}

bool om_is_name(struct om_span word)
{
    return word.length && is_word_character(*word.text) && !om_is_cell_word(word);
}

static bool has_words(const char *at)
{
    uint32_t first_letter = 0;
    while (*at) {
        struct om_span word = {at, 0};
        while (om_is_letter(at[word.length]) || at[word.length] & 0x80)
            word.length++;
        const char *end = at + (word.length ? word.length : 1);
        for (bool counts = word.length && !om_is_cell_word(word); counts && at < end;) {
            uint32_t letter = 0;
            for (int length = om_utf8_length(at); length > 0; length--)
                letter = letter << 8 | (unsigned char)*at++;
            letter |= letter < 0x80 ? 'a' - 'A' : 0;
            if (letter != 'x' && first_letter && letter != first_letter)
                return true;
            first_letter = letter == 'x' ? first_letter : letter;
        }
        at = end;
    }
    return false;
}

/* Such as "x,y", "c0 c1" or ",a": too few different letters for words, but no name is like the one
 * before it, as cells with a slip would be. */
static bool names_columns(const char *at)
{
    static const char separators[] = ",;\t ";
    int names = 0;
    bool has_corner = *at == ',' || *at == ';', only_marks = true;
    struct om_span before = {at, 0};
    while (*(at += strspn(at, separators))) {
        struct om_span word = {at, strcspn(at, separators)}, name = om_unquoted(word);
        at += word.length;
        if (!name.length)
            continue;
        bool repeats = name.length == before.length && !memcmp(name.text, before.text, name.length);
        bool is_mark = strspn(name.text, OM_MARKS) >= name.length;
        if (!om_is_name(name) || repeats || (is_mark && name.length > 1))
            return false;
        only_marks &= is_mark;
        before = name;
        names++;
    }
    return !only_marks && names + has_corner > 1;
}

bool om_is_remark(const struct om_line *line)
{
    return om_is_comment(line) || has_words(line->text) ||
           names_columns(om_skip_comment_mark(line->text));
}

bool om_is_only_names(const struct om_line *line)
{
    return !om_is_comment(line) && !has_words(line->text) && om_is_remark(line);
}

static bool is_bare(const struct om_line *line)
{
    return line->length && strspn(line->text, "#") == line->length;
}

/* A bare line could be a row of a drawing, unless it has a twin on the comment's other side, stands
 * between comments, or digits follow. */
size_t om_count_comment_lines(const struct om_text *text, size_t first)
{
    const struct om_line *start = &text->lines[first], *end = text->lines + text->line_count;
    const struct om_line *after = start + is_bare(start);
    if (after == end || !om_is_comment(after))
        return 0;
    while (after < end && (om_is_comment(after) || (after->length == 1 && is_bare(after) &&
                                                    after + 1 < end && om_is_comment(after + 1))))
        after++;
    bool closes = after < end && is_bare(after);
    if (is_bare(start))
        return closes && after->length == start->length ? after + 1 - start : 0;
    closes = closes && after + 1 < end && after[1].length && strchr("01[", *after[1].text);
    return after + closes - start;
}

omino_status om_check_remark(const struct om_text *text, const struct om_line *line, size_t width,
                             omino_error *error)
{
    const char *start = om_skip_spaces(line->text), *at = start;
    size_t marks = strspn(at, "#._"), digits = 0;
    for (; *at && strchr("01,;\t ", *at); at++)
        digits += om_is_digit(*at);
    bool is_drawn = marks > 1 && om_is_space(start[marks]);
    if (is_drawn || (digits > 1 && digits == width && !om_is_digit(*at)))
        return om_text_refuse(
            text, line, NULL, error,
            "this could be a row or a remark; put a remark on its own line, after one #");
    return OMINO_OK;
}

static bool is_underline(const struct om_text *text, size_t index)
{
    const struct om_line *line = &text->lines[index];
    return index && line->length > 2 &&
           (strspn(line->text, "=") == line->length || strspn(line->text, "-") == line->length) &&
           om_is_remark(line - 1);
}

bool om_is_gap_in_titles(const struct om_text *text, size_t index)
{
    if (is_underline(text, index))
        return true;
    return index && index + 1 < text->line_count && om_has_no_cells(&text->lines[index]) &&
           om_is_remark(&text->lines[index + 1]) && !om_is_comment(&text->lines[index + 1]);
}

size_t om_count_titles_over_cells(const struct om_text *text, const char *openings)
{
    size_t count = 0;
    for (size_t comment; count < text->line_count; count += OM_MAX(comment, 1)) {
        const struct om_line *line = &text->lines[count];
        comment = om_count_comment_lines(text, count);
        if (comment || !line->length || om_is_gap_in_titles(text, count))
            continue;
        if (om_literal_start(line, openings) || !om_is_remark(line))
            break;
    }
    return count;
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
    if (!is_word_character(*first_word))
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
            others += is_word_character(*at);
    return others > own && others > 1;
}

size_t om_count_titles_over_letters(const struct om_text *text, const char *characters,
                                    const char *openings)
{
    for (size_t count = 0, comment; count < text->line_count; count += OM_MAX(comment, 1)) {
        const struct om_line *line = &text->lines[count];
        comment = om_count_comment_lines(text, count);
        const char *literal = om_literal_start(line, openings);
        bool starts_data =
            literal && (literal > om_skip_spaces(line->text) || strchr("[({", *literal));
        if (line->length &&
            (starts_data || !(comment || is_title(line, characters) || is_underline(text, count))))
            return count;
    }
    return 0;
}
