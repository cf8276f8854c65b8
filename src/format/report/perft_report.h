/* The number of ways to play a queue, and how fast they were counted. */
#ifndef OM_FORMAT_REPORT_PERFT_REPORT_H
#define OM_FORMAT_REPORT_PERFT_REPORT_H

#include "format/text/json_writer.h"

struct om_perft_report {
    uint64_t nodes;
    double seconds;
};

void om_json_perft(struct om_json *json, const struct om_perft_report *report);
void om_print_perft(FILE *file, const struct om_perft_report *report);

/* A remark on the speed; false if the count was too short to tell. */
bool om_word_perft_speed(const struct om_perft_report *report, char *text, size_t size);

#endif
