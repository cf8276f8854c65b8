#include "format/grid/palette.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/text/number.h"
#include "format/text/table.h"

#include <limits.h>
#include <string.h>

enum { MOST_SAMPLES = 5 }; /* along each side of a cell */

bool om_parse_color(struct om_span text, uint32_t *color)
{
    if ((text.length != 4 && text.length != 7) || *text.text != '#')
        return false;
    long value = om_hex_value(text.text + 1, (int)text.length - 1);
    if (value < 0)
        return false;
    bool is_short = text.length == 4; /* #f80 is #ff8800 */
    *color = is_short ? 0x11 * ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) : value;
    return true;
}

struct om_color_name om_name_color(uint32_t color)
{
    struct om_color_name name;
    snprintf(name.text, sizeof name.text, "#%06x", color & 0xffffff);
    return name;
}

omino_status om_add_color(struct om_palette *palette, uint32_t color, omino_error *error)
{
    if (om_palette_find(palette, color) >= 0)
        return om_bad_input(error, "%s is in the list twice", om_name_color(color).text);
    if (palette->count == OM_MAX_COLORS)
        return om_bad_input(error, "there are too many colours; the limit is %d", OM_MAX_COLORS);
    palette->colors[palette->count++] = color;
    return OMINO_OK;
}

static omino_status parse_list(const char *text, struct om_palette *palette, omino_error *error)
{
    for (struct om_cells items = {text, ','}; items.at;) {
        struct om_span item = om_next_cell(&items);
        uint32_t color;
        if (!om_parse_color(item, &color))
            return om_bad_input(error,
                                "'%.*s' is not a colour; give a count, or a list like "
                                "'#000000,#ff8000'",
                                om_shown_length(item), item.text);
        OM_TRY(om_add_color(palette, color, error));
    }
    return OMINO_OK;
}

omino_status om_parse_colors(const char *text, struct om_color_request *request, omino_error *error)
{
    *request = (struct om_color_request){0};
    uint64_t wanted = 0;
    struct om_count_parts parts;
    omino_status status = om_split_count(text, &parts)
                              ? om_parse_count(text, 1, OM_MAX_COLORS, &wanted, error)
                              : parse_list(text, &request->palette, error);
    request->wanted = (int)wanted;
    if (status == OMINO_BAD_INPUT)
        om_error_prepend(error, "`colors`: ");
    return status;
}

/* The square of the distance in RGB. */
static int distance_between(uint32_t a, uint32_t b)
{
    int distance = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int step = (int)(a >> shift & 255) - (int)(b >> shift & 255);
        distance += step * step;
    }
    return distance;
}

int om_nearest_color(const struct om_palette *palette, uint32_t color)
{
    int nearest = 0, least = INT_MAX;
    for (int i = 0; i < palette->count; i++) {
        int distance = distance_between(color, palette->colors[i]);
        nearest = distance < least ? i : nearest;
        least = OM_MIN(least, distance);
    }
    return nearest;
}

/* The colour that most of a cell's pixels are nearest to; -1 if most are transparent. */
static int vote(const struct om_image *image, const struct om_palette *palette, int side, int x,
                int y)
{
    int choices[MOST_SAMPLES * MOST_SAMPLES], count = 0, winner = 0, most = 0;
    for (int i = 0; i < side * side; i++) {
        struct om_pixel pixel =
            image->pixels[(size_t)(y * side + i / side) * image->width + x * side + i % side];
        if (!om_is_opaque(pixel))
            continue;
        int choice = om_nearest_color(palette, om_pixel_color(pixel)), votes = 1;
        for (int k = 0; k < count; k++)
            votes += choices[k] == choice;
        choices[count++] = choice;
        winner = votes > most ? choice : winner;
        most = OM_MAX(most, votes);
    }
    return 2 * count >= side * side ? winner : -1;
}

/* A cell's mean colour would be one that the picture lacks wherever two colours meet. So a picture
 * is scaled down to a few pixels a cell, and those vote. */
omino_status om_image_to_mosaic(struct om_image *image, const struct om_color_request *request,
                                int width, int height, omino_grid **out, omino_error *error)
{
    int side = 1;
    if (width) {
        int64_t rows = om_image_height_for(image, width, height);
        OM_TRY(om_grid_check_size(width, rows, error));
        side = (int)OM_MAX(
            1, OM_MIN(OM_MIN(image->width / width, image->height / rows), MOST_SAMPLES));
        OM_TRY(om_image_resize(image, side * width, side * (int)rows, error));
    }
    struct om_palette palette = request->palette;
    if (request->wanted && !om_choose_palette(image, request->wanted, &palette))
        return om_no_memory(error);
    omino_grid *grid;
    OM_TRY(om_grid_new_empty(image->width / side, image->height / side, &grid, error));
    if (!om_grid_add_colors(grid, &palette)) {
        omino_grid_free(grid);
        return om_no_memory(error);
    }
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            int color = vote(image, &palette, side, x, y);
            if (color < 0)
                continue;
            om_grid_set(grid, x, y);
            grid->colors->of_cell[(size_t)y * grid->width + x] = (uint8_t)color;
        }
    *out = grid;
    return OMINO_OK;
}
