#include "format/remark.h"

#include "base/utf8.h"
#include "format/scanner.h"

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
        if (strchr("#Xx._", *rest))
            marks++;
        else
            others += !strchr(" \t,;\"", *rest);
    return others > marks && others > 1;
}

/* Cells, and what programs write in place of one. */
static bool is_cell_word(struct om_span word)
{
    static const char *const words[] = {"true", "false", "nan", "na", "none", "null", "inf"};
    for (size_t i = 0; i < OM_LENGTH(words); i++)
        if (om_span_is(word, words[i]))
            return true;
    return false;
}

static bool has_words(const char *at)
{
    uint32_t first_letter = 0;
    while (*at) {
        struct om_span word = {at, 0};
        while (om_is_letter(at[word.length]) || at[word.length] & 0x80)
            word.length++;
        const char *end = at + (word.length ? word.length : 1);
        for (bool counts = word.length && !is_cell_word(word); counts && at < end;) {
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

bool om_is_remark(const struct om_line *line)
{
    return om_is_comment(line) || has_words(line->text);
}

size_t om_count_remarks(const struct om_text *text, const char *openings)
{
    size_t count = 0;
    for (const struct om_line *line = text->lines; count < text->line_count; line++, count++)
        if (line->length && (om_literal_start(line, openings) || !om_is_remark(line)))
            break;
    return count;
}

static bool is_word_character(char c)
{
    return om_is_letter(c) || c & 0x80;
}

static bool is_title(const struct om_line *line, const char *characters)
{
    const char *at = om_skip_spaces(line->text);
    if (!is_word_character(at[*at == '"']))
        return false;
    size_t own = 0, others = 0;
    for (; *at; at++)
        if (strchr(characters, *at))
            own++;
        else
            others += is_word_character(*at);
    return others > own && others > 1;
}

size_t om_count_titles(const struct om_text *text, const char *characters, const char *openings)
{
    for (size_t count = 0; count < text->line_count; count++) {
        const struct om_line *line = &text->lines[count];
        const char *literal = om_literal_start(line, openings);
        bool starts_data = literal && (literal > om_skip_spaces(line->text) || *literal == '[');
        if (line->length && (starts_data || !(om_is_comment(line) || is_title(line, characters))))
            return count;
    }
    return 0;
}
