/* A fumen stores a comment as JavaScript escapes it: UTF-16, with %XX and %uXXXX. */
#include "base/utf8.h"
#include "format/fumen/fumen_parts.h"
#include "format/text/number.h"

#include <stdio.h>
#include <string.h>

enum { HIGH_HALF = 0xd800, LOW_HALF = 0xdc00, HALVES = 0x400, PAIRED = 0x10000 };

/* False if there is no room. */
static bool append_unit(char *escaped, size_t *length, unsigned unit)
{
    char text[16] = {(char)unit};
    if (unit > 0xff)
        snprintf(text, sizeof text, "%%u%04X", unit);
    else if (!om_is_letter(*text) && !om_is_digit(*text) && !strchr("@*_+-./", *text))
        snprintf(text, sizeof text, "%%%02X", unit);
    size_t added = strlen(text);
    if (*length + added > OM_FUMEN_MAX_COMMENT)
        return false;
    memcpy(escaped + *length, text, added + 1);
    *length += added;
    return true;
}

omino_status om_fumen_escape(const char *comment, char *escaped, omino_error *error)
{
    *escaped = '\0';
    for (size_t length = 0; *comment;) {
        int bytes = om_utf8_length(comment);
        if (!bytes)
            return om_bad_input(error, "a fumen's comment must be UTF-8");
        unsigned code = (unsigned char)*comment++ & (bytes == 1 ? 0x7fU : 0x7fU >> bytes);
        while (--bytes)
            code = code << 6 | (*comment++ & 0x3f);
        bool fits = code < PAIRED
                        ? append_unit(escaped, &length, code)
                        : append_unit(escaped, &length, HIGH_HALF + (code - PAIRED) / HALVES) &&
                              append_unit(escaped, &length, LOW_HALF + code % HALVES);
        if (!fits)
            return om_bad_input(error, "a fumen's comment holds %d characters, once escaped",
                                OM_FUMEN_MAX_COMMENT);
    }
    return OMINO_OK;
}

/* A % that starts no escape stands for itself. */
static unsigned take_unit(const char **text)
{
    bool is_wide = **text == '%' && (*text)[1] == 'u';
    int digits = is_wide ? 4 : 2;
    long unit = **text == '%' ? om_hex_value(*text + 1 + is_wide, digits) : -1;
    if (unit < 0)
        return (unsigned char)*(*text)++;
    *text += 1 + is_wide + digits;
    return (unsigned)unit;
}

/* No character takes more bytes in UTF-8 than it did escaped, so writing stays behind reading. */
void om_fumen_unescape(char *text)
{
    for (const char *from = text; *from;) {
        unsigned code = take_unit(&from);
        if (code - HIGH_HALF < HALVES && *from) {
            const char *after = from;
            unsigned low = take_unit(&after) - LOW_HALF;
            if (low < HALVES) {
                code = PAIRED + (code - HIGH_HALF) * HALVES + low;
                from = after;
            }
        }
        if (!code || code - HIGH_HALF < 2 * HALVES)
            code = 0xfffd;
        text += om_utf8_put(text, code);
    }
    *text = '\0';
}
