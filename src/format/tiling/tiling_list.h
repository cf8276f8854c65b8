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
/* It is then empty, and may be filled again. */
void om_tiling_list_release(struct om_tiling_list *list);

/* The result borrows from the list, and must not be freed. */
omino_tiling om_tiling_list_at(const struct om_tiling_list *list, size_t index);

/* The size of a contact sheet of `count` tilings, with `columns` of them in a row. */
struct om_picture om_sheet_outline(const omino_grid *target, size_t count, size_t columns);

/* Draws `columns` tilings in a row. The picture lives in `pool` and borrows from the list.
 * False when memory runs out. */
bool om_contact_sheet(const struct om_tiling_list *list, size_t columns, struct om_pool *pool,
                      struct om_picture *sheet);

/* How many tilings of `target` a saved contact sheet holds. */
size_t om_sheet_capacity(const omino_grid *target);

/* Draws a list that is not empty as .txt, .png or .svg. */
omino_status om_contact_sheet_save(const struct om_tiling_list *list, const char *path,
                                   const struct om_drawing *drawing, omino_error *error);

/* Tilings that go into one file as they come: .csv with blank lines between them, and .json and
 * .py as a list. Start from {path, file}. Write errors stay on the file. */
struct om_tiling_series {
    const char *path;
    FILE *file;
    size_t count;
};

omino_status om_series_add(struct om_tiling_series *series, const omino_tiling *tiling,
                           omino_error *error);
void om_series_end(const struct om_tiling_series *series);

/* Puts `number` in place of the "%d" in `path`, if it has one. */
omino_status om_number_path(const char *path, uint64_t number, char numbered[PATH_MAX],
                            omino_error *error);
bool om_is_numbered_path(const char *path);

#endif
