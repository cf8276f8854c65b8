#include "format/tiling/claim.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/grid/target.h"
#include "format/pieces/piece_item.h"
#include "format/text/json_reader.h"
#include "format/tiling/saved_mosaic.h"
#include "format/tiling/tiling_file.h"

#if OM_HAVE_JANSSON

#include <string.h>

static omino_status read_shape(json_t *entry, struct om_shape *shape, omino_error *error)
{
    const char *drawing = json_string_value(json_object_get(entry, "drawing"));
    if (!drawing || drawing[strspn(drawing, "#./")])
        return om_bad_input(error, "each of \"shapes\" needs a \"drawing\" such as \"###/.#.\"");
    struct om_text text;
    OM_TRY(om_text_from_drawing(drawing, &text, error));
    omino_status status = om_parse_shape(&text, shape, error);
    om_text_free(&text);
    return status;
}

/* Keeps the first broken rule. */
static void lay_piece(struct om_claim *claim, const struct om_shape *shape, int x, int y,
                      uint32_t number)
{
    omino_error *fault = *claim->fault.message ? NULL : &claim->fault;
    if (x < 0 || y < 0 || x > claim->width - shape->width || y > claim->height - shape->height) {
        om_error_set(fault, "piece %u leaves the grid", number);
        return;
    }
    for (int i = 0; i < shape->cell_count; i++) {
        int column = x + shape->cells[i].x, row = y + shape->cells[i].y;
        uint32_t *cell = &claim->numbers[(size_t)row * claim->width + column];
        if (*cell)
            om_error_set(fault, "pieces %u and %u overlap at row %d, column %d", *cell, number,
                         row + 1, column + 1);
        *cell = number;
    }
}

static omino_status refuse_placement(size_t index, omino_error *error)
{
    return om_bad_input(error, "placement %zu is not [shape, x, y] with an index into \"shapes\"",
                        index + 1);
}

/* Appends those that the reader left in the tree. A number far out of range stays out of range. */
static omino_status add_placements(json_t *list, struct om_json_rows *placements,
                                   omino_error *error)
{
    if (!OM_RESERVE(placements->items, placements->capacity,
                    placements->count + json_array_size(list)))
        return om_no_memory(error);
    for (size_t i = 0; i < json_array_size(list); i++, placements->count++)
        for (int item = OM_PLACED_SHAPE; item <= OM_PLACED_COLOR; item++) {
            json_t *value = json_array_get(json_array_get(list, i), item);
            if (!json_is_integer(value) && item != OM_PLACED_COLOR)
                return refuse_placement(placements->count, error);
            json_int_t number = json_is_integer(value) ? json_integer_value(value) : -1;
            placements->items[placements->count][item] =
                (int32_t)OM_MAX(-1, OM_MIN(number, INT32_MAX));
        }
    return OMINO_OK;
}

static omino_status lay_pieces(struct om_claim *claim, json_t *table,
                               const struct om_json_rows *placements, struct om_shape *shapes,
                               omino_error *error)
{
    for (size_t i = 0; i < json_array_size(table); i++)
        OM_TRY(read_shape(json_array_get(table, i), &shapes[i], error));
    for (size_t i = 0; i < placements->count; i++) {
        const int32_t *placement = placements->items[i];
        if (placement[OM_PLACED_SHAPE] < 0 ||
            (size_t)placement[OM_PLACED_SHAPE] >= json_array_size(table))
            return refuse_placement(i, error);
        lay_piece(claim, &shapes[placement[OM_PLACED_SHAPE]], placement[OM_PLACED_X],
                  placement[OM_PLACED_Y], i + 1);
    }
    return OMINO_OK;
}

static omino_status read_colors(struct om_claim *claim, json_t *palette,
                                const struct om_json_rows *placements, omino_error *error)
{
    claim->colors = om_allocate(placements->count + 1, sizeof *claim->colors);
    if (!claim->colors)
        return om_no_memory(error);
    for (size_t i = 0; i < placements->count; i++) {
        json_t *name = json_array_get(palette, (size_t)placements->items[i][OM_PLACED_COLOR]);
        if (!om_read_json_color(name, &claim->colors[i + 1]))
            return om_bad_input(
                error, "placement %zu does not end in the index of a colour in \"palette\"", i + 1);
    }
    return OMINO_OK;
}

static omino_status read_names(struct om_claim *claim, json_t *table,
                               const struct om_json_rows *placements, omino_error *error)
{
    claim->names = om_allocate(json_array_size(table), sizeof *claim->names);
    claim->name_of_number = om_allocate(placements->count + 1, sizeof *claim->name_of_number);
    if (!claim->names || !claim->name_of_number)
        return om_no_memory(error);
    for (size_t i = 0; i < json_array_size(table); i++)
        claim->names[i] = om_read_json_name(json_object_get(json_array_get(table, i), "piece"));
    for (size_t i = 0; i < placements->count; i++)
        claim->name_of_number[i + 1] = placements->items[i][OM_PLACED_SHAPE];
    return OMINO_OK;
}

static omino_status read_tiling(json_t *root, struct om_json_rows *placements,
                                struct om_claim *claim, omino_error *error)
{
    const char *format;
    json_int_t version, width, height;
    json_t *table, *list;
    if (json_unpack(root, "{s:s}", "format", &format) != 0 || strcmp(format, OM_TILING_FORMAT) != 0)
        return om_bad_input(error, "this JSON holds no tiling; save one with -o FILE.json");
    if (json_unpack(root, "{s:I}", "format_version", &version) != 0)
        return om_bad_input(error,
                            "\"format_version\" must be a whole number, with no point or quotes");
    if (version != OM_TILING_FORMAT_VERSION)
        return om_bad_input(error, "format version %lld needs a newer omino", (long long)version);
    if (json_unpack(root, "{s:I, s:I, s:o, s:o}", "width", &width, "height", &height, "shapes",
                    &table, "placements", &list) != 0 ||
        !json_is_array(table) || !json_is_array(list))
        return om_bad_input(error, "a tiling needs the numbers \"width\" and \"height\", and the "
                                   "lists \"shapes\" and \"placements\"");
    if (json_array_size(table) > OM_MAX_SHAPES)
        return om_bad_input(error, "there are too many shapes; the limit is %d", OM_MAX_SHAPES);
    OM_TRY(om_grid_check_size(width, height, error));
    OM_TRY(add_placements(list, placements, error));
    *claim =
        (struct om_claim){(int)width, (int)height, om_allocate(width * height, sizeof(uint32_t))};
    struct om_shape *shapes = om_allocate(json_array_size(table), sizeof *shapes);
    omino_status status = claim->numbers && shapes
                              ? lay_pieces(claim, table, placements, shapes, error)
                              : om_no_memory(error);
    /* In a file without a price, one name may stand for all the kinds of its shape. */
    bool is_mosaic = json_object_get(root, "mode");
    if (status == OMINO_OK && (is_mosaic || json_object_get(root, "price")))
        status = read_names(claim, table, placements, error);
    json_t *palette = json_object_get(root, "palette");
    if (status == OMINO_OK && palette)
        status = read_colors(claim, palette, placements, error);
    if (status == OMINO_OK && is_mosaic)
        status = om_read_saved_mosaic(root, shapes, placements, claim, error);
    free(shapes);
    return status;
}

omino_status om_parse_json_claim(const struct om_text *text, struct om_claim *claim,
                                 omino_error *error)
{
    json_t *root;
    struct om_json_rows placements = {0};
    omino_status status = om_parse_json_rows(text, "placements", &root, &placements, error);
    if (status == OMINO_OK) {
        status = om_name_error(text->name, read_tiling(root, &placements, claim, error), error);
        json_decref(root);
    }
    free(placements.items);
    return status;
}

#else

omino_status om_parse_json_claim(const struct om_text *text, struct om_claim *claim,
                                 omino_error *error)
{
    (void)text;
    (void)claim;
    return om_missing_library(error, "reading JSON", "libjansson-dev");
}

#endif
