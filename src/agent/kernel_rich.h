/* The features beyond the nine, for kernel_body.h. docs/games.md defines them. */
#ifndef OM_AGENT_KERNEL_RICH_H
#define OM_AGENT_KERNEL_RICH_H

#include "agent/lanes.h"

/* Shifts the truth of a comparison into a list of bits. */
LANES_INLINE lanes append_bit(lanes bits, signed_lanes truths)
{
    return bits + bits - (lanes)truths;
}

/* Adds to the counts of pieces that have no place, or one, given a bit for each place. */
LANES_INLINE void count_places(lanes places, lanes features[OM_ALL_FEATURES])
{
    lanes none = (lanes)(places == 0), few = (lanes)((places & (places - 1)) == 0);
    features[OM_NO_PLACE_SZ] -= none;
    features[OM_ONE_PLACE_SZ] += none - few;
}

/* `heights` has a wall's after the last column's. */
LANES_INLINE void measure_surface(const lanes *heights, int width, int board_height,
                                  lanes features[OM_ALL_FEATURES])
{
    lanes flat = {0}, rises = {0}, falls = {0}; /* a bit for each step of 0, 1 and -1 */
    lanes pits = {0}, deep_pits = {0}, peaks = {0}, bumps = {0};
    lanes last_up = {0}, last_down = heights[width] - heights[0];
    ROLLED
    for (int x = 0; x < width; x++) {
        lanes up = excess(heights[x + 1], heights[x]), down = excess(heights[x], heights[x + 1]);
        signed_lanes pit = (signed_lanes)smaller(last_down, up);
        pits -= (lanes)(pit == 2);
        deep_pits -= (lanes)(pit > 2);
        peaks += smaller(last_up, down);
        bumps += up + down;
        flat = append_bit(flat, up == down);
        rises = append_bit(rises, up == 1);
        falls = append_bit(falls, down == 1);
        last_up = up;
        last_down = down;
    }
    features[OM_BUMPINESS] = bumps - last_up;
    features[OM_UNIT_STEPS] = count_bits(rises | falls);
    features[OM_PEAKS] = peaks;
    features[OM_PITS] = pits;
    features[OM_DEEP_PITS] = deep_pits;
    features[OM_NO_PLACE_O] = -(lanes)(flat == 0);
    features[OM_NO_PLACE_SZ] = features[OM_ONE_PLACE_SZ] = (lanes){0};
    count_places(falls | (flat >> 1 & rises), features);
    count_places(rises | (falls >> 1 & flat), features);

    lanes highest = {0}, crowding = {0}, safe = all_lanes(board_height - OM_PIECE_CELLS);
    IN_PAIRS
    for (int x = 0; x < width; x++) {
        highest = raise_to_difference(highest, heights[x], (lanes){0});
        crowding += excess(heights[x], safe);
    }
    features[OM_STACK_HEIGHT] = highest;
    features[OM_CROWDING] = crowding;
    features[OM_EDGE_DEPTH] = highest + highest - heights[0] - heights[width - 1];
}

LANES_INLINE void measure_digging(const lanes *columns, int width, lanes hole_rows,
                                  lanes features[OM_ALL_FEATURES])
{
    lanes buried_rows = up_to_top(hole_rows), top_row = buried_rows ^ buried_rows >> 1;
    lanes covering_rows = {0}, lid = {0}, lid_gaps = {0};
    IN_PAIRS
    for (int x = 0; x < width; x++) {
        covering_rows |= columns[x] & (columns[x] + 1);
        lid |= columns[x] & (lanes)((columns[x] & top_row) == 0);
    }
    lid = and_not(buried_rows, lid) & (lanes)(hole_rows != 0);
    IN_PAIRS
    for (int x = 0; x < width; x++)
        lid_gaps += tally(and_not(columns[x], lid));
    features[OM_TOP_HOLE] = bit_index(buried_rows + 1);
    features[OM_LID_GAPS] = total(lid_gaps);
    features[OM_STACKED_HOLES] = count_bits(covering_rows & hole_rows);
}

#endif
