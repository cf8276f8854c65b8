/* The rules of Eugene Yokota's tutorial "tetrix in Scala": five keys, no kicks and no hold.
 *
 * A piece turns about a pivot that may lie between cells, and its cells are rounded down. Keys move
 * the pivot by whole cells, so the rounding never changes, and a turn moves the bounding box by the
 * same step anywhere as it does at the spawn. setup->start therefore holds all the geometry.
 *
 * Placements are listed by a flood fill: a word for each orientation and column holds the rows that
 * the piece can reach. The words only gain poses that one key leads to, and they grow until no key
 * adds any, so they end as exactly the reachable poses. */
#include "game/game.h"

/* The bounding box of a piece as it spawns: the centres of its outer cells, in half cells from the
 * pivot. The pivot is the middle of the box, except that T turns about the middle of its bar. */
struct extent {
    int left, right, bottom, top;
};

static struct extent spawn_extent(const struct om_form *form, char letter)
{
    int raised = letter == 'T';
    return (struct extent){1 - form->width, form->width - 1, 1 - form->height + raised,
                           form->height - 1 + raised};
}

static void prepare(struct om_setup *setup)
{
    int pivot_x = setup->width, pivot_y = 2 * (setup->height - 2);
    for (int piece = 0; piece < OM_TETROMINOES; piece++) {
        char letter = om_piece_letter(piece);
        int first = letter == 'J' || letter == 'L' ? 2 : 0;
        struct extent box = spawn_extent(&setup->forms.of[piece][first], letter);
        for (int i = 0; i < OM_TURN_COUNT; i++) {
            setup->start[piece][i] = (struct om_pose){.piece = piece,
                                                      .turns = (first + i) % OM_TURN_COUNT,
                                                      .x = (pivot_x + box.left) / 2,
                                                      .y = (pivot_y + box.bottom) / 2};
            box = (struct extent){box.bottom, box.top, -box.right, -box.left};
        }
    }
}

static bool spawn(const struct om_game *game, int piece, struct om_pose *pose)
{
    *pose = game->setup->start[piece][0];
    return om_game_fits(game, *pose);
}

/* How a clockwise turn from `turns` moves the bounding box. */
static struct om_point turn_step(const struct om_setup *setup, int piece, int turns)
{
    const struct om_pose *start = setup->start[piece];
    int from = (turns + OM_TURN_COUNT - start[0].turns) % OM_TURN_COUNT;
    int to = (from + 1) % OM_TURN_COUNT;
    return (struct om_point){start[to].x - start[from].x, start[to].y - start[from].y};
}

static bool turn(const struct om_game *game, struct om_pose *pose, omino_key key)
{
    (void)key;
    struct om_point step = turn_step(game->setup, pose->piece, pose->turns);
    struct om_pose turned = {.piece = pose->piece,
                             .turns = (pose->turns + 1) % OM_TURN_COUNT,
                             .x = pose->x + step.x,
                             .y = pose->y + step.y};
    if (!om_game_fits(game, turned))
        return false;
    *pose = turned;
    return true;
}

/* For one orientation: bit y of word x stands for the pose at (x, y). */
struct poses {
    uint64_t fitting[OM_MAX_BOARD_WIDTH], reached[OM_MAX_BOARD_WIDTH];
};

/* Adds `rows` to column x where they fit, with all that lies straight below. True if any is new. */
static bool reach(struct poses *poses, int x, uint64_t rows)
{
    uint64_t open = poses->fitting[x];
    rows &= open & ~poses->reached[x];
    if (!rows)
        return false;
    for (int distance = 1; distance < 64; distance *= 2) {
        rows |= rows >> distance & open;
        open &= open >> distance;
    }
    poses->reached[x] |= rows;
    return true;
}

static void slide(struct poses *poses, int width)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (int x = 1; x < width; x++)
            reach(poses, x, poses->reached[x - 1]);
        for (int x = width - 2; x >= 0; x--)
            grew |= reach(poses, x, poses->reached[x + 1]);
    }
}

static bool turn_all(const struct poses *from, struct poses *to, struct om_point step, int width)
{
    bool grew = false;
    for (int x = OM_MAX(0, -step.x); x < OM_MIN(width, width - step.x); x++) {
        uint64_t rows = from->reached[x];
        grew |= reach(to, x + step.x, step.y < 0 ? rows >> -step.y : rows << step.y);
    }
    return grew;
}

static void flood(const struct om_game *game, struct poses poses[OM_TURN_COUNT])
{
    const struct om_setup *setup = game->setup;
    int piece = game->falling.piece, turns = game->falling.turns, width = setup->width;
    for (int t = 0; t < OM_TURN_COUNT; t++)
        for (int x = 0; x < width; x++)
            poses[t].fitting[x] =
                t < setup->forms.distinct[piece]
                    ? om_board_fitting_rows(&game->board, &setup->forms.of[piece][t], x)
                    : poses[t - setup->forms.distinct[piece]].fitting[x];
    /* Turns form one cycle, so once a turn adds nothing, no later one can. */
    bool grew = reach(&poses[turns], game->falling.x, UINT64_C(1) << game->falling.y);
    while (grew) {
        int next = (turns + 1) % OM_TURN_COUNT;
        slide(&poses[turns], width);
        grew = turn_all(&poses[turns], &poses[next], turn_step(setup, piece, turns), width);
        turns = next;
    }
}

static int list(const struct om_game *game, struct om_pose *placements)
{
    struct poses poses[OM_TURN_COUNT] = {0};
    flood(game, poses);
    struct om_pose drops[OM_MAX_DROPS];
    int drop_count = om_list_drops(game->setup, game->falling.piece, drops), count = 0;
    int distinct = game->setup->forms.distinct[game->falling.piece];
    for (struct om_pose *drop = drops; drop < drops + drop_count; drop++) {
        uint64_t rows = 0;
        for (int turns = drop->turns; turns < OM_TURN_COUNT; turns += distinct)
            rows |= poses[turns].reached[drop->x];
        for (rows &= ~(poses[drop->turns].fitting[drop->x] << 1); rows; rows &= rows - 1) {
            placements[count] = *drop;
            placements[count++].y = om_lowest_bit(rows);
        }
    }
    return count;
}

static const struct om_mechanics mechanics = {prepare, spawn, turn, list, om_score_lines};

const struct om_rules om_tetrix_rules = {
    .name = "tetrix",
    .mechanics = &mechanics,
    .width = 10,
    .height = 20,
    .previews = 1,
    .keys = 1 << OMINO_KEY_LEFT | 1 << OMINO_KEY_RIGHT | 1 << OMINO_KEY_CW | 1 << OMINO_KEY_DOWN |
            1 << OMINO_KEY_DROP,
    .randomizer = {OM_SEVEN_PIECES},
};
