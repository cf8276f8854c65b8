#include "format/mosaic/request.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/options.h"
#include "format/grid/lego.h"
#include "format/mosaic/colors.h"
#include "format/mosaic/picture.h"
#include "format/mosaic/stock.h"
#include "format/text/number.h"
#include "mosaic/best_colors.h"
#include "mosaic/dither.h"
#include "plan/mosaic.h"
#include "plan/statement.h"

/* `settings` borrows `pieces`. */
static omino_status take_options(const omino_mosaic_options *given, omino_mosaic_options *settings,
                                 omino_pieces_options *pieces, omino_error *error)
{
    OM_TRY(om_take_options(settings, sizeof *settings, given, error));
    OM_TRY(om_take_options(pieces, sizeof *pieces, settings->pieces_options, error));
    pieces->notes = pieces->notes ? pieces->notes : settings->notes;
    settings->pieces_options = pieces;
    if (settings->width < 0 || settings->height < 0 || (settings->height && !settings->width))
        return om_bad_input(error, "`resize|width` must be 1 or more, with no negative height");
    if (settings->max_colors < 0 || settings->max_colors > OM_MAX_COLORS)
        return om_bad_input(error, "`max-colors|max_colors` must be from 1 to %d", OM_MAX_COLORS);
    if (settings->contrast != 0 && !(settings->contrast >= 0.1 && settings->contrast <= 10))
        return om_bad_input(error, "`contrast` must be from 0.1 to 10");
    if (settings->stock && !*settings->stock)
        return om_bad_input(error, "`stock` is empty; give the name of a file");
    return OMINO_OK;
}

static omino_status take_cells(const struct om_image *cells, struct om_mosaic_request *it,
                               omino_error *error)
{
    OM_TRY(om_image_to_grid(cells, OM_ANY_BRIGHTNESS, false, &it->target, error));
    if (!om_grid_count(it->target))
        return om_bad_input(error, "every cell is transparent, so there is nothing to cover");
    if (!(it->shown = om_allocate((size_t)cells->width * cells->height, sizeof *it->shown)))
        return om_no_memory(error);
    for (int i = 0; i < cells->width * cells->height; i++)
        it->shown[i] = om_pixel_color(cells->pixels[i]);
    return OMINO_OK;
}

static omino_status read_supplies(const omino_mosaic_options *options, const struct om_image *cells,
                                  struct om_mosaic_request *it, omino_error *error)
{
    if (options->colors || !options->stock)
        OM_TRY(om_read_palette(options->colors ? options->colors : "lego", cells, options->notes,
                               &it->palette, error));
    const char *usual = options->poster ? "tetrominoes" : OM_COMMON_PLATES;
    if (options->pieces || !options->stock)
        OM_TRY(omino_pieces_read(options->pieces ? options->pieces : usual, options->pieces_options,
                                 &it->pieces, error));
    if (options->stock)
        OM_TRY(om_read_stock(options, it, error));
    om_name_lego_colors(&it->palette);
    return OMINO_OK;
}

static omino_status check_pieces(const omino_pieces *pieces, omino_error *error)
{
    for (const struct om_kind *kind = pieces->kinds; kind < pieces->kinds + pieces->kind_count;
         kind++) {
        const struct om_shape *shape = &pieces->shapes[pieces->pieces[kind->piece].first_shape];
        if (kind->least)
            return om_bad_input(error, "a mosaic cannot have least counts, as %s has", kind->name);
        if (OM_MAX(shape->width, shape->height) > OM_MAX_COSTED_SIDE)
            return om_bad_input(error, "%s is too long for a mosaic; the limit is %d cells a side",
                                kind->name, OM_MAX_COSTED_SIDE);
    }
    return OMINO_OK;
}

static omino_status check_cells(const omino_grid *target, int count, const char *things,
                                int64_t most_together, omino_error *error)
{
    if ((int64_t)target->width * target->height * count <= most_together)
        return OMINO_OK;
    return om_bad_input(
        error, "a mosaic of %dx%d is too large for %d %s, which allow %s cells; " OM_RESIZE_HINT,
        target->width, target->height, count, things, om_grouped(most_together / count).text);
}

static omino_status check_limits(const struct om_mosaic_request *it,
                                 const omino_mosaic_options *options, omino_error *error)
{
    int colors =
        OM_MIN(it->palette.count, options->max_colors ? options->max_colors : OM_MAX_COLORS);
    OM_TRY(check_pieces(it->pieces, error));
    OM_TRY(check_cells(it->target, it->pieces->shape_count, "orientations of pieces",
                       OM_MAX_COSTED_PLACES, error));
    OM_TRY(check_cells(it->target, colors, "colours", INT64_C(2) * OM_MAX_COSTED_PLACES, error));
    if (!options->stock && colors * it->pieces->kind_count > OM_MAX_LOTS)
        return om_bad_input(error,
                            "%d pieces in %d colours are more than %s different parts; take fewer "
                            "`pieces`, or set `max-colors|max_colors`",
                            it->pieces->kind_count, colors, om_grouped(OM_MAX_LOTS).text);
    return OMINO_OK;
}

/* Colours and lots keep their order, so each moves down or stays. */
static void keep_colors(const struct om_color_choice *choice, struct om_mosaic_request *it)
{
    struct om_palette *palette = &it->palette;
    size_t kept = 0, next = 0;
    for (int color = 0; color < choice->count; color++) {
        int old = choice->indices[color];
        palette->colors[color] = palette->colors[old];
        palette->bricklink_ids[color] = palette->bricklink_ids[old];
        memmove(palette->names[color], palette->names[old], OM_MAX_COLOR_NAME);
        for (; next < it->lots.count && it->lots.items[next].color <= old; next++)
            if (it->lots.items[next].color == old) {
                it->lots.items[kept] = it->lots.items[next];
                it->lots.items[kept++].color = color;
            }
    }
    palette->count = choice->count;
    it->lots.count = kept;
}

/* False when memory runs out. */
static bool make_order(const omino_mosaic_options *options, struct om_mosaic_request *it)
{
    it->order = (struct om_mosaic_order){it->target, it->shown, it->shown,      &it->palette,
                                         it->pieces, &it->lots, options->poster};
    if (options->max_colors && options->max_colors < it->palette.count) {
        struct om_color_choice choice = om_colors_at_hand(&it->order);
        if (!om_keep_best_colors(&it->order, options->max_colors, &choice))
            return false;
        keep_colors(&choice, it);
    }
    if (options->dither) {
        struct om_color_choice choice = om_colors_at_hand(&it->order);
        if (!(it->order.aims = it->aims = om_dither(&it->order, &choice)))
            return false;
    }
    return options->stock || om_list_all_lots(&it->lots, it->pieces, it->palette.count);
}

omino_status om_read_mosaic_request(const omino_picture *picture,
                                    const omino_mosaic_options *options,
                                    struct om_mosaic_request *request, omino_error *error)
{
    *request = (struct om_mosaic_request){0};
    omino_mosaic_options settings = OMINO_MOSAIC_DEFAULTS;
    omino_pieces_options pieces_options = OMINO_PIECES_DEFAULTS;
    struct om_image cells;
    OM_TRY(take_options(options, &settings, &pieces_options, error));
    OM_TRY(om_cells_of_picture(picture, &settings, &cells, error));
    omino_status status = take_cells(&cells, request, error);
    if (status == OMINO_OK)
        status = read_supplies(&settings, &cells, request, error);
    free(cells.pixels);
    OM_TRY(status);
    OM_TRY(check_limits(request, &settings, error));
    return make_order(&settings, request) ? OMINO_OK : om_no_memory(error);
}

omino_status om_make_mosaic(const struct om_mosaic_request *request, const omino_run *run,
                            omino_tiling **out, omino_error *error)
{
    struct om_run live;
    OM_TRY(om_start_cover_run(&live, run, (double)request->target->width * request->target->height,
                              error));
    return om_plan_mosaic(&request->order, &live, out, error);
}

void om_mosaic_request_release(struct om_mosaic_request *request)
{
    omino_grid_free(request->target);
    free(request->shown);
    free(request->aims);
    omino_pieces_free(request->pieces);
    free(request->lots.items);
}

omino_status omino_mosaic(const omino_picture *picture, const omino_mosaic_options *options,
                          const omino_run *run, omino_tiling **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(picture, error);
    struct om_mosaic_request request;
    omino_status status = om_read_mosaic_request(picture, options, &request, error);
    if (status == OMINO_OK)
        status = om_make_mosaic(&request, run, out, error);
    om_mosaic_request_release(&request);
    return status;
}
