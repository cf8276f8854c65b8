/* A piece's copies are lined up along Hilbert's curve, and each kind is dealt at even intervals
 * along that line. Any stretch of the curve is compact, so the kinds are even at every scale. Then
 * copies that are close in the line swap their kinds by Metropolis's rule, to part like neighbours.
 * A swap keeps the counts, and carries no kind far. */
#include "tile/mix/kinds.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/powers.h"
#include "tile/mix/shares.h"

#include <math.h>

enum { SWAP_REACH = 8, FEWEST_SWEEPS = 8, MOST_SWEEPS = 24, SWAPS = 4000000, POLL_SWAPS = 4096 };

struct ranked {
    uint64_t rank;
    uint32_t item;
};

struct dealer {
    omino_tiling *tiling;
    struct om_run *run;
    struct om_random random;
    uint32_t *numbers;          /* of the cells */
    struct ranked *line, *deck; /* placements, by piece and then along the curve; and their kinds */
    int64_t line_length;
    int64_t *kept; /* of each kind: the copies that keep it, and so are not in the line */
    struct om_share *shares;
};

static int compare_ranks(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->item > b->item) - (a->item < b->item);
}

/* On a curve through a square of 2^bits cells a side. */
static uint64_t place_on_curve(uint32_t x, uint32_t y, int bits)
{
    uint64_t place = 0;
    while (bits--) {
        uint32_t is_right = x >> bits & 1, is_low = y >> bits & 1;
        place = place << 2 | (3 * is_right ^ is_low);
        if (!is_low) {
            uint32_t turned = y ^ -is_right;
            y = x ^ -is_right;
            x = turned;
        }
    }
    return place;
}

static void line_up(struct dealer *dealer)
{
    const omino_tiling *tiling = dealer->tiling;
    int bits = om_bit_length(OM_MAX(tiling->summary.width, tiling->summary.height));
    for (uint32_t i = 0; i < tiling->summary.pieces; i++) {
        struct om_placement at = tiling->placements[i];
        uint64_t piece = tiling->pieces->piece_of_shape[at.shape];
        if (at.keeps_kind)
            dealer->kept[om_placement_kind(tiling, i)]++;
        else
            dealer->line[dealer->line_length++] =
                (struct ranked){piece << 2 * bits | place_on_curve(at.x, at.y, bits), i};
    }
    qsort(dealer->line, dealer->line_length, sizeof *dealer->line, compare_ranks);
}

/* Leaves in `shares` how many of `count` more copies each kind of the piece gets. */
static void share_out(struct dealer *dealer, const struct om_piece *piece, int64_t count)
{
    const struct om_kind *kinds = dealer->tiling->pieces->kinds + piece->first_kind;
    const int64_t *kept = dealer->kept + piece->first_kind;
    for (int kind = 0; kind < piece->kind_count; kind++) {
        dealer->shares[kind] = om_share_of(&kinds[kind], 1, &dealer->random);
        dealer->shares[kind].least = OM_MAX(kinds[kind].least, kept[kind]);
        count += kept[kind];
    }
    om_share_area(dealer->shares, piece->kind_count, count);
    for (int kind = 0; kind < piece->kind_count; kind++)
        dealer->shares[kind].copies -= kept[kind];
}

/* Gives the copies of the commonest kind. */
static int64_t deal(struct dealer *dealer, int piece, const struct ranked *line, int64_t count)
{
    omino_tiling *tiling = dealer->tiling;
    const struct om_kind *kinds = tiling->pieces->kinds + tiling->pieces->pieces[piece].first_kind;
    int kind_count = tiling->pieces->pieces[piece].kind_count;
    share_out(dealer, &tiling->pieces->pieces[piece], count);
    int64_t dealt = 0, most = 0;
    for (int kind = 0; kind < kind_count; kind++) {
        int64_t copies = dealer->shares[kind].copies;
        for (int64_t i = 0; i < copies; i++) {
            uint64_t rank = ((uint64_t)i << 32 | om_random_next(&dealer->random) >> 32) / copies;
            dealer->deck[dealt++] = (struct ranked){rank, kind};
        }
        most = OM_MAX(most, copies);
    }
    qsort(dealer->deck, count, sizeof *dealer->deck, compare_ranks);
    for (int64_t i = 0; i < count; i++) {
        struct om_placement *at = &tiling->placements[line[i].item];
        tiling->summary.price += kinds[dealer->deck[i].item].price - kinds[at->kind].price;
        at->kind = dealer->deck[i].item;
        at->keeps_kind = true;
    }
    return most;
}

/* The sides of its cells that touch another copy of its kind. */
static int count_contacts(const struct dealer *dealer, uint32_t index)
{
    static const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const omino_tiling *tiling = dealer->tiling;
    struct om_placement at = tiling->placements[index];
    const struct om_shape *shape = &tiling->pieces->shapes[at.shape];
    int contacts = 0, kind = om_placement_kind(tiling, index), width = tiling->summary.width;
    for (int k = 0; k < shape->cell_count; k++)
        for (int side = 0; side < 4; side++) {
            int x = at.x + shape->cells[k].x + steps[side][0];
            int y = at.y + shape->cells[k].y + steps[side][1];
            if (x < 0 || y < 0 || x >= width || y >= tiling->summary.height)
                continue;
            uint32_t number = dealer->numbers[(size_t)y * width + x];
            if (number && number != index + 1)
                contacts += om_placement_kind(tiling, number - 1) == kind;
        }
    return contacts;
}

static void swap_kinds(struct om_placement *a, struct om_placement *b)
{
    uint16_t kind = a->kind;
    a->kind = b->kind;
    b->kind = kind;
}

static void try_swap(struct dealer *dealer, uint32_t a, uint32_t b, double heat)
{
    struct om_placement *placements = dealer->tiling->placements;
    if (placements[a].kind == placements[b].kind)
        return;
    int before = count_contacts(dealer, a) + count_contacts(dealer, b);
    swap_kinds(&placements[a], &placements[b]);
    int rise = count_contacts(dealer, a) + count_contacts(dealer, b) - before;
    if (rise > 0 && rise > -heat * om_log2(1 - om_random_fraction(&dealer->random)))
        swap_kinds(&placements[a], &placements[b]);
}

static void mix_piece(struct dealer *dealer, int piece, const struct ranked *line, int64_t count)
{
    const omino_tiling *tiling = dealer->tiling;
    /* A kind with about half of all the copies would freeze into a chessboard without more heat. */
    bool is_crowded = 5 * deal(dealer, piece, line, count) > 2 * tiling->summary.pieces;
    double heat = (is_crowded ? 0.85 : 0.15) * sqrt(om_piece_size(tiling->pieces, piece));
    int64_t sweeps = OM_MIN(OM_MAX(SWAPS / tiling->summary.pieces, FEWEST_SWEEPS), MOST_SWEEPS);
    for (int64_t swap = 0; swap < sweeps * count; swap++) {
        if (swap % POLL_SWAPS == 0 && om_run_poll(dealer->run))
            return;
        int64_t first = swap % count,
                second = first + 1 + om_random_below(&dealer->random, SWAP_REACH);
        if (second < count)
            try_swap(dealer, line[first].item, line[second].item, heat);
    }
}

static void mix_pieces(struct dealer *dealer)
{
    const omino_tiling *tiling = dealer->tiling;
    const struct ranked *line = dealer->line;
    const int *piece_of_shape = tiling->pieces->piece_of_shape;
    for (int64_t first = 0, end = 0; first < dealer->line_length; first = end) {
        int piece = piece_of_shape[tiling->placements[line[first].item].shape];
        while (end < dealer->line_length &&
               piece_of_shape[tiling->placements[line[end].item].shape] == piece)
            end++;
        if (tiling->pieces->pieces[piece].kind_count > 1)
            mix_piece(dealer, piece, line + first, end - first);
    }
}

bool om_mix_kinds(omino_tiling *tiling, struct om_run *run)
{
    if (tiling->pieces->kind_count == tiling->pieces->piece_count)
        return true;
    struct dealer dealer = {tiling, run, om_random_for_task(run->given.seed, 0)};
    struct om_pool pool = {0};
    OM_POOL_NEW(&pool, dealer.numbers, (size_t)tiling->summary.width * tiling->summary.height);
    OM_POOL_NEW(&pool, dealer.line, tiling->summary.pieces);
    OM_POOL_NEW(&pool, dealer.deck, tiling->summary.pieces);
    OM_POOL_NEW(&pool, dealer.shares, tiling->pieces->kind_count);
    OM_POOL_NEW(&pool, dealer.kept, tiling->pieces->kind_count);
    bool has_memory = !pool.failed;
    if (has_memory) {
        omino_tiling_numbers(tiling, dealer.numbers);
        line_up(&dealer);
        mix_pieces(&dealer);
    }
    om_pool_release(&pool);
    return has_memory;
}
