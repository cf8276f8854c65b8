/* Three steps turn the recent landings into a claim. A period is a number of rocks after which the
 * shapes, jets and columns come back. Rocks that land the same number of rows higher in each period
 * make up a front. Then the period is multiplied until it suits the patterns of the shafts. */
#include "tower/guess.h"

#include "base/memory.h"

#include <assert.h>

enum { MAX_MULTIPLE = 64, SHORTEST_SHAFT = 8 };

struct guess {
    const struct om_chamber *chamber;
    const struct om_place *landings;
    int64_t count;
    uint64_t *values; /* `count` of each, for shortest_period() */
    int32_t *borders;
};

/* Of `values`: their length less their longest border, as Knuth, Morris and Pratt find it. */
static int64_t shortest_period(const struct guess *guess, int64_t length)
{
    assert(length >= 1 && length <= guess->count);
    int32_t border = guess->borders[0] = 0;
    for (int64_t i = 1; i < length; i++) {
        while (border && guess->values[i] != guess->values[border])
            border = guess->borders[border - 1];
        border += guess->values[i] == guess->values[border];
        guess->borders[i] = border;
    }
    return length - border;
}

static bool rises_are_steady(const struct guess *guess, int64_t period)
{
    const struct om_place *at = guess->landings;
    for (int64_t i = 2 * period; i < guess->count; i++)
        if (at[i].y - at[i - period].y != at[i - period].y - at[i - 2 * period].y)
            return false;
    return true;
}

/* A period that the landings show at least three times over, or 0. */
static int64_t period_of_landings(const struct guess *guess)
{
    int64_t first = guess->chamber->rocks - guess->count;
    for (int64_t i = 0; i < guess->count; i++) {
        const struct om_place *at = &guess->landings[i];
        guess->values[i] = (uint64_t)at->jet << 32 | (uint64_t)at->shape << 16 | at->x << 8 |
                           om_chamber_gain(guess->chamber, first + i);
    }
    int64_t unit = shortest_period(guess, guess->count);
    for (int64_t times = 1; times <= MAX_MULTIPLE && 3 * times * unit <= guess->count; times++)
        if (rises_are_steady(guess, times * unit))
            return times * unit;
    return 0;
}

/* Widens the front that has the same rise, or inserts a new one in its order. */
static bool merge_front(struct om_period_claim *claim, struct om_front added)
{
    struct om_front *front = claim->fronts, *end = front + claim->front_count;
    while (front < end && front->rise > added.rise)
        front++;
    if (front < end && front->rise == added.rise) {
        front->low = OM_MIN(front->low, added.low);
        front->high = OM_MAX(front->high, added.high);
        return true;
    }
    if (claim->front_count == OM_MAX_FRONTS)
        return false;
    memmove(front + 1, front, (end - front) * sizeof *front);
    *front = added;
    claim->front_count++;
    return true;
}

/* False unless there are several, all rising. */
static bool find_fronts(const struct guess *guess, int64_t period, struct om_period_claim *claim)
{
    for (int64_t i = guess->count - period; i < guess->count; i++) {
        const struct om_place *at = &guess->landings[i];
        struct om_front front = {at->y - 1, at->y + guess->chamber->rules->rocks[at->shape].height,
                                 at->y - at[-period].y};
        if (front.rise <= 0 || !merge_front(claim, front))
            return false;
    }
    return claim->front_count > 1;
}

/* How many periods move both ends of every shaft by whole repeats of its rows, or 0. */
static int64_t periods_to_align(const struct guess *guess, const struct om_period_claim *claim)
{
    int64_t times = 1;
    for (int f = 1; f < claim->front_count; f++) {
        const struct om_front *upper = &claim->fronts[f - 1], *lower = upper + 1;
        int64_t length = OM_MIN(upper->low - lower->high, guess->count);
        if (length < SHORTEST_SHAFT)
            return 0;
        for (int64_t i = 0; i < length; i++)
            guess->values[i] = om_chamber_row(guess->chamber, lower->high + i);
        int64_t pattern = shortest_period(guess, length);
        times *= pattern / om_gcd(pattern, times * om_gcd(upper->rise, lower->rise));
        if (2 * pattern > length || times > guess->chamber->rocks)
            return 0;
    }
    return times;
}

static void make_claim(const struct guess *guess, struct om_period_claim *claim)
{
    int64_t period = period_of_landings(guess);
    if (!period || !find_fronts(guess, period, claim))
        return;
    int64_t times = periods_to_align(guess, claim);
    claim->period = times * period;

    /* The windows were those of the last period, and are to cover the next `times`. */
    for (int f = 0; f < claim->front_count; f++) {
        struct om_front *front = &claim->fronts[f];
        *front = (struct om_front){front->low + front->rise, front->high + times * front->rise,
                                   times * front->rise};
    }
}

omino_status om_guess_claim(const struct om_chamber *chamber, const struct om_place *landings,
                            int64_t count, struct om_period_claim *claim)
{
    claim->period = claim->front_count = 0;
    struct guess guess = {chamber, landings, count, om_allocate(count, sizeof *guess.values),
                          om_allocate(count, sizeof *guess.borders)};
    bool has_memory = guess.values && guess.borders;
    if (has_memory && count > 0)
        make_claim(&guess, claim);
    free(guess.values);
    free(guess.borders);
    return has_memory ? OMINO_OK : OMINO_NO_MEMORY;
}
