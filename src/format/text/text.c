#include "format/text/text.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/text/encoding.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static struct om_line trimmed_line(char *start, char *end, size_t number)
{
    size_t tabs = 0;
    while (end > start && om_is_space(end[-1]))
        tabs += *--end == '\t';
    *end = '\0';
    if (strncmp(start, "```", 3) == 0) /* a Markdown fence, copied along with what it holds */
        *(end = start) = '\0';
    return (struct om_line){start, end - start, number, tabs};
}

static omino_status split_lines(struct om_text *text, size_t size, omino_error *error)
{
    size_t capacity = 0, count = 0, number = 1;
    for (char *start = text->storage, *end; start < text->storage + size; start = end + 1) {
        end = start + strcspn(start, "\n");
        struct om_line line = trimmed_line(start, end, number++);
        if (!count && !line.length) {
            text->tab_lines_before += line.trailing_tabs > 0;
            continue;
        }
        if (count == OM_MAX_LINES)
            return om_bad_input(error, "%s: there are too many lines; the limit is %d", text->name,
                                OM_MAX_LINES);
        if (!OM_RESERVE(text->lines, capacity, count + 1))
            return om_no_memory(error);
        text->lines[count++] = line;
    }
    if (!count)
        return om_bad_input(error, "%s: it is empty", text->name);
    for (; !text->lines[count - 1].length; count--)
        text->tab_lines_after += text->lines[count - 1].trailing_tabs > 0;
    text->line_count = count;
    return OMINO_OK;
}

omino_status om_text_adopt(struct om_bytes *bytes, struct om_text *text, omino_error *error)
{
    omino_status status = om_clean_bytes(bytes, error);
    *text = (struct om_text){.name = bytes->name, .storage = bytes->data, .notes = bytes->notes};
    bytes->data = NULL;
    if (status == OMINO_OK)
        status = split_lines(text, bytes->size, error);
    if (status != OMINO_OK)
        om_text_free(text);
    return status;
}

omino_status om_text_from_bytes(const char *name, const char *data, size_t size,
                                const omino_notes *notes, struct om_text *text, omino_error *error)
{
    *text = (struct om_text){.name = name};
    struct om_bytes bytes;
    OM_TRY(om_copy_bytes(name, data, size, &bytes, error));
    bytes.notes = notes;
    return om_text_adopt(&bytes, text, error);
}

omino_status om_text_read(const char *path, const omino_notes *notes, struct om_text *text,
                          omino_error *error)
{
    *text = (struct om_text){.name = path};
    struct om_bytes bytes;
    OM_TRY(om_read_file(path, &bytes, error));
    bytes.notes = notes;
    return om_text_adopt(&bytes, text, error);
}

void om_text_free(struct om_text *text)
{
    free(text->lines);
    free(text->storage);
    *text = (struct om_text){.name = text->name, .notes = text->notes};
}

struct om_text om_text_part(const struct om_text *text, size_t first, size_t count)
{
    return (struct om_text){.name = text->name,
                            .lines = text->lines + first,
                            .line_count = count,
                            .notes = text->notes,
                            .tab_lines_before = first == 0 ? text->tab_lines_before : 0,
                            .tab_lines_after =
                                first + count == text->line_count ? text->tab_lines_after : 0};
}

omino_status om_check_no_gap(const struct om_text *rows, omino_error *error)
{
    const struct om_line *gap = NULL;
    bool double_spaced = true;
    for (size_t i = 0; i < rows->line_count; i++) {
        double_spaced &= (rows->lines[i].length == 0) == (i % 2 == 1);
        gap = gap || rows->lines[i].length ? gap : &rows->lines[i];
    }
    if (gap && !double_spaced)
        return om_text_refuse(rows, gap, NULL, error,
                              "a blank line splits the grid; remove it, or keep one grid only");
    return OMINO_OK;
}

bool om_span_is(struct om_span span, const char *word)
{
    return span.length == strlen(word) && strncasecmp(span.text, word, span.length) == 0;
}

int om_shown_length(struct om_span span)
{
    size_t shown = OM_MIN(span.length, 32);
    while ((span.text[shown] & 0xc0) == 0x80)
        shown++;
    return (int)shown;
}

void om_text_note(const struct om_text *text, const struct om_line *line, const char *format, ...)
{
    char what[sizeof(omino_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    om_note(text->notes, "%s:%zu: %s", text->name, line->number, what);
}

void om_text_error(const struct om_text *text, const struct om_line *line, const char *at,
                   omino_error *error, const char *format, ...)
{
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!at) {
        om_error_set(error, "%s:%zu: %s", text->name, line->number, cause);
        return;
    }
    size_t column = 1;
    for (const char *c = line->text; c < at; c++)
        column += (*c & 0xc0) != 0x80;
    om_error_set(error, "%s:%zu:%zu: %s", text->name, line->number, column, cause);
}
