#include "format/report/layout.h"

#include "base/utf8.h"

#include <string.h>

void om_print_wrapped(FILE *file, const char *text, int column, int indent)
{
    bool starts_line = true;
    for (; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (starts_line ? column + 2 > indent : column + 1 + length > OM_LINE_WIDTH) {
            fputc('\n', file);
            column = 0;
            starts_line = true;
        }
        column += fprintf(file, "%*s%.*s", starts_line ? indent - column : 1, "", length, text);
        starts_line = false;
        text += length;
    }
    fputc('\n', file);
}

void om_print_label(FILE *file, const char *label)
{
    fprintf(file, "%-*s", OM_LABEL_WIDTH, label);
}

void om_print_line(FILE *file, const char *label, const char *text)
{
    om_print_wrapped(file, text, fprintf(file, "%s", label), OM_LABEL_WIDTH);
}

void om_end_with_hint(FILE *file, const char *hint)
{
    if (hint)
        fprintf(file, "; %s", hint);
    fputc('\n', file);
}

struct om_printable om_printable(const char *text)
{
    struct om_printable printable;
    om_copy_printable(printable.text, sizeof printable.text, text);
    return printable;
}
