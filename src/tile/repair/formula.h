/* A growing window of cells, as a formula: its due cells are covered once, and its others at most
 * once. The variables are placements and heights. */
#ifndef OM_TILE_REPAIR_FORMULA_H
#define OM_TILE_REPAIR_FORMULA_H

#include "tile/board.h"
#include "tile/repair/map.h"
#include "tile/repair/sat.h"

/* Only for piece sets with no more options than this. */
enum { OM_MOST_FORMULA_OPTIONS = 1536 };

struct om_window_cell {
    int cell;
    int first_literal, literal_count; /* its placements, in `literals` */
    uint64_t traits;                  /* of those placements */
};

struct om_window_placement {
    int anchor;
    uint16_t first;         /* 0 for a variable that is no placement */
    uint16_t cells_outside; /* of the encoded window */
    bool laid;
};

/* Start from {.board = ...}. */
struct om_formula {
    const struct om_tile_board *board;
    struct om_sat sat;

    struct om_window_cell *cells;
    size_t cell_count, cell_capacity, encoded_count;
    struct om_window_placement *placements; /* by variable */
    size_t placement_capacity;
    int *literals, *rim, *clause;
    size_t literal_count, literal_capacity, rim_count, rim_capacity, clause_capacity;
    struct om_height_node *nodes;
    size_t node_count, node_capacity;
    bool has_datum;
    struct om_map cell_numbers, variables, node_numbers, rises;
};

/* The calls that return a bool give false if the formula has outgrown its limit or the memory. */
bool om_formula_reset(struct om_formula *formula);
void om_formula_release(struct om_formula *formula);

/* Adds a cell to the window, unless it is there. */
bool om_formula_add_cell(struct om_formula *formula, int cell);

/* Encodes the cells that were added. */
bool om_formula_encode(struct om_formula *formula);

/* Assumes that each placement that sticks out of the window keeps its present state. False if the
 * formula rules that out for some, which are then the solver's core. */
bool om_formula_hold_rim(struct om_formula *formula);

/* Adds the condition that an encoded cell has this option. */
void om_formula_require(struct om_formula *formula, int cell, int option);

#endif
