#include "support/naive_puzzles.h"

#include "base/bits.h"
#include "base/error.h"
#include "omino/format.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CELLS = 16, MOST_PLACEMENTS = 1024, MOST_KINDS = 16 };

/* ---- Making them ---- */

static void draw_target(struct full_puzzle *it, struct om_random *random)
{
    static const char *const mixes[] = {"#", "####.", "###?", "####!", "#####!!??.", "?", "!??"};
    const char *mix = mixes[om_random_below(random, OM_LENGTH(mixes))];
    int width = 2 + (int)om_random_below(random, 4),
        height = 2 + (int)om_random_below(random, MOST_CELLS / width - 1);
    height -= width * height > 12 && om_random_below(random, 4);
    bool is_mirrored = !om_random_below(random, 3);
    char *next = it->drawing;
    for (int y = 0; y < height; y++, *next++ = y < height ? '/' : '\0')
        for (int x = 0; x < width; x++, next++) {
            *next = is_mirrored && 2 * x >= width ? next[width - 1 - 2 * x]
                                                  : mix[om_random_below(random, strlen(mix))];
            *next = x + y == 0 && *next == '.' ? '#' : *next;
            it->plain |= (*next == '#') << (y * width + x);
            it->optional |= (*next == '?') << (y * width + x);
            it->required |= (*next == '!') << (y * width + x);
        }
}

/* A piece may come twice, at two prices. */
static void list_pieces(struct full_puzzle *it, struct om_random *random)
{
    static const char *const names[] = {"1x1", "1x2", "L3", "I3",    "O4",     "T4",
                                        "L4",  "S4",  "P5", "#./.#", "##./..#"};
    static const char *const counts[] = {"",   "",     ":1",    ":1",    ":2",
                                         ":3", ":1..", ":1..2", ":0..2", ":2..2"};
    bool has_prices = om_random_below(random, 2);
    uint32_t first = om_random_below(random, OM_LENGTH(names)),
             step = 1 + om_random_below(random, OM_LENGTH(names) - 1);
    for (uint32_t i = 0, count = 1 + om_random_below(random, 4), name = first; i < count; i++) {
        char price[16] = "";
        const char *terms = counts[om_random_below(random, OM_LENGTH(counts))];
        bool repeats = i == 1 && has_prices && !om_random_below(random, 3);
        name = (name + (repeats ? 0 : step)) % OM_LENGTH(names);
        if (has_prices)
            snprintf(price, sizeof price, "@%u.%u", om_random_below(random, 5), i);
        size_t length = strlen(it->list);
        snprintf(it->list + length, sizeof it->list - length, "%s%s%s%s", i ? "," : "", names[name],
                 name == 0 && !*terms ? ":3" : terms, price);
    }
}

static void lay_start(struct full_puzzle *it, struct om_random *random)
{
    const omino_pieces *pieces = it->puzzle.pieces;
    unsigned open = it->plain | it->optional | it->required;
    require((it->start = om_tiling_new(it->puzzle.target, pieces, 2)));
    int64_t count = 0;
    for (int draw = 0; draw < 6 && count < 2; draw++) {
        struct om_placement at = {(int)om_random_below(random, 4), (int)om_random_below(random, 4),
                                  om_random_below(random, pieces->shape_count)};
        if (at.x + pieces->shapes[at.shape].width > it->puzzle.target->width ||
            at.y + pieces->shapes[at.shape].height > it->puzzle.target->height ||
            cells_under(it->puzzle, at) & ~open)
            continue;
        open &= ~cells_under(it->puzzle, at);
        it->start->placements[count++] = at;
    }
    it->start->summary.pieces = count;
    om_tiling_finish(it->start);
}

struct full_puzzle random_full_puzzle(struct om_random *random)
{
    struct full_puzzle it = {.is_free = om_random_below(random, 4)};
    draw_target(&it, random);
    list_pieces(&it, random);
    omino_pieces_options options = {sizeof options, it.is_free,
                                    it.is_free || om_random_below(random, 2)};
    assert_ok(omino_grid_read(it.drawing, NULL, &it.puzzle.target, NULL));
    assert_ok(omino_pieces_read(it.list, &options, &it.puzzle.pieces, NULL));
    require(it.puzzle.target && it.puzzle.pieces);
    if (!om_random_below(random, 3))
        lay_start(&it, random);
    return it;
}

void full_puzzle_free(struct full_puzzle *it)
{
    omino_tiling_free(it->start);
    puzzle_free(it->puzzle);
}

/* ---- Solving them ---- */

struct search {
    const struct full_puzzle *it;
    enum naive_goal goal;
    unsigned must, may;
    int least[MOST_KINDS], most[MOST_KINDS];  /* of each kind */
    int room[MOST_KINDS], copies[MOST_KINDS]; /* of each piece */
    struct {
        unsigned cells;
        int piece;
    } options[MOST_PLACEMENTS];
    int option_count, depth;
    unsigned path[MOST_CELLS];
    int images[8][MOST_CELLS], moves[8], symmetry_count;
    uint64_t kept[8]; /* the perfect tilings that each symmetry keeps */
    struct naive_answer answer;
};

static void take_counts(struct search *search)
{
    const omino_pieces *pieces = search->it->puzzle.pieces;
    for (int i = 0; i < pieces->kind_count; i++) {
        struct om_kind kind = pieces->kinds[i];
        bool is_packed = search->goal >= NAIVE_PACK_ALL && !kind.has_range;
        search->most[i] = kind.stock != OM_UNLIMITED ? (int)kind.stock : is_packed ? 1 : MOST_CELLS;
        search->least[i] =
            is_packed && search->goal == NAIVE_PACK_ALL ? search->most[i] : (int)kind.least;
        search->room[kind.piece] += search->most[i];
    }
}

/* Tries every way to share the copies out among the kinds. False if none keeps the counts. */
static bool find_prices(struct search *search, int kind, int64_t price, int64_t range[2])
{
    const omino_pieces *pieces = search->it->puzzle.pieces;
    if (kind == pieces->kind_count) {
        for (int piece = 0; piece < pieces->piece_count; piece++)
            if (search->copies[piece])
                return false;
        range[0] = OM_MIN(range[0], price);
        range[1] = OM_MAX(range[1], price);
        return true;
    }
    bool is_found = false;
    int *left = &search->copies[pieces->kinds[kind].piece];
    for (int taken = search->least[kind]; taken <= OM_MIN(search->most[kind], *left); taken++) {
        *left -= taken;
        is_found |= find_prices(search, kind + 1, price + taken * pieces->kinds[kind].price, range);
        *left += taken;
    }
    return is_found;
}

static unsigned image_of(const int *images, unsigned cells)
{
    unsigned image = 0;
    for (; cells; cells &= cells - 1)
        image |= 1U << images[om_lowest_bit(cells)];
    return image;
}

static bool keeps_path(const struct search *search, const int *images, int depth)
{
    int kept = 0;
    for (int i = 0; i < depth * depth; i++)
        kept += image_of(images, search->path[i / depth]) == search->path[i % depth];
    return kept == depth;
}

static void find_symmetries(struct search *search)
{
    int width = search->it->puzzle.target->width, left = width, right = 0, top = MOST_CELLS,
        bottom = 0;
    unsigned cells = search->must | search->may, laid = 0;
    for (unsigned rest = cells; rest; rest &= rest - 1) {
        left = OM_MIN(left, om_lowest_bit(rest) % width);
        right = OM_MAX(right, om_lowest_bit(rest) % width + 1);
        top = OM_MIN(top, om_lowest_bit(rest) / width);
        bottom = om_lowest_bit(rest) / width + 1;
    }
    for (int i = 0; i < search->depth; i++)
        laid |= search->path[i];
    for (int move = 0; move < (right - left == bottom - top ? 8 : 4); move++) {
        int *images = search->images[search->symmetry_count];
        for (unsigned rest = cells; rest; rest &= rest - 1) {
            int cell = om_lowest_bit(rest);
            struct om_cell to = moved_cell(move, cell % width - left, cell / width - top,
                                           right - left, bottom - top);
            images[cell] = (top + to.y) * width + left + to.x;
        }
        search->moves[search->symmetry_count] = move;
        search->symmetry_count +=
            image_of(images, search->must & ~laid) == (search->must & ~laid) &&
            image_of(images, search->may & ~laid) == (search->may & ~laid) &&
            keeps_path(search, images, search->depth);
    }
}

static void take_cover(struct search *search, unsigned covered)
{
    struct naive_answer *answer = &search->answer;
    int64_t errors = om_bit_count((covered ^ search->must) & ~search->may),
            range[2] = {INT64_MAX, -1};
    if ((answer->errors >= 0 && errors > answer->errors) || !find_prices(search, 0, 0, range))
        return;
    answer->price = errors == answer->errors ? OM_MIN(answer->price, range[0]) : range[0];
    answer->errors = errors;
    if (errors)
        return;
    answer->perfect++;
    answer->highest_price = OM_MAX(answer->highest_price, range[1]);
    for (int i = 0; i < search->symmetry_count; i++)
        search->kept[i] += keeps_path(search, search->images[i], search->depth);
}

static void visit(struct search *search, int from, unsigned covered)
{
    take_cover(search, covered);
    for (int i = from; i < search->option_count; i++) {
        int piece = search->options[i].piece;
        if (search->options[i].cells & covered || search->copies[piece] == search->room[piece])
            continue;
        search->copies[piece]++;
        search->path[search->depth++] = search->options[i].cells;
        visit(search, i + 1, covered | search->options[i].cells);
        search->depth--;
        search->copies[piece]--;
    }
}

static void list_options(struct search *search)
{
    const omino_grid *target = search->it->puzzle.target;
    const omino_pieces *pieces = search->it->puzzle.pieces;
    for (int shape = 0; shape < pieces->shape_count; shape++)
        for (int y = 0; y + pieces->shapes[shape].height <= target->height; y++)
            for (int x = 0; x + pieces->shapes[shape].width <= target->width; x++) {
                unsigned cells =
                    cells_under(search->it->puzzle, (struct om_placement){x, y, shape});
                search->options[search->option_count].cells = cells;
                search->options[search->option_count].piece = pieces->piece_of_shape[shape];
                search->option_count += search->goal == NAIVE_OVERHANGING_COVER ||
                                        !(cells & ~(search->must | search->may));
            }
}

/* By Burnside's lemma. */
static uint64_t count_orbits(const struct search *search, bool only_turns)
{
    uint64_t kept = 0, symmetries = 0;
    for (int i = 0; i < search->symmetry_count; i++)
        if (!only_turns || om_bit_count(search->moves[i]) % 2 == 0) {
            kept += search->kept[i];
            symmetries++;
        }
    return symmetries ? kept / symmetries : 0;
}

struct naive_answer naive_answer(const struct full_puzzle *it, enum naive_goal goal)
{
    bool packs = goal >= NAIVE_PACK_ALL;
    struct search search = {it, goal, it->required | (packs ? 0 : it->plain),
                            it->optional | (packs ? it->plain : 0), .answer.errors = -1};
    take_counts(&search);
    list_options(&search);
    unsigned covered = 0;
    for (int64_t i = 0; it->start && i < it->start->summary.pieces; i++) {
        int piece = it->puzzle.pieces->piece_of_shape[it->start->placements[i].shape];
        if (++search.copies[piece] > search.room[piece])
            return (struct naive_answer){.is_start_bad = true};
        covered |= search.path[search.depth++] = cells_under(it->puzzle, it->start->placements[i]);
    }
    if (goal != NAIVE_OVERHANGING_COVER)
        find_symmetries(&search);
    visit(&search, 0, covered);
    search.answer.unique = count_orbits(&search, false);
    search.answer.unique_by_turns = count_orbits(&search, true);
    return search.answer;
}
