/* The summary of a cover, as text. Its JSON is om_json_summary(). */
#ifndef OM_FORMAT_REPORT_TILE_REPORT_H
#define OM_FORMAT_REPORT_TILE_REPORT_H

#include "format/report/tiling_lines.h"
#include "omino/tile.h"

struct om_tile_report {
    const omino_grid *target;
    const omino_summary *summary;
    const struct om_usage *usage;
    struct om_piece_words words;
    omino_method method;
    omino_status answer;     /* of omino_tile() */
    bool had_limit;          /* on time or work, so it searched on through stalls */
    bool is_mixed;           /* so it did not seek the lowest price */
    const char *interrupter; /* such as "Ctrl-C", if it was interrupted */
    const char *exact_hint;  /* what to do if there is no perfect tiling */
    const char *stop_hint;   /* how to go on from where it stopped */
};

/* Is the tiling that came with this status one to show? */
static inline bool om_tile_has_result(omino_status answer)
{
    return answer == OMINO_OK || answer == OMINO_CANCELLED;
}

void om_print_tile(FILE *file, const struct om_tile_report *report, struct om_text_style style);

#endif
