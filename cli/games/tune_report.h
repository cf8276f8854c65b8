/* What `omino tune` has found, and the ways to report it. */
#ifndef CLI_GAMES_TUNE_REPORT_H
#define CLI_GAMES_TUNE_REPORT_H

#include "command.h"

#include "format/game/tuning.h"

struct tune_job {
    const struct cli_call *call;
    const char *output, *curve, *checkpoint;
    bool takes_stdout;    /* for one of those, so there is no report */
    uint64_t generations; /* at which to stop */
    struct om_tuning tuning;
    size_t resumed_at;
    double seconds;
    enum om_abort abort;
};

struct tune_standing {
    char text[96];
};

/* One line on how far it has come. */
struct tune_standing tune_standing_of(const struct om_tuning *tuning);

void tune_print_text(const struct tune_job *job);
void tune_print_json(const struct tune_job *job);

#endif
