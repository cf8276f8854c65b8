/* The summary of a tiling with a bill, as text. Its JSON is om_json_summary(). */
#ifndef OM_FORMAT_REPORT_MOSAIC_REPORT_H
#define OM_FORMAT_REPORT_MOSAIC_REPORT_H

#include "format/report/tiling_lines.h"

struct om_mosaic_report {
    const omino_tiling *mosaic;
    const struct om_lots *stock; /* all that it could use */
    struct om_piece_words words;
    bool had_limit;          /* on time or work, so it searched on through stalls */
    const char *interrupter; /* such as "Ctrl-C", if it was interrupted */
    const char *stop_hint;   /* how to go on from where it stopped */
};

/* False, with nothing printed, when memory runs out. */
bool om_print_mosaic(FILE *file, const struct om_mosaic_report *report, struct om_text_style style);

#endif
