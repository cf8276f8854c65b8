/* Exact cover by always covering the first bare place, as the walker does. Here all that matters of
 * the board is one word, the 64 places from that one on. A table look-up for each of its bytes
 * gives every shape that fits, so the search never tries one that does not. */
#include "exact/search/bitboard.h"

#include "base/bits.h"

enum { NODES_PER_POLL = 1 << 17 };

/* False if the shape spans more than a word. */
static bool draw_shape(struct om_bitboard *board, int index)
{
    const struct om_region *region = board->region;
    const struct om_shape *shape = &region->pieces->shapes[region->shapes[index].index];
    int places[OM_MAX_SHAPE_CELLS], first = INT32_MAX;
    for (int k = 0; k < shape->cell_count; k++) {
        struct om_cell cell = shape->cells[k];
        places[k] = board->by_rows ? cell.x + board->line * cell.y : cell.y + board->line * cell.x;
        first = OM_MIN(first, places[k]);
    }
    for (int k = 0; k < shape->cell_count; k++) {
        if (places[k] - first >= 64)
            return false;
        board->cells[index] |= UINT64_C(1) << (places[k] - first);
    }
    board->span = OM_MAX(board->span, om_bit_length(board->cells[index]));
    return true;
}

static void tabulate_fits(struct om_bitboard *board, int word)
{
    size_t words = board->words;
    const uint64_t *cells = board->cells + 64 * (size_t)word;
    for (size_t byte = 0; byte < 8; byte++) {
        uint64_t *fitting = board->fitting + 256 * byte * words + word;
        fitting[0] = UINT64_MAX;
        for (int bit = 0; bit < 8; bit++) {
            uint64_t missing_it = 0;
            for (int shape = 0; shape < 64; shape++)
                missing_it |= (~cells[shape] >> (8 * byte + bit) & 1) << shape;
            for (int lower = 0; lower < 1 << bit; lower++)
                fitting[(lower | 1 << bit) * words] = fitting[lower * words] & missing_it;
        }
    }
}

static void list_siblings(struct om_bitboard *board, int shape)
{
    const struct om_region *region = board->region;
    for (int other = region->shape_count - 1; other >= 0; other--)
        if (region->shapes[other].piece == region->shapes[shape].piece) {
            board->siblings[shape * board->words + other / 64] |= UINT64_C(1) << other % 64;
            board->counters[shape] = other;
        }
}

bool om_bitboard_prepare(struct om_bitboard *board, const struct om_region *region)
{
    board->region = region;
    board->by_rows = region->width <= region->height;
    board->line = OM_MIN(region->width, region->height) + 1;
    board->place_count = board->line * OM_MAX(region->width, region->height);
    board->words = region->shape_count <= 64 ? 1 : region->shape_count <= 128 ? 2 : 4;
    board->is_single = true;
    if (region->shape_count > OM_BITBOARD_SHAPES || board->place_count > OM_BITBOARD_PLACES)
        return false;
    for (int shape = 0; shape < region->shape_count; shape++) {
        if (!draw_shape(board, shape))
            return false;
        list_siblings(board, shape);
        board->is_single &= region->stock[region->shapes[shape].piece] == 1;
    }
    for (int word = 0; word < board->words; word++)
        tabulate_fits(board, word);
    return true;
}

struct descent {
    const struct om_bitboard *board;
    struct om_run *run;  /* NULL: stop at the first completion, or when the nodes run out */
    uint64_t nodes_left; /* until then, or until the next poll */
    uint64_t blocked[OM_BITBOARD_PLACES + 1]; /* the word at each place, before the search */
    int64_t stock[OM_BITBOARD_SHAPES];
    int end; /* the place after the last bare one */
};

/* A node of the search. */
struct frame {
    uint64_t covered; /* from `place`, the first bare one, on */
    int place;
    int counter; /* the entry of `stock` that the shape laid last was taken from */
    uint64_t in_stock[OM_SHAPE_SET_WORDS], untried[OM_SHAPE_SET_WORDS];
};

/* The constants for which descend() is instantiated. */
struct variant {
    int bytes; /* that shapes span */
    int words;
    bool is_single;
};

/* Has a bare place only covered neighbours? Places beyond the word may be bare. */
OM_ALWAYS_INLINE bool has_lone_cell(uint64_t covered, int line)
{
    return ~covered & (covered << 1 | 1) & covered >> 1 & ~(~covered << line) & covered >> line;
}

/* Moves to the first bare place, or to the end. */
OM_ALWAYS_INLINE void advance(const struct descent *descent, uint64_t *covered, int *place)
{
    while (__builtin_expect(*covered == UINT64_MAX, 0)) {
        *place = OM_MIN(*place + 64, descent->end);
        *covered = descent->blocked[*place];
        if (*place == descent->end)
            return;
    }
    int skipped = om_lowest_bit(~*covered);
    *place += skipped;
    *covered = *covered >> skipped | descent->blocked[*place];
}

/* Gives 0 if no shape fits. */
OM_ALWAYS_INLINE uint64_t find_fitting(const struct om_bitboard *board, struct frame *frame,
                                       struct variant variant)
{
    uint64_t any = 0;
    for (int word = 0; word < variant.words; word++) {
        uint64_t shapes = frame->in_stock[word];
        for (size_t byte = 0; byte < (size_t)variant.bytes; byte++)
            shapes &=
                board->fitting[(256 * byte + (frame->covered >> 8 * byte & 255)) * variant.words +
                               word];
        any |= frame->untried[word] = shapes;
    }
    return any;
}

/* Takes the next untried shape out of the frame; -1 if there is none. */
OM_ALWAYS_INLINE int take_shape(struct frame *frame, int words)
{
    for (int word = 0; word < words; word++)
        if (frame->untried[word]) {
            int shape = 64 * word + om_lowest_bit(frame->untried[word]);
            frame->untried[word] &= frame->untried[word] - 1;
            return shape;
        }
    return -1;
}

OM_ALWAYS_INLINE void copy_frame(struct frame *to, const struct frame *from, int words)
{
    to->covered = from->covered;
    to->place = from->place;
    to->counter = from->counter;
    for (int word = 0; word < words; word++) {
        to->in_stock[word] = from->in_stock[word];
        to->untried[word] = from->untried[word];
    }
}

OM_ALWAYS_INLINE uint64_t descend(struct descent *descent, struct frame at, struct variant variant)
{
    const struct om_bitboard *board = descent->board;
    struct frame stack[OM_BITBOARD_PLACES], *top = stack;
    uint64_t count = 0, nodes_left = descent->nodes_left;
    uint64_t lone_cells_matter = om_region_has_pockets(board->region) ? UINT64_MAX : 0;
    find_fitting(board, &at, variant);
    for (;;) {
        int shape = take_shape(&at, variant.words);
        if (shape < 0) {
            if (top == stack)
                break;
            if (!variant.is_single)
                descent->stock[at.counter]++;
            copy_frame(&at, --top, variant.words);
            continue;
        }
        struct frame next = {at.covered | board->cells[shape], at.place,
                             variant.is_single ? 0 : board->counters[shape]};
        advance(descent, &next.covered, &next.place);
        if (next.place == descent->end) {
            count++;
            if (!descent->run)
                break;
            continue;
        }
        uint64_t runs_out = -(uint64_t)(variant.is_single || descent->stock[next.counter] == 1);
        for (int word = 0; word < variant.words; word++)
            next.in_stock[word] =
                at.in_stock[word] & ~(board->siblings[shape * variant.words + word] & runs_out);
        uint64_t is_lone = has_lone_cell(next.covered, board->line);
        if (!(find_fitting(board, &next, variant) & ~(-is_lone & lone_cells_matter)))
            continue;
        if (--nodes_left == 0) {
            if (!descent->run || om_run_poll(descent->run))
                break;
            nodes_left = NODES_PER_POLL;
        }
        if (!variant.is_single)
            descent->stock[next.counter]--;
        copy_frame(top++, &at, variant.words);
        copy_frame(&at, &next, variant.words);
    }
    descent->nodes_left = nodes_left;
    return count;
}

static uint64_t descend_from(struct descent *descent, struct frame first)
{
    const struct om_bitboard *board = descent->board;
    if (board->words > 1)
        return board->words == 2 ? descend(descent, first, (struct variant){8, 2, false})
                                 : descend(descent, first, (struct variant){8, 4, false});
    if (!board->is_single)
        return descend(descent, first, (struct variant){8, 1, false});
    return board->span <= 32 ? descend(descent, first, (struct variant){4, 1, true})
                             : descend(descent, first, (struct variant){8, 1, true});
}

static void copy_board(struct descent *descent, const struct om_walker *walker)
{
    const struct om_bitboard *board = descent->board;
    int along_step = board->by_rows ? 1 : board->region->stride;
    int line_step = board->by_rows ? board->region->stride : 1, place = board->place_count;
    uint64_t blocked = descent->blocked[place] = UINT64_MAX;
    descent->end = 0;
    for (int line = place / board->line - 1; line >= 0; line--)
        for (int along = board->line - 1; along >= 0; along--) {
            bool is_bare =
                along < board->line - 1 && walker->bare[along * along_step + line * line_step];
            descent->end = OM_MAX(descent->end, is_bare * place);
            descent->blocked[--place] = blocked = blocked << 1 | !is_bare;
        }
}

static uint64_t complete(const struct om_bitboard *board, const struct om_walker *walker,
                         struct om_run *run, uint64_t *nodes)
{
    const struct om_region *region = board->region;
    struct descent descent; /* too large to clear for every look ahead */
    descent.board = board;
    descent.run = run;
    descent.nodes_left = *nodes;
    copy_board(&descent, walker);
    struct frame first = {descent.blocked[0]};
    for (int shape = 0; shape < region->shape_count; shape++) {
        descent.stock[shape] = walker->stock[region->shapes[shape].piece];
        first.in_stock[shape / 64] |= (uint64_t)(descent.stock[shape] > 0) << shape % 64;
    }
    advance(&descent, &first.covered, &first.place);
    uint64_t count = first.place == descent.end ? 1 : descend_from(&descent, first);
    *nodes = descent.nodes_left;
    return count;
}

uint64_t om_bitboard_count(const struct om_bitboard *board, const struct om_walker *walker,
                           struct om_run *run)
{
    uint64_t nodes = NODES_PER_POLL;
    return complete(board, walker, run, &nodes);
}

bool om_bitboard_rules_out(const struct om_bitboard *board, const struct om_walker *walker,
                           uint64_t *nodes)
{
    return complete(board, walker, NULL, nodes) == 0 && *nodes > 0;
}
