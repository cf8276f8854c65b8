/* Each rock's way down, for those who show it. The simulator takes one row at a time. */
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "tower/tower.h"

#include <math.h>

struct path {
    char *jets;
    uint8_t *columns;
    size_t jet_capacity, column_capacity;
};

/* `*fall` borrows from `path`. */
static omino_status drop_by_rows(struct om_chamber *chamber, struct path *path, struct om_run *run,
                                 omino_fall *fall)
{
    OM_TRY(om_chamber_prepare(chamber, run));
    struct om_place rock = om_chamber_spawn(chamber);
    size_t room = (size_t)rock.y + 1; /* for a fall to the floor */
    if (!OM_RESERVE(path->jets, path->jet_capacity, room) ||
        !OM_RESERVE(path->columns, path->column_capacity, room))
        return OMINO_NO_MEMORY;
    uint32_t pushes = 0;
    path->columns[0] = (uint8_t)rock.x;
    for (bool falls = true; falls;) {
        path->jets[pushes] = om_jets_from(chamber->jets, rock.jet) & 1 ? '>' : '<';
        falls = om_chamber_fall(chamber, &rock, rock.y - 1);
        path->columns[++pushes] = (uint8_t)rock.x;
    }
    path->jets[pushes] = '\0';
    om_chamber_settle(chamber, &rock);
    const struct om_rock *shape = &chamber->rules->rocks[rock.shape];
    *fall = (omino_fall){.shape = rock.shape,
                         .row_count = (uint32_t)shape->height,
                         .rows = shape->rows,
                         .pushes = pushes,
                         .jets = path->jets,
                         .columns = path->columns,
                         .y = (uint32_t)rock.y - 1,
                         .height = (uint32_t)chamber->height};
    return OMINO_OK;
}

omino_status omino_tower_watch(const omino_tower *tower, const omino_run *run, omino_fall_fn *take,
                               void *context, omino_error *error)
{
    OM_REFUSE_NULL(tower, error);
    OM_REFUSE_NULL(take, error);
    struct om_run live;
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    om_run_stage(&live, "replaying", 0);
    struct om_chamber chamber = om_chamber_empty(&tower->rules, &tower->jets, tower->jets.unit,
                                                 tower->chamber.memory_limit);
    struct path path = {0};
    omino_fall fall;
    omino_status status;
    do
        status = drop_by_rows(&chamber, &path, &live, &fall);
    while (status == OMINO_OK && take(&fall, context));
    status = om_tower_explain(status, "more rocks", &chamber, &live, error);
    free(path.jets);
    free(path.columns);
    om_chamber_free(&chamber);
    return status;
}
