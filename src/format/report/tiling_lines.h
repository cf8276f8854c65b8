/* The lines that the summaries of tile, pack, check and count share. */
#ifndef OM_FORMAT_REPORT_TILING_LINES_H
#define OM_FORMAT_REPORT_TILING_LINES_H

#include "format/report/layout.h"
#include "format/tiling/usage.h"

/* A piece set as it was asked for. */
struct om_piece_words {
    const char *list;
    const char *forbid; /* or NULL */
};

void om_print_target(FILE *file, const omino_grid *target);

/* The pieces, with the moves that they were allowed. */
void om_print_pieces(FILE *file, struct om_piece_words words, const omino_pieces *pieces);

/* Three columns, which are blank in a style without colours. */
void om_print_swatch(FILE *file, uint32_t color, struct om_text_style style);

/* The rest of a line that has its label, and then a line for each colour. */
void om_print_parts_by_color(FILE *file, const struct om_usage *usage, struct om_text_style style);

void om_print_placed(FILE *file, const struct om_usage *usage, struct om_text_style style);

/* The copies that are left of the kinds with a count, if there are any. */
void om_print_left_over(FILE *file, const struct om_usage *usage);

/* Was any piece given a price? */
bool om_shows_prices(const omino_pieces *pieces);

/* The seconds, and then "until" what, if that is not NULL. */
void om_print_time(FILE *file, double seconds, const char *until, const char *hint);

/* What ended a run early, for om_print_time(); NULL if it ran to its end. */
const char *om_ran_until(omino_stop stopped, const char *interrupter);

/* The pieces placed, and the errors. */
void om_print_counts(FILE *file, const omino_summary *summary, const struct om_usage *usage,
                     struct om_text_style style);

/* With a legend of its errors, and a blank line. False, with nothing drawn, when memory runs out.
 */
bool om_draw_tiling(FILE *file, const omino_tiling *tiling, struct om_text_style style);

#endif
