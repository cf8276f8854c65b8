#include "format/text/findings.h"

#include "base/bits.h"

#include <assert.h>
#include <string.h>

void om_find(struct om_findings *findings, const char *what, const struct om_line *line)
{
    struct om_found_lines *found = findings->of;
    while (found->what && strcmp(found->what, what) != 0)
        found++;
    assert(found < findings->of + OM_FINDING_KINDS - 1);
    found->what = what;
    if (found->count && found->last == line)
        return;
    if (found->count < OM_LENGTH(found->first))
        found->first[found->count] = line;
    found->last = line;
    found->count++;
}

void om_note_findings(const struct om_text *text, const struct om_findings *findings)
{
    for (const struct om_found_lines *found = findings->of; found->what; found++) {
        for (size_t i = 0; i < OM_MIN(found->count, OM_LENGTH(found->first)); i++) {
            const struct om_line *line = found->first[i];
            int shown = om_shown_length((struct om_span){line->text, line->length});
            char quoted[48] = "";
            for (int k = 0; k < shown; k++)
                quoted[k] = line->text[k] == '\t' ? ' ' : line->text[k];
            if (i == OM_FINDINGS_QUOTED && line != found->last)
                om_text_note(text, line, "%s, here and in %zu more, down to line %zu", found->what,
                             found->count - i - 1, found->last->number);
            else if (!shown)
                om_text_note(text, line, "%s", found->what);
            else
                om_text_note(text, line, "%s: '%s%s'", found->what, quoted,
                             line->text[shown] ? "..." : "");
        }
    }
}
