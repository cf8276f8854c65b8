/* What a reader skipped, or took in one of two ways. It gathers these as it goes, and notes them
 * once it has accepted the text. */
#ifndef OM_FORMAT_TEXT_FINDINGS_H
#define OM_FORMAT_TEXT_FINDINGS_H

#include "format/text/text.h"

#define OM_FOUND_BLANK_LINE "skipped a blank row"
#define OM_FOUND_BLANK_ROW "read a blank row as a row of empty cells"
#define OM_FOUND_COMMENT "skipped as a comment"
#define OM_FOUND_STRAY_BYTES "this name is not UTF-8, so some of its letters are lost"
#define OM_FOUND_TITLE "skipped as a title"

enum { OM_FINDING_KINDS = 16, OM_FINDINGS_QUOTED = 3 }; /* one note sums up the rest of a kind */

/* Start from {0}. */
struct om_findings {
    struct om_found_lines {
        const char *what;
        const struct om_line *first[OM_FINDINGS_QUOTED + 1], *last;
        size_t count;
    } of[OM_FINDING_KINDS];
};

/* `what` is a constant, such as "skipped as a header". */
void om_find(struct om_findings *findings, const char *what, const struct om_line *line);
void om_note_findings(const struct om_text *text, const struct om_findings *findings);

#endif
