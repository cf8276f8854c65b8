#include "format/tiling/tiling_file.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "format/text/buffer.h"
#include "format/tiling/instructions.h"
#include "format/tiling/number_grid.h"
#include "omino/format.h"

#include <string.h>

bool om_coursework_ids(const omino_pieces *pieces, int ids[OM_COURSEWORK_SHAPES])
{
    for (int i = 0; i < pieces->shape_count; i++)
        if (i == OM_COURSEWORK_SHAPES || !(ids[i] = om_coursework_id(&pieces->shapes[i])))
            return false;
    return true;
}

struct om_shape_drawing om_draw_shape(const struct om_shape *shape, char between_rows)
{
    struct om_shape_drawing drawing = {{0}};
    int stride = shape->width + 1;
    for (int i = 0; i < stride * shape->height - 1; i++)
        drawing.text[i] = i % stride == shape->width ? between_rows : '.';
    for (int i = 0; i < shape->cell_count; i++)
        drawing.text[shape->cells[i].y * stride + shape->cells[i].x] = '#';
    return drawing;
}

omino_status om_find_tiling_writer(const char *path, const omino_pieces *pieces,
                                   om_writer_fn **writer, omino_error *error)
{
    int ids[OM_COURSEWORK_SHAPES];
    *writer = om_has_ending(path, ".csv") || strcmp(path, "-") == 0 ? om_write_tiling_csv
              : om_has_ending(path, ".json")                        ? om_write_tiling_json
              : om_has_ending(path, ".py")                          ? om_write_tiling_python
              : om_has_ending(path, ".html")                        ? om_write_instructions
                                                                    : NULL;
    if (*writer == om_write_tiling_python && !om_coursework_ids(pieces, ids))
        return om_bad_input(error, "%s: the coursework's format holds only tetrominoes; use .csv",
                            path);
    if (!*writer && !om_is_picture_path(path))
        return om_bad_input(
            error, "%s: a tiling's name must end in .csv, .json, .py, .txt, .png, .svg or .html",
            path);
    return OMINO_OK;
}

omino_status om_tiling_check_path(const char *path, const omino_pieces *pieces, omino_error *error)
{
    om_writer_fn *writer;
    OM_TRY(om_find_tiling_writer(path, pieces, &writer, error));
    return writer ? om_check_writable(path, error) : om_picture_check_path(path, error);
}

omino_status om_tiling_check_size(const char *path, int width, int height,
                                  const struct om_drawing *drawing, omino_error *error)
{
    struct om_picture outline = {width, height, .drawing = *drawing};
    omino_status status = om_has_ending(path, ".png") ? om_check_png_size(&outline, error)
                          : om_has_ending(path, ".html")
                              ? om_check_instructions_size(width, height, error)
                              : OMINO_OK;
    if (status != OMINO_OK)
        om_error_prepend(error, "%s: ", path);
    return status;
}

/* To the file `name`, or with `out` into memory, and then `name` is only an ending. */
static omino_status put_tiling(const omino_tiling *tiling, const char *name,
                               const omino_drawing_options *options, omino_buffer **out,
                               omino_error *error)
{
    om_writer_fn *writer = NULL;
    struct om_drawing drawing;
    bool wants_pixels = out && strcmp(name, ".ppm") == 0;
    OM_TRY(om_read_drawing(options, &drawing, error));
    if (!wants_pixels)
        OM_TRY(om_find_tiling_writer(name, tiling->pieces, &writer, error));
    if (writer)
        return out ? om_write_buffer(writer, tiling, out, error)
                   : om_write_file(name, writer, tiling, error);
    struct om_pool pool = {0};
    struct om_picture picture;
    omino_status status;
    if (om_tiling_picture(tiling, &pool, &picture)) {
        drawing.style = drawing.style ? drawing.style : picture.drawing.style;
        picture.drawing = drawing;
        status = wants_pixels ? om_picture_render_pixels(&picture, out, error)
                 : out        ? om_picture_render(&picture, name + 1, out, error)
                              : om_picture_save(&picture, name, error);
    } else {
        status = om_no_memory(error);
    }
    om_pool_release(&pool);
    return status;
}

omino_status omino_tiling_save_with(const omino_tiling *tiling, const char *path,
                                    const omino_drawing_options *options, omino_error *error)
{
    OM_REFUSE_NULL(tiling, error);
    OM_REFUSE_NULL(path, error);
    return put_tiling(tiling, path, options, NULL, error);
}

omino_status omino_tiling_save(const omino_tiling *tiling, const char *path, omino_error *error)
{
    OM_REFUSE_NULL(tiling, error);
    OM_REFUSE_NULL(path, error);
    return put_tiling(tiling, path, NULL, NULL, error);
}

static omino_status render(const omino_tiling *tiling, const char *format,
                           const omino_drawing_options *options, omino_buffer **out,
                           omino_error *error)
{
    static const char *const endings[] = {".csv", ".json", ".py",  ".txt",
                                          ".png", ".ppm",  ".svg", ".html"};
    for (size_t i = 0; i < OM_LENGTH(endings); i++)
        if (strcmp(format, endings[i] + 1) == 0)
            return put_tiling(tiling, endings[i], options, out, error);
    return om_bad_input(
        error, "there is no format '%.40s'; choose csv, json, py, txt, png, ppm, svg or html",
        format);
}

omino_status omino_tiling_render_with(const omino_tiling *tiling, const char *format,
                                      const omino_drawing_options *options, omino_buffer **out,
                                      omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(tiling, error);
    OM_REFUSE_NULL(format, error);
    return render(tiling, format, options, out, error);
}

omino_status omino_tiling_render(const omino_tiling *tiling, const char *format, omino_buffer **out,
                                 omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(tiling, error);
    OM_REFUSE_NULL(format, error);
    return render(tiling, format, NULL, out, error);
}

omino_status omino_tiling_shape_ids(const omino_tiling *tiling, uint8_t *ids, omino_error *error)
{
    OM_REFUSE_NULL(tiling, error);
    OM_REFUSE_NULL(ids, error);
    int id_of_shape[OM_COURSEWORK_SHAPES];
    if (!om_coursework_ids(tiling->pieces, id_of_shape))
        return om_bad_input(error, "the coursework's format holds only tetrominoes");
    for (int64_t i = 0; i < tiling->summary.pieces; i++)
        ids[i] = id_of_shape[tiling->placements[i].shape];
    return OMINO_OK;
}
