/* A tiling as JSON: its summary, which commands also print, and its pieces. */
#include "format/tiling/tiling_file.h"

#include "base/memory.h"
#include "base/options.h"
#include "format/grid/palette.h"
#include "format/text/buffer.h"
#include "format/tiling/bill_json.h"
#include "omino/format.h"

const char *om_stop_name(omino_stop stopped)
{
    static const char *const names[] = {[OMINO_STOP_OPTIMAL] = "optimal",
                                        [OMINO_STOP_STALLED] = "stalled",
                                        [OMINO_STOP_TIME] = "time",
                                        [OMINO_STOP_WORK] = "work",
                                        [OMINO_STOP_INTERRUPT] = "interrupt"};
    return names[stopped];
}

void om_json_contents(struct om_json *json, const omino_summary *summary,
                      const struct om_usage *usage)
{
    om_json_integer(json, "width", summary->width);
    om_json_integer(json, "height", summary->height);
    om_json_integer(json, "target_cells", summary->target_cells);
    om_json_integer(json, "pieces", summary->pieces);
    (usage->bill ? om_json_bill_used : om_json_usage)(json, usage);
}

void om_json_counts(struct om_json *json, const omino_summary *summary,
                    const struct om_usage *usage)
{
    om_json_contents(json, summary, usage);
    om_json_integer(json, "missing", summary->missing);
    om_json_integer(json, "excess", summary->excess);
    om_json_integer(json, "errors", summary->errors);
    om_json_real(json, "accuracy", summary->accuracy);
}

void om_json_summary(struct om_json *json, const omino_summary *summary,
                     const struct om_usage *usage)
{
    om_json_counts(json, summary, usage);
    om_json_integer(json, "lower_bound", summary->lower_bound);
    om_json_string(json, "bound_reason", *summary->bound_reason ? summary->bound_reason : NULL);
    om_json_bool(json, "optimal", summary->optimal);
    om_json_price(json, "price", summary->price);
    om_json_price(json, "price_bound", summary->price_bound);
    if (usage->bill)
        om_json_bill(json, summary, usage);
    else
        om_json_left_over(json, usage);
    om_json_string(json, "stopped", om_stop_name(summary->stopped));
    om_json_seconds(json, summary->seconds);
}

static omino_status write_report(FILE *file, const void *content, omino_error *error)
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

omino_status omino_tiling_report(const omino_tiling *tiling, omino_buffer **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(tiling, error);
    return om_write_buffer(write_report, tiling, out, error);
}

static void write_palette(struct om_json *json, const struct om_palette *palette)
{
    bool has_names = false, has_ids = false;
    om_json_array(json, "palette");
    for (int i = 0; i < palette->count; i++) {
        om_json_string(json, NULL, om_name_color(palette->colors[i]).text);
        has_names |= *palette->names[i] != '\0';
        has_ids |= palette->bricklink_ids[i] != 0;
    }
    om_json_end(json);
    if (has_names) {
        om_json_array(json, "palette_names");
        for (int i = 0; i < palette->count; i++)
            om_json_string(json, NULL, palette->names[i]);
        om_json_end(json);
    }
    if (has_ids) {
        om_json_array(json, "palette_bricklink");
        for (int i = 0; i < palette->count; i++)
            om_json_integer(json, NULL, palette->bricklink_ids[i]);
        om_json_end(json);
    }
}

/* Each kind lists its piece's shapes. A shape's index plus its kind's offset is its place here. */
static void write_shapes(struct om_json *json, const omino_pieces *pieces, int *offsets)
{
    om_json_array(json, "shapes");
    for (int kind = 0, written = 0; kind < pieces->kind_count; kind++) {
        const struct om_piece *piece = &pieces->pieces[pieces->kinds[kind].piece];
        offsets[kind] = written - piece->first_shape;
        for (int i = 0; i < piece->shape_count; i++, written++) {
            om_json_object(json, NULL);
            om_json_string(json, "piece", pieces->kinds[kind].name);
            om_json_string(json, "drawing",
                           om_draw_shape(&pieces->shapes[piece->first_shape + i], '/').text);
            om_json_end(json);
        }
    }
    om_json_end(json);
}

omino_status om_write_tiling_json(FILE *file, const void *content, omino_error *error)
{
    const omino_tiling *tiling = content;
    struct om_usage usage = om_usage_of(tiling);
    if (!usage.counts)
        return om_no_memory(error);
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_string(&json, "format", OM_TILING_FORMAT);
    om_json_integer(&json, "format_version", OM_TILING_FORMAT_VERSION);
    om_json_string(&json, "version", omino_version());
    om_json_summary(&json, &tiling->summary, &usage);
    free(usage.counts);
    if (usage.palette)
        write_palette(&json, usage.palette);
    int offsets[OM_MAX_SHAPES];
    write_shapes(&json, tiling->pieces, offsets);
    om_json_array(&json, "placements");
    for (int64_t i = 0; i < tiling->summary.pieces; i++) {
        om_json_array(&json, NULL);
        om_json_integer(&json, NULL,
                        tiling->placements[i].shape + offsets[om_placement_kind(tiling, i)]);
        om_json_integer(&json, NULL, tiling->placements[i].x);
        om_json_integer(&json, NULL, tiling->placements[i].y);
        if (usage.palette)
            om_json_integer(&json, NULL, om_placement_color(tiling, tiling->placements[i]));
        om_json_end(&json);
    }
    om_json_end(&json);
    om_json_end(&json);
    return OMINO_OK;
}
