#include "format/text.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum encoding { UTF8, LATIN1, UTF16_LITTLE, UTF16_BIG };
enum { NO_BREAK_SPACE = 0xa0, BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd, DOS_END = 0x1a };

/* Without a byte-order mark, UTF-16 shows by the zero halves of its ASCII characters. */
static enum encoding find_encoding(const struct om_bytes *bytes)
{
    const unsigned char *data = (const unsigned char *)bytes->data;
    size_t pairs = OM_MIN(bytes->size / 2, 256), zeros[2] = {0, 0};
    for (size_t i = 0; i < 2 * pairs; i++)
        zeros[i % 2] += !data[i];
    if (pairs && bytes->size % 2 == 0) {
        if ((data[0] == 0xff && data[1] == 0xfe) || (zeros[1] > pairs / 2 && !zeros[0]))
            return UTF16_LITTLE;
        if ((data[0] == 0xfe && data[1] == 0xff) || (zeros[0] > pairs / 2 && !zeros[1]))
            return UTF16_BIG;
    }
    for (size_t i = 0, length; i < bytes->size; i += length)
        if (!(length = om_utf8_length(bytes->data + i)))
            return LATIN1;
    return UTF8;
}

static uint32_t next_unit(const unsigned char **at, enum encoding encoding)
{
    const unsigned char *pair = *at;
    *at += 2;
    return encoding == UTF16_BIG ? pair[0] << 8 | pair[1] : pair[1] << 8 | pair[0];
}

static uint32_t next_character(const unsigned char **at, const unsigned char *end,
                               enum encoding encoding)
{
    if (encoding == LATIN1 || (encoding == UTF8 && **at < 0x80))
        return *(*at)++;
    if (encoding == UTF8) {
        int length = om_utf8_length((const char *)*at);
        uint32_t code = *(*at)++ & 0x7fU >> length;
        while (--length > 0)
            code = code << 6 | (*(*at)++ & 0x3f);
        return code;
    }
    uint32_t high = next_unit(at, encoding);
    if (high >> 11 != 0xd800 >> 11)
        return high;
    const unsigned char *after = *at;
    uint32_t low = high < 0xdc00 && after < end ? next_unit(&after, encoding) : 0;
    if (low >> 10 != 0xdc00 >> 10)
        return REPLACEMENT;
    *at = after;
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

/* Word processors add marks that nobody sees, and a terminal would obey the C1 controls. */
static int encode_character(uint32_t code, char *out)
{
    if (code == BYTE_ORDER_MARK)
        return 0;
    if (code < 0x80 || code == NO_BREAK_SPACE) {
        *out = code < 0x80 ? (char)code : ' ';
        return 1;
    }
    return om_utf8_put(out, code < NO_BREAK_SPACE ? REPLACEMENT : code);
}

static bool convert_to_utf8(struct om_bytes *bytes)
{
    enum encoding encoding = find_encoding(bytes);
    const unsigned char *start = (const unsigned char *)bytes->data, *end = start + bytes->size;
    size_t size = 0;
    char scratch[4];
    for (const unsigned char *at = start; at < end;)
        size += encode_character(next_character(&at, end, encoding), scratch);
    char *converted = om_allocate(size + 1, 1), *out = converted;
    if (!converted)
        return false;
    for (const unsigned char *at = start; at < end;)
        out += encode_character(next_character(&at, end, encoding), out);
    free(bytes->data);
    bytes->data = converted;
    bytes->size = size;
    return true;
}

struct survey {
    bool has_high_bytes, has_controls, has_returns;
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
    return (struct survey){all >= 0x80, controls, returns};
}

/* CR CR LF is what Python's csv module writes on Windows when a file is opened as text. */
static void unify_line_breaks(struct om_bytes *bytes)
{
    char *data = bytes->data, *out = data;
    for (const char *c = data; c < data + bytes->size; c++) {
        if (*c != '\r')
            *out++ = *c;
        else if (c[1] != '\n' && !(c[1] == '\r' && c[2] == '\n'))
            *out++ = '\n';
    }
    *out = '\0';
    bytes->size = out - data;
}

static omino_status clean_bytes(struct om_bytes *bytes, omino_error *error)
{
    struct survey survey = survey_bytes(bytes);
    if (survey.has_high_bytes || survey.has_controls) {
        if (!convert_to_utf8(bytes))
            return om_no_memory(error);
        if (bytes->size && bytes->data[bytes->size - 1] == DOS_END)
            bytes->data[--bytes->size] = '\0';
        survey = survey_bytes(bytes);
    }
    if (survey.has_controls && strncmp(bytes->data, "PK\3\4", 4) == 0)
        return om_bad_input(error, "%s: this is a workbook or a zip archive; export it as CSV",
                            bytes->name);
    if (survey.has_controls)
        return om_bad_input(error, "%s: this is not a text file%s", bytes->name,
                            bytes->data[0] == '\x1f' ? "; if it is compressed, unpack it" : "");
    if (survey.has_returns)
        unify_line_breaks(bytes);
    return OMINO_OK;
}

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
        return om_bad_input(error, "%s: the file is empty", text->name);
    for (; !text->lines[count - 1].length; count--)
        text->tab_lines_after += text->lines[count - 1].trailing_tabs > 0;
    text->line_count = count;
    return OMINO_OK;
}

omino_status om_text_adopt(struct om_bytes *bytes, struct om_text *text, omino_error *error)
{
    omino_status status = clean_bytes(bytes, error);
    *text = (struct om_text){.name = bytes->name, .storage = bytes->data};
    bytes->data = NULL;
    if (status == OMINO_OK)
        status = split_lines(text, bytes->size, error);
    if (status != OMINO_OK)
        om_text_free(text);
    return status;
}

omino_status om_text_from_bytes(const char *name, const char *data, size_t size,
                                struct om_text *text, omino_error *error)
{
    *text = (struct om_text){.name = name};
    struct om_bytes bytes;
    OM_TRY(om_copy_bytes(name, data, size, &bytes, error));
    return om_text_adopt(&bytes, text, error);
}

omino_status om_text_read(const char *path, struct om_text *text, omino_error *error)
{
    *text = (struct om_text){.name = path};
    struct om_bytes bytes;
    OM_TRY(om_read_file(path, &bytes, error));
    return om_text_adopt(&bytes, text, error);
}

void om_text_free(struct om_text *text)
{
    free(text->lines);
    free(text->storage);
    *text = (struct om_text){.name = text->name};
}

struct om_text om_text_part(const struct om_text *text, size_t first, size_t count)
{
    return (struct om_text){.name = text->name,
                            .lines = text->lines + first,
                            .line_count = count,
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
