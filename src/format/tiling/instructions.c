/* The frame of the instructions, and their sections' places. Whatever has a colour is SVG, which is
 * printed also when a browser drops backgrounds. */
#include "format/tiling/instructions.h"

#include "base/bits.h"
#include "base/error.h"
#include "format/text/number.h"
#include "format/tiling/booklet.h"
#include "format/tiling/tiling_file.h"

enum { SIDE = OM_SECTION_SIDE, MOST_SECTIONS = 2048 };

/* A4 and Letter both leave 186 by 255 mm, which holds two sections of 124 mm. */
static const char style[] =
    "@page{margin:12mm}\n"
    "body{width:186mm;margin:0 auto;color:#16181d;background:#fff;"
    "font:9pt/1.35 system-ui,sans-serif;font-variant-numeric:tabular-nums}\n"
    "h1{margin:0;font-size:26pt;line-height:1.2}\n"
    "h2{margin:0 0 3mm;font-size:14pt;break-after:avoid}\n"
    "h2 small{margin-left:2mm;color:#555;font-size:9pt;font-weight:400}\n"
    "p{margin:0 0 3mm}\n"
    "svg{display:block;flex:none}\n"
    ".facts{display:flex;gap:9mm;margin:3mm 0 5mm;padding-top:3mm;border-top:.6mm solid}\n"
    ".facts dt{color:#555}\n"
    ".facts dd{margin:0;font-size:13pt;font-weight:600;white-space:nowrap}\n"
    ".whole{width:100%;max-height:186mm;margin-bottom:5mm;overflow:visible}\n"
    ".parts,.sections{break-before:page}\n"
    ".shapes{display:flex;flex-wrap:wrap;gap:3mm 6mm;align-items:end;margin-bottom:6mm}\n"
    ".shapes figure{margin:0;break-inside:avoid;overflow-wrap:anywhere}\n"
    ".shapes svg{margin-bottom:1mm}\n"
    ".tables{columns:3;column-gap:7mm;margin-bottom:3mm;font-size:8pt}\n"
    ".tables.single{columns:auto;max-width:110mm;font-size:9pt}\n"
    "table{width:100%;margin-bottom:3mm;border-collapse:collapse;break-inside:avoid}\n"
    ".single table{break-inside:auto}\n"
    "caption{padding-bottom:.7mm;font-weight:600;text-align:left}\n"
    "th,td{padding:.15mm 0 .15mm 1.5mm;text-align:right;white-space:nowrap}\n"
    ".single td{padding-block:.7mm}\n"
    "th{border-bottom:.2mm solid;color:#555;font-weight:400}\n"
    "tr>:first-child{padding-left:0;text-align:left;white-space:normal;overflow-wrap:anywhere}\n"
    "tfoot td{border-top:.2mm solid #aaa;font-weight:600}\n"
    ".total{margin-bottom:8mm;padding-top:2mm;border-top:.6mm solid;font-size:11pt;"
    "font-weight:600;break-before:avoid}\n"
    ".swatch{display:inline-block;width:7mm;height:4.5mm;margin-right:1.5mm;vertical-align:middle;"
    "font:bold 12px monospace;text-anchor:middle}\n"
    ".swatch rect{stroke:#000;stroke-width:.7}\n"
    "section{display:grid;grid-template:auto auto 1fr/112mm 1fr;column-gap:4mm;"
    "box-sizing:border-box;min-height:124mm;padding:2mm 0;border-top:.6mm solid;"
    "break-inside:avoid}\n"
    "section h2{grid-area:1/1;margin-bottom:1mm;white-space:nowrap}\n"
    ".plan{grid-area:2/1/4;width:100%;max-height:111mm}\n"
    ".locator{grid-area:1/2/3;justify-self:end;width:40mm;height:22mm;margin-bottom:2mm}\n"
    ".key{grid-area:3/2;margin:0;padding:0;font-size:8pt;line-height:1.2;list-style:none}\n"
    ".key li{display:flex;align-items:center;padding:.35mm 0;break-inside:avoid;"
    "overflow-wrap:anywhere}\n"
    ".key i{display:inline-block;margin-left:1mm;font-style:normal}\n"
    ".key span{color:#444}\n"
    ".long{grid-template-columns:1fr 40mm}\n"
    ".long .plan{grid-area:2/1;max-height:142mm}\n"
    ".long .key{grid-area:3/1/4/3;margin-top:3mm;columns:3;column-gap:3mm}\n"
    ".crowded .plan{max-height:111mm}\n"
    ".crowded .key{columns:8;column-gap:1mm;font-size:7pt}\n"
    ".crowded .key span{display:none}\n"
    ".crowded .key li{padding:0}\n"
    ".crowded .swatch{width:5.6mm;height:3.6mm;margin:0}\n"
    ".own path{stroke:#000;stroke-width:1.1;stroke-linejoin:round}\n"
    ".others path{fill:url(#hatch);stroke:#777;stroke-width:.6}\n"
    ".grid{stroke:#888;stroke-opacity:.4;stroke-width:.5}\n"
    ".ruler{fill:#444;text-anchor:middle}\n"
    "@media screen{body{padding:10mm}.parts,.sections{margin-top:12mm}}\n";

static const char hatch[] =
    "<svg width=\"0\" height=\"0\"><defs>"
    "<pattern id=\"hatch\" width=\"5\" height=\"5\" patternUnits=\"userSpaceOnUse\">"
    "<path d=\"M-1 6L6-1M-1 1L1-1M4 6L6 4\" stroke=\"#777\" stroke-width=\".8\"/></pattern>\n";

static int sections_along(int cells)
{
    return (cells + SIDE - 1) / SIDE;
}

omino_status om_check_instructions_size(int width, int height, omino_error *error)
{
    int64_t count = (int64_t)sections_along(width) * sections_along(height);
    if (count <= MOST_SECTIONS)
        return OMINO_OK;
    return om_bad_input(error,
                        "instructions for %dx%d cells would have %s sections, and the limit is %s; "
                        "take fewer cells, or draw it as .svg",
                        width, height, om_grouped(count).text, om_grouped(MOST_SECTIONS).text);
}

static bool cut_into_sections(struct om_booklet *booklet, struct om_pool *pool)
{
    const omino_tiling *tiling = booklet->tiling;
    int width = tiling->summary.width, height = tiling->summary.height;
    booklet->across = sections_along(width);
    booklet->down = sections_along(height);
    int count = booklet->across * booklet->down;
    if (!OM_POOL_NEW(pool, booklet->sections, count))
        return false;
    for (int i = 0; i < count; i++) {
        int left = i % booklet->across * SIDE, top = i / booklet->across * SIDE;
        booklet->sections[i].reach = booklet->sections[i].cells = (struct om_rectangle){
            left, top, OM_MIN(left + SIDE, width), OM_MIN(top + SIDE, height)};
    }
    for (int64_t i = 0; i < tiling->summary.pieces; i++) {
        struct om_placement at = tiling->placements[i];
        const struct om_shape *shape = &tiling->pieces->shapes[at.shape];
        struct om_section *section = om_section_of(booklet, i);
        section->number = 1;
        section->reach.left = OM_MIN(section->reach.left, at.x);
        section->reach.right = OM_MAX(section->reach.right, at.x + shape->width);
        section->reach.bottom = OM_MAX(section->reach.bottom, at.y + shape->height);
    }
    for (int i = 0; i < count; i++)
        if (booklet->sections[i].number)
            booklet->sections[i].number = ++booklet->numbered;
    return true;
}

/* The sections that have pieces, a unit each, for their locators. */
static void write_map(const struct om_booklet *booklet)
{
    fputs("<path id=\"map\" fill=\"#ccc\" stroke=\"#fff\" stroke-width=\".06\" d=\"",
          booklet->file);
    for (int i = 0; i < booklet->across * booklet->down; i++)
        if (booklet->sections[i].number)
            fprintf(booklet->file, "M%d %dh1v1h-1z", i % booklet->across, i / booklet->across);
    fputs("\"/>", booklet->file);
}

static void write_head(const struct om_booklet *booklet)
{
    const omino_tiling *tiling = booklet->tiling;
    fprintf(booklet->file,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<title>%s of %d × %d cells</title>\n"
            "<style>\n%s</style>\n</head>\n<body>\n%s",
            om_booklet_title(tiling), tiling->summary.width, tiling->summary.height, style, hatch);
    write_map(booklet);
    fputs("</defs></svg>\n", booklet->file);
}

static bool write_pages(const struct om_booklet *booklet, const struct om_lots *used)
{
    write_head(booklet);
    bool had_memory = om_write_cover(booklet, used) && om_write_parts_pages(booklet, used) &&
                      (!booklet->numbered || om_write_sections(booklet));
    fputs("</body>\n</html>\n", booklet->file);
    return had_memory;
}

omino_status om_write_instructions(FILE *file, const void *content, omino_error *error)
{
    const omino_tiling *tiling = content;
    OM_TRY(om_check_instructions_size(tiling->summary.width, tiling->summary.height, error));
    struct om_booklet booklet = {file, tiling};
    struct om_pool pool = {0};
    struct om_lots used;
    bool is_written = om_used_lots(tiling, &used) && om_key_of(tiling, &pool, &booklet.key) &&
                      om_tiling_picture(tiling, &pool, &booklet.picture) &&
                      cut_into_sections(&booklet, &pool) && write_pages(&booklet, &used);
    free(used.items);
    om_pool_release(&pool);
    return is_written ? OMINO_OK : om_no_memory(error);
}
