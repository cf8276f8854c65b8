/* The best known covers of rectangles of any size, put together from small ones. */
#ifndef OM_TILE_PLAIN_BOX_TABLE_H
#define OM_TILE_PLAIN_BOX_TABLE_H

#include "problem/draft.h"

enum { OM_MOST_BOX_SIDE = 64 };

struct om_box_table;

/* For rectangles within this size. At first all are bare. NULL when memory runs out. */
struct om_box_table *om_box_table_new(const omino_pieces *pieces, int width, int height);
void om_box_table_free(struct om_box_table *table);

/* Keeps a cover of a box, which has at most OM_MOST_BOX_SIDE cells a side, if it is the best so
 * far. False when memory runs out. */
bool om_box_table_add(struct om_box_table *table, int width, int height,
                      const struct om_placement *placements, int count);

/* Joins the boxes that were added, for the next two calls. Gives the steps that it took. */
uint64_t om_box_table_join(struct om_box_table *table);

int64_t om_box_table_errors(const struct om_box_table *table, int width, int height);

/* On bare cells. */
void om_box_table_lay(const struct om_box_table *table, struct om_rectangle area,
                      struct om_draft *draft);

#endif
