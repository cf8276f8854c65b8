/* The parts list of a tiling, as a file. */
#include "omino/mosaic.h"

#include "base/memory.h"
#include "base/options.h"
#include "format/grid/palette.h"
#include "format/text/buffer.h"
#include "format/text/csv.h"
#include "format/tiling/usage.h"
#include "format/tiling/wanted_list.h"

#include <inttypes.h>

static void write_row(FILE *file, const omino_tiling *tiling, struct om_lot lot)
{
    const struct om_palette *palette = om_grid_palette(tiling->target);
    if (palette)
        fprintf(file, "%s,", om_name_color(palette->colors[lot.color]).text);
    om_put_csv_text(file, tiling->pieces->kinds[lot.kind].name);
    fprintf(file, ",%" PRId64, lot.count);
    if (palette && tiling->bill) {
        fprintf(file, ",%s,", om_price_text(lot.price).text);
        om_put_csv_text(file, palette->names[lot.color]);
    }
    fputc('\n', file);
}

static omino_status write_csv(FILE *file, const void *content, omino_error *error)
{
    const omino_tiling *tiling = content;
    struct om_lots used;
    bool has_lots = om_used_lots(tiling, &used);
    if (has_lots) {
        fprintf(file, "%spiece,count%s\n", tiling->target->colors ? "color," : "",
                tiling->bill ? ",price,name" : "");
        for (size_t i = 0; i < used.count; i++)
            write_row(file, tiling, used.items[i]);
    }
    free(used.items);
    return has_lots ? OMINO_OK : om_no_memory(error);
}

omino_status omino_tiling_save_parts(const omino_tiling *tiling, const char *path,
                                     omino_error *error)
{
    OM_REFUSE_NULL(tiling, error);
    OM_REFUSE_NULL(path, error);
    return om_write_file(path, om_is_wanted_list_path(path) ? om_write_wanted_list : write_csv,
                         tiling, error);
}

omino_status omino_tiling_render_parts(const omino_tiling *tiling, const char *format,
                                       omino_buffer **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(tiling, error);
    OM_REFUSE_NULL(format, error);
    bool is_xml = strcmp(format, "xml") == 0;
    if (!is_xml && strcmp(format, "csv") != 0)
        return om_bad_input(error, "a parts list has no format '%.40s'; choose csv or xml", format);
    return om_write_buffer(is_xml ? om_write_wanted_list : write_csv, tiling, out, error);
}
