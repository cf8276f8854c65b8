/* A piece set as JSON, for a front end that shows its pieces. */
#include "base/options.h"
#include "format/grid/palette.h"
#include "format/text/buffer.h"
#include "format/tiling/key.h"
#include "format/tiling/tiling_file.h"

static void put_kind(struct om_json *json, const omino_pieces *pieces, const struct om_kind *kind,
                     uint32_t color)
{
    const struct om_piece *piece = &pieces->pieces[kind->piece];
    om_json_object(json, NULL);
    om_json_string(json, "name", kind->name);
    om_json_string(json, "color", om_name_color(color).text);
    om_json_price(json, "price", kind->price);
    om_json_integer_if(json, "least", kind->has_range, kind->least);
    om_json_integer_if(json, "most", kind->stock != OM_UNLIMITED, kind->stock);
    om_json_array(json, "shapes");
    for (int i = 0; i < piece->shape_count; i++)
        om_json_string(json, NULL,
                       om_draw_shape(&pieces->shapes[piece->first_shape + i], '/').text);
    om_json_end(json);
    om_json_end(json);
}

static omino_status write_pieces(FILE *file, const void *content, omino_error *error)
{
    const omino_pieces *pieces = content;
    struct om_pool pool = {0};
    const uint32_t *colors = om_piece_colors(pieces, &pool);
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_array(&json, "pieces");
    for (int kind = 0; colors && kind < pieces->kind_count; kind++)
        put_kind(&json, pieces, &pieces->kinds[kind], colors[kind]);
    om_json_end(&json);
    om_json_end(&json);
    omino_status status = colors ? OMINO_OK : om_no_memory(error);
    om_pool_release(&pool);
    return status;
}

omino_status omino_pieces_report(const omino_pieces *pieces, omino_buffer **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(pieces, error);
    return om_write_buffer(write_pieces, pieces, out, error);
}
