/* The move generator: a flood fill on bitboards, called planes, that moves all poses at once. It
 * is compiled once for each kind of plane. The includer defines KERNEL, its name, and what plane.h
 * asks for.
 *
 * For each orientation, one plane holds the poses that fit and another those that are reached, each
 * by its centre (om_plane_step). A key is a shift of the whole plane; a turn is one for each kick,
 * of the poses that no earlier kick took. The planes only gain poses that a key leads to, and grow
 * until no key adds any, so they end as exactly the reachable poses. They may stop sooner, once
 * every resting pose is reached.
 *
 * Lanes of 16 rows do not hold the spawn, and serve only low stacks. There every pose under open
 * sky is reachable, so the search starts from all of those. moves.c says when lanes are enough. */
#include "game/flood_spins.h"
#include "game/flood_srs.h"
#include "game/flood_table.h"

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

/* The copy lets the other paths keep the search in registers. */
PLANE_INLINE void flood_copy_by_table(const struct om_turning *turning, struct search *search,
                                      unsigned untried)
{
    struct search copy;
    EACH (turns, OM_TURN_COUNT)
        EACH (i, PARTS) {
            copy.fitting[turns].parts[i] = search->fitting[turns].parts[i];
            copy.reached[turns].parts[i] = search->reached[turns].parts[i];
        }
    flood_by_table(turning, &copy, untried);
    EACH (turns, OM_TURN_COUNT)
        EACH (i, PARTS)
            search->reached[turns].parts[i] = copy.reached[turns].parts[i];
}

/* `slots` may be NULL. True if it has filled them in. */
PLANE_INLINE bool flood_piece(const struct om_generator *generator, plane blocked, int piece,
                              struct om_pose start, struct search *search, plane *slots)
{
    const struct om_turning *turning = &generator->turning[piece];
    if (piece == OM_PIECE_O && turning->is_srs)
        start.turns = 0;
    begin(search, blocked, piece, start);
    bool has_slots = slots && om_can_spin(generator->spins, piece) &&
                     find_slots(search, blocked, piece, generator->spins, slots);
    /* A spin can start from any pose, so then all of them are needed. */
    if (!has_slots && collect(search, piece))
        return false;
    unsigned untried = EVERY_KEY;
    if (UNROLLS_SRS && turning->is_srs) {
        while (spread_by_srs(search, piece))
            if (!has_slots && collect(search, piece))
                return false;
        untried = turning->has_more_turns ? HALF_TURNS : 0;
    }
    if (untried)
        flood_copy_by_table(turning, search, untried);
    if (untried || has_slots)
        collect(search, piece);
    return has_slots;
}

PLANE_TARGET static bool flood(const struct om_generator *generator, const plane *blocked,
                               struct om_pose start, struct search *search, plane *slots)
{
#if !UNROLLS_SRS
    return flood_piece(generator, *blocked, start.piece, start, search, slots);
#else
#define FLOOD(piece) return flood_piece(generator, *blocked, piece, start, search, slots)
    WITH_CONSTANT_PIECE(start.piece, FLOOD)
#endif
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
