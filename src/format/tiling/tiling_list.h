/* Several perfect tilings of one target: kept together, saved together, and drawn side by side. */
#ifndef OM_FORMAT_TILING_TILING_LIST_H
#define OM_FORMAT_TILING_TILING_LIST_H

#include "format/tiling/tiling_file.h"

/* Start from {target, pieces}, which it borrows. */
struct om_tiling_list {
    omino_grid *target;
    omino_pieces *pieces;
    size_t count;
    struct om_placement *placements; /* of one tiling after another */
    struct om_listed_tiling *entries;
    size_t placement_count, placement_capacity, entry_capacity;
};

/* Copies a tiling of the list's target with the list's pieces. False when memory runs out. */
bool om_tiling_list_add(struct om_tiling_list *list, const omino_tiling *tiling);
size_t om_tiling_list_bytes(const struct om_tiling_list *list);
void om_tiling_list_release(struct om_tiling_list *list);

/* The result borrows from the list, and must not be freed. */
omino_tiling om_tiling_list_at(const struct om_tiling_list *list, size_t index);

/* The size of a contact sheet of `count` tilings, with `columns` of them in a row. */
struct om_picture om_sheet_outline(const omino_grid *target, size_t count, size_t columns);

/* Draws `count` tilings from `first` on. The picture lives in `pool` and borrows from the list.
 * False when memory runs out. */
bool om_contact_sheet(const struct om_tiling_list *list, size_t first, size_t count, size_t columns,
                      struct om_pool *pool, struct om_picture *sheet);

/* Draws a list that is not empty as .txt, .png or .svg. */
omino_status om_contact_sheet_save(const struct om_tiling_list *list, const char *path,
                                   omino_error *error);

/* Could om_tiling_list_save() write there? To be asked before long work. */
omino_status om_tiling_list_check_path(const char *path, const omino_pieces *pieces,
                                       omino_error *error);

/* A path with "%d" gives a file for each tiling, numbered from 1. Any other holds them all: .csv
 * with blank lines between them, .json and .py as a list, and a picture as a contact sheet. */
omino_status om_tiling_list_save(const struct om_tiling_list *list, const char *path,
                                 omino_error *error);

bool om_is_numbered_path(const char *path);

#endif
