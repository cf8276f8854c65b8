/* Measures the features of many placements at once, and sums them by their weights: one placement
 * in each SIMD lane, and one vector for each column of the board. docs/games.md defines the
 * features. The includer defines KERNEL, the name of its om_kernel, and what lanes.h asks for.
 *
 * Most features come from identities that need fewer bit counts than their definitions:
 *
 * - Holes are the sum of the heights less the filled cells. The cells with a hole below are all but
 *   those that stand on the floor without a gap.
 * - A line of cells that starts filled changes twice for each gap. A row ends in a wall, and a
 *   column in the sky, which is one change more.
 * - A gap starts, and a well cell lies, only where the left neighbour is filled. So no row has one
 *   in two neighbouring columns, and one count serves both.
 * - Layer k of the wells is the well cells with k empty cells right below. The layers sum to the
 *   feature.
 *
 * When wells have a negative weight, a score that counts only their first layers is an upper bound.
 * To find the best drop, the first batch with the highest bound gets more layers until its leading
 * lanes have none left. No placement can then score more, nor an earlier one as much. */
#include "agent/kernel_rich.h"
#include "agent/lanes.h"

#define WALL (~(lanes){0})

enum {
    /* A column needs an empty bit above it, and bit_index() of 32-bit lanes the sign bit too. */
    ROWS = LANE_BITS == 16   ? 15
           : LANE_BITS == 32 ? 30
                             : OM_MAX_BOARD_HEIGHT,
    MOST_BATCHES = OM_MAX_DROPS / LANE_COUNT
};

/* What every batch of one call shares. */
struct task {
    lanes columns[OM_MAX_BOARD_WIDTH], heights[OM_MAX_BOARD_WIDTH]; /* the same in every lane */
    const struct om_weights *weights;
    int height;
    int cells;      /* on the board, with the piece */
    bool all_wells; /* or only their first layer */
};

struct pieces {
    lanes y, height, row_cells;
};

struct batch {
    lanes columns[OM_MAX_BOARD_WIDTH + 2]; /* with the pieces; two walls follow the last */
    lanes wells[OM_MAX_BOARD_WIDTH];       /* the first layer that is not yet counted */
    lanes unfinished;                      /* not 0 in the lanes where that layer has cells */
    lanes heights[OM_MAX_BOARD_WIDTH + 1];
    lanes lost, y, cleared_rows, hole_rows;
    lanes rich[OM_ALL_FEATURES]; /* by om_feature; the first nine are not used */
    struct lane_scores scores;
    int layers; /* how many are counted */
};

LANES_INLINE void start_task(struct task *task, const struct om_board *board,
                             const struct om_weights *weights, int piece_cells)
{
    task->weights = weights;
    task->height = board->height;
    task->all_wells = true;
    int cells = piece_cells;
    ROLLED
    for (int x = 0; x < board->width; x++) {
        task->columns[x] = all_lanes((lane)board->columns[x]);
        task->heights[x] = all_lanes(om_column_height(board, x));
        cells += om_bit_count(board->columns[x]);
    }
    task->cells = cells;
}

/* ---- Features ---- */

/* Gives how many of each piece's cells were in the rows. */
LANES_INLINE lanes clear_rows(struct batch *batch, int width, struct pieces pieces, lanes full_rows)
{
    lanes piece_cells = {0}, row = shift_up(all_lanes(1), pieces.y);
    for (int i = 0; i < OM_PIECE_CELLS; i++, row += row)
        piece_cells += pieces.row_cells >> 4 * i & (lanes)((full_rows & row) == row);
    do { /* takes the lowest full row out of each lane that has one */
        lanes below = and_not(full_rows, full_rows - 1);
        IN_PAIRS
        for (lanes *column = batch->columns; column < batch->columns + width; column++)
            *column = (*column & below) | and_not(below, *column >> 1);
        full_rows = (full_rows & (full_rows - 1)) >> 1;
    } while (any_bit(full_rows));
    return piece_cells & 15;
}

LANES_INLINE void measure_columns(struct batch *batch, int width, lanes cells,
                                  lanes features[OM_FEATURE_COUNT])
{
    lanes heights = {0}, grounded = {0}, gaps = {0}, hole_rows = {0}, steps = {0};
    lanes left_height = all_lanes(OM_MAX_BOARD_HEIGHT + 3); /* no small step from any height */
    ROLLED
    for (int x = 0; x < width; x++) {
        lanes column = batch->columns[x], filled_in = up_to_top(column), carried = column + 1;
        lanes height = bit_index(filled_in + 1);
        batch->heights[x] = height;
        heights += height;
        grounded += bit_index(and_not(column, carried));
        gaps += tally(and_not(column + carried, column));
        hole_rows |= filled_in ^ column;
        steps |= one_of_five(height - left_height + 2);
        left_height = height;
    }
    batch->hole_rows = hole_rows;
    features[OM_COLUMN_TRANSITIONS] = 2 * total(gaps) + (lane)width;
    features[OM_HOLES] = heights - cells;
    features[OM_HOLE_DEPTH] = cells - grounded;
    features[OM_ROWS_WITH_HOLES] = count_bits(hole_rows);
    features[OM_DIVERSITY] = count_bits(steps & 31);
}

/* Those of the well cells that have neither a block nor the floor `depth` rows below. */
LANES_INLINE lanes deeper(lanes wells, lanes column, int depth)
{
    return and_not((column + column + 1) << (depth - 1), wells);
}

LANES_INLINE void measure_rows(struct batch *batch, int width, int height,
                               lanes features[OM_FEATURE_COUNT])
{
    lanes gaps = {0}, wells = {0}, unfinished = {0}, left = WALL;
    ROLLED
    for (int x = 0; x < width; x += 2) {
        lanes a = batch->columns[x], b = batch->columns[x + 1];
        lanes in_a = and_not(a, left), in_b = and_not(b, a);
        gaps += tally(in_a | in_b);
        in_a &= b;
        in_b &= batch->columns[x + 2];
        wells += tally(in_a | in_b);
        in_a = deeper(in_a, a, 1);
        in_b = deeper(in_b, b, 1);
        batch->wells[x] = in_a;
        batch->wells[x + 1] = in_b;
        unfinished |= in_a | in_b;
        left = b;
    }
    batch->unfinished = and_not(batch->lost, unfinished);
    batch->layers = 1;
    /* The walls are as high as a lane, not as the board, and each empty row has one gap. */
    features[OM_ROW_TRANSITIONS] = 2 * (total(gaps) + (lane)(height - LANE_BITS));
    features[OM_WELLS] = total(wells);
}

LANES_INLINE lanes count_next_layer(struct batch *batch, int width)
{
    lanes cells = {0}, unfinished = {0};
    int depth = ++batch->layers;
    ROLLED
    for (int x = 0; x < width; x += 2) {
        lanes *wells = batch->wells + x;
        cells += tally(wells[0] | wells[1]);
        wells[0] = deeper(wells[0], batch->columns[x], depth);
        wells[1] = deeper(wells[1], batch->columns[x + 1], depth);
        unfinished |= wells[0] | wells[1];
    }
    batch->unfinished = and_not(batch->lost, unfinished);
    return and_not(batch->lost, total(cells));
}

/* One copy serves every caller, which keeps the code for the nine features small. */
LANES_TARGET __attribute__((noinline)) static void
add_rich_features(struct batch *batch, const struct task *task, int width)
{
    batch->heights[width] = all_lanes(OM_MAX_BOARD_HEIGHT + 3);
    measure_surface(batch->heights, width, task->height, batch->rich);
    measure_digging(batch->columns, width, batch->hole_rows, batch->rich);
    struct lane_scores scores = batch->scores;
    for (int i = OM_FEATURE_COUNT; i < OM_ALL_FEATURES; i++)
        add_weighted(&scores, batch->rich[i], &task->weights->of[i]);
    batch->scores = scores;
}

/* Goes on from batch->columns, in which `full_rows` are still to be cleared, to batch->scores. */
LANES_INLINE void measure(struct batch *batch, const struct task *task, int width,
                          struct pieces pieces, lanes full_rows, lanes features[OM_FEATURE_COUNT])
{
    batch->columns[width] = batch->columns[width + 1] = WALL;
    batch->y = pieces.y;
    batch->lost = (lanes)((signed_lanes)(pieces.y + pieces.height) > (signed_lane)task->height);
    full_rows = and_not(batch->lost, full_rows);
    batch->cleared_rows = full_rows;
    lanes lines = count_bits(full_rows);
    features[OM_LANDING_HEIGHT] = pieces.y + pieces.y + pieces.height - 1;
    features[OM_ERODED_CELLS] = lines;
    if (any_bit(full_rows))
        features[OM_ERODED_CELLS] *= clear_rows(batch, width, pieces, full_rows);
    measure_columns(batch, width, (lane)task->cells - lines * (lane)width, features);
    measure_rows(batch, width, task->height, features);
    while (task->all_wells && any_bit(batch->unfinished))
        features[OM_WELLS] += count_next_layer(batch, width);

    struct lane_scores scores = {0};
    for (int i = 0; i < OM_FEATURE_COUNT; i++)
        add_weighted(&scores, features[i], &task->weights->of[i]);
    batch->scores = scores;
    if (task->weights->rich)
        add_rich_features(batch, task, width);
    if (LANE_BITS == 64 || any_bit(batch->lost))
        set_scores(&batch->scores, batch->lost, OM_LOST_SCORE);
}

/* ---- The best drop ---- */

LANES_INLINE void measure_drops(struct batch *batch, const struct task *task, int width,
                                const struct om_drops *drops, int first)
{
    struct pieces pieces = {.height = load_widened(drops->height + first),
                            .row_cells = load_widened(drops->row_cells + first)};
    IN_PAIRS
    for (int x = 0; x < width; x++)
        pieces.y = raise_to_difference(pieces.y, task->heights[x],
                                       load_widened(drops->underside[x] + first));
    lanes full_rows = WALL, features[OM_FEATURE_COUNT];
    IN_PAIRS
    for (int x = 0; x < width; x++) {
        lanes cells = shift_up(load_widened(drops->cells[x] + first), pieces.y);
        batch->columns[x] = task->columns[x] | cells;
        full_rows &= batch->columns[x];
    }
    measure(batch, task, width, pieces, full_rows, features);
}

/* The best drop, and the lane that holds the board after it. */
struct winner {
    struct om_choice choice;
    const struct batch *batch;
    int lane;
};

LANES_INLINE struct winner find_winner(struct batch batches[MOST_BATCHES], const struct task *task,
                                       int width, const struct om_drops *drops)
{
    int32_t bounds[MOST_BATCHES];
    int count = 0;
    do {
        measure_drops(&batches[count], task, width, drops, count * LANE_COUNT);
        bounds[count] = highest_score(&batches[count].scores);
    } while (++count * LANE_COUNT < drops->count);

    for (;;) {
        int best = 0;
        int32_t bound = bounds[0];
        ROLLED
        for (int i = 1; i < count; i++) {
            best = bounds[i] > bound ? i : best;
            bound = OM_MAX(bound, bounds[i]);
        }
        struct batch *batch = &batches[best];
        lanes leaders = lanes_scoring(&batch->scores, bound);
        if (!any_bit(leaders & batch->unfinished)) {
            int index = first_lane(leaders);
            struct om_choice choice = {drops->poses[best * LANE_COUNT + index], bound};
            choice.placement.y = (int8_t)batch->y[index];
            return (struct winner){choice, batch, index};
        }
        add_weighted(&batch->scores, count_next_layer(batch, width), &task->weights->of[OM_WELLS]);
        bounds[best] = highest_score(&batch->scores);
    }
}

LANES_INLINE void start_drops(struct task *task, const struct om_board *board,
                              const struct om_weights *weights)
{
    start_task(task, board, weights, OM_PIECE_CELLS);
    task->all_wells = om_weight_value(weights->of[OM_WELLS]) > 0;
}

LANES_TARGET static struct om_choice best_drop(const struct om_board *board,
                                               const struct om_drops *drops,
                                               const struct om_weights *weights)
{
    struct task task;
    struct batch batches[MOST_BATCHES];
    start_drops(&task, board, weights);
    return find_winner(batches, &task, board->width, drops).choice;
}

LANES_TARGET static void score_drops(const struct om_board *board, const struct om_drops *drops,
                                     const struct om_weights *weights, struct om_pose *placements,
                                     int32_t *scores)
{
    struct task task;
    start_task(&task, board, weights, OM_PIECE_CELLS);
    for (int first = 0; first < drops->count; first += LANE_COUNT) {
        struct batch batch;
        measure_drops(&batch, &task, board->width, drops, first);
        for (int i = 0; i < OM_MIN(drops->count - first, LANE_COUNT); i++) {
            placements[first + i] = drops->poses[first + i];
            placements[first + i].y = (int8_t)batch.y[i];
            scores[first + i] = score_in_lane(&batch.scores, i);
        }
    }
}

/* ---- Whole games ---- */

/* Narrower lanes must have three rows to spare, so that a stack near their limit does not change
 * kernels with every piece. */
LANES_INLINE bool lanes_suit(lane used_rows, int height)
{
    bool too_high = height > ROWS && used_rows >> (ROWS - OM_PIECE_CELLS);
    bool too_low = LANE_BITS > 16 && !(used_rows >> (LANE_BITS / 2 - 4 - OM_PIECE_CELLS));
    return !too_high && !too_low;
}

/* The winning lane already holds the next board, so the board stays in vectors until the end. */
LANES_TARGET static void play(struct om_game *game, const struct om_drops *drops,
                              const struct om_weights *weights, uint64_t until)
{
    struct task task;
    struct batch batches[MOST_BATCHES];
    start_drops(&task, &game->board, weights);
    int width = game->board.width;
    lanes used_rows;
    do {
        struct winner winner = find_winner(batches, &task, width, &drops[game->falling.piece]);
        if (winner.choice.score == OM_LOST_SCORE) {
            om_game_place(game, winner.choice.placement);
            break;
        }
        used_rows = (lanes){0};
        IN_PAIRS
        for (int x = 0; x < width; x++) {
            task.columns[x] = spread(&winner.batch->columns[x], winner.lane);
            task.heights[x] = spread(&winner.batch->heights[x], winner.lane);
            used_rows |= task.columns[x];
        }
        lane cleared_rows = winner.batch->cleared_rows[winner.lane];
        task.cells += OM_PIECE_CELLS - width * om_bit_count(cleared_rows);
        om_game_after_lock(game, winner.choice.placement, cleared_rows);
    } while (om_game_goes_on(game, until) && lanes_suit(used_rows[0], task.height));
    for (int x = 0; x < width; x++)
        game->board.columns[x] = task.columns[x][0];
}

/* ---- Any placements ---- */

/* Lanes beyond `count` hold the board alone. */
LANES_INLINE void measure_placements(struct batch *batch, const struct task *task, int width,
                                     const struct om_forms *forms, const struct om_pose *placements,
                                     int count, lanes features[OM_FEATURE_COUNT])
{
    struct pieces pieces = {0};
    for (int x = 0; x < width; x++)
        batch->columns[x] = task->columns[x];
    for (int i = 0; i < count; i++) {
        struct om_pose pose = placements[i];
        const struct om_form *form = om_form_of(forms, pose);
        for (int x = 0; x < form->width; x++)
            batch->columns[pose.x + x][i] |= (lane)((uint64_t)form->columns[x] << pose.y);
        pieces.y[i] = (uint8_t)pose.y;
        pieces.height[i] = OM_MAX(form->height, 1);
        pieces.row_cells[i] = form->row_cells;
    }
    lanes full_rows = WALL;
    for (int x = 0; x < width; x++)
        full_rows &= batch->columns[x];
    measure(batch, task, width, pieces, full_rows, features);
}

LANES_TARGET static void score(const struct om_board *board, const struct om_forms *forms,
                               const struct om_pose *placements, int count,
                               const struct om_weights *weights, int32_t *scores,
                               struct om_features *features)
{
    struct task task;
    start_task(&task, board, weights, placements->piece == OM_NO_PIECE ? 0 : OM_PIECE_CELLS);
    for (int first = 0; first < count; first += LANE_COUNT) {
        struct batch batch;
        lanes measured[OM_FEATURE_COUNT];
        int used = OM_MIN(count - first, LANE_COUNT);
        measure_placements(&batch, &task, board->width, forms, placements + first, used, measured);
        for (int i = 0; i < used; i++) {
            scores[first + i] = score_in_lane(&batch.scores, i);
            for (int feature = 0; features && feature < om_measured_features(weights); feature++)
                features[first + i].of[feature] =
                    (int16_t)(feature < OM_FEATURE_COUNT ? measured : batch.rich)[feature][i];
        }
    }
}

const struct om_kernel KERNEL = {ROWS, best_drop, score_drops, play, score};
