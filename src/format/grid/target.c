#include "format/grid/target.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/options.h"
#include "format/grid/grid_text.h"
#include "format/grid/image.h"
#include "format/grid/label_table.h"
#include "format/grid/npy.h"
#include "format/grid/palette.h"
#include "format/text/number.h"

#include <sys/stat.h>

enum { MIDDLE_BRIGHTNESS = 128 };

static bool is_file(const char *path)
{
    struct stat file;
    return strcmp(path, "-") == 0 || (stat(path, &file) == 0 && !S_ISDIR(file.st_mode));
}

bool om_is_drawing(const char *argument)
{
    size_t length = strlen(argument);
    if (strspn(argument, "01/") < length && strspn(argument, "#Xx._ /?!") < length)
        return false;
    bool is_folder = !strcmp(argument, ".") || !strcmp(argument, "./") || !strcmp(argument, "../");
    if (!length || *argument == '/' || strstr(argument, "//") || is_folder)
        return false;
    bool is_relative = strncmp(argument, "./", 2) == 0 || strncmp(argument, "../", 3) == 0;
    return !is_relative || !is_file(argument);
}

omino_status om_text_from_drawing(const char *drawing, struct om_text *text, omino_error *error)
{
    *text = (struct om_text){0};
    size_t size = strlen(drawing);
    struct om_bytes bytes = {size > 100 ? "the drawing" : drawing,
                             om_duplicate(drawing, size + 1, 1), size};
    if (!bytes.data)
        return om_no_memory(error);
    for (char *slash = bytes.data; (slash = strchr(slash, '/'));)
        *slash = '\n';
    return om_text_adopt(&bytes, text, error);
}

static omino_status take_options(omino_grid_options *options, const omino_grid_options *given,
                                 omino_error *error)
{
    *options = (omino_grid_options)OMINO_GRID_DEFAULTS;
    OM_TRY(om_take_options(options, sizeof *options, given, error));
    if (options->flags & ~(uint64_t)OMINO_GRID_OPAQUE)
        return om_bad_input(error, "this library does not know all of the grid's flags");
    if (options->threshold < 0 || options->threshold > 255)
        return om_bad_input(error, "the threshold must be from 1 to 255");
    if (options->width < 0 || options->height < 0 || (options->height && !options->width))
        return om_bad_input(error, "a new size needs a width of 1 or more, and no negative height");
    if (options->colors && (options->invert || options->threshold))
        return om_bad_input(error, "a mosaic takes every opaque pixel, so `colors` goes with "
                                   "neither `invert` nor `threshold`");
    return OMINO_OK;
}

/* Rounding either side, up or down, leaves the two products closer than the longer old side. */
static void note_stretching(const char *name, const struct om_image *old,
                            const omino_grid_options *options)
{
    int64_t skew = (int64_t)options->width * old->height - (int64_t)options->height * old->width;
    if (options->height && llabs(skew) >= OM_MAX(old->width, old->height))
        om_note(options->notes,
                "%s: resizing %dx%d to %dx%d changes its proportions; %dx%lld would keep them",
                name, old->width, old->height, options->width, options->height, options->width,
                (long long)om_image_height_for(old, options->width, 0));
}

static omino_status make_silhouette(struct om_image *image, const omino_grid_options *options,
                                    omino_grid **out, omino_error *error)
{
    OM_TRY(om_image_resize(image, options->width, options->height, error));
    int threshold = options->threshold ? options->threshold : MIDDLE_BRIGHTNESS;
    return om_image_to_grid(image, threshold, options->invert, out, error);
}

static omino_status refuse_if_empty(const omino_grid_options *options, omino_grid **grid,
                                    omino_error *error)
{
    if (om_grid_count(*grid))
        return OMINO_OK;
    omino_grid_free(*grid);
    *grid = NULL;
    if (options->colors || options->flags & OMINO_GRID_OPAQUE)
        return om_bad_input(error, "every pixel is transparent, so there is no target");
    return om_bad_input(
        error,
        "no pixel is opaque and %s, so there is no target; try %s`invert`, or a %s `threshold`",
        options->invert ? "light" : "dark", options->invert ? "without " : "",
        options->invert ? "lower" : "higher");
}

static omino_status take_opaque_cells(const struct om_image *image,
                                      const omino_grid_options *options, omino_grid **out,
                                      omino_error *error)
{
    if (options->invert || options->threshold)
        return om_bad_input(
            error,
            "a mosaic takes every opaque cell, so it cannot go with `invert` or `threshold`");
    int width = options->width ? options->width : image->width;
    struct om_image cells;
    OM_TRY(om_image_scale(image, width, om_image_height_for(image, width, options->height),
                          options->height, &cells, error));
    omino_status status = om_image_to_grid(&cells, OM_ANY_BRIGHTNESS, false, out, error);
    free(cells.pixels);
    return status;
}

static omino_status make_from_image(struct om_image *image, const omino_grid_options *options,
                                    const struct om_color_request *colors, omino_grid **out,
                                    omino_error *error)
{
    if (options->flags & OMINO_GRID_OPAQUE)
        return take_opaque_cells(image, options, out, error);
    if (!options->colors)
        return make_silhouette(image, options, out, error);
    return om_image_to_mosaic(image, colors, options->width, options->height, out, error);
}

/* Takes over the pixels. */
static omino_status take_image(const char *name, struct om_image image,
                               const omino_grid_options *options, omino_grid **out,
                               omino_error *error)
{
    struct om_image decoded = {image.width, image.height, .skipped = image.skipped};
    struct om_color_request colors;
    if (options->colors && !(options->flags & OMINO_GRID_OPAQUE) &&
        om_parse_colors(options->colors, &colors, error) != OMINO_OK) {
        free(image.pixels);
        return OMINO_BAD_INPUT;
    }
    omino_status status = make_from_image(&image, options, &colors, out, error);
    free(image.pixels);
    if (status == OMINO_OK)
        status = refuse_if_empty(options, out, error);
    OM_TRY(om_name_error(name, status, error));
    if (decoded.skipped)
        om_note(options->notes, "%s: %s", name, decoded.skipped);
    if (!(options->flags & OMINO_GRID_OPAQUE))
        note_stretching(name, &decoded, options);
    return OMINO_OK;
}

static omino_status parse_picture(const struct om_bytes *bytes, const omino_grid_options *options,
                                  omino_grid **out, omino_error *error)
{
    struct om_image image;
    OM_TRY(om_image_decode(bytes, &image, error));
    return take_image(bytes->name, image, options, out, error);
}

/* A grid is inverted and scaled as the picture of it would be. */
static omino_status adjust_grid(const char *name, const omino_grid_options *options,
                                omino_grid **grid, omino_error *error)
{
    bool for_pictures = options->colors || options->threshold;
    if (!options->invert && !options->width && !for_pictures)
        return OMINO_OK;
    struct om_image image = {0}, old = {(*grid)->width, (*grid)->height};
    bool has_roles = (*grid)->optional || (*grid)->required;
    omino_status status =
        has_roles && !for_pictures
            ? om_bad_input(
                  error,
                  "`invert` and `resize|width` would lose the cells that are drawn as ? or !")
        : for_pictures
            ? om_bad_input(error, options->colors ? "`colors` applies only to pictures"
                                                  : "`threshold` applies only to pictures")
            : om_image_from_grid(*grid, &image, error);
    omino_grid_free(*grid);
    *grid = NULL;
    if (status == OMINO_OK)
        status = make_silhouette(&image, options, grid, error);
    free(image.pixels);
    if (status == OMINO_OK)
        note_stretching(name, &old, options);
    return om_name_error(name, status, error);
}

/* Takes over the text. */
static omino_status parse_text(struct om_text *text, const omino_grid_options *options,
                               omino_grid **out, omino_error *error)
{
    omino_status status = options->leave
                              ? om_parse_target_to_leave(text, options->leave, out, error)
                              : om_parse_grid_text(text, true, out, error);
    om_text_free(text);
    return status == OMINO_OK ? adjust_grid(text->name, options, out, error) : status;
}

static omino_status refuse_to_leave(const char *name, omino_error *error)
{
    return om_bad_input(
        error, "%.200s has no labels for `leave`; give a table of labels in a text file", name);
}

static bool is_binary(const struct om_bytes *bytes)
{
    return om_is_image(bytes) || om_is_npy(bytes);
}

/* Takes over the bytes. */
static omino_status parse_bytes(struct om_bytes *bytes, const omino_grid_options *options,
                                omino_grid **out, omino_error *error)
{
    bytes->notes = options->notes;
    if (!is_binary(bytes)) {
        struct om_text text;
        OM_TRY(om_text_adopt(bytes, &text, error));
        return parse_text(&text, options, out, error);
    }
    bool is_picture = om_is_image(bytes);
    omino_status status = options->leave ? refuse_to_leave(bytes->name, error)
                          : is_picture   ? parse_picture(bytes, options, out, error)
                                         : om_parse_npy(bytes, out, error);
    free(bytes->data);
    return status != OMINO_OK || is_picture ? status
                                            : adjust_grid(bytes->name, options, out, error);
}

omino_status om_grid_from_image(const struct om_image *image, const omino_grid_options *options,
                                omino_grid **out, omino_error *error)
{
    omino_grid_options settings;
    OM_TRY(take_options(&settings, options, error));
    if (settings.leave)
        return refuse_to_leave("a picture", error);
    struct om_image copy = {
        image->width, image->height,
        om_duplicate(image->pixels, (size_t)image->width * image->height, sizeof *image->pixels)};
    return copy.pixels ? take_image("target", copy, &settings, out, error) : om_no_memory(error);
}

omino_status omino_grid_parse(const void *bytes, size_t size, const omino_grid_options *options,
                              omino_grid **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(bytes, error);
    omino_grid_options settings;
    OM_TRY(take_options(&settings, options, error));
    struct om_bytes copy;
    OM_TRY(om_copy_bytes("target", bytes, size, &copy, error));
    return parse_bytes(&copy, &settings, out, error);
}

omino_status omino_grid_read(const char *target, const omino_grid_options *options,
                             omino_grid **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(target, error);
    omino_grid_options settings;
    OM_TRY(take_options(&settings, options, error));
    int64_t width, height;
    if (!*target)
        return om_bad_input(error, "the target is empty; give a size, a drawing or a file");
    if (settings.leave && (om_parse_size(target, &width, &height) || om_is_drawing(target)))
        return refuse_to_leave(target, error);
    if (om_parse_size(target, &width, &height)) {
        OM_TRY(om_grid_check_size(width, height, error));
        OM_TRY(omino_grid_new((int)width, (int)height, NULL, out, error));
        return adjust_grid(target, &settings, out, error);
    }
    if (om_is_drawing(target)) {
        struct om_text text;
        OM_TRY(om_text_from_drawing(target, &text, error));
        text.notes = settings.notes;
        return parse_text(&text, &settings, out, error);
    }
    static const struct om_quota quota = {OM_LINE_QUOTA, .spares = is_binary};
    struct om_bytes bytes;
    omino_status status = om_read_file(target, &quota, &bytes, error);
    if (status == OMINO_IO_ERROR && !is_file(target))
        om_error_append(error, "; a target is a file, a size like 10x6 or a drawing like .##/###");
    return status == OMINO_OK ? parse_bytes(&bytes, &settings, out, error) : status;
}
