/* The linear relaxation of covering an area of the board, in which pieces may be laid in part.
 *
 * A row is a target cell, whose columns' shares add up to 1. A column is a placement, or leaves its
 * cell bare. It costs its errors, less the duals of its cells that are no rows: those stay fixed.
 * Cuts are further rows, which only whole covers obey.
 *
 * Floating point only proposes values. The bound is worked out from them in integers. */
#ifndef OM_TILE_BOUND_LP_H
#define OM_TILE_BOUND_LP_H

#include "tile/blocks.h"

/* Costs and duals are in fixed point: this is 1, or one error. */
enum { OM_DUAL_UNIT = 1 << 20 };

/* The first rows stand for no cell. They pad each column to the same width, and are many so that
 * one column need not wait for the last one's store. */
enum { OM_PADDING_ROWS = 64, OM_MOST_LP_ROWS = UINT16_MAX };

/* So many looks at a column make a step. */
enum { OM_LP_VISITS_PER_STEP = 50 };

/* The weights of a cut are in fixed point too. */
enum { OM_CUT_UNIT = 1 << 8 };

struct om_lp_row {
    int64_t whole_dual;
    int cell;
    float dual, mean;
    float shortfall; /* 1 less its shares, times the penalty */
    float before;    /* its price at the start of the sweep */
};

/* What a sweep reads and writes of a row or a cut. */
struct om_lp_price {
    float price;   /* the dual, plus the shortfall */
    float penalty; /* how fast a share lowers it */
};

struct om_lp_column {
    float share, cost;
    uint16_t rows[];
};

/* The cut is: sum of weight * share >= least. For lp_cuts.c it also has a second form with the same
 * slack: sum of count * share <= most. */
struct om_cut_term {
    int column;
    int16_t count, weight;
};

struct om_lp_cut {
    struct om_lp_row row; /* with one of its cells */
    struct om_cut_term *terms;
    int term_count, least, most;
    int rank; /* 1 if it is made of rows alone, and else one more than its highest member */
    int idle_rounds;
    float slack;
};

struct om_lp_entry {
    int price; /* the cut's place in `prices` */
    float weight;
};

struct om_lp {
    const struct om_catalog *catalog;
    struct om_block *block;
    struct om_pool pool;

    int row_count, column_count;
    int width, column_size; /* rows and bytes of each column */
    struct om_lp_row *rows;
    struct om_lp_price *prices; /* of the rows, and then of the cuts */
    char *columns;              /* in random order, which sweeps need to converge */
    int64_t *whole_costs;
    int *active,
        active_count; /* the columns that had a share or a profit when all were last seen */

    struct om_lp_cut *cuts;
    int cut_count;               /* never more than the rows */
    struct om_lp_entry *entries; /* the cuts' weights, column by column */
    int *entry_starts;
    size_t entry_capacity;

    int sweeps; /* of the running solve */
};

OM_ALWAYS_INLINE struct om_lp_column *om_lp_column_at(const struct om_lp *lp, int column)
{
    return (struct om_lp_column *)(lp->columns + (size_t)column * lp->column_size);
}

/* With very few shapes, an edge shows in the duals deep inside the target. */
static inline bool om_duals_reach_far(const struct om_catalog *catalog)
{
    return catalog->pieces->shape_count <= 4;
}

/* The side of a square that has at most about so many placements. */
int om_side_for_placements(const struct om_tile_board *board, int placements);

/* The rows are the area's target cells of unfinished groups. Shares start from the present cover,
 * and duals from `duals`. The calls that return a bool give false when memory runs out. */
bool om_lp_build(struct om_lp *lp, struct om_block *block, struct om_rectangle area,
                 const int32_t *duals);
void om_lp_release(struct om_lp *lp);

/* Moves shares and duals towards the optimum. */
void om_lp_solve(struct om_lp *lp, int sweeps);

/* Sets whole duals under which no column earns more than it costs. */
bool om_lp_round(struct om_lp *lp);

/* How much more the whole duals prove than `duals` do on the same cells. */
int64_t om_lp_gain(const struct om_lp *lp, const int32_t *duals);

/* What a cut adds to the bound, beside the whole duals of the rows. */
static inline int64_t om_cut_worth(const struct om_lp_cut *cut)
{
    return cut->row.whole_dual / OM_CUT_UNIT * cut->least;
}

#endif
