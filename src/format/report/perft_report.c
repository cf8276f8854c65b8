#include "format/report/perft_report.h"

#include "base/cpu.h"
#include "format/report/layout.h"
#include "format/text/number.h"

#include <inttypes.h>

static const double shortest_timed_seconds = 0.001;

void om_json_perft(struct om_json *json, const struct om_perft_report *report)
{
    om_json_string(json, "cpu", om_cpu_name(om_cpu_level()));
    om_json_count(json, "nodes", report->nodes);
    om_json_seconds(json, report->seconds);
}

void om_print_perft(FILE *file, const struct om_perft_report *report)
{
    fprintf(file, "%" PRIu64 "\n", report->nodes);
}

bool om_word_perft_speed(const struct om_perft_report *report, char *text, size_t size)
{
    if (report->seconds < shortest_timed_seconds)
        return false;
    snprintf(text, size, "%s nodes in %.3f s: %.0f million a second",
             om_grouped(report->nodes).text, report->seconds,
             (double)report->nodes / report->seconds / 1e6);
    return true;
}
