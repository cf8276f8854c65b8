/* What the reports in this folder share. Each takes a plain struct. om_json_*() adds fields to an
 * open object, after the front end's echo of its settings, and om_print_*() writes text to a
 * stream. Advice on options comes from the front end, as a hint that may be NULL. */
#ifndef OM_FORMAT_REPORT_LAYOUT_H
#define OM_FORMAT_REPORT_LAYOUT_H

#include "format/picture/picture.h"
#include "format/text/json_writer.h"

enum { OM_LINE_WIDTH = 80, OM_LABEL_WIDTH = 9 };

/* Prints words from column `indent` on, after `column` characters already on the line. */
void om_print_wrapped(FILE *file, const char *text, int column, int indent);

/* Starts a line of a summary: prints the label, padded to the column of the values. */
void om_print_label(FILE *file, const char *label);

/* A summary line that may run on over several. */
void om_print_line(FILE *file, const char *label, const char *text);

/* Ends a line, after "; " and the hint if there is one. */
void om_end_with_hint(FILE *file, const char *hint);

struct om_printable {
    char text[256];
};

/* A name from outside, made harmless for a terminal. Use it in place. */
struct om_printable om_printable(const char *text);

#endif
