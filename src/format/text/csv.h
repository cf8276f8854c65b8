/* Names from users' files in CSV. */
#ifndef OM_FORMAT_TEXT_CSV_H
#define OM_FORMAT_TEXT_CSV_H

#include <stdio.h>
#include <string.h>

/* Writes a field that a spreadsheet takes for text, even if it starts as a formula would. */
static inline void om_put_csv_text(FILE *file, const char *text)
{
    const char *quote = strpbrk(text, "\",;\r\n") ? "\"" : "";
    fprintf(file, "%s%s", quote, strspn(text, "=+-@") ? "'" : "");
    for (; *text; text++)
        fprintf(file, *text == '"' ? "\"%c" : "%c", *text);
    fputs(quote, file);
}

#endif
