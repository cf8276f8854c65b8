/* Snapshots come at growing intervals, and each lives at least until the rocks have doubled, as in
 * Brent's search for a cycle. So a tower that repeats is soon compared with itself one period
 * earlier. A snapshot holds only the top rows; when rocks fall below those, later ones hold more.
 *
 * Each time that the rocks have doubled, the latest landings (a survey) go to guess.c, which
 * proposes fronts. */
#include "tower/search.h"

#include "base/error.h"
#include "base/memory.h"
#include "tower/guess.h"

enum { FIRST_SNAPSHOT = 16, FIRST_DEPTH = 64, FAILURES_ALLOWED = 4 };
enum { FIRST_GUESS = 256, LONGEST_SURVEY = 1 << 22 };
enum { SURVEY_BYTES = sizeof(struct om_place) + OM_GUESS_BYTES };

static void plan_survey(struct om_proof_search *search, const struct om_chamber *chamber,
                        int64_t end)
{
    int64_t affordable = (int64_t)(chamber->memory_limit / 4 / SURVEY_BYTES);
    search->survey_end = end;
    search->survey_start = end - OM_MAX(1, OM_MIN(end / 2, OM_MIN(affordable, LONGEST_SURVEY)));
}

void om_proof_search_start(struct om_proof_search *search, const struct om_chamber *chamber)
{
    *search = (struct om_proof_search){.next_snapshot = FIRST_SNAPSHOT, .depth = FIRST_DEPTH};

    /* Shafts grow by whole laps of the jets, so fronts cannot show much sooner. */
    plan_survey(search, chamber, OM_MAX(FIRST_GUESS, 2 * (int64_t)chamber->lap));
}

static void end_survey(struct om_proof_search *search, struct om_chamber *chamber)
{
    if (search->survey)
        chamber->memory_lent -= (search->survey_end - search->survey_start) * SURVEY_BYTES;
    free(search->survey);
    search->survey = NULL;
}

void om_proof_search_free(struct om_proof_search *search, struct om_chamber *chamber)
{
    while (search->snapshots)
        om_snapshot_remove(&search->snapshots, chamber);
    end_survey(search, chamber);
}

static void watch_for(struct om_watch *watch, const struct om_chamber *chamber,
                      const struct om_snapshot *snapshot)
{
    watch->shapes[snapshot->jet % OM_WATCH_JETS] |=
        chamber->rules->rocks[snapshot->shape].watch_bit;
}

static void prune_snapshots(struct om_proof_search *search, struct om_chamber *chamber)
{
    bool has_removed = false;
    for (struct om_snapshot **link = &search->snapshots; *link;) {
        struct om_snapshot *old = *link;
        int64_t lowest_read = OM_MIN(old->lowest_landed, chamber->lowest_landed) - 1;
        bool too_shallow = lowest_read < old->low;
        if (too_shallow)
            search->depth = OM_MAX(search->depth, 2 * (old->height - lowest_read));
        if (too_shallow || (old->failures > FAILURES_ALLOWED && chamber->rocks > 2 * old->rocks)) {
            om_snapshot_remove(link, chamber);
            has_removed = true;
        } else {
            link = &old->older;
        }
    }
    if (!has_removed)
        return;
    search->watch = (struct om_watch){{0}};
    for (const struct om_snapshot *old = search->snapshots; old; old = old->older)
        watch_for(&search->watch, chamber, old);
}

static omino_status add_snapshot(struct om_proof_search *search, struct om_chamber *chamber)
{
    prune_snapshots(search, chamber);
    int64_t wait = OM_MIN(chamber->rocks, OM_MAX(chamber->rocks / 4, search->depth / 2));
    search->next_snapshot = chamber->rocks + wait;
    omino_status status =
        om_snapshot_push(&search->snapshots, chamber, OM_MAX(chamber->height - search->depth, 0));
    if (status == OMINO_OK)
        watch_for(&search->watch, chamber, search->snapshots);
    return status == OMINO_LIMIT ? OMINO_OK : status; /* there may still be room to simulate */
}

/* The newest come first, since they give the shortest period. */
static bool try_cycles(struct om_proof_search *search, const struct om_chamber *chamber)
{
    for (struct om_snapshot *old = search->snapshots; old; old = old->older)
        if (old->jet == chamber->jet && old->shape == chamber->shape) {
            if (om_check_cycle(chamber, old, &search->certificate))
                return true;
            old->failures++;
        }
    return false;
}

static omino_status start_survey(struct om_proof_search *search, struct om_chamber *chamber)
{
    int64_t count = search->survey_end - search->survey_start;
    if (!om_chamber_lend(chamber, count * SURVEY_BYTES)) {
        plan_survey(search, chamber, 2 * search->survey_end);
        return OMINO_OK;
    }
    search->survey = om_allocate(count, sizeof *search->survey);
    if (search->survey)
        return OMINO_OK;
    chamber->memory_lent -= count * SURVEY_BYTES;
    return OMINO_NO_MEMORY;
}

/* A second guess, from the last quarter of the survey, suits a tower that has only just become
 * regular. */
static omino_status try_fronts(struct om_proof_search *search, struct om_chamber *chamber,
                               int64_t until, struct om_run *run)
{
    int64_t count = search->survey_end - search->survey_start, surveyed = chamber->rocks;
    omino_status status = OMINO_OK;
    for (int64_t span = count; span >= count / 4 && span > 0; span /= 4) {
        struct om_period_claim claim;
        status = om_guess_claim(chamber, search->survey + count - span, span, &claim);
        if (status == OMINO_OK && claim.period <= until - chamber->rocks)
            status = om_check_fronts(chamber, &claim, run, &search->certificate);
        if (status != OMINO_OK || chamber->rocks > surveyed)
            break;
    }
    end_survey(search, chamber);
    plan_survey(search, chamber, 2 * chamber->rocks);
    return status;
}

/* Drops rocks up to the next thing that there is to do. */
static omino_status advance(struct om_proof_search *search, struct om_chamber *chamber,
                            int64_t until, struct om_run *run)
{
    OM_TRY(om_chamber_prepare(chamber, run));
    if (chamber->rocks >= search->next_snapshot)
        OM_TRY(add_snapshot(search, chamber));
    if (chamber->rocks == search->survey_start && !search->survey)
        OM_TRY(start_survey(search, chamber));
    until = OM_MIN(until, search->next_snapshot);
    if (search->survey)
        om_chamber_drop(chamber, OM_MIN(until, search->survey_end), &search->watch,
                        search->survey + (chamber->rocks - search->survey_start));
    else
        om_chamber_drop(chamber, OM_MIN(until, search->survey_start), &search->watch, NULL);
    return OMINO_OK;
}

omino_status om_proof_search_run(struct om_proof_search *search, struct om_chamber *chamber,
                                 int64_t until, struct om_run *run)
{
    while (!om_has_proof(search) && chamber->rocks < until) {
        OM_TRY(advance(search, chamber, until, run));
        if (!try_cycles(search, chamber) && chamber->rocks == search->survey_end)
            OM_TRY(try_fronts(search, chamber, until, run));
    }
    return OMINO_OK;
}
