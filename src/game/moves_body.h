/* The move generator: a flood fill on bitboards, called planes, that moves all poses at once. It
 * is compiled once for each kind of plane. The includer defines KERNEL, its name, and what plane.h
 * asks for. A kick is one of the five offsets that SRS tries in turn until a turned piece fits.
 *
 * For each orientation, one plane holds the poses that fit and another those that are reached, each
 * by its centre. A key is a shift of the whole plane; a turn is five, each for the poses that no
 * earlier kick took. The planes only gain poses that a key leads to, and grow until no key adds
 * any, so they end as exactly the reachable poses. They may stop sooner, once every resting pose is
 * reached.
 *
 * Lanes of 16 rows do not hold the spawn, and serve only low stacks (om_low_stack_limit). There
 * every pose under open sky is reachable, so the search starts from all of those. No kick moves a
 * centre by more than two rows, and within two rows of the top only a wall can block a turn, which
 * the first kicks undo. So the rows that the lanes lack only affect poses in the sky. */
#include "game/moves.h"
#include "game/plane.h"
#include "game/srs.h"

#define EACH(index, count)                                                                         \
    UNROLLED for (int(index) = 0, index##_end = (count); (index) < index##_end; (index)++)

/* Compiles `action(piece)` once for each piece. */
/* clang-format off */
#define WITH_CONSTANT_PIECE(piece, action) \
    switch (piece) { \
    case OM_PIECE_I: action(OM_PIECE_I); break; \
    case OM_PIECE_J: action(OM_PIECE_J); break; \
    case OM_PIECE_L: action(OM_PIECE_L); break; \
    case OM_PIECE_O: action(OM_PIECE_O); break; \
    case OM_PIECE_S: action(OM_PIECE_S); break; \
    case OM_PIECE_T: action(OM_PIECE_T); break; \
    case OM_PIECE_Z: action(OM_PIECE_Z); break; \
    default: __builtin_unreachable(); \
    }
/* clang-format on */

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

PLANE_INLINE plane under_open_sky(plane fitting)
{
    EACH (i, 4)
        fitting = both(fitting, lowered(fitting, 1 << i));
    return fitting;
}

/* Poses that keys lead to if they fit, before the sideways part of each key. Shifts across lanes
 * cost the most, and this way all keys share them. */
struct arrivals {
    plane by_step[2 * OM_LONGEST_KICK + 1];
};

PLANE_INLINE void send(struct arrivals *arrivals, plane poses, struct om_point step)
{
    plane *waiting = &arrivals->by_step[OM_LONGEST_KICK + step.x];
    *waiting = either(*waiting, moved(poses, 0, step.y));
}

PLANE_INLINE plane arrived(const struct arrivals *arrivals, plane fitting, int longest)
{
    plane poses = {0};
    EACH (i, 2 * longest + 1)
        poses =
            either(poses, moved(arrivals->by_step[OM_LONGEST_KICK + i - longest], i - longest, 0));
    return both(poses, fitting);
}

PLANE_INLINE void send_turn(struct arrivals *arrivals, plane poses, plane fitting, int piece,
                            int from, int to)
{
    EACH (i, OM_KICK_COUNT) {
        struct om_point step = om_plane_step(piece, from, to, om_srs_kick(piece, from, to, i));
        send(arrivals, poses, step);
        poses = without(poses, moved(fitting, -step.x, -step.y));
    }
}

/* Both turns that end in `to`. */
PLANE_INLINE void send_turns(struct arrivals *arrivals, const struct search *search, int piece,
                             int to)
{
    int left = (to + 3) % OM_TURN_COUNT, right = (to + 1) % OM_TURN_COUNT;
    plane fitting = search->fitting[to];
    if (om_srs_distinct(piece) == OM_TURN_COUNT && to % 2) { /* north and south kick alike */
        send_turn(arrivals, either(search->reached[left], search->reached[right]), fitting, piece,
                  left, to);
        return;
    }
    send_turn(arrivals, search->reached[left], fitting, piece, left, to);
    send_turn(arrivals, search->reached[right], fitting, piece, right, to);
}

/* Adds the poses straight below, by doubling the distance (a Kogge-Stone fill). Over a low stack
 * one row is enough: the search starts from every pose under open sky, and spread() repeats. */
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
PLANE_INLINE void begin_in_the_sky(struct search *search, int piece)
{
    plane *reached = search->reached;
    const plane *fitting = search->fitting;
    EACH (turns, om_srs_distinct(piece))
        reached[turns] =
            fallen(slid(under_open_sky(fitting[turns]), fitting[turns]), fitting[turns]);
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
        begin_in_the_sky(search, piece);
    else
        begin_at(search, piece, start);
}

/* Tries every key of SRS on every reached pose. False if that adds none. */
PLANE_INLINE bool spread_by_srs(struct search *search, int piece)
{
    plane gained = {0};
    EACH (i, OM_TURN_COUNT) {
        /* North and south do not wait for each other, and nor do east and west. */
        int turns = 2 * (i % 2) + i / 2;
        plane before = search->reached[turns], fitting = search->fitting[turns];
        struct arrivals arrivals = {0};
        send(&arrivals, before, (struct om_point){-1, 0});
        send(&arrivals, before, (struct om_point){1, 0});
        if (piece == OM_PIECE_O)
            send(&arrivals, search->reached[(turns + 1) % OM_TURN_COUNT], (struct om_point){0});
        else
            send_turns(&arrivals, search, piece, turns);
        plane reached = either(before, arrived(&arrivals, fitting, piece == OM_PIECE_I ? 2 : 1));
        search->reached[turns] = reached = fallen(reached, fitting);
        gained = either(gained, without(reached, before));
    }
    return any(gained);
}

enum { EVERY_KEY = 0xffff, HALF_TURNS = 0x2184 };

enum { WIDEST_STEP = OM_MAX_KICK_LENGTH + 1 };

/* The poses of orientation `to` that a slide or a turn leads to, by any table. Vectors shift across
 * lanes only by constants, so it keeps a plane for each sideways step, made by shifts of one. */
PLANE_INLINE plane arrive_by_table(const struct om_turning *turning, const struct search *search,
                                   unsigned sources, int to)
{
    plane fitting_planes[2 * WIDEST_STEP + 1], waiting_planes[2 * WIDEST_STEP + 1];
    plane *fitting = fitting_planes + WIDEST_STEP, *waiting = waiting_planes + WIDEST_STEP;
    fitting[0] = search->fitting[to];
    waiting[0] = (plane){0};
    for (int x = 1; x <= turning->widest_step; x++) {
        fitting[x] = moved(fitting[x - 1], -1, 0);
        fitting[-x] = moved(fitting[1 - x], 1, 0);
        waiting[x] = waiting[-x] = x == 1 ? search->reached[to] : (plane){0};
    }
    for (sources &= ~(1U << to); sources; sources &= sources - 1) {
        int from = om_lowest_bit(sources);
        const struct om_turn *steps = &turning->steps[from][to];
        plane poses = search->reached[from];
        for (const struct om_kick *step = steps->kicks; step < steps->kicks + steps->count;
             step++) {
            waiting[step->x] = either(waiting[step->x], moved(poses, 0, step->y));
            poses = without(poses, step->y < 0 ? moved(fitting[step->x], 0, -step->y)
                                               : lowered(fitting[step->x], step->y));
        }
    }
    plane rightwards = {0}, leftwards = {0};
    for (int x = turning->widest_step; x > 0; x--) {
        rightwards = moved(either(rightwards, waiting[x]), 1, 0);
        leftwards = moved(either(leftwards, waiting[-x]), -1, 0);
    }
    return both(either(waiting[0], either(rightwards, leftwards)), fitting[0]);
}

/* Reaches every pose. An orientation is worked on while it lacks some, and only with the turns from
 * those that have gained since. */
PLANE_TARGET static void flood_by_table(const struct om_turning *turning, struct search *search,
                                        unsigned news)
{
    enum { ALL = (1 << OM_TURN_COUNT) - 1 };
    unsigned open = 0;
    EACH (turns, OM_TURN_COUNT)
        open |= (unsigned)any(without(search->fitting[turns], search->reached[turns])) * ALL
                << 4 * turns;
    while (news &= open) {
        int to = om_lowest_bit(news) / 4;
        plane before = search->reached[to], fitting = search->fitting[to];
        plane reached = either(before, arrive_by_table(turning, search, news >> 4 * to & ALL, to));
        search->reached[to] = reached = fallen(reached, fitting);
        news &= ~((unsigned)ALL << 4 * to);
        news |= any(without(reached, before)) * 0x1111U << to;
        open &= ~((unsigned)!any(without(fitting, reached)) * ALL << 4 * to);
    }
}

PLANE_INLINE plane three_corners(plane blocked)
{
    plane corners[4];
    EACH (i, 4)
        corners[i] = inverse(free_at(blocked, om_t_corner(0, i)));
    return either(both(both(corners[0], corners[1]), either(corners[2], corners[3])),
                  both(both(corners[2], corners[3]), either(corners[0], corners[1])));
}

/* Notes the resting poses in which a turn might be a spin. False if there are none. */
PLANE_INLINE bool find_slots(const struct search *search, plane blocked, int piece,
                             enum om_spins spins, plane *slots)
{
    plane all = {0};
    EACH (turns, om_srs_distinct(piece)) {
        plane fitting = search->fitting[turns];
        plane tight = piece == OM_PIECE_T ? three_corners(blocked) : (plane){0};
        if (spins >= OM_ALL_MINIS)
            tight =
                either(tight, inverse(either(either(moved(fitting, -1, 0), moved(fitting, 1, 0)),
                                             lowered(fitting, 1))));
        slots[turns] = both(tight, resting(fitting));
        all = either(all, slots[turns]);
    }
    return any(all);
}

/* `slots` may be NULL. True if it has filled them in. */
PLANE_INLINE bool flood_piece(const struct om_generator *generator, plane blocked, int piece,
                              struct om_pose start, struct search *search, plane *slots)
{
    begin(search, blocked, piece, start);
    bool has_slots = slots && om_can_spin(generator->spins, piece) &&
                     find_slots(search, blocked, piece, generator->spins, slots);
    /* A spin can start from any pose, so then all of them are needed. */
    if (!has_slots && collect(search, piece))
        return false;
    const struct om_turning *turning = &generator->turning[piece];
    unsigned untried = EVERY_KEY;
    if (PART_COLUMNS > 1 && turning->is_srs) {
        while (spread_by_srs(search, piece))
            if (!has_slots && collect(search, piece))
                return false;
        untried = turning->has_half_turns ? HALF_TURNS : 0;
    }
    if (untried)
        flood_by_table(turning, search, untried);
    if (untried || has_slots)
        collect(search, piece);
    return has_slots;
}

PLANE_TARGET static bool flood(const struct om_generator *generator, const plane *blocked,
                               struct om_pose start, struct search *search, plane *slots)
{
#if PART_COLUMNS == 1
    return flood_piece(generator, *blocked, start.piece, start, search, slots);
#else
#define FLOOD(piece) return flood_piece(generator, *blocked, piece, start, search, slots)
    WITH_CONSTANT_PIECE(start.piece, FLOOD)
#endif
}

PLANE_INLINE bool holds(const plane *poses, struct om_point centre)
{
    if ((unsigned)centre.x >= OM_MAX_BOARD_WIDTH || (unsigned)centre.y >= PLANE_ROWS)
        return false;
    lane column;
    memcpy(&column,
           (const char *)poses + place_of_column(centre.x, OM_MAX_BOARD_WIDTH) * sizeof column,
           sizeof column);
    return column >> centre.y & 1;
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

/* Does a reached pose turn to `centre` by that step? No earlier one may fit. */
PLANE_INLINE bool steps_into(const plane *reached, const plane *fitting,
                             const struct om_kick *first, const struct om_kick *step,
                             struct om_point centre)
{
    struct om_point source = {centre.x - step->x, centre.y - step->y};
    bool does = holds(reached, source);
    for (; does && first < step; first++)
        does = !holds(fitting, (struct om_point){source.x + first->x,
                                                 OM_MIN(source.y + first->y, PLANE_ROWS - 1)});
    return does;
}

/* The best spin of any turn that ends in a placement. */
PLANE_TARGET static int best_spin(const struct om_generator *generator, const struct search *search,
                                  const struct om_board *board, struct om_pose pose)
{
    struct om_point centre = om_srs_centre(pose);
    int best = OMINO_SPIN_NONE;
    for (int to = pose.turns; to < OM_TURN_COUNT; to += om_srs_distinct(pose.piece))
        for (int from = 0; from < OM_TURN_COUNT; from++) {
            const struct om_turn *steps = &generator->turning[pose.piece].steps[from][to];
            for (const struct om_kick *step = steps->kicks;
                 step < steps->kicks + steps->count && best != OMINO_SPIN_FULL; step++)
                if ((!best || step->makes_full) &&
                    steps_into(&search->reached[from], &search->fitting[to], steps->kicks, step,
                               centre))
                    best =
                        om_spin_after_turn(generator->spins, &generator->forms, board, pose, *step);
        }
    return best;
}

PLANE_TARGET static int list(const struct om_generator *generator, const struct om_board *board,
                             struct om_pose start, bool with_spins, struct om_pose *placements)
{
    struct search search;
    plane blocked = blocked_cells(board), slots[OM_TURN_COUNT];
    bool has_slots = flood(generator, &blocked, start, &search, with_spins ? slots : NULL);
    int count = 0, words = words_in_use(board);
    for (int turns = 0; turns < om_srs_distinct(start.piece); turns++) {
        struct om_point corner = om_srs_corner(start.piece, turns);
        plane poses = in_order(search.placements[turns]);
        for (int i = 0; i < words; i++)
            for (uint64_t bits = word_of(&poses, i); bits; bits &= bits - 1) {
                unsigned index = 64 * i + om_lowest_bit(bits);
                placements[count++] = (struct om_pose){.piece = start.piece,
                                                       .turns = turns,
                                                       .x = (int)(index / PLANE_ROWS) + corner.x,
                                                       .y = (int)(index % PLANE_ROWS) + corner.y};
            }
    }
    for (struct om_pose *pose = placements; has_slots && pose < placements + count; pose++)
        if (holds(&slots[pose->turns], om_srs_centre(*pose)))
            pose->spin = best_spin(generator, &search, board, *pose);
    return count;
}

#if PLANE_ROWS == 16
/* A strip holds a piece's columns between two runs of empty ones, so the right window on it is the
 * plane of that piece at any x. */
enum { STRIP_LENGTH = 2 * OM_MAX_BOARD_WIDTH };

struct strips {
    lane of[OM_TURN_COUNT][STRIP_LENGTH];
};

/* Without an instruction to count bits, the lanes do it. A piece cannot rest in two rows that
 * touch, so each pair of bits holds one pose at most, and both parts add up without a carry. */
PLANE_INLINE uint64_t count_placements(const struct search *search, int piece)
{
#if PART_BITS
    uint64_t total = 0;
    EACH (turns, om_srs_distinct(piece))
        EACH (i, PLANE_WORDS)
            total += om_bit_count(word_of(&search->placements[turns], i));
    return total;
#else
    part bytes = {0};
    EACH (turns, om_srs_distinct(piece)) {
        part pairs = {0};
        EACH (i, PARTS)
            pairs +=
                (search->placements[turns].parts[i] | search->placements[turns].parts[i] >> 1) &
                0x5555;
        part nibbles = (pairs & 0x3333) + (pairs >> 2 & 0x3333);
        bytes += (nibbles + (nibbles >> 4)) & 0x0f0f;
    }
    uint64_t words[2];
    part sums = (bytes & 0xff) + (bytes >> 8);
    memcpy(words, &sums, sizeof words);
    return (words[0] + words[1]) * UINT64_C(0x0001000100010001) >> 48;
#endif
}

PLANE_INLINE uint64_t count_piece_after(const struct om_generator *generator, plane before,
                                        const struct strips *strips,
                                        const struct om_pose *placements, int count, int piece)
{
    uint64_t total = 0;
    for (const struct om_pose *pose = placements; pose < placements + count; pose++) {
        plane added = plane_at(strips->of[pose->turns], STRIP_LENGTH, OM_MAX_BOARD_WIDTH - pose->x);
        plane blocked = either(before, moved(added, 0, pose->y));
        struct search search;
        flood_piece(generator, blocked, piece, (struct om_pose){0}, &search, NULL);
        total += count_placements(&search, piece);
    }
    return total;
}

PLANE_TARGET static uint64_t count_after(const struct om_generator *generator,
                                         const struct om_board *board,
                                         const struct om_pose *placements, int count, int piece)
{
    struct strips strips = {0};
    for (int turns = 0; count && turns < OM_TURN_COUNT; turns++)
        for (int x = 0; x < OM_PIECE_CELLS; x++)
            strips.of[turns][place_of_column(OM_MAX_BOARD_WIDTH + x, STRIP_LENGTH)] =
                generator->forms.of[placements->piece][turns].columns[x];
    uint64_t total;
#define COUNT(piece)                                                                               \
    total = count_piece_after(generator, blocked_cells(board), &strips, placements, count, piece)
    WITH_CONSTANT_PIECE(piece, COUNT)
    return total;
}

const struct om_move_kernel KERNEL = {list, count_after};
#else
const struct om_move_kernel KERNEL = {list, NULL};
#endif
