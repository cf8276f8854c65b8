/* An opening book. A clear that the search finds is cut in two: an opening, and its last four
 * pieces. The book keeps every order in which real moves can build that opening, and every order of
 * any four pieces that finishes it. One clear then answers thousands of queues.
 *
 * Queues that differ only in their last pieces have one head. The openings that a head can build
 * are looked up once, and their endings are joined. The book only ever says yes, and the search
 * decides the rest. */
#include "clear/book.h"

#include "base/memory.h"
#include "clear/endings.h"

#include <string.h>

enum { MOST_BYTES = 32 << 20, QUEUES_BETWEEN_POLLS = 4096, NONE_HELD = OM_TETROMINOES };

/* A set of an opening's parts has a bit for each. */
typedef uint16_t part_set;

struct opening {
    om_stock counts;
    part_set parts_of[OM_TETROMINOES];
};

struct om_pc_book {
    const struct om_pc_problem *problem;
    struct om_pc_search *search;
    struct om_run *run;
    uint64_t queues; /* that it has been asked */
    int length;      /* of an opening */

    size_t count;
    struct opening *openings;
    struct om_endings *endings;
    part_set
        *playable; /* for each opening, and each set of its parts that lie: those that can follow */
    size_t opening_capacity, ending_capacity, playable_capacity;
    struct om_ending_table table;

    /* Of the last queue. */
    om_queue head;
    om_stock head_counts;
    size_t tried;  /* so many openings, from the first */
    unsigned held; /* a bit for each piece that one of them leaves on hold */
    struct om_endings joined[NONE_HELD + 1]; /* by that piece */
};

struct om_pc_book *om_pc_book_new(const struct om_pc_problem *problem, struct om_run *run)
{
    struct om_pc_book *book = om_allocate(1, sizeof *book);
    if (!book || !(book->search = om_pc_search_new(problem, run))) {
        free(book);
        return NULL;
    }
    book->problem = problem;
    book->run = run;
    book->length = OM_MAX(problem->field.pieces - OM_ENDING_PIECES, 0);
    return book;
}

void om_pc_book_free(struct om_pc_book *book)
{
    if (!book)
        return;
    om_pc_search_free(book->search);
    free(book->openings);
    free(book->endings);
    free(book->playable);
    free(book);
}

/* ---- Writing ---- */

/* Explores each set of parts once, and finds the endings when all lie. */
static void explore(struct om_pc_book *book, const struct om_pc_part *parts,
                    const struct om_pc_position *position, unsigned laid, bool *is_seen)
{
    const struct om_pc_field *field = &book->problem->field;
    is_seen[laid] = true;
    if (laid == om_low_bits(book->length))
        book->endings[book->count] = om_find_endings(book->search, field, &book->table, position);
    for (int part = 0; part < book->length; part++) {
        struct om_pc_move moves[OM_PC_MAX_MOVES];
        int i = laid >> part & 1
                    ? 0
                    : om_pc_list_piece_moves(book->search, position, parts[part].piece, moves);
        while (i-- > 0 && om_pc_cells(field, position, moves[i].placement) != parts[part].cells)
            continue;
        if (i < 0)
            continue;
        book->playable[(book->count << book->length) + laid] |= 1 << part;
        if (!is_seen[laid | 1 << part]) {
            struct om_pc_position next = *position;
            om_pc_play(field, &next, moves[i].placement);
            explore(book, parts, &next, laid | 1 << part, is_seen);
        }
    }
}

/* Without the memory for it, the search only has more to do. */
static void add_opening(struct om_pc_book *book, const struct om_pc_part *parts)
{
    size_t sets = (size_t)1 << book->length, count = book->count + 1;
    if (count * (sets * sizeof(part_set) + sizeof(struct om_endings)) > MOST_BYTES ||
        !OM_RESERVE(book->openings, book->opening_capacity, count) ||
        !OM_RESERVE(book->endings, book->ending_capacity, count) ||
        !OM_RESERVE(book->playable, book->playable_capacity, count * sets))
        return;
    struct opening opening = {0};
    for (int part = 0; part < book->length; part++) {
        opening.counts += om_one_of(parts[part].piece);
        opening.parts_of[parts[part].piece] |= 1 << part;
    }
    bool is_seen[1 << (OM_PC_MAX_PIECES - OM_ENDING_PIECES)];
    memset(is_seen, 0, sets);
    memset(book->playable + book->count * sets, 0, sets * sizeof(part_set));
    book->openings[book->count] = opening;
    explore(book, parts, &book->problem->field.start, 0, is_seen);
    book->count++;
}

/* ---- Reading ---- */

static bool can_build(const struct om_pc_book *book, size_t index, unsigned laid, om_queue queue)
{
    if (laid == om_low_bits(book->length))
        return true;
    struct om_pc_move choices[2];
    unsigned playable = book->playable[(index << book->length) + laid];
    for (int i = om_list_choices(&book->problem->controls, queue, choices); i-- > 0;)
        for (unsigned parts = playable & book->openings[index].parts_of[choices[i].placement.piece];
             parts; parts &= parts - 1)
            if (can_build(book, index, laid | (parts & -parts), choices[i].rest))
                return true;
    return false;
}

/* `first` is the piece before the `rest`: on hold, or else next. */
static bool can_finish(const struct om_controls *controls, const struct om_endings *endings,
                       int first, om_queue rest, unsigned order, int pieces)
{
    if (!pieces)
        return om_is_an_ending(endings, order) &&
               (!controls->saved ||
                om_leaves_saved(controls, om_stock_of(om_queue_push(first, rest))));
    if (pieces == 2 && !endings->orders[order]) /* that word has every way to go on */
        return false;
    int second = om_queue_first(rest);
    rest = om_queue_rest(rest);
    return (controls->holds && second >= 0 && second != first &&
            can_finish(controls, endings, first, rest, 8 * order + second, pieces - 1)) ||
           can_finish(controls, endings, second, rest, 8 * order + first, pieces - 1);
}

static bool finishes_with(const struct om_pc_book *book, int held, om_queue tail)
{
    om_queue queue = held == NONE_HELD ? tail : om_queue_push(held, tail);
    return can_finish(&book->problem->controls, &book->joined[held], om_queue_first(queue),
                      om_queue_rest(queue), 0, book->problem->field.pieces - book->length);
}

/* The piece that the head has beyond an opening's; NONE_HELD if it has none; or -1 if it lacks one.
 */
static int piece_left_by(const struct om_pc_book *book, const struct opening *opening)
{
    om_stock left = book->head_counts - opening->counts;
    return !left                                          ? NONE_HELD
           : left & (left - 1) || om_lowest_bit(left) % 8 ? -1
                                                          : om_lowest_bit(left) / 8;
}

/* Joins the endings of more openings, until one finishes with the tail. */
static bool try_more_openings(struct om_pc_book *book, om_queue tail)
{
    while (book->tried < book->count) {
        size_t index = book->tried++;
        int held = piece_left_by(book, &book->openings[index]);
        if (held < 0 || !can_build(book, index, 0, book->head))
            continue;
        if (!(book->held >> held & 1))
            book->joined[held] = (struct om_endings){{0}};
        book->held |= 1U << held;
        for (int word = 0; word < OM_ENDING_WORDS; word++)
            book->joined[held].orders[word] |= book->endings[index].orders[word];
        if (finishes_with(book, held, tail))
            return true;
    }
    return false;
}

static void turn_to(struct om_pc_book *book, om_queue head)
{
    book->head = head;
    book->head_counts = om_stock_of(head);
    book->tried = book->held = 0;
}

bool om_pc_can_clear(struct om_pc_book *book, om_queue queue)
{
    if (++book->queues % QUEUES_BETWEEN_POLLS == 0 && om_run_poll(book->run))
        return false;
    int head_bits = OM_QUEUE_BITS * (book->length + book->problem->controls.holds);
    om_queue head = queue & om_low_bits(head_bits), tail = queue >> head_bits;
    if (head != book->head)
        turn_to(book, head);
    for (unsigned held = book->held; held; held &= held - 1)
        if (finishes_with(book, om_lowest_bit(held), tail))
            return true;
    if (try_more_openings(book, tail))
        return true;
    const struct om_pc_part *path = om_pc_find_clear(book->search, queue);
    if (path)
        add_opening(book, path);
    return path;
}
