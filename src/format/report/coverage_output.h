/* The table of which queue can build which solution or set-up. */
#ifndef OM_FORMAT_REPORT_COVERAGE_OUTPUT_H
#define OM_FORMAT_REPORT_COVERAGE_OUTPUT_H

#include "format/text/output.h"

/* As om_write_file() takes it. `content` is an omino_coverage that has kept its table. The columns
 * are those that are listed, or else the minimal set. */
omino_status om_write_coverage_csv(FILE *file, const void *content, omino_error *error);

#endif
