/* What every flood shares: the planes of a search, how they start, and when they are complete.
 * The includer defines what plane.h asks for. */
#ifndef OM_GAME_FLOOD_H
#define OM_GAME_FLOOD_H

#include "game/moves.h"
#include "game/plane.h"
#include "game/srs.h"

/* Is the flood compiled once for each piece, with SRS built in? Portable code meets tall stacks too
 * seldom to pay for that. */
#define UNROLLS_SRS (PLANE_ROWS == 16 || PART_BITS)

#define COUNT_UP(index, count)                                                                     \
    for (int(index) = 0, index##_end = (count); (index) < index##_end; (index)++)
#if UNROLLS_SRS
#define EACH(index, count) UNROLLED COUNT_UP(index, count)
#else
#define EACH(index, count) COUNT_UP(index, count)
#endif

enum { SLIDES_TO_A_WALL = 4 }; /* from the spawn, on a board of ten columns */

struct search {
    plane fitting[OM_TURN_COUNT], reached[OM_TURN_COUNT];
    plane placements[OM_TURN_COUNT]; /* of the distinct orientations */
};

/* The blocks, the right wall, and the ceiling where it matters. */
PLANE_INLINE plane blocked_cells(const struct om_board *board)
{
    lane columns[OM_MAX_BOARD_WIDTH];
    lane ceiling = PLANE_ROWS == 16 ? 0 : (lane)~om_low_bits(board->height);
    lane width = (lane)board->width;
    static const lane numbers[OM_MAX_BOARD_WIDTH] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};
#pragma GCC unroll 1 /* or it is unrolled before it can be vectorised */
    for (int x = 0; x < OM_MAX_BOARD_WIDTH; x++)
        columns[x] = (lane)board->columns[x] | ceiling | (lane) - (numbers[x] >= width);
    return plane_from(columns);
}

/* The poses from which the cell at `offset` is inside the walls, and free. */
PLANE_INLINE plane free_at(plane blocked, struct om_point offset)
{
    if (offset.y < 0)
        return moved(inverse(blocked), -offset.x, -offset.y);
    return lowered(moved(inverse(blocked), -offset.x, 0), offset.y);
}

PLANE_INLINE plane fitting_poses(plane blocked, int piece, int turns)
{
    plane fitting = inverse((plane){0});
    EACH (i, OM_PIECE_CELLS)
        fitting = both(fitting, free_at(blocked, om_srs_cell(piece, turns, i)));
    return fitting;
}

PLANE_INLINE plane resting(plane fitting)
{
    return without(fitting, moved(fitting, 0, 1));
}

/* The blocks, and all that lies under them. */
PLANE_INLINE plane shadow_of(plane blocked)
{
    EACH (i, 4)
        blocked = either(blocked, moved(blocked, 0, -(1 << i)));
    return blocked;
}

/* Only the lowest cell of each column can meet the shadow first. */
PLANE_INLINE plane under_open_sky(plane shadow, int piece, int turns)
{
    plane open = inverse((plane){0});
    EACH (i, OM_PIECE_CELLS) {
        struct om_point cell = om_srs_cell(piece, turns, i);
        bool is_lowest = true;
        EACH (j, OM_PIECE_CELLS) {
            struct om_point other = om_srs_cell(piece, turns, j);
            is_lowest &= other.x != cell.x || other.y >= cell.y;
        }
        if (is_lowest)
            open = both(open, free_at(shadow, cell));
    }
    return open;
}

/* Adds the poses straight below, by doubling the distance (a Kogge-Stone fill). Over a low stack
 * one row is enough: the search starts from every pose under open sky, and the flood repeats. */
PLANE_INLINE plane fallen(plane reached, plane fitting)
{
    EACH (i, PLANE_ROWS == 16 ? 1 : 5) {
        reached = either(reached, both(moved(reached, 0, -(1 << i)), fitting));
        fitting = both(fitting, moved(fitting, 0, -(1 << i)));
    }
    return reached;
}

PLANE_INLINE plane slid(plane reached, plane fitting)
{
    return either(reached, both(either(moved(reached, -1, 0), moved(reached, 1, 0)), fitting));
}

/* Notes the resting poses that are reached so far. True if there are no others. */
PLANE_INLINE bool collect(struct search *search, int piece)
{
    plane missing = {0};
    EACH (turns, om_srs_distinct(piece)) {
        plane reached = search->reached[turns], wanted = resting(search->fitting[turns]);
        EACH (twin, OM_TURN_COUNT / om_srs_distinct(piece))
            reached = either(reached, search->reached[turns + twin * om_srs_distinct(piece)]);
        search->placements[turns] = both(wanted, reached);
        missing = either(missing, without(wanted, reached));
    }
    return !any(missing);
}

/* Over a low stack, slides and turns in place settle many boards before any kick is tried. */
PLANE_INLINE void begin_in_the_sky(struct search *search, plane blocked, int piece)
{
    plane shadow = shadow_of(blocked);
    plane *reached = search->reached;
    const plane *fitting = search->fitting;
    EACH (turns, om_srs_distinct(piece))
        reached[turns] =
            fallen(slid(under_open_sky(shadow, piece, turns), fitting[turns]), fitting[turns]);
    if (om_srs_distinct(piece) == OM_TURN_COUNT) {
        plane turned[2] = {either(reached[1], reached[3]), either(reached[0], reached[2])};
        EACH (turns, OM_TURN_COUNT)
            reached[turns] = either(reached[turns], both(turned[turns % 2], fitting[turns]));
    }
    EACH (turns, om_srs_distinct(piece))
        reached[turns] = fallen(slid(reached[turns], fitting[turns]), fitting[turns]);
    EACH (turns, OM_TURN_COUNT)
        reached[turns] = reached[turns % om_srs_distinct(piece)];
}

PLANE_INLINE void begin_at(struct search *search, int piece, struct om_pose start)
{
    lane origin[OM_MAX_BOARD_WIDTH] = {0};
    struct om_point corner = om_srs_corner(piece, start.turns % om_srs_distinct(piece));
    origin[start.x - corner.x] = (lane)1 << (start.y - corner.y);
    plane reached = plane_from(origin), fitting = search->fitting[start.turns];
    for (int i = 0; i < SLIDES_TO_A_WALL; i++)
        reached = slid(reached, fitting);
    reached = fallen(reached, fitting);
    EACH (turns, OM_TURN_COUNT)
        search->reached[turns] = turns == start.turns ? reached : (plane){0};
}

PLANE_INLINE void begin(struct search *search, plane blocked, int piece, struct om_pose start)
{
    EACH (turns, OM_TURN_COUNT)
        search->fitting[turns] = turns < om_srs_distinct(piece)
                                     ? fitting_poses(blocked, piece, turns)
                                     : search->fitting[turns - om_srs_distinct(piece)];
    if (PLANE_ROWS == 16)
        begin_in_the_sky(search, blocked, piece);
    else
        begin_at(search, piece, start);
}

#endif
