#ifndef OM_BASE_UTF8_H
#define OM_BASE_UTF8_H

#include <stddef.h>

/* The length of the well-formed UTF-8 character at the start of a string, or 0 if there is none. */
static inline int om_utf8_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return 0;
    int length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    unsigned code = bytes[0] & 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    unsigned least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    return code < least || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : length;
}

/* The bytes of the character at `text`, so that a message quotes all of it. */
static inline int om_quoted_length(const char *text)
{
    int length = om_utf8_length(text);
    return length ? length : 1;
}

/* Writes a code point, and gives how many bytes it took. */
static inline int om_utf8_put(char *text, unsigned code)
{
    int length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (int i = length - 1; i > 0; i--, code >>= 6)
        text[i] = (char)(0x80 | (code & 0x3f));
    text[0] = (char)(length == 1 ? code : 0xf00U >> length | code);
    return length;
}

/* Copies as much as fits in `size` bytes, with '?' for whatever is not UTF-8 or could steer a
 * terminal. */
void om_copy_printable(char *out, size_t size, const char *text);

#endif
