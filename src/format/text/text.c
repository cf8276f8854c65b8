#include "format/text/text.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/text/number.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const struct om_quota line_quota = {OM_LINE_QUOTA};

/* The first whose mark starts the bytes is theirs. */
static const struct encoding {
    const char *name, *mark;
    size_t mark_size, unit;
} encodings[] = {
    {"UTF-32LE", "\xff\xfe\0\0", 4, 4},
    {"UTF-32BE", "\0\0\xfe\xff", 4, 4},
    {"UTF-16LE", "\xff\xfe", 2, 2},
    {"UTF-16BE", "\xfe\xff", 2, 2},
    {"UTF-8", "", 0, 1},
};

static omino_status convert_to_utf8(struct om_bytes *bytes, omino_error *error)
{
    const struct encoding *from = encodings;
    while (from->mark_size > bytes->size || memcmp(bytes->data, from->mark, from->mark_size) != 0)
        from++;
    iconv_t converter = iconv_open("UTF-8", from->name);
    if ((intptr_t)converter == -1)
        return errno == ENOMEM ? om_no_memory(error)
                               : om_missing_library(error, from->name, "the C library's iconv");
    size_t left = bytes->size, room = 3 * left; /* the size of U+FFFD, for a single byte */
    char *converted = om_allocate(room + 1, 1), *in = bytes->data, *out = converted;
    while (converted && iconv(converter, &in, &left, &out, &room) == (size_t)-1) {
        in += OM_MIN(from->unit, left);
        left -= OM_MIN(from->unit, left);
        out = stpcpy(out, OM_STRAY_BYTE);
        room -= strlen(OM_STRAY_BYTE);
    }
    iconv_close(converter);
    if (!converted)
        return om_no_memory(error);
    free(bytes->data);
    bytes->data = converted;
    bytes->size = out - converted;
    return OMINO_OK;
}

struct survey {
    bool is_ascii, has_controls, has_returns;
};

/* Free of branches, so that the compiler takes a vector at a time. */
static struct survey survey_bytes(const struct om_bytes *bytes)
{
    unsigned char all = 0, controls = 0, returns = 0;
    for (size_t i = 0; i < bytes->size; i++) {
        unsigned char c = bytes->data[i];
        all |= c;
        controls |= (c < ' ') & (c != '\t') & (c != '\n') & (c != '\r');
        returns |= c == '\r';
    }
    return (struct survey){all < 0x80, controls, returns};
}

/* Makes plain what nobody can see: each kind of line break, a space that does not break, a
 * byte-order mark, a space of no width, and what asks for an emoji's colours. */
static void drop_invisibles(struct om_bytes *bytes)
{
    static const char *const swaps[][2] = {
        {"\r\r\n", "\n"}, /* Python's csv module, on Windows */
        {"\r\n", "\n"},   {"\r", "\n"},   {"\u00a0", " "},
        {"\ufeff", ""},   {"\u200b", ""}, {"\ufe0f", ""},
    };
    char *out = bytes->data;
    for (const char *at = bytes->data; *at;) {
        size_t i = *at == '\r' || *at & 0x80 ? 0 : OM_LENGTH(swaps);
        while (i < OM_LENGTH(swaps) && strncmp(at, swaps[i][0], strlen(swaps[i][0])) != 0)
            i++;
        bool stays = i == OM_LENGTH(swaps);
        *out = stays ? *at : *swaps[i][1];
        at += stays ? 1 : strlen(swaps[i][0]);
        out += *out != '\0';
    }
    *out = '\0';
    bytes->size = out - bytes->data;
}

static omino_status clean_bytes(struct om_bytes *bytes, omino_error *error)
{
    struct survey survey = survey_bytes(bytes);
    if (!survey.is_ascii || survey.has_controls) {
        if (!survey.is_ascii)
            OM_TRY(convert_to_utf8(bytes, error));
        if (bytes->data[bytes->size - 1] == '\x1a') /* DOS's end of file */
            bytes->data[--bytes->size] = '\0';
        survey.has_controls = survey_bytes(bytes).has_controls;
    }
    const char *hint =
        strncmp(bytes->data, "PK\3\4", 4) == 0 ? "export a workbook as CSV, or unpack a zip"
        : *bytes->data == '\x1f'               ? "if it is compressed, unpack it"
                                 : "if it is UTF-16, save it with a byte-order mark, or as UTF-8";
    if (survey.has_controls)
        return om_bad_input(error, "%s: this is not a text file, as it has control characters; %s",
                            bytes->name, hint);
    if (!survey.is_ascii || survey.has_returns)
        drop_invisibles(bytes);
    return OMINO_OK;
}

/* Markdown's, copied along with what it holds. It may name a language. */
static bool is_fence(const char *line)
{
    if (strncmp(line, "```", 3) != 0)
        return false;
    for (line += strspn(line, "` "); om_is_letter(*line) || om_is_digit(*line);)
        line++;
    return !*line;
}

static omino_status split_lines(struct om_text *text, size_t size, omino_error *error)
{
    size_t breaks = 0, count = 0, number = 1, fences = 0, first_fence = 0;
    OM_TRY(om_check_quota(&line_quota, text->name, text->storage, size, &breaks, error));
    text->lines = om_allocate(breaks + 1, sizeof *text->lines);
    if (!text->lines)
        return om_no_memory(error);
    for (char *start = text->storage, *end; start < text->storage + size; start = end + 1) {
        end = start + strcspn(start, "\n");
        struct om_line line = {start, end - start, number++};
        while (line.length && om_is_space(start[line.length - 1]))
            line.trailing_tabs += start[--line.length] == '\t';
        start[line.length] = '\0';
        if (is_fence(line.text)) {
            first_fence = fences++ ? first_fence : line.number;
            if (fences % 2) /* it opens a block; one that closes it is a blank line */
                continue;
            line = (struct om_line){start + line.length, 0, line.number};
        }
        if (count || line.length)
            text->lines[count++] = line;
        else
            text->tab_lines_before += line.trailing_tabs > 0;
    }
    if (!count)
        return om_bad_input(error, "%s: it is empty", text->name);
    for (; !text->lines[count - 1].length; count--)
        text->tab_lines_after += text->lines[count - 1].trailing_tabs > 0;
    text->line_count = count;
    if (fences)
        om_note(text->notes, "%s:%zu: skipped Markdown's fences, ```, from here on", text->name,
                first_fence);
    return OMINO_OK;
}

omino_status om_text_adopt(struct om_bytes *bytes, struct om_text *text, omino_error *error)
{
    omino_status status = clean_bytes(bytes, error);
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
    OM_TRY(om_read_file(path, &line_quota, &bytes, error));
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
    struct om_text part = *text;
    part.lines += first;
    part.line_count = count;
    return part;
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

omino_status om_read_count(const struct om_text *text, const struct om_line *line,
                           struct om_span span, uint64_t least, uint64_t most, uint64_t *count,
                           omino_error *error)
{
    omino_error cause;
    if (om_parse_count_at(span.text, span.length, least, most, count, &cause) != OMINO_OK)
        return om_text_refuse(text, line, span.text, error, "%s", cause.message);
    return OMINO_OK;
}

void om_text_note(const struct om_text *text, const struct om_line *line, const char *format, ...)
{
    omino_error note;
    va_list arguments;
    va_start(arguments, format);
    om_error_vset(&note, format, arguments);
    va_end(arguments);
    om_error_prepend(&note, "%s:%zu: ", text->name, line->number);
    om_send_note(text->notes, &note);
}

void om_text_error(const struct om_text *text, const struct om_line *line, const char *at,
                   omino_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    om_error_vset(error, format, arguments);
    va_end(arguments);
    om_text_place_error(text, line, at, error);
}

void om_text_place_error(const struct om_text *text, const struct om_line *line, const char *at,
                         omino_error *error)
{
    if (!at) {
        om_error_prepend(error, "%s:%zu: ", text->name, line->number);
        return;
    }
    size_t column = 1;
    for (const char *c = line->text; c < at; c++)
        column += (*c & 0xc0) != 0x80;
    om_error_prepend(error, "%s:%zu:%zu: ", text->name, line->number, column);
}

omino_status om_text_or_file(const char *name, const char *given, const omino_notes *notes,
                             struct om_text *text, omino_error *error)
{
    return strpbrk(given, "\r\n")
               ? om_text_from_bytes(name, given, strlen(given), notes, text, error)
               : om_text_read(given, notes, text, error);
}
