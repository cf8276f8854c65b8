#include "format/text/findings.h"

#include "base/bits.h"

static const char *const wordings[OM_FINDING_KINDS] = {
    [OM_FOUND_TITLE] = "skipped as a title",
    [OM_FOUND_COMMENT] = "skipped as a comment",
    [OM_FOUND_BESIDE_FUMEN] = "skipped as no part of the fumen",
    [OM_FOUND_SIZE] = "read as the size of the grid",
    [OM_FOUND_HEADER] = "skipped as a header",
    [OM_FOUND_INDEX] = "skipped each row's first column as an index",
    [OM_FOUND_BLANK_LINE] = "skipped a blank row",
    [OM_FOUND_BLANK_ROW] = "read a blank row as a row of empty cells",
    [OM_FOUND_BLANK_CELL] = "read a blank cell as an empty one",
    [OM_FOUND_SPACED_CELLS] = "read every second space as a gap between cells, not as a cell",
    [OM_FOUND_CELLS_LIKE_HEADER] = "read as a row of cells, though it could be a header",
    [OM_FOUND_CELLS_LIKE_INDEX] = "read the first column as cells, though it could be an index",
    [OM_FOUND_CELLS_LIKE_COORDINATES] = "read as rows of cells, not as coordinates",
    [OM_FOUND_STRAY_BYTES] = "this name is not UTF-8, so some of its letters are lost",
};

void om_find(struct om_findings *findings, enum om_finding kind, const struct om_line *line)
{
    struct om_found_lines *found = &findings->of[kind];
    if (found->count && found->last == line)
        return;
    if (found->count < OM_LENGTH(found->first))
        found->first[found->count] = line;
    found->last = line;
    found->count++;
}

void om_note_findings(const struct om_text *text, const struct om_findings *findings)
{
    for (int kind = 0; kind < OM_FINDING_KINDS; kind++) {
        const struct om_found_lines *found = &findings->of[kind];
        for (size_t i = 0; i < OM_MIN(found->count, OM_LENGTH(found->first)); i++) {
            const struct om_line *line = found->first[i];
            int shown = om_shown_length((struct om_span){line->text, line->length});
            char quoted[48] = "";
            for (int k = 0; k < shown; k++)
                quoted[k] = line->text[k] == '\t' ? ' ' : line->text[k];
            if (i == OM_FINDINGS_QUOTED && line != found->last)
                om_text_note(text, line, "%s, here and in %zu more, down to line %zu",
                             wordings[kind], found->count - i - 1, found->last->number);
            else if (!shown)
                om_text_note(text, line, "%s", wordings[kind]);
            else
                om_text_note(text, line, "%s: '%s%s'", wordings[kind], quoted,
                             line->text[shown] ? "..." : "");
        }
    }
}
