/* The share of queues that can build each of some set-ups, any of them and all. */
#ifndef OM_FORMAT_REPORT_COVER_REPORT_H
#define OM_FORMAT_REPORT_COVER_REPORT_H

#include "format/report/coverage_words.h"

/* Both stop where a fumen cannot be made. */
omino_status om_json_cover(struct om_json *json, const omino_coverage *coverage,
                           omino_error *error);
omino_status om_print_cover(FILE *file, const omino_coverage *coverage,
                            const struct om_coverage_style *style, omino_error *error);

#endif
