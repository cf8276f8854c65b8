/* Brings a cover within the stock by local search. A patch of a few pieces is laid anew on the same
 * cells, so the errors stay, and is kept if it lowers the weighted surplus. The weight of a piece
 * that stays out of balance grows, as in the breakout method, so that the search leaves local
 * minima. The pieces that are still too many at the end are lifted, so the result is always valid.
 */
#include "tile/cover/stock.h"

#include "tile/tally.h"
#include "tile/tools.h"
#include "tile/validate.h"

enum {
    BLOCK_SIDE = 200,
    SURPLUS_PER_BLOCK = 8, /* with less, the shares are too coarse, so one block does the rest */
    PATCH_BUDGET = 400,
    KICKS = 4,
    KICK_SAMPLES = 4,
    KICK_BUDGET = 2000,
    LEAST_WEIGHT = 64,
    MOST_WEIGHT = 1 << 14,
    MOST_PATCH_PIECES = 9,
    NOISE = 1000,
};

/* In passes without a gain. */
enum { STUCK_AFTER = 2, NOISE_EVERY = 4, KICK_EVERY = 48 };

static int64_t stock_of(const omino_pieces *pieces, int piece)
{
    return OM_MIN(pieces->pieces[piece].stock, OM_PLENTY);
}

/* A piece is scarce if it cannot cover a quarter of an even share of the target, or if all of them
 * together cannot cover half. */
void om_stock_relax(struct om_tile_board *board, const struct om_facts *facts, int64_t *counts)
{
    const omino_pieces *pieces = board->catalog->pieces;
    int64_t cells = facts->cells;
    bool all_are_scarce = facts->sizes.stock_area < cells / 2;
    board->stock = NULL;
    for (int piece = 0; piece < pieces->piece_count; piece++) {
        int64_t area = stock_of(pieces, piece) * om_piece_size(pieces, piece);
        bool is_scarce = area && (all_are_scarce || 4 * area * pieces->piece_count < cells);
        counts[piece] = is_scarce ? stock_of(pieces, piece) : OM_PLENTY;
        board->stock = is_scarce ? counts : board->stock;
    }
}

/* The cells that trading pieces could save from being lifted. */
static int64_t tradable_area(const omino_pieces *pieces, const int64_t *stock)
{
    int64_t surplus = 0, spare = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        *(stock[piece] < 0 ? &surplus : &spare) +=
            llabs(stock[piece]) * om_piece_size(pieces, piece);
    return OM_MIN(surplus, spare);
}

struct balance {
    struct om_patch_rules rules;
    int weights[OM_MAX_SHAPES];
    bool stirs; /* also try patches without a surplus piece, to open new ways */
};

static void balance_block(void *context, struct om_block *block)
{
    const struct balance *balance = context;
    struct om_tile_board *board = block->board;
    const struct om_catalog *catalog = board->catalog;
    struct om_tools *tools = om_tools_of(board, block->worker);
    if (!tools)
        return;
    OM_FOR_EACH_CELL (cell, board, block->area) {
        if (!om_is_anchor(board, cell) || board->cells[cell].flags & OM_LOCKED)
            continue;
        if (block->stock[catalog->options[board->cells[cell].option].piece] >= 0 && !balance->stirs)
            continue;
        struct om_patch_rules rules = balance->rules;
        rules.pieces = 2 + (int)om_random_below(&block->random, rules.pieces - 1);
        if (om_patch(tools->patcher, block, cell, &rules) &&
            !tradable_area(catalog->pieces, block->stock))
            return;
        if (om_block_must_stop(block))
            return;
    }
    om_block_count_scan(block);
}

/* Some tilings differ only along a loop that no patch can hold. So this puts a spare piece in the
 * place of another, and has a repair mend the rest, whatever that does to the stock. */
static void kick(struct om_block *block, struct om_formula *formulas)
{
    const struct om_tile_board *board = block->board;
    const struct om_catalog *catalog = board->catalog;
    int best_cell = 0, best_option = OM_BARE;
    int64_t best = INT64_MIN;
    for (int sample = 0; sample < KICK_SAMPLES; sample++) {
        int x = (int)om_random_below(&block->random, board->width);
        int cell = om_cell_at(board, x, (int)om_random_below(&block->random, board->height));
        int old = board->cells[cell].option;
        OM_FOR_EACH_OPTION (option, om_options_at(board, cell), catalog->words) {
            int64_t relief = (block->stock[catalog->options[option].piece] > 0) +
                             (block->stock[catalog->options[old].piece] < 0);
            int64_t score = relief << 16 | om_random_below(&block->random, 1 << 16);
            if (option != old && score > best) {
                best = score;
                best_cell = cell;
                best_option = option;
            }
        }
    }
    if (best_option != OM_BARE)
        om_repair_at(formulas, block, best_cell, best_option, KICK_BUDGET);
}

static void kick_block(void *context, struct om_block *block)
{
    (void)context;
    struct om_tools *tools = om_tools_of(block->board, block->worker);
    for (int i = 0; tools && i < KICKS; i++)
        kick(block, tools->formulas);
}

/* An imbalance that persists counts more and more, until it is traded for others. */
static void reweigh(struct balance *balance, const struct om_tile_board *board, bool is_stuck)
{
    for (int piece = 0; piece < board->catalog->pieces->piece_count; piece++) {
        int *weight = &balance->weights[piece];
        if (is_stuck && board->stock[piece])
            *weight = OM_MIN(*weight + LEAST_WEIGHT, MOST_WEIGHT);
        else
            *weight = OM_MAX(*weight - *weight / 16, LEAST_WEIGHT);
    }
    balance->rules.weights = balance->weights;
}

/* Patches grow, and then stir and take small losses, as passes bring less. */
static void trade(struct om_tile_board *board, struct balance *balance, bool may_kick,
                  uint64_t patience)
{
    const omino_pieces *pieces = board->catalog->pieces;
    int64_t area = tradable_area(pieces, board->stock), least = area;
    uint64_t last_gain = board->steps;
    om_run_stage(board->run, "matching the stock", area);
    for (int idle = 0;
         area && board->steps - last_gain < patience && !om_tile_board_must_stop(board);) {
        struct om_cut cut = om_shifted_cut(board, BLOCK_SIDE);
        if (area <
            (int64_t)om_block_count(board, cut) * SURPLUS_PER_BLOCK * board->catalog->largest)
            cut = om_whole_cut(board);
        balance->stirs = idle >= STUCK_AFTER;
        balance->rules.noise = idle && idle % NOISE_EVERY == 0 ? NOISE : 0;
        reweigh(balance, board, balance->stirs);
        if (may_kick && idle && idle % KICK_EVERY == 0)
            om_for_each_block(board, om_whole_cut(board), kick_block, NULL);
        om_for_each_block(board, cut, balance_block, balance);
        int64_t before = area;
        area = tradable_area(pieces, board->stock);
        if (4 * area > 3 * before && balance->rules.pieces < MOST_PATCH_PIECES)
            balance->rules.pieces++;
        idle = area < least ? 0 : idle + 1;
        if (area < least) {
            om_run_advance(board->run, least - area);
            if (64 * area < 63 * least) /* a crawl earns no more patience */
                last_gain = board->steps;
            least = area;
        }
    }
}

static bool overhangs(const struct om_tile_board *board, int cell)
{
    struct om_footprint piece = om_piece_on(board, cell);
    for (int k = 0; k < piece.size; k++)
        if (!(board->cells[piece.anchor + piece.offsets[k]].flags & OM_TARGET))
            return true;
    return false;
}

/* Pieces that overhang go first, since they gain the least. */
static void lift_surplus(struct om_tile_board *board)
{
    for (int round = 0; round < 2; round++)
        for (int cell = board->cell_count; cell-- > 0;)
            if (om_is_anchor(board, cell) &&
                board->stock[board->catalog->options[board->cells[cell].option].piece] < 0 &&
                (round || overhangs(board, cell)))
                om_lift_to_stock(board, board->stock, cell);
}

void om_stock_enforce(struct om_tile_board *board, const struct om_facts *facts, int64_t *counts,
                      uint64_t patience)
{
    const omino_pieces *pieces = board->catalog->pieces;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        counts[piece] = stock_of(pieces, piece);
    om_tile_board_take_from(board, board->stock = counts);
    bool is_tight = facts->sizes.stock_area <= facts->cells;
    struct balance balance = {
        {.aim = is_tight ? OM_EXACT_STOCK : OM_NO_SURPLUS, .pieces = 3, .budget = PATCH_BUDGET}};
    trade(board, &balance, board->placements == OM_PRUNED && om_repair_applies(board), patience);
    bool has_surplus = false;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        has_surplus |= counts[piece] < 0;
    if (has_surplus)
        lift_surplus(board);
    om_tile_board_validate(board);
}
