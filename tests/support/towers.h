/* Towers for tests: seeded set-ups, and a naive simulator that shares nothing with the real one. */
#ifndef TESTS_SUPPORT_TOWERS_H
#define TESTS_SUPPORT_TOWERS_H

#include "base/random.h"
#include "tower/tower.h"

enum { SETUP_JETS = 400, SETUP_SHAPES = 6 };

struct setup {
    char jets[SETUP_JETS + 1];
    omino_tower_options options;
    struct om_shape shapes[SETUP_SHAPES];
    int shape_count;
};

struct setup puzzle_setup(const char *jets);

/* Mostly narrow chambers, small rocks and short jets, where the proofs have most to do. */
struct setup random_setup(struct om_random *random);

omino_tower *tower_from(const struct setup *setup);

/* A cell at a time. Rows count from 0, on the floor. */
struct naive {
    const struct setup *setup;
    bool *cells;
    size_t capacity;
    int rocks, height, jet;
    int x, y; /* of the last rock */
    int64_t steps;
};

void naive_drop(struct naive *naive);
uint64_t naive_row(const struct naive *naive, int y);

/* TOWER_EFFORT in the environment, or 1: a factor on the rounds of a random test. */
int tower_effort(void);

#endif
