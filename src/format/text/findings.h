/* What a reader skipped, or took in one of two ways. It gathers these as it goes, and notes them
 * once it has accepted the text. */
#ifndef OM_FORMAT_TEXT_FINDINGS_H
#define OM_FORMAT_TEXT_FINDINGS_H

#include "format/text/text.h"

enum om_finding {
    OM_FOUND_TITLE,
    OM_FOUND_COMMENT,
    OM_FOUND_BESIDE_FUMEN,
    OM_FOUND_SIZE,
    OM_FOUND_HEADER,
    OM_FOUND_INDEX,
    OM_FOUND_BLANK_LINE,
    OM_FOUND_BLANK_ROW,
    OM_FOUND_BLANK_CELL,
    OM_FOUND_SPACED_CELLS,
    OM_FOUND_CELLS_LIKE_HEADER,
    OM_FOUND_CELLS_LIKE_INDEX,
    OM_FOUND_CELLS_LIKE_COORDINATES,
    OM_FOUND_STRAY_BYTES,
    OM_FINDING_KINDS
};

enum { OM_FINDINGS_QUOTED = 3 }; /* of each kind; one note sums up the rest */

/* Start from {0}. */
struct om_findings {
    struct om_found_lines {
        const struct om_line *first[OM_FINDINGS_QUOTED + 1], *last;
        size_t count;
    } of[OM_FINDING_KINDS];
};

void om_find(struct om_findings *findings, enum om_finding kind, const struct om_line *line);
void om_note_findings(const struct om_text *text, const struct om_findings *findings);

#endif
