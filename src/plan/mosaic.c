#include "plan/mosaic.h"

#include "base/error.h"
#include "base/memory.h"
#include "mosaic/color.h"
#include "plan/cover.h"

omino_status om_plan_mosaic(const struct om_mosaic_order *order, struct om_run *run,
                            omino_tiling **out, omino_error *error)
{
    omino_grid *target = om_grid_copy(order->target);
    if (!target || !om_grid_add_colors(target, order->palette))
        return om_no_memory(error);
    struct om_swatches swatches;
    om_swatches_of(order->palette, &swatches);
    double sum = 0, difference;
    for (int i = 0; i < target->width * target->height; i++) {
        struct om_lab color = om_lab_of(order->aims[i]);
        target->colors->of_cell[i] = om_nearest_swatch(&swatches, &color, &difference);
        sum += difference;
    }
    struct om_problem problem = {target, order->pieces};
    OM_TRY(om_plan_stacks(&problem, (struct om_cover_plan){{.work = 200000}, run}, out, error));
    omino_tiling *it = *out;
    it->bill = om_allocate(1, sizeof *it->bill);
    it->bill->is_poster = order->is_poster;
    it->summary.color_error = it->summary.color_error_bound = sum / target->width / target->height;
    for (int64_t i = 0; i < it->summary.pieces; i++) {
        int kind = om_placement_kind(it, i);
        om_lots_add(&it->bill->used, (struct om_lot){om_placement_color(it, it->placements[i]), kind, 1, it->pieces->kinds[kind].price});
    }
    omino_grid_free(target);
    return OMINO_OK;
}
