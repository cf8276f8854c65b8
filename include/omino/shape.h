/* Grids, piece sets and tilings. None changes once it is made, so threads may share them.
 * Cells are (x, y) from the top left. Every _free function accepts NULL. */
#ifndef OMINO_SHAPE_H
#define OMINO_SHAPE_H

#include "omino/base.h"

typedef struct omino_grid omino_grid;
typedef struct omino_pieces omino_pieces;
typedef struct omino_tiling omino_tiling;

/* `cells` holds the rows one after another, non-zero for a target cell. NULL: a full rectangle. */
OMINO_API omino_status omino_grid_new(int width, int height, const uint8_t *cells, omino_grid **out,
                                      omino_error *error);
OMINO_API int omino_grid_width(const omino_grid *grid);
OMINO_API int omino_grid_height(const omino_grid *grid);

/* False outside the grid, and for a cell that was drawn as `?`. */
OMINO_API bool omino_grid_cell(const omino_grid *grid, int x, int y);

typedef enum omino_role {
    OMINO_ROLE_EMPTY = 0,
    OMINO_ROLE_TARGET = 1,
    OMINO_ROLE_OPTIONAL = 2, /* drawn as `?` */
    OMINO_ROLE_REQUIRED = 3  /* drawn as `!` */
} omino_role;

/* Fills width * height bytes, row by row, each with its cell's omino_role. */
OMINO_API void omino_grid_roles(const omino_grid *grid, uint8_t *roles);

/* 0xRRGGBB for a target cell of a mosaic, else -1. On a mosaic each piece lies on target cells of
 * one colour, so none overhangs. omino/format.h makes mosaics from pictures. */
OMINO_API int32_t omino_grid_color(const omino_grid *grid, int x, int y);
OMINO_API void omino_grid_free(omino_grid *grid);

OMINO_API void omino_pieces_free(omino_pieces *pieces);

typedef enum omino_stop {
    OMINO_STOP_OPTIMAL = 0,
    OMINO_STOP_STALLED = 1,
    OMINO_STOP_TIME = 2,
    OMINO_STOP_WORK = 3,
    OMINO_STOP_INTERRUPT = 4
} omino_stop;

/* Prices are exact, and count in parts of this. A piece that is given none costs one whole. */
#define OMINO_PRICE_UNIT 10000

/* The library owns this struct, and may add fields at its end. */
typedef struct omino_summary {
    int width, height;
    int64_t target_cells;
    int64_t pieces;
    int64_t missing;     /* target cells left bare */
    int64_t excess;      /* other cells covered */
    int64_t errors;      /* missing + excess */
    int64_t lower_bound; /* proved: no tiling has fewer errors */
    double accuracy;     /* 100 (1 - errors / target_cells); 100 for an empty target */
    double seconds;
    omino_stop stopped;
    bool optimal;             /* errors == lower_bound */
    char bound_reason[200];   /* why no tiling is perfect; empty if lower_bound is 0 */
    int64_t price;            /* of all the pieces, in parts of OMINO_PRICE_UNIT */
    int64_t price_bound;      /* proved: no tiling with so few errors is cheaper */
    double color_error;       /* of omino_mosaic(): the covered cells' mean CIEDE2000 difference */
    double color_error_bound; /* proved: no cover of as many cells has a lower one */
} omino_summary;

/* Valid for as long as the tiling. */
OMINO_API const omino_summary *omino_tiling_summary(const omino_tiling *tiling);

/* Fills width * height numbers, row by row: 0 for a bare cell, else the piece's number. Pieces
 * count from 1, in the reading order of their first cells. */
OMINO_API void omino_tiling_numbers(const omino_tiling *tiling, uint32_t *numbers);

/* The name of the piece with that number, such as "T", or NULL if there is none. */
OMINO_API const char *omino_tiling_piece_name(const omino_tiling *tiling, uint32_t number);

/* Fills a number for each piece from number 1 on: its place, from 0, in what omino_pieces_report()
 * lists of the set that it was laid from. */
OMINO_API void omino_tiling_kinds(const omino_tiling *tiling, uint32_t *kinds);
OMINO_API void omino_tiling_free(omino_tiling *tiling);

#endif
