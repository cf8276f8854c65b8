#include "format/tiling/claim.h"

#include "base/memory.h"
#include "format/grid/palette.h"
#include "format/grid/target.h"
#include "format/pieces/piece_file.h"
#include "format/text/json_reader.h"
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
static void lay_piece(struct om_claim *claim, const struct om_shape *shape, json_int_t x,
                      json_int_t y, uint32_t number)
{
    omino_error *fault = *claim->fault.message ? NULL : &claim->fault;
    if (x < 0 || y < 0 || x > claim->width - shape->width || y > claim->height - shape->height) {
        om_error_set(fault, "piece %u leaves the grid", number);
        return;
    }
    for (int i = 0; i < shape->cell_count; i++) {
        int column = (int)x + shape->cells[i].x, row = (int)y + shape->cells[i].y;
        uint32_t *cell = &claim->numbers[(size_t)row * claim->width + column];
        if (*cell)
            om_error_set(fault, "pieces %u and %u overlap at row %d, column %d", *cell, number,
                         row + 1, column + 1);
        *cell = number;
    }
}

static omino_status lay_pieces(struct om_claim *claim, json_t *table, json_t *placements,
                               struct om_shape *shapes, omino_error *error)
{
    for (size_t i = 0; i < json_array_size(table); i++)
        OM_TRY(read_shape(json_array_get(table, i), &shapes[i], error));
    for (size_t i = 0; i < json_array_size(placements); i++) {
        json_int_t shape, x, y;
        if (json_unpack(json_array_get(placements, i), "[III]", &shape, &x, &y) != 0 || shape < 0 ||
            (size_t)shape >= json_array_size(table))
            return om_bad_input(
                error, "placement %zu is not [shape, x, y] with an index into \"shapes\"", i + 1);
        lay_piece(claim, &shapes[shape], x, y, i + 1);
    }
    return OMINO_OK;
}

static omino_status read_colors(struct om_claim *claim, json_t *palette, json_t *placements,
                                omino_error *error)
{
    claim->colors = om_allocate(json_array_size(placements) + 1, sizeof *claim->colors);
    if (!claim->colors)
        return om_no_memory(error);
    for (size_t i = 0; i < json_array_size(placements); i++) {
        json_t *index = json_array_get(json_array_get(placements, i), 3);
        json_t *name = json_array_get(palette, json_integer_value(index));
        struct om_span text = {json_string_value(name), json_string_length(name)};
        if (!json_is_integer(index) || !om_parse_color(text, &claim->colors[i + 1]))
            return om_bad_input(
                error, "placement %zu does not end in the index of a colour in \"palette\"", i + 1);
    }
    return OMINO_OK;
}

static omino_status read_tiling(json_t *root, struct om_claim *claim, omino_error *error)
{
    const char *format;
    json_int_t version, width, height;
    json_t *table, *placements;
    if (json_unpack(root, "{s:s, s:I}", "format", &format, "format_version", &version) != 0 ||
        strcmp(format, OM_TILING_FORMAT) != 0)
        return om_bad_input(error, "this JSON holds no tiling; save one with -o FILE.json");
    if (version != OM_TILING_FORMAT_VERSION)
        return om_bad_input(error, "format version %lld needs a newer omino", (long long)version);
    if (json_unpack(root, "{s:I, s:I, s:o, s:o}", "width", &width, "height", &height, "shapes",
                    &table, "placements", &placements) != 0 ||
        !json_is_array(table) || !json_is_array(placements))
        return om_bad_input(error, "a tiling needs the numbers \"width\" and \"height\", and the "
                                   "lists \"shapes\" and \"placements\"");
    if (json_array_size(table) > OM_MAX_SHAPES)
        return om_bad_input(error, "there are too many shapes; the limit is %d", OM_MAX_SHAPES);
    OM_TRY(om_grid_check_size(width, height, error));
    *claim =
        (struct om_claim){(int)width, (int)height, om_allocate(width * height, sizeof(uint32_t))};
    struct om_shape *shapes = om_allocate(json_array_size(table), sizeof *shapes);
    omino_status status = claim->numbers && shapes
                              ? lay_pieces(claim, table, placements, shapes, error)
                              : om_no_memory(error);
    free(shapes);
    json_t *palette = json_object_get(root, "palette");
    return status == OMINO_OK && palette ? read_colors(claim, palette, placements, error) : status;
}

omino_status om_parse_json_claim(const struct om_text *text, struct om_claim *claim,
                                 omino_error *error)
{
    json_t *root;
    OM_TRY(om_parse_json(text, &root, error));
    omino_status status = read_tiling(root, claim, error);
    json_decref(root);
    return om_name_error(text->name, status, error);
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
