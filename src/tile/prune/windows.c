/* Finds, and perhaps prunes, the placements of the whole board.
 *
 * Each task works in a private window, which fits the cache: its core and a halo around that. It
 * keeps only the options of the core's cells. Neighbouring tasks may disagree on a placement, but
 * whichever of them dropped it had a proof. */
#include "tile/prune/windows.h"

#include "base/parallel.h"
#include "tile/prune/prune.h"

#include <string.h>

enum {
    WINDOW_SIDE = 192,
    PROBING_WINDOW_SIDE = 256, /* probes reach far, so they get a wide halo too */
    PROBING_HALO = 24,
    MOST_REACH_TO_PRUNE = 7,
    MOST_WORDS_TO_PRUNE = 24, /* enough for the hexominoes */
    PLANE_PASSES = 2          /* later ones drop so little that going cell by cell is faster */
};

struct axis {
    int length, halo, count;
    int window; /* the length of each core with its halo */
};

struct scratch {
    struct om_pool pool;
    struct om_planes planes;
    struct om_pruner *pruner;
    uint64_t *sets;
};

struct pass {
    struct om_tile_board *board;
    const omino_grid *wanted;
    enum om_placements which;
    const uint64_t *prune_table;
    struct axis across, down;
    struct scratch *scratch;
    _Atomic uint64_t steps, tight_windows;
};

static bool prunes(enum om_placements which)
{
    return which == OM_PRUNED || which == OM_HOPEFUL;
}

static struct axis cut_axis(int length, int halo, int most_window)
{
    if (length <= most_window)
        return (struct axis){length, 0, 1, length};
    int most_core = most_window - 2 * halo, count = (length + most_core - 1) / most_core;
    return (struct axis){length, halo, count, (length + count - 1) / count + 2 * halo};
}

static int core_start(struct axis axis, size_t index)
{
    return (int)((int64_t)axis.length * (int64_t)index / axis.count);
}

static bool prepare(const struct pass *pass, struct scratch *scratch)
{
    if (scratch->sets || scratch->pool.failed)
        return !scratch->pool.failed;
    int stride = (pass->across.window + 64) / 64 * 64;
    size_t words = pass->board->catalog->words;
    if (!om_planes_build(&scratch->planes, pass->board, stride, pass->down.window, &scratch->pool))
        return false;
    size_t cells = OM_PLANE_CHUNK_CELLS, padding = 0;
    if (prunes(pass->which)) {
        cells = (size_t)64 * scratch->planes.words;
        padding = stride; /* the rules look at the neighbours of the first and last rows too */
        scratch->pruner =
            om_pruner_new(pass->board, pass->prune_table, &scratch->planes, &scratch->pool);
    }
    if (OM_POOL_NEW(&scratch->pool, scratch->sets, (cells + 2 * padding) * words))
        scratch->sets += padding * words;
    return !scratch->pool.failed;
}

/* Copies what lies in the core of the sets of the window's cells [from, to). */
static void keep_core(const struct pass *pass, struct om_rectangle core, int stride, int from,
                      int to, const uint64_t *sets)
{
    size_t words = pass->board->catalog->words;
    for (int row = from / stride; row * stride < to; row++) {
        int y = core.top - pass->down.halo + row, core_start = row * stride + pass->across.halo;
        int start = OM_MAX(from, core_start), end = OM_MIN(to, core_start + core.right - core.left);
        if (y < core.top || y >= core.bottom || start >= end)
            continue;
        int cell = om_cell_at(pass->board, core.left + start - core_start, y);
        memcpy(om_options_at(pass->board, cell), sets + (start - from) * words,
               (end - start) * words * sizeof *sets);
    }
}

static void read_window(struct scratch *scratch)
{
    struct om_planes *planes = &scratch->planes;
    for (int word = 0; word < planes->words; word += OM_PLANE_CHUNK_WORDS)
        om_planes_read(planes, word, scratch->sets + (size_t)64 * word * planes->catalog->words);
}

/* Around a flaw the heights do not add up, and the false conclusions from that reach across the
 * window. Those of the rule on neighbours stay close to it. */
static void prune_window(struct pass *pass, struct scratch *scratch)
{
    for (int i = 0; i < PLANE_PASSES; i++)
        om_planes_prune(&scratch->planes);
    read_window(scratch);
    om_prune_by_neighbours(scratch->pruner, scratch->sets);
    if (pass->which == OM_HOPEFUL && om_has_dead_end(scratch->pruner))
        return;
    struct om_pruning pruning = om_prune_further(scratch->pruner);
    pass->steps += pruning.steps;
    pass->tight_windows += pruning.is_tight;
    if (pass->which == OM_HOPEFUL && om_has_dead_end(scratch->pruner)) {
        read_window(scratch);
        om_prune_by_neighbours(scratch->pruner, scratch->sets);
    }
}

static void run_window(void *context, size_t task, int worker)
{
    struct pass *pass = context;
    struct om_tile_board *board = pass->board;
    struct scratch *scratch = &pass->scratch[worker];
    if (om_tile_board_gives_up(board) || pass->steps > om_tile_board_steps_left(board))
        return;
    if (!prepare(pass, scratch)) {
        board->out_of_memory = true;
        return;
    }
    size_t column = task % pass->across.count, row = task / pass->across.count;
    struct om_rectangle core = {core_start(pass->across, column), core_start(pass->down, row),
                                core_start(pass->across, column + 1),
                                core_start(pass->down, row + 1)};
    struct om_planes *planes = &scratch->planes;
    om_planes_find(planes, pass->wanted, core.left - pass->across.halo, core.top - pass->down.halo,
                   pass->which == OM_OVERHANGING);
    if (!om_run_poll(board->run) && prunes(pass->which)) {
        prune_window(pass, scratch);
        keep_core(pass, core, planes->stride, 0, 64 * planes->words, scratch->sets);
    } else {
        for (int word = 0; word < planes->words; word += OM_PLANE_CHUNK_WORDS) {
            om_planes_read(planes, word, scratch->sets);
            keep_core(pass, core, planes->stride, 64 * word, 64 * word + OM_PLANE_CHUNK_CELLS,
                      scratch->sets);
        }
    }
    om_run_advance(board->run, 1);
}

void om_find_options(struct om_tile_board *board, const omino_grid *wanted,
                     enum om_placements which)
{
    const struct om_catalog *catalog = board->catalog;
    assert(prunes(which) || wanted == board->target);
    if (!om_tile_board_make_options(board)) {
        board->out_of_memory = true;
        return;
    }
    board->placements = which;
    if (!board->option_stride)
        return;
    if (prunes(which) &&
        (catalog->reach > MOST_REACH_TO_PRUNE || catalog->words > MOST_WORDS_TO_PRUNE))
        which = OM_INSIDE;
    bool probes = prunes(which) && board->probes;
    int side = probes ? PROBING_WINDOW_SIDE : WINDOW_SIDE;
    int halo = probes ? PROBING_HALO : prunes(which) ? 2 * catalog->reach + 2 : catalog->reach;
    struct om_pool pool = {0};
    struct pass pass = {board, wanted, which, .across = cut_axis(board->width, halo, side - 1),
                        .down = cut_axis(board->height, halo, side)};
    if (prunes(which))
        pass.prune_table = om_prune_build_table(catalog, &pool);
    OM_POOL_NEW(&pool, pass.scratch, board->run->threads);
    if (pool.failed) {
        board->out_of_memory = true;
    } else {
        size_t count = (size_t)pass.across.count * pass.down.count;
        om_run_stage(board->run, prunes(which) ? "pruning" : "finding placements", count);
        om_parallel_for(board->run, count, run_window, &pass);
        board->is_tight = 2 * pass.tight_windows > count;
        for (int worker = 0; worker < board->run->threads; worker++)
            om_pool_release(&pass.scratch[worker].pool);
    }
    om_pool_release(&pool);
    board->steps += pass.steps;
    if (om_tile_board_gives_up(board) || (pass.steps && !om_tile_board_steps_left(board)))
        board->placements = OM_NOT_FOUND;
}
