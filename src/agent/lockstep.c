/* A call into a caller's function may cost far more than a move, so up to 256 games move in step,
 * and one call scores all their moves. A game that ends makes room for the next. Games are dealt as
 * in evaluate.c, and each takes its own best move, so the company that it keeps changes nothing. */
#include "agent/lockstep.h"

#include "agent/afterstates.h"
#include "agent/public_game.h"
#include "base/error.h"

#include <math.h>
#include <string.h>

enum { SEATS = 256 };

/* Sums that are equal on paper differ by rounding, which must not break their tie. */
static const double tie_tolerance = 1e-12;

const struct om_method om_lockstep_method = {0};

struct seat {
    struct om_game game;
    size_t number; /* in the batch */
    double seconds;
    int move_count; /* in this step */
};

/* The games of one agent. */
struct table {
    const struct om_batch *batch;
    size_t agent, started, seated;
    struct seat seats[SEATS];
    struct om_pose *listed; /* the moves of a step, seat by seat */
    size_t listed_count, listed_capacity;
    struct om_afterstates afterstates;
};

static bool plays_in_step(const struct om_batch *batch, size_t agent)
{
    return batch->agents[agent].method == &om_lockstep_method;
}

/* ---- One step ---- */

static void record(const struct table *table, const struct seat *seat)
{
    *om_outcome_of(table->batch, seat->number, table->agent) =
        om_outcome_at(table->batch, &seat->game, seat->seconds);
}

static void change_seats(struct table *table, struct om_run *run)
{
    const struct om_batch *batch = table->batch;
    size_t kept = 0;
    for (const struct seat *seat = table->seats; seat < table->seats + table->seated; seat++) {
        if (om_game_goes_on(&seat->game, batch->max_pieces)) {
            if (seat != &table->seats[kept])
                table->seats[kept] = *seat;
            kept++;
        } else {
            record(table, seat);
            om_run_advance(run, 1);
        }
    }
    for (; kept < SEATS && table->started < batch->games; kept++) {
        table->seats[kept] = (struct seat){.number = table->started++};
        om_start_in_batch(batch, table->seats[kept].number, &table->seats[kept].game);
    }
    table->seated = kept;
}

/* A game whose every move sticks out is lost here. */
static bool list_moves(struct table *table, struct seat *seat)
{
    if (!OM_RESERVE(table->listed, table->listed_capacity, table->listed_count + OM_MAX_PLACEMENTS))
        return false;
    struct om_pose *placements = table->listed + table->listed_count;
    int count = om_game_list(&seat->game, placements);
    seat->move_count = 0;
    for (int i = 0; i < count; i++)
        if (!om_game_sticks_out(&seat->game, placements[i]))
            placements[seat->move_count++] = placements[i];
    if (count && !seat->move_count)
        om_game_place(&seat->game, *placements);
    table->listed_count += seat->move_count;
    return true;
}

static omino_status gather(struct table *table, omino_error *error)
{
    const struct om_batch *batch = table->batch;
    struct om_afterstates *all = &table->afterstates;
    table->listed_count = all->count = 0;
    for (size_t i = 0; i < table->seated; i++)
        if (!list_moves(table, &table->seats[i]))
            return om_no_memory(error);
    if (!om_afterstates_reserve(all, &batch->scorer->setup, table->listed_count))
        return om_no_memory(error);
    for (const struct seat *seat = table->seats; seat < table->seats + table->seated; seat++)
        om_afterstates_add(all, batch->scorer, &seat->game,
                           (uint32_t)(batch->games_before + seat->number),
                           table->listed + all->count, seat->move_count);
    return OMINO_OK;
}

/* A best score near 0 may be what is left of large terms, so there the others tell the scale. They
 * count only up to 1, because a huge one may just mean "never". */
static int first_of_best(const double *scores, int count)
{
    double best = scores[0], worst = scores[0];
    for (int i = 1; i < count; i++) {
        best = OM_MAX(best, scores[i]);
        worst = OM_MIN(worst, scores[i]);
    }
    double slack = isinf(best) ? 0 : tie_tolerance * fmax(fabs(best), fmin(fabs(worst), 1));
    int first = 0;
    while (scores[first] < best - slack)
        first++;
    return first;
}

static omino_status play_best_moves(struct table *table, omino_error *error)
{
    const struct om_afterstates *all = &table->afterstates;
    for (size_t i = 0; i < all->count; i++)
        if (isnan(all->scores[i]))
            return om_bad_input(error, "`agent` gave NaN as a score: at index %zu, in game %u", i,
                                all->game[i]);
    size_t first = 0;
    for (struct seat *seat = table->seats; seat < table->seats + table->seated; seat++) {
        if (seat->move_count)
            om_game_place(
                &seat->game,
                table->listed[first + first_of_best(all->scores + first, seat->move_count)]);
        first += seat->move_count;
    }
    return OMINO_OK;
}

static omino_status step(struct table *table, struct om_run *run, omino_error *error)
{
    const omino_agent *agent = table->batch->agents[table->agent].extra;
    double started = om_clock();
    OM_TRY(gather(table, error));
    if (table->afterstates.count) {
        omino_afterstates view =
            om_afterstates_view(&table->afterstates, &table->batch->scorer->setup);
        if (!agent->score(&view, agent->context)) {
            om_run_cancel(run);
            return OMINO_OK;
        }
        OM_TRY(play_best_moves(table, error));
    }
    /* Other agents count the time of every thread, and here all wait for one. */
    double share = (om_clock() - started) * run->threads / (double)table->seated;
    for (size_t i = 0; i < table->seated; i++)
        table->seats[i].seconds += share;
    change_seats(table, run);
    return OMINO_OK;
}

/* ---- All agents ---- */

/* Until the games have ended, or the run has lasted that long. */
static omino_status take_turns(struct table *tables, size_t count, double seconds,
                               struct om_run *run, omino_error *error)
{
    for (bool goes_on = true; goes_on && om_run_seconds(run) < seconds;) {
        goes_on = false;
        for (struct table *table = tables; table < tables + count; table++)
            if (table->seated && !om_run_poll(run)) {
                OM_TRY(step(table, run, error));
                goes_on = true;
            }
    }
    return OMINO_OK;
}

/* Neither kind of agent may use up a time limit before the other has played. */
static omino_status play_all(struct table *tables, size_t count, struct om_run *run,
                             omino_error *error)
{
    OM_TRY(take_turns(tables, count, (om_run_seconds(run) + run->time_limit) / 2, run, error));
    OM_TRY(om_play_batch(tables->batch, run, error));
    return take_turns(tables, count, INFINITY, run, error);
}

omino_status om_play_mixed_batch(const struct om_batch *batch, struct om_run *run,
                                 omino_error *error)
{
    size_t count = 0;
    for (size_t agent = 0; agent < batch->agent_count; agent++)
        count += plays_in_step(batch, agent);
    if (!count)
        return om_play_batch(batch, run, error);
    struct table *tables = om_allocate(count, sizeof *tables), *table = tables;
    if (!tables)
        return om_no_memory(error);
    memset(batch->outcomes, 0, batch->games * batch->agent_count * sizeof *batch->outcomes);
    for (size_t agent = 0; agent < batch->agent_count; agent++)
        if (plays_in_step(batch, agent)) {
            table->batch = batch;
            table->agent = agent;
            change_seats(table++, run);
        }
    omino_status status = play_all(tables, count, run, error);
    for (table = tables; table < tables + count; table++) {
        for (size_t i = 0; i < table->seated; i++)
            if (table->seats[i].game.pieces)
                record(table, &table->seats[i]);
        free(table->listed);
        om_pool_release(&table->afterstates.pool);
    }
    free(tables);
    return status;
}
