#include "base/utf8.h"

#include <stdbool.h>

/* The C0 and C1 controls, and the marks that turn the text after them round. */
static bool steers_terminal(const unsigned char *at)
{
    return *at < ' ' || *at == 0x7f || (*at == 0xc2 && at[1] < 0xa0) ||
           (*at == 0xe2 && at[1] == 0x80 && at[2] >= 0xa8 && at[2] <= 0xae) ||
           (*at == 0xe2 && at[1] == 0x81 && at[2] >= 0xa6 && at[2] <= 0xa9);
}

void om_copy_printable(char *out, size_t size, const char *text)
{
    char *end = out + size - 1;
    for (int length; *text && out + (length = om_quoted_length(text)) <= end; text += length) {
        if (!om_utf8_length(text) || steers_terminal((const unsigned char *)text))
            *out++ = '?';
        else
            for (int i = 0; i < length; i++)
                *out++ = text[i];
    }
    *out = '\0';
}
