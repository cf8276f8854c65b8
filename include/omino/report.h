/* Jobs that come with a JSON object: the fields that the command reports about the result,
 * without its settings. They are for front ends in other languages.
 *
 * Each gives OMINO_OK if there is a report, even one that says no. Release `*report` with
 * omino_buffer_free() and the tilings with omino_tiling_free(); after a failure they are NULL.
 * `options`, `notes`, `run` and `error` may be NULL. A text with a line break is the content of a
 * file, and any other is its path. */
#ifndef OMINO_REPORT_H
#define OMINO_REPORT_H

#include "omino/check.h"
#include "omino/count.h"
#include "omino/gen.h"
#include "omino/pack.h"

/* omino_pack(), or omino_pack_smallest() if `target` is NULL. `*packing` is NULL unless they fit.
 */
OMINO_API omino_status omino_report_pack(const omino_grid *target,
                                         const omino_pack_options *options, const omino_run *run,
                                         omino_tiling **packing, omino_buffer **report,
                                         omino_error *error);

/* omino_pack_regions(). */
OMINO_API omino_status omino_report_regions(const char *regions,
                                            const omino_pieces_options *options,
                                            const omino_run *run, omino_buffer **report,
                                            omino_error *error);

/* omino_check() on what omino_tiling_read() takes. `*tiling` is NULL unless it is valid. */
OMINO_API omino_status omino_report_check(const omino_grid *target, const char *saved,
                                          const omino_check_options *options,
                                          const omino_notes *notes, omino_tiling **tiling,
                                          omino_buffer **report, omino_error *error);

/* Was it saved from omino_mosaic()? Then it brings its own colours, and pieces for a check that
 * gives none. Read its target with OMINO_GRID_OPAQUE. */
OMINO_API omino_status omino_is_saved_mosaic(const char *saved, bool *is_mosaic,
                                             omino_error *error);

/* omino_gen(), with the target as `rows`. A limit or a cancellation is a failure. */
OMINO_API omino_status omino_report_gen(int width, int height, const omino_gen_options *options,
                                        const omino_run *run, omino_tiling **solution,
                                        omino_buffer **report, omino_error *error);

/* omino_gen_puzzle(). */
OMINO_API omino_status omino_report_puzzle(const omino_grid *target, const omino_pieces *pieces,
                                           const omino_run *run, omino_tiling **start,
                                           omino_tiling **solution, omino_buffer **report,
                                           omino_error *error);

/* The `labels` of a table such as a calendar's, each with its `text`, `x` and `y`, and the `width`
 * and `height` of its target. */
OMINO_API omino_status omino_report_labels(const char *table, const omino_notes *notes,
                                           omino_buffer **report, omino_error *error);

/* omino_count() for each board that `leave`, such as "Jan..Dec,1..31", makes of a table of labels.
 * A limit or a cancellation is a failure. */
OMINO_API omino_status omino_report_boards(const char *table, const char *leave,
                                           const omino_count_options *options,
                                           const omino_notes *notes, const omino_run *run,
                                           omino_buffer **report, omino_error *error);

#endif
