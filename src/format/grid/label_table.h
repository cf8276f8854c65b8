/* Targets that are tables of labels, such as a calendar's, and the cells to leave bare in them. */
#ifndef OM_FORMAT_GRID_LABEL_TABLE_H
#define OM_FORMAT_GRID_LABEL_TABLE_H

#include "format/text/text.h"
#include "shape/grid.h"

enum { OM_MOST_LEFT_CELLS = 64, OM_MOST_BOARDS = 1000000 };

/* Start from {0}. The labels point into the text. */
struct om_label_table {
    omino_grid *grid; /* the cells that have a label */
    struct om_label {
        struct om_span text;
        int x, y;
    } * labels; /* in reading order */
    size_t count, capacity;

    /* For each item of the list to leave, the labels that it stands for. */
    struct om_label_range {
        size_t first, count;
    } items[OM_MOST_LEFT_CELLS];
    int item_count;
    size_t board_count; /* the product of their counts */
};

/* `leave` is a list such as "Jan..Dec,1", or NULL. Release the table after a failure too. */
omino_status om_read_label_table(const struct om_text *text, const char *leave,
                                 struct om_label_table *table, omino_error *error);
void om_label_table_release(struct om_label_table *table);

/* The label that a board leaves for an item. The last item changes fastest. */
const struct om_label *om_label_left(const struct om_label_table *table, size_t board, int item);

/* Where ranges overlap, some boards would leave one cell twice, and are none. */
bool om_is_board(const struct om_label_table *table, size_t board);

/* NULL when memory runs out. */
omino_grid *om_board_target(const struct om_label_table *table, size_t board);

/* For a list without ranges. */
omino_status om_parse_target_to_leave(const struct om_text *text, const char *leave,
                                      omino_grid **out, omino_error *error);

#endif
