/* What stands behind the public omino_game_report. */
#ifndef OM_FORMAT_RESEARCH_REPORT_H
#define OM_FORMAT_RESEARCH_REPORT_H

#include "format/text/output.h"
#include "omino/research.h"

enum { OM_MOST_REPORT_FORMATS = 5 };

struct om_report_kind {
    struct {
        const char *name; /* NULL in the rows that are not used */
        om_writer_fn *write;
    } formats[OM_MOST_REPORT_FORMATS];
    void (*release)(void *report); /* what it holds, but not itself */
};

/* The first member of each job's own struct, which is what its kind's functions are given. */
struct omino_game_report {
    const struct om_report_kind *kind;
};

/* Zeroed but for its kind; NULL when memory runs out. */
void *om_game_report_new(const struct om_report_kind *kind, size_t size);

/* Hands the report over if `status` is OMINO_OK, and else releases it. Gives `status`. */
omino_status om_hand_over(omino_status status, omino_game_report *report, omino_game_report **out);

#endif
