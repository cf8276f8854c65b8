#include "format/mosaic/request.h"

#include "base/memory.h"
#include "format/grid/image.h"
#include "format/grid/lego.h"
#include "plan/mosaic.h"
#include "plan/statement.h"

struct omino_picture {
    struct om_image image;
};

omino_status omino_picture_read(const char *path, const omino_notes *notes, omino_picture **out,
                                omino_error *error)
{
    (void)notes;
    struct om_bytes bytes;
    OM_TRY(om_read_file(path, NULL, &bytes, error));
    *out = om_allocate(1, sizeof **out);
    return om_image_decode(&bytes, &(*out)->image, error);
}

void omino_picture_free(omino_picture *picture)
{
    free(picture->image.pixels);
    free(picture);
}

omino_status om_read_mosaic_request(const omino_picture *picture,
                                    const omino_mosaic_options *options,
                                    struct om_mosaic_request *it, omino_error *error)
{
    *it = (struct om_mosaic_request){0};
    struct om_image image = picture->image;
    image.pixels = om_duplicate(image.pixels, image.width * image.height, 4);
    OM_TRY(om_image_resize(&image, options->width, options->height, error));
    OM_TRY(om_image_to_grid(&image, 256, false, &it->target, error));
    it->shown = om_allocate(image.width * image.height, 4);
    for (int i = 0; i < image.width * image.height; i++)
        it->shown[i] = om_pixel_color(image.pixels[i]);
    om_lego_palette(&it->palette);
    OM_TRY(omino_pieces_read(options->pieces ? options->pieces : options->poster ? "tetrominoes" : OM_COMMON_PLATES, options->pieces_options, &it->pieces, error));
    for (int color = 0; color < it->palette.count; color++)
        for (int kind = 0; kind < it->pieces->kind_count; kind++)
            om_lots_add(&it->lots, (struct om_lot){color, kind, OM_UNLIMITED, it->pieces->kinds[kind].price});
    it->order = (struct om_mosaic_order){it->target, it->shown, it->shown, &it->palette, it->pieces, &it->lots, options->poster};
    return OMINO_OK;
}

omino_status om_make_mosaic(const struct om_mosaic_request *request, const omino_run *run,
                            omino_tiling **out, omino_error *error)
{
    struct om_run live;
    OM_TRY(om_start_cover_run(&live, run, (double)request->target->width * request->target->height, error));
    return om_plan_mosaic(&request->order, &live, out, error);
}

void om_mosaic_request_release(struct om_mosaic_request *request)
{
    (void)request;
}
