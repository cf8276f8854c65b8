/* The pages of a fumen. */
#ifndef OM_FORMAT_REPORT_FUMEN_REPORT_H
#define OM_FORMAT_REPORT_FUMEN_REPORT_H

#include "format/fumen/fumen.h"
#include "format/game/scene.h"

/* `text` is the fumen of just these pages. */
void om_json_fumen(struct om_json *json, const char *text, const struct om_fumen_page *pages,
                   size_t count);

/* Draws the pages from `first` up to `end`. */
void om_print_fumen(FILE *file, const struct om_fumen *fumen, size_t first, size_t end,
                    struct om_text_style style);

/* A page with its piece set apart, and an empty row on top. */
struct om_scene om_fumen_scene(struct om_fumen_page page);

#endif
