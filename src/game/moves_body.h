/* The move generator, compiled once for each kind of plane. The includer defines KERNEL, its name,
 * and what plane.h asks for.
 *
 * For each orientation, one plane holds the poses that fit and another those that are reached. A
 * key is a shift of the whole plane; a turn is five, each for the poses that no earlier kick took.
 * The planes only gain poses that a key leads to, and grow until no key adds any, so they end as
 * exactly the reachable poses. They may stop sooner, once every resting pose is reached.
 *
 * Lanes of 16 rows do not hold the spawn, and serve only low stacks (om_low_stack_limit). There
 * every pose under open sky is reachable, so the search starts from all of those. A kick moves a
 * piece by three rows at most, and two kicks differ by no more, so the rows that the lanes lack
 * only affect poses above the stack, which are reached anyway. */
#include "game/moves.h"
#include "game/plane.h"
#include "game/srs.h"

#define EACH(index, count)                                                                         \
    UNROLLED for (int(index) = 0, index##_end = (count); (index) < index##_end; (index)++)

struct search {
    plane fitting[OM_TURN_COUNT], reached[OM_TURN_COUNT];
};

struct found {
    plane placements[OM_TURN_COUNT];
    bool has_spins; /* if not, the rest is unset */
    plane spins[OM_TURN_COUNT], full_spins[OM_TURN_COUNT];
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
    struct om_point corner = om_srs_corner(piece, turns);
    plane fitting = inverse((plane){0});
    EACH (i, OM_PIECE_CELLS) {
        struct om_point cell = om_srs_cell(piece, turns, i);
        fitting = both(fitting,
                       free_at(blocked, (struct om_point){cell.x - corner.x, cell.y - corner.y}));
    }
    return fitting;
}

PLANE_INLINE plane resting(plane fitting)
{
    return without(fitting, moved(fitting, 0, 1));
}

PLANE_INLINE plane under_open_sky(plane fitting)
{
    plane shadow = inverse(fitting);
    EACH (i, 4)
        shadow = either(shadow, moved(shadow, 0, -(1 << i)));
    return inverse(shadow);
}

/* One step to either side, and then down. Over a low stack, long falls are all in the sky. */
PLANE_INLINE plane slid(plane reached, plane fitting)
{
    reached = either(reached, both(either(moved(reached, -1, 0), moved(reached, 1, 0)), fitting));
    EACH (i, PLANE_ROWS == 16 ? 1 : 5) {
        reached = either(reached, both(moved(reached, 0, -(1 << i)), fitting));
        fitting = both(fitting, moved(fitting, 0, -(1 << i)));
    }
    return reached;
}

/* Where a turn takes the reached poses: by any kick, and in `by_last_kick` by the fifth. */
PLANE_INLINE plane turned(const struct search *search, int piece, int from, int to,
                          plane *by_last_kick)
{
    plane waiting = search->reached[from], arrived = {0};
    EACH (i, OM_KICK_COUNT) {
        struct om_point kick = om_srs_kick(piece, from, to, i);
        *by_last_kick = moved(waiting, kick.x, kick.y);
        arrived = either(arrived, *by_last_kick);
        waiting = without(waiting, moved(search->fitting[to], -kick.x, -kick.y));
    }
    return both(arrived, search->fitting[to]);
}

PLANE_INLINE plane turned_into(const struct search *search, int piece, int to, plane *by_last_kick)
{
    plane clockwise_last, anticlockwise_last;
    plane arrived =
        either(turned(search, piece, (to + 3) % OM_TURN_COUNT, to, &clockwise_last),
               turned(search, piece, (to + 1) % OM_TURN_COUNT, to, &anticlockwise_last));
    *by_last_kick = either(clockwise_last, anticlockwise_last);
    return arrived;
}

/* Notes the resting poses that are reached so far. True if there are no others. */
PLANE_INLINE bool collect(const struct search *search, int piece, struct found *found)
{
    plane missing = {0};
    EACH (turns, om_srs_distinct(piece)) {
        plane reached = search->reached[turns], wanted = resting(search->fitting[turns]);
        if (om_srs_distinct(piece) == 2)
            reached = either(reached, search->reached[turns + 2]);
        found->placements[turns] = both(wanted, reached);
        missing = either(missing, without(wanted, reached));
    }
    return !any(missing);
}

PLANE_INLINE void begin(struct search *search, plane blocked, int piece, struct om_pose start)
{
    int distinct = om_srs_distinct(piece);
    lane origin[OM_MAX_BOARD_WIDTH] = {0};
    if (PLANE_ROWS > 16)
        origin[start.x] = (lane)1 << start.y;
    EACH (turns, OM_TURN_COUNT) {
        plane fitting = fitting_poses(blocked, piece, turns % distinct);
        bool starts_here = turns == start.turns || piece == OM_PIECE_O;
        plane reached = PLANE_ROWS == 16 ? under_open_sky(fitting)
                        : starts_here    ? plane_from(origin)
                                         : (plane){0};
        search->fitting[turns] = fitting;
        search->reached[turns] = slid(slid(reached, fitting), fitting);
    }
}

/* Tries every key on every reached pose. False if that adds none. */
PLANE_INLINE bool spread(struct search *search, int piece)
{
    plane gained = {0};
    EACH (turns, piece == OM_PIECE_O ? 1 : OM_TURN_COUNT) {
        plane reached = search->reached[turns], by_last_kick;
        if (piece != OM_PIECE_O)
            reached = either(reached, turned_into(search, piece, turns, &by_last_kick));
        reached = slid(slid(reached, search->fitting[turns]), search->fitting[turns]);
        gained = either(gained, without(reached, search->reached[turns]));
        search->reached[turns] = reached;
    }
    return any(gained);
}

/* Notes the resting poses of a T that have three corners blocked, and those that have both front
 * corners blocked. False if there are none. */
PLANE_INLINE bool find_slots(const struct search *search, plane blocked, struct found *found)
{
    plane all = {0};
    EACH (turns, OM_TURN_COUNT) {
        plane corners[4];
        EACH (i, 4)
            corners[i] = inverse(free_at(blocked, om_t_corner(turns, i)));
        plane front = both(corners[0], corners[1]), back = both(corners[2], corners[3]);
        plane three = either(both(front, either(corners[2], corners[3])),
                             both(back, either(corners[0], corners[1])));
        found->spins[turns] = both(three, resting(search->fitting[turns]));
        found->full_spins[turns] = front;
        all = either(all, found->spins[turns]);
    }
    return any(all);
}

/* Keeps the slots that a turn leads into. */
PLANE_INLINE void find_spins(const struct search *search, struct found *found)
{
    EACH (turns, OM_TURN_COUNT) {
        plane by_last_kick, arrived = turned_into(search, OM_PIECE_T, turns, &by_last_kick);
        found->spins[turns] = both(found->spins[turns], arrived);
        found->full_spins[turns] =
            both(found->spins[turns], either(found->full_spins[turns], by_last_kick));
    }
}

PLANE_INLINE void flood_piece(plane blocked, int piece, struct om_pose start, bool with_spins,
                              struct found *found)
{
    struct search search;
    begin(&search, blocked, piece, start);
    bool has_spins = piece == OM_PIECE_T && with_spins && find_slots(&search, blocked, found);
    /* A spin can start from any pose, so then all of them are needed. */
    while ((!collect(&search, piece, found) || has_spins) && spread(&search, piece))
        continue;
    if (has_spins)
        find_spins(&search, found);
    found->has_spins = has_spins;
}

PLANE_TARGET static void flood(const plane *blocked, struct om_pose start, bool with_spins,
                               struct found *found)
{
#if PART_COLUMNS == 1
    flood_piece(*blocked, start.piece, start, with_spins, found);
#else
#define FLOOD_CASE(piece)                                                                          \
    case piece:                                                                                    \
        flood_piece(*blocked, piece, start, with_spins, found);                                    \
        break
    switch (start.piece) {
        FLOOD_CASE(OM_PIECE_I);
        FLOOD_CASE(OM_PIECE_J);
        FLOOD_CASE(OM_PIECE_L);
        FLOOD_CASE(OM_PIECE_O);
        FLOOD_CASE(OM_PIECE_S);
        FLOOD_CASE(OM_PIECE_T);
        FLOOD_CASE(OM_PIECE_Z);
    default:
        __builtin_unreachable();
    }
#endif
}

PLANE_INLINE bool holds(const plane *poses, struct om_pose pose)
{
    lane column;
    memcpy(&column, (const char *)poses + pose.x * sizeof column, sizeof column);
    return column >> pose.y & 1;
}

PLANE_INLINE uint64_t word_of(const plane *poses, int index)
{
    uint64_t word;
    memcpy(&word, (const char *)poses + index * sizeof word, sizeof word);
    return word;
}

PLANE_INLINE int words_in_use(const struct om_board *board)
{
    return (board->width * PLANE_ROWS + 63) / 64;
}

PLANE_TARGET static int list(const struct om_board *board, struct om_pose start, bool with_spins,
                             struct om_pose *placements)
{
    struct found found;
    plane blocked = blocked_cells(board);
    flood(&blocked, start, with_spins, &found);
    int count = 0, words = words_in_use(board);
    for (int turns = 0; turns < om_srs_distinct(start.piece); turns++)
        for (int i = 0; i < words; i++)
            for (uint64_t bits = word_of(&found.placements[turns], i); bits; bits &= bits - 1) {
                unsigned index = 64 * i + om_lowest_bit(bits);
                placements[count++] = (struct om_pose){.piece = start.piece,
                                                       .turns = turns,
                                                       .x = index / PLANE_ROWS,
                                                       .y = index % PLANE_ROWS};
            }
    for (struct om_pose *pose = placements; found.has_spins && pose < placements + count; pose++)
        pose->spin =
            holds(&found.spins[pose->turns], *pose) + holds(&found.full_spins[pose->turns], *pose);
    return count;
}

#if PLANE_ROWS == 16
PLANE_TARGET static uint64_t count_after(const struct om_board *board, const struct om_forms *forms,
                                         const struct om_pose *placements, int count, int piece)
{
    /* A window on a strip is the plane of a piece in any column. */
    lane strips[OM_TURN_COUNT][2 * OM_MAX_BOARD_WIDTH] = {{0}};
    for (int turns = 0; count && turns < OM_TURN_COUNT; turns++)
        for (int x = 0; x < OM_PIECE_CELLS; x++)
            strips[turns][OM_MAX_BOARD_WIDTH + x] = forms->of[placements->piece][turns].columns[x];
    plane before = blocked_cells(board);
    uint64_t total = 0;
    int distinct = om_srs_distinct(piece);
    for (const struct om_pose *pose = placements; pose < placements + count; pose++) {
        const lane *columns = strips[pose->turns] + OM_MAX_BOARD_WIDTH - pose->x;
        plane blocked = either(before, moved(plane_from(columns), 0, pose->y));
        struct found found;
        flood(&blocked, (struct om_pose){.piece = piece}, false, &found);
        for (int turns = 0; turns < distinct; turns++)
            EACH (i, PLANE_WORDS)
                total += om_bit_count(word_of(&found.placements[turns], i));
    }
    return total;
}

const struct om_move_kernel KERNEL = {list, count_after};
#else
const struct om_move_kernel KERNEL = {list, NULL};
#endif
