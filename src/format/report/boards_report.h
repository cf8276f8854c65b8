/* The counts of all the boards that a list of labels to leave stands for. */
#ifndef OM_FORMAT_REPORT_BOARDS_REPORT_H
#define OM_FORMAT_REPORT_BOARDS_REPORT_H

#include "format/grid/label_table.h"
#include "format/report/layout.h"
#include "plan/count.h"

struct om_board_counts {
    const struct om_label_table *table;
    char **counts; /* of each board, in decimal; NULL if it is not done, or is no board */
    double seconds;
};

/* Start from the table. Release the counts after a failure too. */
omino_status om_count_boards(struct om_board_counts *boards, const omino_count_options *options,
                             const omino_run *run, enum om_count_method method, omino_error *error);
void om_board_counts_release(struct om_board_counts *boards);

/* The table's size, and where each label stands. */
void om_json_labels(struct om_json *json, const struct om_label_table *table);

/* `failure` is the reason to give if some are not done, or NULL. */
void om_json_boards(struct om_json *json, const struct om_board_counts *boards,
                    const char *failure);

/* A line for each that is done: its labels, and its count. */
void om_print_boards(FILE *file, const struct om_board_counts *boards);

#endif
