/* Failed-literal probing: lay a placement on trial, and follow the rule on neighbours from there.
 * If that leaves a cell with no option, no perfect tiling has the placement.
 *
 * It costs some fifty times as much as the other rules. It repays that with few pieces on a ragged
 * target, where it halves the options, and a repair's work grows exponentially with those. */
#include "tile/prune/pruner.h"

enum {
    PROBES_TO_JUDGE = 512,
    MOST_PROBES_PER_FAILURE = 128,
    VISITS_PER_STEP = 4,
};

OM_ALWAYS_INLINE void drop_rivals(struct om_pruner *pruner, int anchor, int first,
                                  struct om_dimensions dimensions)
{
    for (int own = first; own < first + pruner->catalog->options[first].size; own++) {
        int cell = anchor + pruner->planes->offsets[own];
        for (int w = 0; w < dimensions.words; w++)
            om_drop_options(pruner, cell, w,
                            om_set_at(pruner, cell, dimensions)[w] &
                                ~((uint64_t)(w == own / 64) << own % 64),
                            dimensions);
    }
}

OM_ALWAYS_INLINE void undo(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    const int *offsets = pruner->planes->offsets;
    for (const struct om_dropped *it = pruner->trail; it < pruner->trail_end; it++)
        for (int own = it->first, end = own + pruner->catalog->options[own].size; own < end; own++)
            om_set_add(om_set_at(pruner, it->anchor + offsets[own], dimensions), own);
    pruner->trail_end = NULL;
}

/* Breadth first, since a dead end is likeliest nearby. */
OM_ALWAYS_INLINE bool fails(struct om_pruner *pruner, int anchor, int first,
                            struct om_dimensions dimensions)
{
    pruner->trail_end = pruner->trail;
    drop_rivals(pruner, anchor, first, dimensions);
    bool is_dead_end = false;
    for (int head = 0; head < pruner->queue_length; head++) {
        int cell = pruner->queue[head];
        const uint64_t *set = om_set_at(pruner, cell, dimensions);
        pruner->may_queue[cell] = true;
        is_dead_end |= !om_sets_meet(set, set, dimensions.words);
        if (!is_dead_end && head < pruner->probe_depth &&
            pruner->trail_end < pruner->trail + OM_LONGEST_TRAIL)
            om_prune_neighbours(pruner, cell, dimensions);
    }
    pruner->steps += 1 + pruner->queue_length / VISITS_PER_STEP;
    pruner->queue_length = 0;
    undo(pruner, dimensions);
    return is_dead_end;
}

/* Gives the number of probes. */
OM_ALWAYS_INLINE int probe_from(struct om_pruner *pruner, int cell, struct om_dimensions dimensions)
{
    const uint64_t *set = om_set_at(pruner, cell, dimensions);
    int probes = 0;
    OM_FOR_EACH_OPTION (option, set, dimensions.words) {
        if (pruner->planes->offsets[option] || !om_set_has(set, option) ||
            om_set_count(set, dimensions.words) == 1)
            continue;
        probes++;
        if (fails(pruner, cell, option, dimensions)) {
            om_drop_placement(pruner, cell, option, dimensions);
            om_drain_queue(pruner, dimensions);
        }
    }
    return probes;
}

/* The words go in strides, so that the first ones are a fair sample. */
OM_ALWAYS_INLINE void probe_words(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    enum { STRIDE = 37 };
    const struct om_planes *planes = pruner->planes;
    int64_t probes = 0;
    pruner->dropped = 0;
    for (int first = 0; first < STRIDE; first++) {
        for (int word = first; word < planes->words; word += STRIDE)
            for (uint64_t cells = planes->certain[word]; cells; cells &= cells - 1)
                probes += probe_from(pruner, 64 * word + om_lowest_bit(cells), dimensions);
        if (om_run_poll(pruner->board->run) ||
            pruner->steps >= om_tile_board_steps_left(pruner->board) ||
            probes > PROBES_TO_JUDGE + MOST_PROBES_PER_FAILURE * pruner->dropped) {
            pruner->dropped = 0;
            return;
        }
    }
}

OM_ALWAYS_INLINE void probe_window(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    if (dimensions.words == 1)
        probe_words(pruner, (struct om_dimensions){1, 0});
    else
        probe_words(pruner, dimensions);
}

OM_DEFINE_TUNED(tuned_probe, probe_window, struct om_pruner);

bool om_probe_placements(struct om_pruner *pruner, int depth)
{
    pruner->probe_depth = depth;
    tuned_probe[pruner->planes->tuning](pruner);
    return pruner->dropped > 0;
}
