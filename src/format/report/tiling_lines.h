/* The lines that the summaries of tile, check and count share. */
#ifndef OM_FORMAT_REPORT_TILING_LINES_H
#define OM_FORMAT_REPORT_TILING_LINES_H

#include "format/report/layout.h"
#include "format/tiling/usage.h"

/* A piece set as it was asked for. */
struct om_piece_words {
    const char *list;
    const char *forbid; /* or NULL */
};

void om_print_target(FILE *file, int width, int height, int64_t cells);

/* The pieces, with the moves that they were allowed. */
void om_print_pieces(FILE *file, struct om_piece_words words, const omino_pieces *pieces);

/* The pieces placed, and the errors. */
void om_print_counts(FILE *file, const omino_summary *summary, const struct om_usage *usage,
                     struct om_text_style style);

/* With a legend of its errors, and a blank line. False, with nothing drawn, when memory runs out.
 */
bool om_draw_tiling(FILE *file, const omino_tiling *tiling, struct om_text_style style);

#endif
