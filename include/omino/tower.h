/* The exact height of a tower of falling rocks, after any number of them.
 *
 * Rocks appear in turn above a chamber. Each is pushed one column by the next jet, unless that is
 * blocked, and falls one row, by turns, until it cannot fall. A height is either simulated or
 * follows from a checked proof that the tower repeats. It is never guessed. */
#ifndef OMINO_TOWER_H
#define OMINO_TOWER_H

#include "omino/base.h"

/* A tower remembers what it has simulated and proved, so only one thread may use it at a time. */
typedef struct omino_tower omino_tower;

typedef struct omino_tower_options {
    uint32_t size;
    uint32_t width;     /* 1 to 64 */
    uint32_t spawn_x;   /* empty columns to the left of a new rock */
    uint32_t spawn_gap; /* empty rows under it */
    uint64_t memory;    /* a limit in bytes on the simulation; 0: 1 GiB */
    const char *pieces; /* the text of a piece file, such as "##\n\n#\n#"; NULL: the puzzle's */
    const omino_notes *notes; /* NULL: nobody listens */
    const char *pieces_path;  /* a piece file, in place of `pieces`; NULL: none */
} omino_tower_options;

/* The rules of Advent of Code 2022, day 17. */
/* clang-format off */
#define OMINO_TOWER_DEFAULTS \
    {.size = sizeof(omino_tower_options), .width = 7, .spawn_x = 2, .spawn_gap = 3, .memory = 0, \
     .pieces = NULL, .notes = NULL, .pieces_path = NULL}
/* clang-format on */

typedef enum omino_proof_kind {
    OMINO_PROOF_SIMULATED = 0, /* no period is known; every height so far was simulated */
    OMINO_PROOF_CYCLE = 1,     /* all the rows that rocks reach come back */
    OMINO_PROOF_FRONTS = 2     /* rocks land at several levels, each rising at its own pace */
} omino_proof_kind;

/* From `start` rocks on, every `period` rocks add `rise` rows. All three are 0 until there is a
 * proof, and need not be the smallest. The library owns this struct, and may add fields. */
typedef struct omino_proof {
    omino_proof_kind kind;
    uint64_t start, period, rise;
} omino_proof;

/* `jets` is `length` bytes of '<' and '>', in any number of lines. Nothing is borrowed. `options`
 * and `error` may be NULL. Release `*out` with omino_tower_free(); after a failure it is NULL. */
OMINO_API omino_status omino_tower_new(const char *jets, size_t length,
                                       const omino_tower_options *options, omino_tower **out,
                                       omino_error *error);

/* The same with the jets of the file at `path`, or of stdin for "-". */
OMINO_API omino_status omino_tower_read(const char *path, const omino_tower_options *options,
                                        omino_tower **out, omino_error *error);

/* Simulates until `rocks` have landed or a proof holds, for 10 s unless `run` says otherwise. `run`
 * and `error` may be NULL. After OMINO_LIMIT or OMINO_CANCELLED, another call goes on from where
 * this one stopped. A height that passes 64 bits gives OMINO_BAD_INPUT. */
OMINO_API omino_status omino_tower_height(omino_tower *tower, uint64_t rocks, const omino_run *run,
                                          uint64_t *height, omino_error *error);

/* The same for a count of any size: `length` limbs of 64 bits, the lowest first. It fills
 * `length` + 1 limbs of `height`, which are always enough. */
OMINO_API omino_status omino_tower_big_height(omino_tower *tower, const uint64_t *rocks,
                                              size_t length, const omino_run *run, uint64_t *height,
                                              omino_error *error);

/* What the calls so far have proved. Valid for as long as the tower. */
OMINO_API const omino_proof *omino_tower_proof(const omino_tower *tower);

/* How one rock fell. It got one push in each row from y + `pushes` - 1 down to y, where it rests.
 * Rows and columns count from 0. The library owns this struct, and may add fields. */
typedef struct omino_fall {
    uint32_t shape; /* its place in the order of rocks, from 0 */
    uint32_t row_count;
    const uint64_t *rows; /* from its bottom up; bit 0 is its left column */
    uint32_t pushes;
    const char *jets;       /* a string with '<' or '>' for each push */
    const uint8_t *columns; /* its left column at the spawn, and then after each push */
    uint32_t y;             /* its bottom row */
    uint32_t height;        /* of the tower, with this rock */
} omino_fall;

/* `fall` is valid only during the call. Return false once you have seen enough. */
typedef bool omino_fall_fn(const omino_fall *fall, void *context);

/* Drops rocks from the first on, a row at a time, until `take` ends that. There is no default time
 * limit. */
OMINO_API omino_status omino_tower_watch(const omino_tower *tower, const omino_run *run,
                                         omino_fall_fn *take, void *context, omino_error *error);

/* Writes where each of the first `rocks` lands, as CSV. There is no default time limit. */
OMINO_API omino_status omino_tower_save_trace(const omino_tower *tower, uint64_t rocks,
                                              const char *path, const omino_run *run,
                                              omino_error *error);

/* Draws the tower as .png, .svg or .txt, with the proved period in colour. Without a proof it draws
 * the rocks that were simulated. If it has room only for some rows, a note says so. */
OMINO_API omino_status omino_tower_save_picture(const omino_tower *tower, const char *path,
                                                const omino_notes *notes, const omino_run *run,
                                                omino_error *error);

/* Accepts NULL. */
OMINO_API void omino_tower_free(omino_tower *tower);

#endif
