#include "clear/stocks.h"

#include "base/error.h"

enum { POLL_INTERVAL = 1024 };

/* The tags in the index. */
enum { PLAYED, AT_HAND };

int32_t om_stock_number(const struct om_stocks *stocks, om_stock played)
{
    return om_index_get(&stocks->index, played, PLAYED);
}

static omino_status allow(struct om_stocks *it, om_stock played, omino_error *error)
{
    if (om_stock_number(it, played) != OM_NOT_INDEXED)
        return OMINO_OK;
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        while (om_stock_count(it->most, piece) < om_stock_count(played, piece))
            it->most += om_one_of(piece);
    return om_index_put(&it->index, played, PLAYED, (int32_t)it->index.count, error);
}

/* The pieces at hand are those that were played, and perhaps one on hold. */
static omino_status allow_from(struct om_stocks *it, om_stock at_hand, int played,
                               omino_error *error)
{
    if (om_stock_size(at_hand) == played)
        return allow(it, at_hand, error);
    if (om_index_get(&it->index, at_hand, AT_HAND) != OM_NOT_INDEXED)
        return OMINO_OK;
    for (int held = 0; held < OM_TETROMINOES; held++)
        if (om_stock_count(at_hand, held))
            OM_TRY(allow(it, at_hand - om_one_of(held), error));
    return om_index_put(&it->index, at_hand, AT_HAND, 0, error);
}

static omino_status allow_queue(struct om_stocks *it, const struct om_pc_problem *problem,
                                om_queue queue, om_queue previous, omino_error *error)
{
    const struct om_controls *controls = &problem->controls;
    int pieces = problem->field.pieces;
    for (int played = 1; played < pieces; played++) {
        om_queue start = om_queue_start(queue, played + controls->holds);
        if (start != om_queue_start(previous, played + controls->holds))
            OM_TRY(allow_from(it, om_stock_of(start), played, error));
    }
    om_stock at_hand = om_stock_of(om_queue_start(queue, pieces + controls->holds));
    bool must_hold_saved = !om_leaves_saved(controls, om_stock_of(queue) - at_hand);
    return allow_from(it, must_hold_saved ? at_hand - controls->saved : at_hand, pieces, error);
}

omino_status om_stocks_init(struct om_stocks *stocks, const struct om_pc_batch *batch,
                            struct om_run *run, omino_error *error)
{
    *stocks = (struct om_stocks){0};
    om_queue previous = 0;
    for (size_t i = 0; i < batch->queues.count; i++) {
        if (i % POLL_INTERVAL == 0 && om_run_poll(run))
            break;
        if (!batch->clears[i])
            continue;
        OM_TRY(allow_queue(stocks, batch->problem, batch->queues.items[i], previous, error));
        previous = batch->queues.items[i];
    }
    return OMINO_OK;
}
