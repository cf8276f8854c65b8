/* The result of a match. */
#ifndef CLI_VERSUS_MATCH_REPORT_H
#define CLI_VERSUS_MATCH_REPORT_H

#include "versus/table.h"

void versus_print_text(const struct versus_table *table);
void versus_print_json(const struct versus_table *table);

#endif
