/* Which queues can make a perfect clear, or build a set-up. docs/perfect-clears.md explains the
 * patterns, the options and the reports.
 *
 * Boards, fumens and patterns are the text itself: only `rules` and `kicks` may name a file. `run`
 * and `error` may be NULL. After a failure, `*out` is NULL. */
#ifndef OMINO_CLEAR_H
#define OMINO_CLEAR_H

#include "omino/base.h"

/* The answer to either question. It never changes, so threads may share it. */
typedef struct omino_coverage omino_coverage;

/* For `list` and `failed`. */
#define OMINO_ALL UINT32_MAX

typedef struct omino_clear_options {
    uint32_t size;
    uint32_t lines;    /* to clear, 1 to 12; 0: as a field file says, or 4 */
    uint32_t page;     /* of a fumen, from 1; 0: the first */
    uint32_t list;     /* how many solutions to report */
    uint32_t failed;   /* how many failing queues */
    int32_t preview;   /* how many next pieces the player sees; -1: the whole queue */
    bool no_hold;      /* play the pieces in the order of the queue */
    bool hard_drop;    /* allow no tucks and no spins */
    bool minimal;      /* find a smallest set of solutions, within the run's `work` */
    bool table;        /* keep which queue builds which solution, for "csv" */
    const char *queue; /* patterns such as "T,*p4"; NULL: from the fumen's comment */
    const char *hold;  /* the piece on hold at the start, such as "T"; NULL: none */
    const char *save;  /* the piece that a clear must leave; NULL: none */
    const char *rules; /* as in omino_game_options, but with kicks; NULL: "guideline" */
    const char *kicks;
    const omino_notes *notes; /* on the input, and on what else may be meant; or NULL */
} omino_clear_options;

/* clang-format off */
#define OMINO_CLEAR_DEFAULTS \
    {.size = sizeof(omino_clear_options), .lines = 0, .page = 0, .list = 1, .failed = OMINO_ALL, \
     .preview = -1, .no_hold = false, .hard_drop = false, .minimal = false, .table = false, \
     .queue = NULL, .hold = NULL, .save = NULL, .rules = NULL, .kicks = NULL, .notes = NULL}
/* clang-format on */

/* `board` is rows such as "XXXXXX____/XXXXXX____", a field file or a fumen. `options` may be NULL.
 * It is no failure if no queue clears. If the clock or the callback ends the run before the rate is
 * known, that gives OMINO_LIMIT or OMINO_CANCELLED; after that, see `complete` below. */
OMINO_API omino_status omino_perfect_clears(const char *board, const omino_clear_options *options,
                                            const omino_run *run, omino_coverage **out,
                                            omino_error *error);

/* What omino_perfect_clears() reads from `board` and `page`, as a JSON object: its `width`, its
 * `rows` of letters from the top down, a field file's `lines`, and the `queue` of a fumen's
 * comment. The last two may be null, and so may `notes`. Release `*out` with omino_buffer_free().
 */
OMINO_API omino_status omino_board_report(const char *board, uint32_t page,
                                          const omino_notes *notes, omino_buffer **out,
                                          omino_error *error);

/* The fields are those of omino_clear_options. */
typedef struct omino_cover_options {
    uint32_t size;
    uint32_t failed;
    bool no_hold;
    bool hard_drop;
    bool mirror;       /* each set-up is followed by its mirror image */
    const char *queue; /* it must be given */
    const char *hold;
    const char *rules;
    const char *kicks;
    const omino_notes *notes;
} omino_cover_options;

/* clang-format off */
#define OMINO_COVER_DEFAULTS \
    {.size = sizeof(omino_cover_options), .failed = OMINO_ALL, .no_hold = false, \
     .hard_drop = false, .mirror = false, .queue = NULL, .hold = NULL, .rules = NULL, \
     .kicks = NULL, .notes = NULL}
/* clang-format on */

/* `fumens` has one or more, split by spaces or line breaks. A fumen is one set-up: the pieces
 * that its pages lock, laid in any order. */
OMINO_API omino_status omino_cover(const char *fumens, const omino_cover_options *options,
                                   const omino_run *run, omino_coverage **out, omino_error *error);

/* The library owns this struct, and may add fields at its end. */
typedef struct omino_coverage_summary {
    uint64_t total, solved; /* the queues, and those that clear or that build some set-up */
    uint64_t solved_all;    /* those that build every set-up; 0 for perfect clears */
    uint64_t listed;        /* the solutions or set-ups in the report */
    uint64_t minimal;       /* the size of the smallest set that was found, or 0 */
    bool minimal_proved;
    bool complete; /* if not, the run was ended while it sought solutions; the rate is exact */
} omino_coverage_summary;

/* Valid for as long as `coverage`. */
OMINO_API const omino_coverage_summary *omino_coverage_view(const omino_coverage *coverage);

/* `format` is "json" or "txt" for the command's report, or "csv" for the table of queues. Release
 * `*out` with omino_buffer_free(). */
OMINO_API omino_status omino_coverage_render(const omino_coverage *coverage, const char *format,
                                             omino_buffer **out, omino_error *error);

/* Accepts NULL. */
OMINO_API void omino_coverage_free(omino_coverage *coverage);

#endif
