#include "tower/rules.h"

#include "base/bits.h"
#include "base/memory.h"

#include <assert.h>

/* Spelled out, since reading their drawings would show in the puzzle's time. */
const struct om_shape om_puzzle_rocks[OM_PUZZLE_ROCKS] = {
    {4, 1, 4, {{0, 0}, {1, 0}, {2, 0}, {3, 0}}},         /* #### */
    {3, 3, 5, {{1, 0}, {0, 1}, {1, 1}, {2, 1}, {1, 2}}}, /* .#./###/.#. */
    {3, 3, 5, {{2, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}}, /* ..#/..#/### */
    {1, 4, 4, {{0, 0}, {0, 1}, {0, 2}, {0, 3}}},         /* #/#/#/# */
    {2, 2, 4, {{0, 0}, {1, 0}, {0, 1}, {1, 1}}},         /* ##/## */
};

/* Each push doubles the table. Jets that are not free double it too, and move nothing. */
static void tabulate_free_pushes(const struct om_tower_rules *rules, struct om_rock *rock)
{
    int columns[1 << OM_MAX_FREE_PUSHES] = {rules->spawn_x};
    for (int push = 0; push < OM_MAX_FREE_PUSHES; push++)
        for (int jets = 0, step = push < rules->free_pushes; jets < 1 << push; jets++) {
            columns[jets | 1 << push] = OM_MIN(columns[jets] + step, rules->width - rock->width);
            columns[jets] = OM_MAX(columns[jets] - step, 0);
        }
    for (int jets = 0; jets < 1 << OM_MAX_FREE_PUSHES; jets++)
        rock->after_free[jets] = om_stance(rock, rules->packed, columns[jets]);
}

/* `rows` is zeroed, and has room for the shape's. */
static struct om_rock rock_from(const struct om_tower_rules *rules, const struct om_shape *shape,
                                uint64_t *rows)
{
    assert(rules->spawn_x + shape->width <= rules->width);
    struct om_rock rock = {.rows = rows, .width = shape->width, .height = shape->height};
    for (int i = 0; i < shape->cell_count; i++)
        rows[shape->height - 1 - shape->cells[i].y] |= UINT64_C(1) << shape->cells[i].x;
    for (int y = 0; rules->packed && y < shape->height; y++)
        rock.packed |= rows[y] << 8 * rules->row_bytes * y;
    tabulate_free_pushes(rules, &rock);
    return rock;
}

static void choose_layout(struct om_tower_rules *rules)
{
    int width = rules->width;
    rules->packed = (width < 8 && rules->tallest <= 8) || (width < 16 && rules->tallest <= 4);
    rules->row_bytes = rules->packed && width < 8 ? 1 : width <= 16 ? 2 : width <= 32 ? 4 : 8;
}

bool om_tower_rules_start(struct om_tower_rules *rules, const omino_tower_options *options,
                          const struct om_shape *shapes, int count)
{
    *rules = (struct om_tower_rules){
        .width = (int)options->width,
        .spawn_x = (int)options->spawn_x,
        .spawn_gap = (int)options->spawn_gap,
        .rock_count = count,
        .free_pushes = OM_MIN((int)options->spawn_gap + 1, OM_MAX_FREE_PUSHES),
    };
    for (int i = 0; i < count; i++)
        rules->tallest = OM_MAX(rules->tallest, shapes[i].height);
    choose_layout(rules);

    int room = OM_MAX(rules->tallest, OM_LEAST_ROCK_ROWS);
    rules->rocks = om_allocate(count, sizeof *rules->rocks + room * sizeof(uint64_t));
    if (!rules->rocks)
        return false;
    uint64_t *rows = (uint64_t *)(rules->rocks + count);
    for (int i = 0; i < count; i++) {
        rules->rocks[i] = rock_from(rules, &shapes[i], rows + i * room);
        rules->rocks[i].shape = i;
        rules->rocks[i].watch_bit = 1 << i % 8;
        rules->rocks[i].next = &rules->rocks[(i + 1) % count];
    }
    return true;
}
