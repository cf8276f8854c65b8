/* A piece set. A piece is all that a solver sees: the oriented shapes in which it may lie, and a
 * stock. It has one kind or more, such as a sword and a staff that are both three cells long. The
 * kinds have the names, and a result shares out a piece's copies among them. */
#ifndef OM_SHAPE_PIECES_H
#define OM_SHAPE_PIECES_H

#include "omino/shape.h"
#include "shape/shape.h"

enum { OM_MAX_SHAPES = 4096, OM_MAX_NAME = 64 };

#define OM_UNLIMITED INT64_MAX
#define OM_MAX_PRICE (INT64_C(1000000) * OMINO_PRICE_UNIT)

struct om_kind {
    char name[OM_MAX_NAME];
    int64_t stock;  /* the most copies allowed, or OM_UNLIMITED */
    int64_t least;  /* the fewest; 0 by default */
    int64_t price;  /* of a copy, in parts of OMINO_PRICE_UNIT. Below 0 it is a reward */
    bool has_range; /* the least count was given, even if it is 0 */
    int piece;
};

struct om_piece {
    int64_t stock;       /* that of all its kinds */
    enum om_moves moves; /* what it was allowed to do, for summaries */
    bool joins_at_corners;
    int first_shape, shape_count, first_kind, kind_count;
};

/* Shapes are joined at edges or corners and all different, and each belongs to one piece. */
struct omino_pieces {
    int piece_count, shape_count, kind_count;
    struct om_piece *pieces;
    struct om_shape *shapes;
    struct om_kind *kinds;
    int *piece_of_shape;
};

/* That of its first kind. */
static inline const char *om_piece_name(const omino_pieces *pieces, int piece)
{
    return pieces->kinds[pieces->pieces[piece].first_kind].name;
}

static inline int om_piece_size(const omino_pieces *pieces, int piece)
{
    return pieces->shapes[pieces->pieces[piece].first_shape].cell_count;
}

static inline bool om_is_in_stock(const omino_pieces *pieces, int shape)
{
    return pieces->pieces[pieces->piece_of_shape[shape]].stock > 0;
}

int om_cells_of_all_shapes(const omino_pieces *pieces);

/* The least counts of a piece's kinds together. */
int64_t om_least_count(const omino_pieces *pieces, int piece);

/* The cells of all the copies that the least counts ask for. It saturates far above any grid's. */
int64_t om_least_area(const omino_pieces *pieces);

/* Does some piece in stock hold together only at a corner? */
bool om_has_corner_joins(const omino_pieces *pieces);

/* Gives each piece the stock of its kinds, after those were changed. */
void om_pieces_add_up_stock(omino_pieces *pieces);

/* The kind that a piece's next copy goes to, when each kind has `taken` copies: one that is short
 * of its least count, or else the cheapest that has any left, or else the last. Ties go to the
 * first. */
int om_next_kind(const omino_pieces *pieces, int piece, const int64_t *taken);

/* Each of these gives NULL when memory runs out. */
omino_pieces *om_pieces_new(void);
omino_pieces *om_pieces_tetrominoes(void);

/* NULL stands for the tetrominoes, as it does in the public API. */
omino_pieces *om_pieces_copy(const omino_pieces *pieces);

/* Appends a piece whose shapes the set does not have yet. False when memory runs out. */
bool om_pieces_add(omino_pieces *pieces, const char *name, int64_t stock, enum om_moves moves,
                   const struct om_shape *shapes, int shape_count);

/* Gives a piece one more kind. False when memory runs out. */
bool om_pieces_add_kind(omino_pieces *pieces, int piece, const char *name, int64_t stock);

/* Saturates at a count that JSON can hold; no limit plus anything is no limit. */
void om_pieces_add_stock(omino_pieces *pieces, struct om_kind *kind, int64_t stock);

/* The index of a shape in the set, or -1. */
int om_pieces_find_shape(const omino_pieces *pieces, const struct om_shape *shape);

/* The index of the first kind of that name, or -1. */
int om_pieces_find_kind(const omino_pieces *pieces, const char *name);

/* Results tell the kinds apart by their names, so a second "a" becomes "a-2". */
void om_pieces_make_names_distinct(omino_pieces *pieces);

/* A copy that lacks the shapes and the kinds whose flags are set. NULL when memory runs out. */
omino_pieces *om_pieces_without(const omino_pieces *all, const bool *shapes_out,
                                const bool *kinds_out);

#endif
