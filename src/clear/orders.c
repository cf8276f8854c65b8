/* The board depends on which pieces lie, and not on their order. So a breadth-first search visits
 * each set of them once, and asks the move generator which piece can follow. */
#include "clear/orders.h"

#include "base/memory.h"
#include "game/guideline.h"

struct stage {
    uint32_t laid; /* a bit for each piece of the layout */
    bool leads_on; /* to the last stage */
};

struct finder {
    const struct om_controls *controls;
    const struct om_pc_layout *layout;
    struct om_laid_piece pieces[OM_MAX_LAID];
    struct om_orders *orders;
    struct stage *stages;
    size_t stage_capacity, link_capacity;
    uint32_t *stage_of; /* by the set of pieces; 0 until it is reached */
};

static bool can_reach(const struct om_setup *setup, const struct om_board *board,
                      const struct om_link *link)
{
    struct om_pose placement = link->placement;
    struct om_pose start, moves[OM_MAX_PIECE_PLACEMENTS];
    if (!om_guideline_spawn(setup, board, placement.piece, &start))
        return false;
    if (link->is_straight && om_stack_height(board) <= om_low_stack_limit(&setup->generator, start))
        return true;
    for (int i = om_list_moves(&setup->generator, board, start, false, moves); i-- > 0;)
        if (om_same_cells(&setup->forms, moves[i], placement))
            return true;
    return false;
}

/* Fills in the link's move, if the piece can be played on a board that has lost those rows. */
static bool can_play(const struct om_controls *controls, const struct om_board *board,
                     uint64_t cleared, const struct om_laid_piece *piece, struct om_link *link)
{
    struct om_pose pose;
    if (!om_pose_after(piece, cleared, &pose) ||
        om_board_fits(board, om_form_of(&controls->setup->forms, pose), pose.x, pose.y - 1))
        return false;
    link->placement = pose;
    link->is_straight = om_is_straight_drop(controls->setup, board, pose);
    return (link->is_straight || !controls->hard_drop) && can_reach(controls->setup, board, link);
}

static bool add_stage(struct finder *it, uint32_t laid)
{
    if (!OM_RESERVE(it->stages, it->stage_capacity, it->orders->stage_count + 1))
        return false;
    it->stage_of[laid] = it->orders->stage_count;
    it->stages[it->orders->stage_count++] =
        (struct stage){laid, .leads_on = laid == om_low_bits(it->layout->count)};
    return true;
}

static bool add_links_from(struct finder *it, uint32_t from)
{
    uint32_t laid = it->stages[from].laid;
    struct om_board board = om_board_with(it->layout->board, it->pieces, laid);
    om_stock used = 0;
    for (uint32_t rest = laid; rest; rest &= rest - 1)
        used += om_one_of(it->pieces[om_lowest_bit(rest)].pose.piece);
    uint64_t cleared = om_clear_full_rows(&board);
    for (int i = 0; i < it->layout->count; i++) {
        struct om_link link = {.from = from};
        if (laid >> i & 1 || !can_play(it->controls, &board, cleared, &it->pieces[i], &link))
            continue;
        uint32_t more = laid | 1U << i;
        if ((!it->stage_of[more] && !add_stage(it, more)) ||
            !OM_RESERVE(it->orders->links, it->link_capacity, it->orders->link_count + 1))
            return false;
        link.to = it->stage_of[more];
        link.laid = om_bit_count(more);
        link.alike = om_stock_count(used, link.placement.piece) + 1;
        it->orders->links[it->orders->link_count++] = link;
    }
    return true;
}

static void drop_dead_ends(struct om_orders *orders, struct stage *stages)
{
    for (size_t i = orders->link_count; i-- > 0;)
        stages[orders->links[i].from].leads_on |= stages[orders->links[i].to].leads_on;
    size_t kept = 0;
    for (size_t i = 0; i < orders->link_count; i++)
        if (stages[orders->links[i].to].leads_on)
            orders->links[kept++] = orders->links[i];
    orders->link_count = kept;
}

bool om_find_orders(const struct om_controls *controls, const struct om_pc_layout *layout,
                    struct om_orders *orders)
{
    *orders = (struct om_orders){0};
    struct finder it = {controls, layout, .orders = orders,
                        .stage_of = om_allocate((size_t)1 << layout->count, sizeof *it.stage_of)};
    om_lay_pieces(controls->setup, layout, it.pieces);
    bool has_memory = it.stage_of && add_stage(&it, 0);
    for (uint32_t stage = 0; has_memory && stage < orders->stage_count; stage++)
        has_memory = add_links_from(&it, stage);
    if (has_memory)
        drop_dead_ends(orders, it.stages);
    free(it.stages);
    free(it.stage_of);
    return has_memory;
}

/* A shortest path. A tuck costs more than any number of pieces that are played out of turn. */
bool om_choose_order(const struct om_controls *controls, const struct om_orders *orders,
                     om_queue queue, struct om_pc_layout *layout)
{
    struct way {
        const struct om_link *last;
        int cost;
    } *ways = om_allocate(orders->stage_count, sizeof *ways);
    if (!ways)
        return false;
    for (size_t i = 0; i < orders->link_count; i++) {
        const struct om_link *link = &orders->links[i];
        om_stock at_hand = om_stock_of(om_queue_start(queue, link->laid + controls->holds));
        int piece = link->placement.piece;
        if ((link->from && !ways[link->from].last) || om_stock_count(at_hand, piece) < link->alike)
            continue;
        int cost = ways[link->from].cost + !link->is_straight * OM_MAX_QUEUE +
                   (piece != om_queue_at(queue, link->laid - 1));
        if (!ways[link->to].last || cost < ways[link->to].cost)
            ways[link->to] = (struct way){link, cost};
    }
    assert(ways[orders->stage_count - 1].last);
    for (const struct om_link *link = ways[orders->stage_count - 1].last; link;
         link = ways[link->from].last)
        layout->placements[link->laid - 1] = link->placement;
    layout->queue = queue;
    free(ways);
    return true;
}
