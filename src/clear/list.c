/* Lists perfect clears by following every move after which one is still possible.
 *
 * A signature is the sum of a hash of each placed piece's cells, as in Zobrist hashing, so it does
 * not depend on their order. What can follow some placements depends only on the cells that they
 * fill and on the rest of the queue. So when another order reaches the same signature with the same
 * rest, every solution behind it has been seen. Such a move is skipped. */
#include "clear/pc.h"

#include "base/error.h"
#include "base/memory.h"

#include <assert.h>

enum { VISITS_KEPT = 1 << 20, VISITS_FOR_A_SOLUTION = 1 << 8 };

struct lister {
    const struct om_pc_field *field;
    struct om_pc_search *search;
    struct om_pc_solution current, *found;
    size_t count, most;
    uint64_t *signatures; /* a hash set of those found, at most half full; 0 is a free slot */
    size_t signature_slots;
    uint64_t *visits; /* hashes of a signature and a rest; a later one may replace an earlier */
    size_t visit_slots;
};

static void keep_if_new(struct lister *lister, uint64_t signature)
{
    assert(lister->count < lister->most);
    size_t slot = signature % lister->signature_slots;
    for (; lister->signatures[slot]; slot = (slot + 1) % lister->signature_slots)
        if (lister->signatures[slot] == signature)
            return;
    lister->signatures[slot] = signature;
    lister->found[lister->count++] = lister->current;
}

static bool is_first_visit(struct lister *lister, uint64_t signature, om_queue rest)
{
    uint64_t visit = om_hash(signature + rest * OM_GOLDEN_RATIO);
    uint64_t *slot = &lister->visits[visit % lister->visit_slots];
    bool is_first = *slot != visit;
    *slot = visit;
    return is_first;
}

static void list_from(struct lister *lister, const struct om_pc_position *position, om_queue queue,
                      int placed, uint64_t signature)
{
    if (!position->empty) {
        keep_if_new(lister, signature);
        return;
    }
    assert(placed < lister->field->pieces);
    struct om_pc_move moves[OM_PC_MAX_MOVES];
    int count = om_pc_list_moves(lister->search, position, queue, moves);
    for (int i = 0; i < count && lister->count < lister->most; i++) {
        uint64_t cells = om_pc_cells(lister->field, position, moves[i].placement);
        uint64_t next_signature = signature + om_hash(cells);
        if (!om_pc_wins_after(lister->search, position, moves[i]) ||
            !is_first_visit(lister, next_signature, moves[i].rest))
            continue;
        struct om_pc_position next = *position;
        om_pc_play(lister->field, &next, moves[i].placement);
        lister->current.placements[placed] = moves[i].placement;
        lister->current.cells[placed] = cells;
        list_from(lister, &next, moves[i].rest, placed + 1, next_signature);
    }
}

omino_status om_pc_list(const struct om_pc_batch *batch, struct om_run *run, size_t most,
                        struct om_pc_solution *solutions, size_t *count, omino_error *error)
{
    struct lister lister = {.field = &batch->problem->field,
                            .search = om_pc_search_new(batch->problem, run),
                            .found = solutions,
                            .most = most,
                            .signature_slots = 2 * most + 1,
                            .visit_slots = OM_MIN((most + 1) * VISITS_FOR_A_SOLUTION, VISITS_KEPT)};
    lister.signatures = om_allocate(lister.signature_slots, sizeof *lister.signatures);
    lister.visits = om_allocate(lister.visit_slots, sizeof *lister.visits);
    bool has_memory = lister.search && lister.signatures && lister.visits;
    om_run_stage(run, "listing solutions", 0);
    for (size_t i = 0;
         has_memory && i < batch->count && lister.count < most && !om_run_aborted(run); i++) {
        lister.current.queue = batch->queues[i];
        if (batch->clears[i])
            list_from(&lister, &lister.field->start, batch->queues[i], 0, 0);
    }
    *count = lister.count;
    om_pc_search_free(lister.search);
    free(lister.signatures);
    free(lister.visits);
    return has_memory ? OMINO_OK : om_no_memory(error);
}
