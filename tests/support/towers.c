#include "support/towers.h"

#include "support/check.h"

#include "base/memory.h"

#include <stdio.h>

struct setup puzzle_setup(const char *jets)
{
    struct setup setup = {.options = OMINO_TOWER_DEFAULTS, .shape_count = OM_PUZZLE_ROCKS};
    snprintf(setup.jets, sizeof setup.jets, "%s", jets);
    for (int i = 0; i < OM_PUZZLE_ROCKS; i++)
        setup.shapes[i] = om_puzzle_rocks[i];
    return setup;
}

static int between(struct om_random *random, int least, int most)
{
    return least + (int)om_random_below(random, most - least + 1);
}

/* Up to `usual`, but one time in five up to `most`. */
static int mostly(struct om_random *random, int least, int usual, int most)
{
    return between(random, least, om_random_below(random, 5) ? usual : most);
}

static struct om_shape random_shape(struct om_random *random, int widest, int tallest)
{
    struct om_cell cells[OM_MAX_SHAPE_CELLS];
    int width = between(random, 1, widest), height = between(random, 1, tallest), count = 0;
    while (!count)
        for (int i = 0; i < width * height && count < OM_MAX_SHAPE_CELLS; i++)
            if (om_random_below(random, 3))
                cells[count++] = (struct om_cell){i % width, i / width};
    return om_shape_from_cells(cells, count);
}

struct setup random_setup(struct om_random *random)
{
    struct setup setup = puzzle_setup("");
    for (int i = mostly(random, 1, 16, SETUP_JETS), bias = between(random, 3, 5); i-- > 0;)
        setup.jets[i] = between(random, 0, 7) < bias ? '<' : '>';
    int width = mostly(random, 1, 17, OM_MAX_TOWER_WIDTH), widest = 4;
    if (width < widest || om_random_below(random, 3)) {
        int most_wide = mostly(random, 2, 4, 64), tallest = mostly(random, 2, 5, 64);
        setup.shape_count = between(random, 1, SETUP_SHAPES);
        widest = 0;
        for (int i = 0; i < setup.shape_count; i++) {
            setup.shapes[i] = random_shape(random, OM_MIN(most_wide, width), tallest);
            widest = OM_MAX(widest, setup.shapes[i].width);
        }
    }
    setup.options.width = width;
    setup.options.spawn_x = between(random, 0, width - widest);
    setup.options.spawn_gap = mostly(random, 0, 5, 70);
    return setup;
}

omino_tower *tower_from(const struct setup *setup)
{
    struct om_jets jets;
    size_t length = strlen(setup->jets);
    require(om_jets_start(&jets, length));
    assert_int_equal(om_jets_append(&jets, setup->jets, length), length);
    om_jets_finish(&jets);
    omino_tower *tower;
    assert_ok(om_tower_new(jets, &setup->options, setup->shapes, setup->shape_count, &tower, NULL));
    return tower;
}

static bool fits(const struct naive *naive, const struct om_shape *shape, int left, int bottom)
{
    int width = (int)naive->setup->options.width;
    for (int i = 0; i < shape->cell_count; i++) {
        int x = left + shape->cells[i].x, y = bottom + shape->height - 1 - shape->cells[i].y;
        if (x < 0 || x >= width || y < 0 || (y < naive->height && naive->cells[y * width + x]))
            return false;
    }
    return true;
}

void naive_drop(struct naive *naive)
{
    const struct setup *setup = naive->setup;
    const struct om_shape *shape = &setup->shapes[naive->rocks++ % setup->shape_count];
    int width = (int)setup->options.width, x = (int)setup->options.spawn_x;
    int y = naive->height + (int)setup->options.spawn_gap;
    for (;; y--, naive->steps++) {
        int pushed = x + (setup->jets[naive->jet] == '<' ? -1 : 1);
        naive->jet = setup->jets[naive->jet + 1] ? naive->jet + 1 : 0;
        if (fits(naive, shape, pushed, y))
            x = pushed;
        if (!fits(naive, shape, x, y - 1))
            break;
    }
    for (; naive->height < y + shape->height; naive->height++) {
        require(OM_RESERVE(naive->cells, naive->capacity, (naive->height + 1) * width));
        memset(naive->cells + naive->height * width, 0, width);
    }
    for (int i = 0; i < shape->cell_count; i++)
        naive->cells[(y + shape->height - 1 - shape->cells[i].y) * width + x + shape->cells[i].x] =
            true;
    naive->x = x;
    naive->y = y;
}

uint64_t naive_row(const struct naive *naive, int y)
{
    uint64_t row = 0;
    for (uint32_t x = 0, width = naive->setup->options.width; x < width; x++)
        row |= (uint64_t)naive->cells[y * width + x] << x;
    return row;
}

int tower_effort(void)
{
    const char *effort = getenv("TOWER_EFFORT");
    return effort ? (int)strtol(effort, NULL, 10) : 1;
}
