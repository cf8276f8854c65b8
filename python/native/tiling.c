/* What a Python Tiling shows beyond the public API. */
#include "bridge.h"

#include "base/error.h"
#include "base/memory.h"
#include "format/tiling/tiling_file.h"

static omino_status write_summary(FILE *file, const void *content, omino_error *error)
{
    const omino_tiling *tiling = content;
    struct om_usage usage = om_usage_of(tiling);
    if (!usage.counts)
        return om_no_memory(error);
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_summary(&json, &tiling->summary, &usage);
    om_json_end(&json);
    free(usage.counts);
    return OMINO_OK;
}

omino_status omino_py_tiling_summary(const omino_tiling *tiling, struct py_bytes *out,
                                     omino_error *error)
{
    return py_write_bytes(write_summary, tiling, out, error);
}

omino_status omino_py_tiling_draw(const omino_tiling *tiling, const char *format,
                                  struct py_bytes *out, omino_error *error)
{
    *out = (struct py_bytes){0};
    struct om_pool pool = {0};
    struct om_picture picture;
    omino_status status = om_tiling_picture(tiling, &pool, &picture)
                              ? py_draw(&picture, format, out, error)
                              : om_no_memory(error);
    om_pool_release(&pool);
    return status;
}

omino_status omino_py_tiling_shape_ids(const omino_tiling *tiling, uint8_t *ids, omino_error *error)
{
    int id_of_shape[OM_COURSEWORK_SHAPES];
    if (!om_coursework_ids(tiling->pieces, id_of_shape))
        return om_bad_input(error, "the coursework's format holds only tetrominoes");
    for (int64_t i = 0; i < tiling->summary.pieces; i++)
        ids[i] = id_of_shape[tiling->placements[i].shape];
    return OMINO_OK;
}
