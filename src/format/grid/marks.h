/* What a single cell of a grid's text means. */
#ifndef OM_FORMAT_GRID_MARKS_H
#define OM_FORMAT_GRID_MARKS_H

#include "format/text/text.h"
#include "shape/grid.h"

enum om_cell_value {
    OM_CELL_EMPTY,
    OM_CELL_FULL,
    OM_CELL_OPTIONAL, /* '?' */
    OM_CELL_REQUIRED, /* '!' */
    OM_CELL_BLANK,
    OM_CELL_BAD
};

/* Of a mark, a truth value, or 0, 1 or 255 in any spelling. */
enum om_cell_value om_cell_value(struct om_span cell);

/* A grid has one mark for its filled cells and one for its empty ones, since a second would more
 * likely mean something else. Start from {0}. */
struct om_marks {
    bool takes_letters; /* any letter may be the mark for filled cells */
    bool takes_roles;   /* '?' and '!' are cells, as in a target */
    bool has_optional, has_required;
    struct om_cell_mark {
        uint32_t code; /* of the character, in capitals; '0' or '1' however it is spelled; or 0 */
        struct om_span first;
        const struct om_line *first_line;
        /* '#' and 'X' are twins, and so are '.' and '_'. Both may stand if a row has both. */
        struct om_span twin;
        const struct om_line *line, *twin_line; /* the latest of each */
        bool twins_meet;
    } of[2]; /* by om_cell_value */
};

/* Learns the cell's mark. OM_CELL_BAD if it is none, or disagrees with the marks so far. */
enum om_cell_value om_take_cell(struct om_marks *marks, const struct om_line *line,
                                struct om_span cell);

/* Of a value before OM_CELL_BLANK, into a grid that has the parts for its roles. */
static inline void om_put_cell(omino_grid *grid, int x, int y, enum om_cell_value value)
{
    if (value == OM_CELL_REQUIRED)
        om_grid_set(grid->required, x, y);
    if (value != OM_CELL_EMPTY)
        om_grid_set(value == OM_CELL_OPTIONAL ? grid->optional : grid, x, y);
}

/* Says why `cell`, which lies in `line`, is bad, and gives OMINO_BAD_INPUT. */
omino_status om_refuse_cell(const struct om_marks *marks, const struct om_text *text,
                            const struct om_line *line, struct om_span cell, omino_error *error);

/* Once all cells are taken: refuses twins that share no row, as a stray line of X would. */
omino_status om_check_twins(const struct om_marks *marks, const struct om_text *text,
                            omino_error *error);

#endif
