/* Every height that is not simulated rests on this file. docs/tower.md has the full arguments.
 *
 * A rock's path depends only on its shape, its first jet and the rows that it reads, and it reads
 * none below the one that it lands on.
 *
 * Cycle: if the shape and the jet have come back, and so have all the rows that the rocks between
 * could read, only higher, then the next rocks do the same again and restore that condition.
 *
 * Fronts: some towers never cycle, because rocks keep falling down an open shaft that grows. They
 * then land in several windows of rows, the fronts, which rise at different paces:
 *
 *   |..##.|  top front, where most rocks land
 *   |.####|
 *   |.####|  shaft, longer by one stretch of rows after each period
 *   |.####|
 *   |#####|  lower front, filled by the rocks that fall through
 *
 * The argument for a cycle holds for each window. If the shaft's new stretch looks alike from both
 * windows, takes whole laps of the jets and leaves every rock's column as it was, then no rock can
 * tell how many such stretches it has crossed. */
#include "tower/certificate.h"

#include "base/error.h"
#include "base/memory.h"

#include <assert.h>

static size_t size_of_rows(const struct om_chamber *chamber, int64_t low, int64_t high)
{
    assert(low <= high);
    return (size_t)(high - low) * chamber->rules->row_bytes;
}

/* Needs a chamber that has been prepared at least once. */
static omino_status take_snapshot(struct om_chamber *chamber, int64_t low, struct om_snapshot **out)
{
    assert(chamber->rows && low >= 0 && low <= chamber->height);
    size_t size = size_of_rows(chamber, low, chamber->height + 1);
    struct om_snapshot *snapshot = malloc(sizeof *snapshot + size);
    if (!snapshot)
        return OMINO_NO_MEMORY;
    if (!om_chamber_lend(chamber, size)) {
        free(snapshot);
        return OMINO_LIMIT;
    }
    *snapshot = (struct om_snapshot){.rocks = chamber->rocks,
                                     .height = chamber->height,
                                     .low = low,
                                     .lowest_landed = INT64_MAX,
                                     .shape = chamber->shape,
                                     .jet = chamber->jet};
    memcpy(snapshot->rows, om_chamber_rows_from(chamber, low), size);
    *out = snapshot;
    return OMINO_OK;
}

omino_status om_snapshot_push(struct om_snapshot **list, struct om_chamber *chamber, int64_t low)
{
    struct om_snapshot *newest;
    OM_TRY(take_snapshot(chamber, low, &newest));
    for (struct om_snapshot *old = *list; old; old = old->older)
        old->lowest_landed = OM_MIN(old->lowest_landed, chamber->lowest_landed);
    chamber->lowest_landed = INT64_MAX;
    newest->older = *list;
    *list = newest;
    return OMINO_OK;
}

void om_snapshot_remove(struct om_snapshot **link, struct om_chamber *chamber)
{
    struct om_snapshot *snapshot = *link;
    chamber->memory_lent -= size_of_rows(chamber, snapshot->low, snapshot->height + 1);
    *link = snapshot->older;
    free(snapshot);
}

/* Do the snapshot's rows [low, high) stand `rise` rows higher now? */
static bool rows_reappear(const struct om_chamber *chamber, const struct om_snapshot *then,
                          int64_t low, int64_t high, int64_t rise)
{
    assert(high <= then->height + 1 && high + rise <= chamber->height + 1);
    return low >= then->low &&
           memcmp(then->rows + size_of_rows(chamber, then->low, low),
                  om_chamber_rows_from(chamber, low + rise), size_of_rows(chamber, low, high)) == 0;
}

/* Are the shape, the jet and all the rows from `low` up as they were, only higher? */
static bool top_reappears(const struct om_chamber *chamber, const struct om_snapshot *then,
                          int64_t low)
{
    int64_t rise = chamber->height - then->height;
    return chamber->shape == then->shape && chamber->jet == then->jet && rise > 0 &&
           rows_reappear(chamber, then, low, then->height + 1, rise);
}

static struct om_certificate certify(omino_proof_kind kind, const struct om_chamber *chamber,
                                     const struct om_snapshot *then, int64_t next_rise)
{
    int64_t rise = chamber->height - then->height;
    assert(chamber->rocks > then->rocks && rise > next_rise);
    return (struct om_certificate){{kind, then->rocks, chamber->rocks - then->rocks, rise},
                                   rise - next_rise};
}

bool om_check_cycle(const struct om_chamber *chamber, const struct om_snapshot *then,
                    struct om_certificate *certificate)
{
    if (!top_reappears(chamber, then, OM_MIN(then->lowest_landed, chamber->lowest_landed) - 1))
        return false;
    *certificate = certify(OMINO_PROOF_CYCLE, chamber, then, 0);
    return true;
}

/* The conditions on fronts that need no simulation. */
static bool is_well_formed(const struct om_chamber *chamber, const struct om_period_claim *claim)
{
    const struct om_front *top = claim->fronts, *bottom = top + claim->front_count - 1;
    if (claim->period <= 0 || top->low > chamber->height || bottom->low < 0 || bottom->rise <= 0)
        return false;
    for (const struct om_front *upper = top, *lower = top + 1; upper < bottom; upper++, lower++) {
        int64_t stretch = upper->rise - lower->rise;
        if (lower->low >= lower->high || stretch <= 0 || stretch % chamber->lap != 0 ||
            upper->low - lower->high < upper->rise + chamber->rules->tallest)
            return false;
    }
    return true;
}

/* Does the rock come to rest inside a window, unmoved by the last stretch of each shaft above? */
static bool lands_as_claimed(struct om_chamber *chamber, const struct om_period_claim *claim,
                             struct om_place *rock)
{
    const struct om_front *front = claim->fronts, *bottom = front + claim->front_count - 1;
    for (; om_chamber_fall(chamber, rock, front->low); front++) {
        if (front == bottom)
            return false;
        const struct om_front *lower = front + 1;
        if (!om_chamber_fall(chamber, rock, lower->high + front->rise - lower->rise))
            return false;
        int entry_x = rock->x;
        if (!om_chamber_fall(chamber, rock, lower->high) || rock->x != entry_x)
            return false;
    }
    return front == claim->fronts ||
           rock->y + chamber->rules->rocks[rock->shape].height <= front->high;
}

/* After the period: have the windows moved as claimed, and do the shafts keep their patterns? */
static bool fronts_reappear(const struct om_chamber *chamber, const struct om_snapshot *then,
                            const struct om_period_claim *claim)
{
    const struct om_front *top = claim->fronts, *bottom = top + claim->front_count - 1;
    if (chamber->height - then->height != top->rise || !top_reappears(chamber, then, top->low))
        return false;
    for (const struct om_front *upper = top, *lower = top + 1; upper < bottom; upper++, lower++) {
        int64_t pattern = om_gcd(upper->rise, lower->rise), start = lower->high;
        if (!rows_reappear(chamber, then, lower->low, lower->high, lower->rise) ||
            memcmp(om_chamber_rows_from(chamber, start),
                   om_chamber_rows_from(chamber, start + pattern),
                   size_of_rows(chamber, start + pattern, upper->low + upper->rise)) != 0)
            return false;
    }
    return true;
}

omino_status om_check_fronts(struct om_chamber *chamber, const struct om_period_claim *claim,
                             struct om_run *run, struct om_certificate *certificate)
{
    if (claim->front_count < 2 || !is_well_formed(chamber, claim))
        return OMINO_OK;
    struct om_snapshot *then;
    OM_TRY(take_snapshot(chamber, claim->fronts[claim->front_count - 1].low, &then));
    omino_status status = OMINO_OK;
    int64_t end = chamber->rocks + claim->period;
    while (chamber->rocks < end && (status = om_chamber_prepare(chamber, run)) == OMINO_OK) {
        struct om_place rock = om_chamber_spawn(chamber);
        if (!lands_as_claimed(chamber, claim, &rock))
            break;
        om_chamber_settle(chamber, &rock);
    }
    if (chamber->rocks == end && fronts_reappear(chamber, then, claim))
        *certificate = certify(OMINO_PROOF_FRONTS, chamber, then, claim->fronts[1].rise);
    om_snapshot_remove(&then, chamber);
    return status;
}
