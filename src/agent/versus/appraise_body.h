/* The bot's evaluation function: the weighted sum of the terms that describe a board, with one
 * placement in each SIMD lane. docs/versus.md defines the terms. It is compiled once for each kind
 * of lane. The includer defines APPRAISE, the name of the function, and what lanes.h asks for.
 *
 * A T-slot looks like a hole, and may lie across the well. So the rows that its spin will clear are
 * taken out first, whether or not they are full yet, and the other terms see the board that will
 * remain. Comparisons give -1 where they are true, so subtracting one counts. */
#include "agent/lanes.h"
#include "agent/versus/appraise.h"

enum { WIDTH = OM_VERSUS_WIDTH, WALL_HEIGHT = 64 };

#define EACH(x, first, end) _Pragma("GCC unroll 10") for (int(x) = (first); (x) < (end); (x)++)

struct stack {
    lanes cells[WIDTH];
    lanes shade[WIDTH]; /* every cell up to the column's highest block */
};

struct sum {
    struct lane_scores scores;
    const struct om_weight *weights;
};

LANES_INLINE void add(struct sum *sum, enum om_term term, lanes values)
{
    add_weighted(&sum->scores, values, &sum->weights[term]);
}

LANES_INLINE lanes is_set(lanes a)
{
    return (lanes)(a != 0);
}

LANES_INLINE lanes is_above(lanes a, lanes b)
{
    return (lanes)((signed_lanes)a > (signed_lanes)b);
}

LANES_INLINE lanes difference(lanes a, lanes b)
{
    return excess(a, b) | excess(b, a);
}

LANES_INLINE void cast_shade(struct stack *stack)
{
    EACH (x, 0, WIDTH)
        stack->shade[x] = up_to_top(stack->cells[x]);
}

LANES_INLINE void remove_rows(struct stack *stack, lanes rows)
{
    for (; any_bit(rows); rows = (rows & (rows - 1)) >> 1) {
        lanes below = and_not(rows, rows - 1);
        EACH (x, 0, WIDTH)
            stack->cells[x] = (stack->cells[x] & below) | and_not(below, stack->cells[x] >> 1);
    }
}

/* ---- The placement ---- */

struct pieces {
    lanes cells, x, y, wait;
};

/* Gives the full rows. */
LANES_INLINE lanes lock(struct stack *stack, const lane *columns, const struct pieces *pieces)
{
    lanes parts[OM_PIECE_CELLS], starts[WIDTH], full = all_lanes((lane)-1);
    EACH (i, 0, OM_PIECE_CELLS)
        parts[i] = shift_up(pieces->cells >> 4 * i & 15, pieces->y);
    EACH (x, 0, WIDTH) {
        starts[x] = (lanes)(pieces->x == (lane)x);
        lanes cells = all_lanes(columns[x]);
        EACH (i, 0, OM_MIN(x + 1, OM_PIECE_CELLS))
            cells |= parts[i] & starts[x - i];
        stack->cells[x] = cells;
        full &= cells;
    }
    remove_rows(stack, full);
    cast_shade(stack);
    return full;
}

/* Gives the height. */
LANES_INLINE lanes add_dangers(struct sum *sum, const struct stack *stack)
{
    const lanes *shade = stack->shade;
    lanes middle = shade[3] | shade[4] | shade[5] | shade[6];
    lanes height =
        count_bits(middle | shade[0] | shade[1] | shade[2] | shade[7] | shade[8] | shade[9]);
    lanes danger = excess(height, all_lanes(OM_SAFE_HEIGHT));
    lanes spawn_danger = excess(count_bits(middle), all_lanes(OM_SAFE_SPAWN_HEIGHT));
    add(sum, OM_TERM_HEIGHT, height);
    add(sum, OM_TERM_DANGER, danger * danger);
    add(sum, OM_TERM_SPAWN_DANGER, spawn_danger * spawn_danger);
    return height;
}

/* ---- T-slots: each is a bit in the row of the T's centre ---- */

/* For a T that points down in column x, under an overhang on one side. */
LANES_INLINE lanes flat_slots(const struct stack *stack, int x)
{
    lanes left = stack->cells[x - 1], right = stack->cells[x + 1];
    lanes floor = and_not(stack->shade[x], left & right) << 1;
    lanes overhang =
        and_not(stack->shade[x + 1], left >> 1) | and_not(stack->shade[x - 1], right >> 1);
    return and_not(left | right, floor & overhang);
}

/* For an upright T in column x that points to `side`, from where the fifth kick brings it. */
LANES_INLINE lanes upright_slots(const struct stack *stack, int x, int side)
{
    lanes own = stack->cells[x], nub = stack->cells[x + side];
    lanes blocked = own << 1 | 1 | own | own >> 1 | own >> 2 | nub;
    lanes way_in = (stack->shade[x + side] | stack->shade[x + 2 * side]) >> 2;
    lanes slots = and_not(blocked | way_in, own >> 3 & nub >> 1);
    if (x - side < 0 || x - side >= WIDTH)
        return slots;
    return slots & stack->cells[x - side] >> 1 & stack->cells[x - side] << 1;
}

struct slot {
    lanes rows; /* that it will clear; none if there is no slot */
    lanes is_upright, gaps;
};

/* Takes out the lowest upright slot, or else the lowest flat one. A row counts only if the slot has
 * all of its holes, since the others could not be filled. */
LANES_INLINE struct slot take_slot(struct stack *stack)
{
    lanes one_hole = {0}, two_holes = {0}, three_holes = {0};
    lanes flat = {0}, upright = {0}, upright_in[WIDTH];
    EACH (x, 0, WIDTH) {
        lanes holes = stack->shade[x] ^ stack->cells[x];
        three_holes |= two_holes & holes;
        two_holes |= one_hole & holes;
        one_hole |= holes;
    }
    EACH (x, 1, WIDTH - 1)
        flat |= flat_slots(stack, x);
    flat = and_not(two_holes | one_hole << 1, flat);
    lanes possible = and_not(three_holes | two_holes >> 1, two_holes);
    if (any_bit(possible & one_hole >> 1 & one_hole >> 2)) {
        EACH (x, 0, WIDTH) {
            upright_in[x] = x >= 2 ? upright_slots(stack, x, -1) : (lanes){0};
            if (x < WIDTH - 2)
                upright_in[x] |= upright_slots(stack, x, 1);
            upright |= upright_in[x];
        }
        upright &= possible;
        upright &= -upright;
        EACH (x, 0, WIDTH) /* the T's foot stays if its row does */
            stack->cells[x] |= (upright_in[x] & upright) >> 1;
    }
    struct slot slot = {.is_upright = is_set(upright)};
    flat = and_not(slot.is_upright, flat & -flat);
    slot.rows = flat | flat >> 1 | upright | upright << 1 | and_not(two_holes, upright >> 1);
    if (!any_bit(slot.rows))
        return slot;
    lanes gaps = {0};
    EACH (x, 0, WIDTH)
        gaps += tally(and_not(stack->cells[x], slot.rows));
    slot.gaps = excess(total(gaps), OM_PIECE_CELLS + slot.is_upright);
    remove_rows(stack, slot.rows);
    cast_shade(stack);
    return slot;
}

LANES_INLINE void add_slots(struct sum *sum, struct stack *stack, lanes wait)
{
    ROLLED for (int taken = 0; taken < 2; taken++)
    {
        struct slot slot = take_slot(stack);
        if (!any_bit(slot.rows))
            return;
        lanes exists = is_set(slot.rows), is_triple = is_set(slot.rows & slot.rows >> 2);
        add(sum, OM_TERM_SLOT_GAPS, slot.gaps);
        if (taken) {
            add(sum, OM_TERM_SECOND_SLOT, exists & 1);
            return;
        }
        add(sum, OM_TERM_DOUBLE_SLOT, and_not(slot.is_upright, exists) & 1);
        add(sum, OM_TERM_SUPER_SLOT, and_not(is_triple, slot.is_upright) & 1);
        add(sum, OM_TERM_TRIPLE_SLOT, is_triple & 1);
        add(sum, OM_TERM_READY_SLOT, and_not(is_set(slot.gaps), exists) & 1);
        add(sum, OM_TERM_SLOT_WAIT, exists & wait);
    }
}

/* ---- What remains ---- */

LANES_INLINE void add_holes(struct sum *sum, const struct stack *stack, const lanes *heights)
{
    const lanes *cells = stack->cells, *shade = stack->shade;
    lanes rows = {0}, count = {0}, roofs = {0}, tucks = {0}, cover = {0}, transitions = {0};
    EACH (x, 0, WIDTH) {
        lanes holes = shade[x] ^ cells[x], near = holes | holes << 1;
        rows |= holes;
        count += tally(holes);
        roofs += tally(holes & cells[x] >> 1);
        cover += tally((near | near << 2) << 1 & cells[x]);
        lanes left = x >= 2 ? shade[x - 1] | shade[x - 2] : holes;
        lanes right = x < WIDTH - 2 ? shade[x + 1] | shade[x + 2] : holes;
        tucks -= is_set(and_not(left & right, holes));
        if (x)
            transitions += tally(cells[x - 1] ^ cells[x]);
    }
    lanes below_top = up_to_top(rows), top_row = below_top ^ below_top >> 1;
    lanes top = count_bits(below_top), top_cover = {0};
    EACH (x, 0, WIDTH)
        top_cover += (heights[x] - top) & is_set((shade[x] ^ cells[x]) & top_row);
    add(sum, OM_TERM_HOLES, total(count));
    add(sum, OM_TERM_HOLE_ROWS, count_bits(rows));
    add(sum, OM_TERM_ROOFS, total(roofs));
    add(sum, OM_TERM_TUCKS, tucks);
    add(sum, OM_TERM_COVER, total(cover));
    add(sum, OM_TERM_TOP_COVER, top_cover);
    add(sum, OM_TERM_TRANSITIONS, total(transitions));
}

LANES_INLINE void add_areas(struct sum *sum, const lanes *heights)
{
    lanes area = {0}, odd[2] = {{0}};
    EACH (x, 0, WIDTH) {
        area += heights[x];
        odd[x % 2] += heights[x] & 1;
    }
    add(sum, OM_TERM_AREA, area);
    add(sum, OM_TERM_MIDDLE_AREA, heights[3] + heights[4] + heights[5] + heights[6]);
    add(sum, OM_TERM_EDGE_AREA, heights[0] + heights[WIDTH - 1]);
    add(sum, OM_TERM_PARITY, difference(odd[0], odd[1]));
}

/* The well is the first of the lowest columns. Gives the rows that only it leaves open. */
LANES_INLINE lanes add_well(struct sum *sum, const struct stack *stack, const lanes *heights,
                            lanes *is_well)
{
    lanes lowest = heights[0], found = {0}, rows = all_lanes((lane)-1);
    EACH (x, 1, WIDTH)
        lowest = smaller(lowest, heights[x]);
    EACH (x, 0, WIDTH) {
        is_well[x] = and_not(found, (lanes)(heights[x] == lowest));
        found |= is_well[x];
        rows &= and_not(is_well[x] & stack->shade[x], is_well[x] | stack->cells[x]);
    }
    lanes count = count_bits(rows);
    add(sum, OM_TERM_WELL_ROWS, smaller(count, all_lanes(4)));
    add(sum, OM_TERM_READY_WELL, is_above(count, all_lanes(3)) & 1);
    EACH (x, 0, 4)
        add(sum, OM_TERM_WELL_AT_0 + x, (is_well[x] | is_well[WIDTH - 1 - x]) & 1);
    return rows;
}

/* Steps are measured as if the well were not there. */
LANES_INLINE void add_surface(struct sum *sum, const lanes *heights, const lanes *is_well)
{
    lanes bumps = {0}, cliffs = {0}, flats = {0}, pits = {0}, shafts = {0}, well_depth = {0};
    lanes before = heights[0], two = all_lanes(2), wall = all_lanes(WALL_HEIGHT);
    EACH (x, 1, WIDTH) {
        lanes skipped = x == 1 ? is_well[0] | is_well[1] : is_well[x];
        lanes step = and_not(skipped, difference(heights[x], before));
        bumps += step;
        cliffs += excess(step, two);
        flats -= and_not(skipped, (lanes)(step == 0));
        before = (before & is_well[x]) | and_not(is_well[x], heights[x]);
    }
    EACH (x, 0, WIDTH) {
        lanes rim = smaller(x ? heights[x - 1] : wall, x < WIDTH - 1 ? heights[x + 1] : wall);
        lanes depth = excess(rim, heights[x]);
        well_depth |= depth & is_well[x];
        depth = and_not(is_well[x], depth);
        pits -= is_above(depth, all_lanes(1));
        shafts -= is_above(depth, two);
    }
    add(sum, OM_TERM_BUMPS, bumps);
    add(sum, OM_TERM_CLIFFS, cliffs);
    add(sum, OM_TERM_FLATS, flats);
    add(sum, OM_TERM_PITS, pits);
    add(sum, OM_TERM_SHAFTS, shafts);
    add(sum, OM_TERM_WELL_DEPTH, smaller(well_depth, all_lanes(4)));
}

/* A notch is a flat slot that still lacks its overhang. */
LANES_INLINE void add_notches(struct sum *sum, const struct stack *stack, const lanes *heights,
                              lanes well_rows)
{
    lanes rows = {0}, is_backed = {0};
    EACH (x, 1, WIDTH - 1) {
        lanes rim = heights[x - 1], shade = stack->shade[x - 1];
        lanes is_notch = (lanes)(heights[x + 1] == rim) & is_above(rim, heights[x]);
        rows |= is_notch & (shade ^ shade >> 1);
        if (x >= 2)
            is_backed |= is_notch & (lanes)(heights[x - 2] == rim + 1);
        if (x < WIDTH - 2)
            is_backed |= is_notch & (lanes)(heights[x + 2] == rim + 1);
    }
    add(sum, OM_TERM_NOTCH, is_set(rows) & 1);
    add(sum, OM_TERM_BACKED_NOTCH, is_backed & 1);
    add(sum, OM_TERM_READY_NOTCH, is_set(rows & well_rows) & 1);
}

LANES_INLINE void add_remains(struct sum *sum, const struct stack *stack)
{
    lanes heights[WIDTH], is_well[WIDTH];
    EACH (x, 0, WIDTH)
        heights[x] = count_bits(stack->shade[x]);
    add_holes(sum, stack, heights);
    add_areas(sum, heights);
    add_notches(sum, stack, heights, add_well(sum, stack, heights, is_well));
    add_surface(sum, heights, is_well);
}

LANES_TARGET void APPRAISE(const struct om_appraiser *appraiser, const struct om_board *board,
                           const struct om_pose *placements, int count, const uint8_t *waits,
                           struct om_appraisal *appraisals)
{
    lane columns[WIDTH];
    EACH (x, 0, WIDTH)
        columns[x] = (lane)(board->columns[x] & om_low_bits(OM_APPRAISED_ROWS));
    for (int first = 0; first < count; first += LANE_COUNT) {
        int used = OM_MIN(count - first, LANE_COUNT);
        lane given[4][LANE_COUNT];
        for (int i = 0; i < LANE_COUNT; i++) {
            struct om_pose pose = placements[first + OM_MIN(i, used - 1)];
            given[0][i] = appraiser->cells[pose.piece][pose.turns];
            given[1][i] = (lane)pose.x;
            given[2][i] = (lane)OM_MIN(pose.y, OM_APPRAISED_ROWS);
            given[3][i] = waits[pose.piece];
        }
        struct pieces pieces;
        memcpy(&pieces, given, sizeof pieces);
        struct stack stack;
        struct sum sum = {.weights = appraiser->weights};
        lanes lines = count_bits(lock(&stack, columns, &pieces));
        lanes height = add_dangers(&sum, &stack);
        add_slots(&sum, &stack, pieces.wait);
        add_remains(&sum, &stack);
        for (int i = 0; i < used; i++)
            appraisals[first + i] =
                (struct om_appraisal){score_in_lane(&sum.scores, i), lines[i], !height[i]};
    }
}
