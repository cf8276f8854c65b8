#include "tile/tools.h"

static void release(struct om_tools *tools)
{
    if (!tools)
        return;
    om_pool_release(&tools->pool);
    om_order_release(&tools->order);
    om_augmenter_free(tools->search);
    for (int i = 0; i < OM_RIVALS; i++)
        om_formula_release(&tools->formulas[i]);
    om_filler_free(tools->filler);
    free(tools);
}

struct om_tools *om_tools_of(struct om_tile_board *board, int worker)
{
    if (board->tools[worker])
        return board->tools[worker];
    struct om_tools *tools = om_allocate(1, sizeof *tools);
    if (tools) {
        for (int i = 0; i < OM_RIVALS; i++)
            tools->formulas[i] = (struct om_formula){board, {.keeps_guesses = !i}};
        tools->search = om_augmenter_new(board);
        tools->patcher = om_patcher_new(board, &tools->pool);
        if (om_snug_build(&tools->snug, board, &tools->pool) && tools->search)
            return board->tools[worker] = tools;
    }
    release(tools);
    board->out_of_memory = true;
    return NULL;
}

struct om_filler *om_filler_of(struct om_tile_board *board, int worker)
{
    struct om_tools *tools = om_tools_of(board, worker);
    if (tools && !tools->filler && !(tools->filler = om_filler_new(board->catalog->pieces)))
        board->out_of_memory = true;
    return tools ? tools->filler : NULL;
}

void om_tools_release(struct om_tile_board *board)
{
    for (int worker = 0; board->tools && worker < board->run->threads; worker++)
        release(board->tools[worker]);
}
