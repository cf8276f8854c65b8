/* A region as the piece beam runs through it.
 *
 * Places run along the box's shorter side, with a wall after each line. A window has a bit for each
 * place from the first bare one on, which is set if that is covered or a wall. */
#ifndef OM_EXACT_PIECE_BEAM_LAYOUT_H
#define OM_EXACT_PIECE_BEAM_LAYOUT_H

#include "exact/region.h"

enum { OM_MOST_WINDOW_WORDS = 8, OM_LARGEST_BEAM_PIECE = 32 };

/* A shape with its first cell on the window's first place. */
struct om_form {
    int piece, size;
    int first_offset; /* of that cell from the shape's corner, in spots */
    int outline;      /* its sides that border on no cell of its own */
    int sides_behind; /* those that face earlier places, which are never bare */
    uint64_t key;     /* times that of its first place, the sum of its places' keys */
    uint64_t body[OM_MOST_WINDOW_WORDS];
    uint64_t rim[2][OM_MOST_WINDOW_WORDS]; /* the later places that it touches once, and twice */
};

struct om_layout {
    const struct om_region *region;
    bool by_rows, is_reversed;
    int line, place_count;
    int words, set_words;  /* of a window; of a set of forms */
    struct om_form *forms; /* for each of the region's shapes */
    uint64_t *walls;       /* a bit for each place, and for a window beyond the last */
    int32_t *spots;        /* of each place */
    uint64_t *keys;        /* of each place */
    uint64_t *siblings;    /* for each piece, the set of its forms */
    int byte_count;
    uint8_t bytes[8 * OM_MOST_WINDOW_WORDS]; /* those of a window that forms reach */
    uint64_t *fitting; /* for each of these and each of its values, the forms that it allows */
};

/* False if its lines or its pieces are too long. */
bool om_layout_suits(const struct om_region *region);

/* It lives in `pool`. False when memory runs out. */
bool om_layout_build(struct om_layout *layout, const struct om_region *region, bool is_reversed,
                     struct om_pool *pool);

#endif
