#include "clear/steps.h"

static void start_game(struct om_game *game, const struct om_setup *setup,
                       const struct om_pc_step *step)
{
    om_game_start(game, setup, &step->board, om_queue_dealer(&step->placement.piece, 1));
}

static omino_spin best_spin(const struct om_setup *setup, const struct om_pc_step *step)
{
    struct om_game game;
    struct om_pose placements[OM_MAX_PLACEMENTS];
    start_game(&game, setup, step);
    for (int i = om_game_list(&game, placements); i-- > 0;)
        if (om_same_cells(&setup->forms, placements[i], step->placement))
            return placements[i].spin;
    return OMINO_SPIN_NONE;
}

/* Takes the step's piece out of a queue, whose first piece is on hold if `*is_held`. */
static om_queue take_piece(const struct om_controls *controls, struct om_pc_step *step,
                           om_queue queue, bool *is_held)
{
    int piece = step->placement.piece, falling = om_queue_at(queue, *is_held);
    step->holds = piece != falling;
    step->stowed = falling < 0 ? OM_NO_PIECE : falling;
    *is_held |= step->holds;
    struct om_pc_move choices[2];
    int last = om_list_choices(controls, queue, choices) - 1;
    const struct om_pc_move *choice = &choices[piece == om_queue_first(queue) ? 0 : last];
    assert(piece == choice->placement.piece);
    return choice->rest;
}

void om_list_steps(const struct om_controls *controls, const struct om_pc_layout *layout,
                   struct om_pc_step steps[OM_MAX_LAID])
{
    const struct om_setup *setup = controls->setup;
    struct om_board board = *layout->board;
    om_clear_full_rows(&board);
    om_queue queue = layout->queue;
    bool is_held = controls->starts_held;
    for (int i = 0; i < layout->count; i++) {
        struct om_pose pose = layout->placements[i];
        struct om_pc_step *step = &steps[i];
        *step = (struct om_pc_step){board, pose, om_is_straight_drop(setup, &board, pose)};
        queue = take_piece(controls, step, queue, &is_held);
        step->placement.spin = step->is_straight ? OMINO_SPIN_NONE : best_spin(setup, step);
        step->lines =
            om_bit_count(om_board_lock(&board, om_form_of(&setup->forms, pose), pose.x, pose.y));
    }
}

void om_find_step_keys(const struct om_setup *setup, const struct om_pc_step *step,
                       struct om_keys *keys)
{
    struct om_game game;
    start_game(&game, setup, step);
    om_game_find_keys(&game, step->placement, keys);
}
