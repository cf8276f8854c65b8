/* The two ways to a list of tilings: it hands them to a function, or is asked for each. */
#include "plan/count.h"

#include "base/memory.h"
#include "base/options.h"
#include "shape/tiling.h"

#include <math.h>

omino_status om_list_in_run(const omino_grid *target, const omino_count_options *options,
                            struct om_run *run, omino_tiling_fn *take, void *context,
                            omino_error *error)
{
    struct om_list *list;
    const omino_tiling *tiling;
    omino_status status = om_list_open(target, options, run, &list, error);
    om_run_stage(run, "listing", 0);
    while (status == OMINO_OK && (status = om_list_next(list, &tiling, error)) == OMINO_OK &&
           tiling) {
        om_run_advance(run, 1);
        if (!take(tiling, context))
            break;
    }
    om_list_close(list);
    return status;
}

omino_status omino_list(const omino_grid *target, const omino_count_options *options,
                        const omino_run *run, omino_tiling_fn *take, void *context,
                        omino_error *error)
{
    OM_REFUSE_NULL(target, error);
    OM_REFUSE_NULL(take, error);
    struct om_run live;
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    return om_list_in_run(target, options, &live, take, context, error);
}

struct omino_listing {
    omino_grid *target;
    struct om_list *list;
    struct om_run run; /* each call starts it anew */
    double seconds;    /* of the calls so far */
};

static omino_status start_listing(omino_listing *listing, const omino_grid *target,
                                  const omino_count_options *options, const omino_run *run,
                                  omino_error *error)
{
    if (!listing || !(listing->target = om_grid_copy(target)))
        return om_no_memory(error);
    OM_TRY(om_run_start(&listing->run, run, INFINITY, error));
    OM_TRY(om_list_open(listing->target, options, &listing->run, &listing->list, error));
    listing->seconds = om_run_seconds(&listing->run);
    return OMINO_OK;
}

omino_status omino_listing_new(const omino_grid *target, const omino_count_options *options,
                               const omino_run *run, omino_listing **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(target, error);
    omino_listing *listing = om_allocate(1, sizeof *listing);
    omino_status status = start_listing(listing, target, options, run, error);
    if (status == OMINO_OK)
        *out = listing;
    else
        omino_listing_free(listing);
    return status;
}

omino_status omino_listing_next(omino_listing *listing, const omino_run *run, omino_tiling **out,
                                omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(listing, error);
    OM_TRY(om_run_start(&listing->run, run, INFINITY, error));
    om_run_stage(&listing->run, "listing", 0);
    listing->run.started -= listing->seconds;
    const omino_tiling *tiling;
    omino_status status = om_list_next(listing->list, &tiling, error);
    listing->seconds = om_run_seconds(&listing->run);
    if (status != OMINO_OK || !tiling)
        return status;
    if (!(*out = om_tiling_new(tiling->target, tiling->pieces, tiling->summary.pieces)))
        return om_no_memory(error);
    memcpy((*out)->placements, tiling->placements,
           tiling->summary.pieces * sizeof *tiling->placements);
    (*out)->summary = tiling->summary;
    return OMINO_OK;
}

void omino_listing_free(omino_listing *listing)
{
    if (!listing)
        return;
    om_list_close(listing->list);
    omino_grid_free(listing->target);
    free(listing);
}
