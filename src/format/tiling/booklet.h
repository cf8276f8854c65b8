/* What the pages of the instructions share. A function that gives a bool is false when memory runs
 * out. */
#ifndef OM_FORMAT_TILING_BOOKLET_H
#define OM_FORMAT_TILING_BOOKLET_H

#include "format/picture/svg_layers.h"
#include "format/tiling/key.h"

enum { OM_SECTION_SIDE = 16 };

/* A square of the grid, with the pieces whose first cells are in it. */
struct om_section {
    int number; /* from 1; 0 if it has no piece */
    struct om_rectangle cells;
    struct om_rectangle reach; /* those, and all of its pieces */
};

struct om_booklet {
    FILE *file;
    const omino_tiling *tiling;
    struct om_picture picture;
    struct om_key key;
    struct om_section *sections; /* in reading order */
    int across, down, numbered;  /* how many of them */
};

static inline struct om_section *om_section_of(const struct om_booklet *booklet, int64_t placement)
{
    struct om_placement at = booklet->tiling->placements[placement];
    int x = at.x + booklet->tiling->pieces->shapes[at.shape].cells[0].x;
    return &booklet->sections[at.y / OM_SECTION_SIDE * booklet->across + x / OM_SECTION_SIDE];
}

const char *om_booklet_title(const omino_tiling *tiling);

bool om_write_cover(const struct om_booklet *booklet, const struct om_lots *used);

/* The shapes and all the parts of `used`, and what the tiling lacks. */
bool om_write_parts_pages(const struct om_booklet *booklet, const struct om_lots *used);

/* How many entries of the key `lots` have. */
int om_count_entries(const struct om_booklet *booklet, const struct om_lots *lots);

/* A line for each entry of the key, with its counts. */
void om_write_section_parts(const struct om_booklet *booklet, const struct om_lots *lots);

/* SVG: outlined pieces with gaps between them, under a faint grid. */
bool om_write_pieces_to_lay(FILE *file, const struct om_picture *picture);

bool om_write_sections(const struct om_booklet *booklet);

#endif
