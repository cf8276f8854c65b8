/* The public calls that save a tower. */
#include "base/options.h"
#include "format/text/number.h"
#include "format/tower/tower_output.h"
#include "format/tower/tower_picture.h"

#include <math.h>

omino_status omino_tower_save_trace(const omino_tower *tower, uint64_t rocks, const char *path,
                                    const omino_run *run, omino_error *error)
{
    OM_REFUSE_NULL(tower, error);
    OM_REFUSE_NULL(path, error);
    if (rocks > OM_MAX_SIMULATED)
        return om_bad_input(error, "`trace-rocks|rocks` must be %s or less",
                            om_grouped(OM_MAX_SIMULATED).text);
    struct om_run live;
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    return om_tower_save_trace(tower, (int64_t)rocks, path, &live, error);
}

omino_status omino_tower_save_picture(const omino_tower *tower, const char *path,
                                      const omino_notes *notes, const omino_run *run,
                                      omino_error *error)
{
    OM_REFUSE_NULL(tower, error);
    OM_REFUSE_NULL(path, error);
    struct om_run live;
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    return om_tower_save_picture(tower, path, (struct om_text_style){0}, notes, &live, error);
}
