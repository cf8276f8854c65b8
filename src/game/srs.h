/* The geometry of the Super Rotation System.
 *
 * SRS turns a piece about one of its cells, the centre, whereas a pose names the corner of its
 * bounding box. These functions convert between the two. They are inline, and repeat the drawings
 * of the pieces as numbers, so that the move generator compiles to shifts by constants. */
#ifndef OM_GAME_SRS_H
#define OM_GAME_SRS_H

#include "game/board.h"

enum { OM_KICK_COUNT = 5, OM_LONGEST_KICK = 2 };

/* The turns after which a piece repeats. */
OM_ALWAYS_INLINE int om_srs_distinct(int piece)
{
    if (piece == OM_PIECE_O)
        return 1;
    return piece == OM_PIECE_I || piece == OM_PIECE_S || piece == OM_PIECE_Z ? 2 : OM_TURN_COUNT;
}

OM_ALWAYS_INLINE struct om_point om_turned_point(struct om_point point, int turns)
{
    if (turns & 1)
        point = (struct om_point){point.y, -point.x};
    return turns & 2 ? (struct om_point){-point.x, -point.y} : point;
}

/* A cell, from the centre. */
OM_ALWAYS_INLINE struct om_point om_srs_cell(int piece, int turns, int index)
{
    static const struct om_point north[OM_TETROMINOES][OM_PIECE_CELLS] = {
        [OM_PIECE_I] = {{-1, 0}, {0, 0}, {1, 0}, {2, 0}},
        [OM_PIECE_J] = {{-1, 0}, {0, 0}, {1, 0}, {-1, 1}},
        [OM_PIECE_L] = {{-1, 0}, {0, 0}, {1, 0}, {1, 1}},
        [OM_PIECE_O] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
        [OM_PIECE_S] = {{-1, 0}, {0, 0}, {0, 1}, {1, 1}},
        [OM_PIECE_T] = {{-1, 0}, {0, 0}, {1, 0}, {0, 1}},
        [OM_PIECE_Z] = {{-1, 1}, {0, 1}, {0, 0}, {1, 0}},
    };
    return om_turned_point(north[piece][index], turns);
}

/* The bottom left of the bounding box, from the centre. */
OM_ALWAYS_INLINE struct om_point om_srs_corner(int piece, int turns)
{
    struct om_point low = {piece == OM_PIECE_O ? 0 : -1, 0};
    struct om_point high = {piece == OM_PIECE_I ? 2 : 1, piece == OM_PIECE_I ? 0 : 1};
    low = om_turned_point(low, turns);
    high = om_turned_point(high, turns);
    return (struct om_point){OM_MIN(low.x, high.x), OM_MIN(low.y, high.y)};
}

/* How kick `index` of a quarter turn moves the centre: by the difference between the offsets of
 * the two orientations. */
OM_ALWAYS_INLINE struct om_point om_srs_kick(int piece, int from, int to, int index)
{
    static const struct om_point offsets[2][OM_TURN_COUNT][OM_KICK_COUNT] = {
        {{{0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}},
         {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}},
         {{0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}},
         {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}},
        {{{0, 0}, {-1, 0}, {2, 0}, {-1, 0}, {2, 0}},
         {{-1, 0}, {0, 0}, {0, 0}, {0, 1}, {0, -2}},
         {{-1, 1}, {1, 1}, {-2, 1}, {1, 0}, {-2, 0}},
         {{0, 1}, {0, 1}, {0, 1}, {0, -1}, {0, 2}}},
    };
    if (piece == OM_PIECE_O) { /* it keeps its cells */
        struct om_point before = om_srs_corner(piece, from), after = om_srs_corner(piece, to);
        return (struct om_point){before.x - after.x, before.y - after.y};
    }
    struct om_point a = offsets[piece == OM_PIECE_I][from][index];
    struct om_point b = offsets[piece == OM_PIECE_I][to][index];
    return (struct om_point){a.x - b.x, a.y - b.y};
}

/* The move generators give orientations with the same cells one plane, and place a pose by the
 * centre that it would have in the first of them. This is how a kick moves that centre. */
OM_ALWAYS_INLINE struct om_point om_plane_step(int piece, int from, int to, struct om_point kick)
{
    int mask = om_srs_distinct(piece) - 1;
    struct om_point a = om_srs_corner(piece, from), first_a = om_srs_corner(piece, from & mask);
    struct om_point b = om_srs_corner(piece, to), first_b = om_srs_corner(piece, to & mask);
    return (struct om_point){kick.x + (b.x - first_b.x) - (a.x - first_a.x),
                             kick.y + (b.y - first_b.y) - (a.y - first_a.y)};
}

/* Corner `index` of the square around the centre of a T. The first two are those it points at. */
OM_ALWAYS_INLINE struct om_point om_t_corner(int turns, int index)
{
    return om_turned_point((struct om_point){-1, 1}, turns + index);
}

/* Fumen and the Tetris Bot Protocol place a piece by its centre. */
static inline struct om_point om_srs_centre(struct om_pose pose)
{
    struct om_point corner = om_srs_corner(pose.piece, pose.turns);
    return (struct om_point){pose.x - corner.x, pose.y - corner.y};
}

static inline struct om_pose om_srs_pose(int piece, int turns, struct om_point centre)
{
    struct om_point corner = om_srs_corner(piece, turns);
    return (struct om_pose){
        .piece = piece, .turns = turns, .x = centre.x + corner.x, .y = centre.y + corner.y};
}

#endif
