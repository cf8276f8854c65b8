/* Decides many queues, mostly from the clears that earlier ones have found. For one thread. */
#ifndef OM_CLEAR_BOOK_H
#define OM_CLEAR_BOOK_H

#include "clear/search.h"

struct om_pc_book;

/* Borrows both. NULL when memory runs out. */
struct om_pc_book *om_pc_book_new(const struct om_pc_problem *problem, struct om_run *run);

/* Accepts NULL. */
void om_pc_book_free(struct om_pc_book *book);

/* It is fastest if queues that start alike follow each other. Once the run is aborted, its answers
 * mean nothing. */
bool om_pc_can_clear(struct om_pc_book *book, om_queue queue);

#endif
