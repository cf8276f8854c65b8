#include "format/text/markup.h"

#include "base/bits.h"
#include "base/utf8.h"

#include <stdbool.h>
#include <string.h>

void om_put_markup_text(FILE *file, const char *text)
{
    for (int length; *text; text += OM_MAX(length, 1)) {
        length = om_utf8_length(text);
        bool is_noncharacter =
            length == 3 && memcmp(text, "\xef\xbf", 2) == 0 && (unsigned char)text[2] >= 0xbe;
        if (!length || (unsigned char)*text < ' ' || is_noncharacter)
            fputc('?', file);
        else if (strchr("<>&\"'", *text))
            fprintf(file, "&#%d;", *text);
        else
            fwrite(text, 1, length, file);
    }
}
