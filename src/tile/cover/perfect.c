/* Prunes the placements and peels the parts, again and again with larger budgets for repairs.
 *
 * Pruning drops only placements that no perfect tiling of their part uses. So a cell that is left
 * with none, or whose repair is unsatisfiable with no fence in its way, proves that its part has no
 * perfect tiling. Such a part is marked as flawed, and the others go on.
 *
 * A large part with a few flaws is still best covered as if it had none. It is pruned apart from
 * the sound ones, since its conclusions prove nothing, and the holes that stay are set aside. */
#include "tile/cover/perfect.h"

#include "tile/cover/forced.h"
#include "tile/cover/peel.h"
#include "tile/prune/windows.h"
#include "tile/repair/repair.h"

enum { SEARCH_BUDGET = 3000, FIRST_REPAIR_BUDGET = 1 << 22, REPAIR_GROWTH = 4 };
enum { HASTY_REPAIR_BUDGET = 1 << 17, HOPEFUL_REPAIR_BUDGET = 200000 };
enum { LEAST_HOPEFUL_PART = 1000, LEAST_CELLS_PER_FLAW = 1000 };

struct attempt {
    struct om_tile_board *board;
    struct om_parts *parts;
    omino_grid *wanted;
};

/* Keeps chosen the parts that still have bare cells and are not refuted; false if there is none. */
static bool choose_unfinished(struct attempt *attempt)
{
    struct om_tile_board *board = attempt->board;
    struct om_part *parts = attempt->parts->parts;
    for (int part = 0; part < attempt->parts->count; part++)
        parts[part].chosen = false;
    OM_FOR_EACH_SPAN (span, y, attempt->parts)
        for (int x = span->left; x < span->right; x++) {
            struct om_tile_cell *it = &board->cells[om_cell_at(board, x, y)];
            parts[span->part].flawed |= (it->flags & OM_REFUTES) != 0;
            parts[span->part].chosen |= it->option == OM_BARE;
            it->flags &= ~OM_REFUTES;
        }
    for (int part = 0; part < attempt->parts->count; part++)
        parts[part].chosen &= !parts[part].flawed;
    return om_parts_draw_chosen(attempt->parts, attempt->wanted);
}

/* A repair that runs out of steps must not hold up the peel, which has the rest to cover. The next
 * peel comes back to its hole with more, and with the later cells free to take up a hole again. */
static void peel_until_done(struct attempt *attempt, uint64_t patience, bool is_hasty)
{
    struct om_tile_board *board = attempt->board;
    uint64_t repair_budget = is_hasty ? HASTY_REPAIR_BUDGET : FIRST_REPAIR_BUDGET;
    struct om_peel_rules rules = {.search = {.budget = SEARCH_BUDGET},
                                  .repair_budget = om_repair_applies(board) ? repair_budget : 0,
                                  .waste_budget = patience,
                                  .quits = is_hasty,
                                  .skips_due = true};
    for (;; rules.repair_budget *= REPAIR_GROWTH) {
        struct om_peel_result result = om_peel(board, attempt->wanted, &rules);
        if (!result.stuck || !choose_unfinished(attempt) || !result.gave_up ||
            result.wasted >= rules.waste_budget || om_tile_board_must_stop(board))
            return;
        rules.waste_budget -= result.wasted;
        rules.skips_due = false;
    }
}

/* False if no part is left to peel. */
static bool prune(struct attempt *attempt)
{
    struct om_tile_board *board = attempt->board;
    om_find_options(board, attempt->wanted, OM_PRUNED);
    if (board->out_of_memory || board->placements != OM_PRUNED)
        return false;
    return om_lay_forced_pieces(board, attempt->wanted) || choose_unfinished(attempt);
}

void om_cover_perfectly(struct om_tile_board *board, struct om_parts *parts, uint64_t patience,
                        bool is_hasty)
{
    struct attempt attempt = {board, parts, om_grid_copy(board->target)};
    if (!attempt.wanted) {
        board->out_of_memory = true;
        return;
    }
    int flawed = 0;
    for (int part = 0; part < parts->count; part++) {
        parts->parts[part].chosen = !parts->parts[part].flawed;
        flawed += parts->parts[part].flawed;
    }
    if ((!flawed || om_parts_draw_chosen(parts, attempt.wanted)) && prune(&attempt))
        peel_until_done(&attempt, patience, is_hasty);
    board->peeled = board->target;
    omino_grid_free(attempt.wanted);
}

/* False if flaws are common, as in noise. Pruning would then do more harm than good. */
static bool choose_large_flawed(struct om_parts *parts)
{
    int64_t cells = 0, flaws = 0, chosen = 0;
    for (struct om_part *part = parts->parts; part < parts->parts + parts->count; part++) {
        part->chosen = part->flawed && part->size >= LEAST_HOPEFUL_PART;
        cells += part->size;
        flaws += part->flawed;
        chosen += part->chosen;
    }
    return chosen && flaws * LEAST_CELLS_PER_FLAW <= cells;
}

void om_cover_nearly_perfectly(struct om_tile_board *board, struct om_parts *parts,
                               uint64_t patience)
{
    if (!choose_large_flawed(parts) || !om_repair_applies(board) || om_tile_board_must_stop(board))
        return;
    omino_grid *wanted = om_grid_copy(board->target);
    if (!wanted) {
        board->out_of_memory = true;
        return;
    }
    int64_t cells = om_parts_draw_chosen(parts, wanted);
    if (4 * om_grid_outline(wanted) >= 3 * cells) /* a smoother target is easy without */
        om_find_options(board, wanted, OM_HOPEFUL);
    if (board->placements == OM_HOPEFUL && !board->out_of_memory)
        om_peel(board, wanted,
                &(struct om_peel_rules){.search = {.budget = SEARCH_BUDGET},
                                        .repair_budget = OM_MIN(cells / 2, HOPEFUL_REPAIR_BUDGET),
                                        .waste_budget = patience,
                                        .shrinks = wanted});
    board->peeled = board->target;
    omino_grid_free(wanted);
}
