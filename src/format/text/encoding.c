#include "format/text/encoding.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <string.h>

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

omino_status om_clean_bytes(struct om_bytes *bytes, omino_error *error)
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
