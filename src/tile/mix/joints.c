#include "tile/mix/joints.h"

#include "base/bits.h"

/* A joint is long if it passes so many sides of a mean piece. Its cost is the square of the further
 * sides, and then a line, or joints that cannot be helped would outweigh all else. */
static const float long_sides = 1.5f, squared_sides = 6;

static const float joint_cost = 3, crossing_cost = 2.5f;

static bool build_plane(omino_grid *plane, int length, int lines, struct om_pool *pool)
{
    *plane = (omino_grid){length, lines, length / 64 + 2};
    return OM_POOL_NEW(pool, plane->words, (size_t)lines * plane->row_words);
}

bool om_joints_build(struct om_joints *joints, int width, int height, float mean_side,
                     struct om_pool *pool)
{
    joints->shortest_long = (int)(long_sides * mean_side) + 1;
    for (int cells = 0; cells <= OM_FRAME; cells++) {
        float sides = (float)cells / mean_side, squared = OM_MIN(sides, squared_sides);
        joints->costs[cells] = joint_cost * squared * (2 * sides - squared);
    }
    return build_plane(&joints->across, width, height, pool) &&
           build_plane(&joints->down, height, width, pool);
}

static void toggle_lines(omino_grid *plane, const uint64_t *cells, int count, int start, int line)
{
    for (int i = 1; i < count; i++) {
        uint64_t bits = cells[i - 1] & cells[i], *word = om_grid_row(plane, line + i) + start / 64;
        word[0] ^= bits << start % 64;
        word[1] ^= bits >> 1 >> (63 - start % 64);
    }
}

void om_joints_toggle(struct om_joints *joints, const struct om_stencil *stencil, int x, int y)
{
    toggle_lines(&joints->across, stencil->rows, stencil->height, x, y);
    toggle_lines(&joints->down, stencil->columns, stencil->width, y, x);
}

static int run_at(const omino_grid *plane, int start, int line)
{
    enum { HALF = OM_FRAME / 2 };
    uint64_t gaps = ~om_grid_columns(plane, start - HALF, line);
    int ahead = om_lowest_bit(gaps >> HALF | UINT64_C(1) << HALF);
    return ahead ? ahead + HALF - om_bit_length(gaps & om_low_bits(HALF)) : 0;
}

int om_joint_at(const struct om_joints *joints, int x, int y)
{
    int across = run_at(&joints->across, x, y), down = run_at(&joints->down, y, x);
    return OM_MAX(across, down);
}

void om_view_joints(struct om_joint_view *view, const struct om_joints *joints, int left, int top,
                    struct om_rectangle box)
{
    view->joints = joints;
    view->box = box;
    for (int y = box.top; y <= box.bottom; y++)
        view->across[y] = om_grid_columns(&joints->across, left, top + y);
    for (int x = box.left; x <= box.right; x++)
        view->down[x] = om_grid_columns(&joints->down, top, left + x);
}

static float cost_of_line(const struct om_joints *joints, uint64_t line)
{
    for (int length = 1, more; length < joints->shortest_long; length += more) {
        more = OM_MIN(length, joints->shortest_long - length);
        line &= line >> more;
    }
    float cost = 0;
    while (line) {
        line >>= om_lowest_bit(line);
        int cells = om_lowest_bit(~line); /* the shifts have cleared the top bit */
        cost += joints->costs[cells];
        line >>= cells;
    }
    return cost;
}

static int count_crossings(const struct om_joint_view *view)
{
    int crossings = 0;
    uint64_t columns = om_low_bits(view->box.right + 1) & ~om_low_bits(view->box.left);
    for (int y = view->box.top; y <= view->box.bottom; y++)
        for (uint64_t at = view->across[y] & view->across[y] << 1 & columns; at; at &= at - 1)
            crossings += (view->down[om_lowest_bit(at)] >> (y - 1) & 3) == 3;
    return crossings;
}

float om_view_cost(const struct om_joint_view *view, float enough)
{
    float cost = 0;
    for (int y = view->box.top + 1; y < view->box.bottom; y++)
        cost += cost_of_line(view->joints, view->across[y]);
    for (int x = view->box.left + 1; x < view->box.right; x++)
        cost += cost_of_line(view->joints, view->down[x]);
    return cost < enough ? cost + crossing_cost * (float)count_crossings(view) : cost;
}
