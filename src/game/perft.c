/* Perft, as in chess programs: the number of leaves of the tree of all placements of a queue. Every
 * board of the tree is built and given to the generator: nothing is cached or merged, so the count
 * checks the generator alone. The placements of the last piece are counted rather than listed (bulk
 * counting). The first levels are expanded breadth-first, and each board there is a task. */
#include "game/perft.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "game/guideline.h"

#include <assert.h>

enum { ENOUGH_TASKS = 2000, POLLED_DEPTH = 4 };

struct job {
    const struct om_setup *setup;
    struct om_run *run;
    struct om_board *boards; /* one level of the tree; each is a task */
    size_t board_count;
    const uint8_t *queue; /* the pieces below that level */
    int depth;
    _Atomic uint64_t nodes;
};

static int list(const struct om_setup *setup, const struct om_board *board, int piece,
                struct om_pose *placements)
{
    struct om_pose start;
    if (!om_guideline_spawn(setup, board, piece, &start))
        return 0;
    return om_list_moves(&setup->generator, board, start, false, placements);
}

static struct om_board after(const struct om_setup *setup, struct om_board board,
                             struct om_pose placement)
{
    om_board_lock(&board, om_form_of(&setup->forms, placement), placement.x, placement.y);
    return board;
}

/* The rows that one piece might fill: those with four empty cells or fewer. */
static uint64_t nearly_full_rows(const struct om_board *board)
{
    uint64_t more_gaps_than[OM_PIECE_CELLS + 1] = {0};
    for (int x = 0; x < board->width; x++) {
        uint64_t gaps = ~board->columns[x];
        for (int count = OM_PIECE_CELLS; count > 0; count--)
            more_gaps_than[count] |= more_gaps_than[count - 1] & gaps;
        more_gaps_than[0] |= gaps;
    }
    return ~more_gaps_than[OM_PIECE_CELLS];
}

static bool clears_a_row(const struct om_board *board, const struct om_form *form,
                         struct om_pose placement, uint64_t nearly_full)
{
    uint64_t rows = nearly_full & om_low_bits(form->height) << placement.y;
    for (int x = 0; rows && x < board->width; x++) {
        unsigned column = (unsigned)(x - placement.x);
        uint64_t cells = column < OM_PIECE_CELLS ? form->columns[column] : 0;
        rows &= board->columns[x] | cells << placement.y;
    }
    return rows;
}

/* Most placements only add to a low stack, which the kernel does in its own registers. */
static uint64_t count_last_piece(const struct om_setup *setup, const struct om_board *board,
                                 struct om_pose *placements, int count, int piece)
{
    int limit = om_low_stack_limit(&setup->generator, setup->start[piece][0]), plain = 0;
    bool is_low = om_stack_height(board) <= limit;
    uint64_t nodes = 0, nearly_full = nearly_full_rows(board);
    for (int i = 0; i < count; i++) {
        struct om_pose placement = placements[i], replies[OM_MAX_PLACEMENTS];
        const struct om_form *form = om_form_of(&setup->forms, placement);
        if (is_low && placement.y + form->height <= limit &&
            !clears_a_row(board, form, placement, nearly_full)) {
            placements[plain++] = placement;
        } else {
            struct om_board next = after(setup, *board, placement);
            nodes += list(setup, &next, piece, replies);
        }
    }
    return nodes + setup->generator.rows_16->count_after(&setup->generator, board, placements,
                                                         plain, piece);
}

static uint64_t count_below(struct job *job, const struct om_board *board, const uint8_t *queue,
                            int depth)
{
    if (depth >= POLLED_DEPTH && om_run_poll(job->run))
        return 0;
    struct om_pose placements[OM_MAX_PLACEMENTS];
    int count = list(job->setup, board, *queue, placements);
    if (depth == 1)
        return count;
    if (depth == 2)
        return count_last_piece(job->setup, board, placements, count, queue[1]);
    uint64_t nodes = 0;
    for (int i = 0; i < count; i++) {
        struct om_board next = after(job->setup, *board, placements[i]);
        nodes += count_below(job, &next, queue + 1, depth - 1);
    }
    return nodes;
}

static void count_task(void *context, size_t task, int worker)
{
    (void)worker;
    struct job *job = context;
    if (om_run_poll(job->run))
        return;
    job->nodes += count_below(job, &job->boards[task], job->queue, job->depth);
    om_run_advance(job->run, 1);
}

/* Replaces the boards by those after the next piece. False when memory runs out. */
static bool descend(struct job *job)
{
    struct om_board *next = NULL;
    size_t count = 0, capacity = 0;
    for (size_t i = 0; i < job->board_count; i++) {
        struct om_pose placements[OM_MAX_PLACEMENTS];
        int listed = list(job->setup, &job->boards[i], *job->queue, placements);
        for (int j = 0; j < listed; j++) {
            if (!OM_RESERVE(next, capacity, count + 1)) {
                free(next);
                return false;
            }
            next[count++] = after(job->setup, job->boards[i], placements[j]);
        }
    }
    free(job->boards);
    job->boards = next;
    job->board_count = count;
    job->queue++;
    job->depth--;
    return true;
}

omino_status om_perft(const struct om_setup *setup, const struct om_board *board,
                      const uint8_t *queue, size_t length, struct om_run *run, uint64_t *nodes,
                      omino_error *error)
{
    assert(setup->rules->has_attack);
    if (length < 1 || length > OM_MAX_PERFT_DEPTH)
        return om_bad_input(error, "perft takes 1 to %d pieces, not %zu", OM_MAX_PERFT_DEPTH,
                            length);
    struct job job = {setup, run, om_duplicate(board, 1, sizeof *board), 1, queue, (int)length};
    bool has_memory = job.boards;
    while (has_memory && job.depth >= POLLED_DEPTH && job.board_count < ENOUGH_TASKS)
        has_memory = descend(&job);
    if (has_memory) {
        om_run_stage(run, "counting moves", job.board_count);
        om_parallel_for(run, job.board_count, count_task, &job);
    }
    free(job.boards);
    *nodes = job.nodes;
    return has_memory ? om_run_verdict(run, "the count", error) : om_no_memory(error);
}
