/* The first page of the instructions: the facts, and the finished picture under its sections. */
#include "format/tiling/booklet.h"

#include "base/bits.h"
#include "format/text/number.h"

enum { CELL = OM_SVG_CELL, STUD_MM = 8 };

/* With more cells a side, joints and studs would swamp the picture on paper. */
enum { LONGEST_DETAILED_SIDE = 128 };

const char *om_booklet_title(const omino_tiling *tiling)
{
    return !tiling->target->colors                   ? "Tiling"
           : tiling->bill && tiling->bill->is_poster ? "Poster"
                                                     : "Mosaic";
}

static void write_count(FILE *file, const char *name, int64_t count)
{
    fprintf(file, "<div><dt>%s</dt><dd>%s</dd></div>\n", name, om_grouped(count).text);
}

static void write_facts(const struct om_booklet *booklet, const struct om_lots *used)
{
    FILE *file = booklet->file;
    const omino_tiling *tiling = booklet->tiling;
    int width = tiling->summary.width, height = tiling->summary.height;
    fprintf(file, "<h1>%s</h1>\n<dl class=\"facts\">\n<div><dt>Cells</dt><dd>%d × %d</dd></div>\n",
            om_booklet_title(tiling), width, height);
    if (tiling->bill && !tiling->bill->is_poster)
        fprintf(file, "<div><dt>Size, at %d mm a stud</dt><dd>%d.%d × %d.%d cm</dd></div>\n",
                STUD_MM, width * STUD_MM / 10, width * STUD_MM % 10, height * STUD_MM / 10,
                height * STUD_MM % 10);
    write_count(file, "Pieces", tiling->summary.pieces);
    if (tiling->target->colors)
        write_count(file, "Colours", om_count_entries(booklet, used));
    write_count(file, "Sections", booklet->numbered);
    if (tiling->summary.missing)
        write_count(file, "Bare cells", tiling->summary.missing);
    fputs("</dl>\n", file);
}

/* `unit` is the width of a line, and `size` the most that the number has. */
static void write_section_frame(FILE *file, const struct om_section *section, int unit, int size)
{
    struct om_rectangle cells = section->cells;
    int width = (cells.right - cells.left) * CELL, height = (cells.bottom - cells.top) * CELL;
    size = OM_MIN(size, OM_MIN(width / 2, height * 2 / 3));
    int room = size * (2 * snprintf(NULL, 0, "%d", section->number) + 1) / 3;
    fprintf(file,
            "<a href=\"#section-%d\" transform=\"translate(%d %d)\">"
            "<rect width=\"%d\" height=\"%d\" stroke=\"#fff\" stroke-width=\"%d\"/>",
            section->number, cells.left * CELL, cells.top * CELL, width, height, 2 * unit);
    fprintf(file,
            "<rect width=\"%d\" height=\"%d\"/><g stroke=\"none\">"
            "<rect width=\"%d\" height=\"%d\" fill=\"#fff\" fill-opacity=\".8\"/>"
            "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"#000\">%d</text></g></a>\n",
            width, height, room, size * 5 / 4, room / 2, size, size, section->number);
}

/* All that has one colour is drawn as one piece. */
static bool write_colors_alone(const struct om_booklet *booklet)
{
    const omino_tiling *tiling = booklet->tiling;
    struct om_picture picture = booklet->picture;
    size_t cells = (size_t)picture.width * picture.height;
    size_t entries = OM_MAX(tiling->pieces->kind_count, OM_MAX_COLORS);
    uint32_t *numbers = om_allocate(cells + entries + 1, sizeof *numbers);
    if (!numbers)
        return false;
    uint32_t *colors = numbers + cells;
    for (size_t i = 0; i < cells; i++)
        if (picture.numbers[i]) {
            numbers[i] = om_key_entry(tiling, picture.numbers[i] - 1) + 1;
            colors[numbers[i]] = picture.colors[picture.numbers[i]];
        }
    picture = (struct om_picture){picture.width, picture.height, numbers, .colors = colors,
                                  .drawing = {OMINO_STYLE_FLAT}};
    fputs("<g shape-rendering=\"crispEdges\">\n", booklet->file);
    bool had_memory = om_svg_pieces(booklet->file, &picture, 0);
    fputs("</g>\n", booklet->file);
    free(numbers);
    return had_memory;
}

static bool write_whole_picture(const struct om_booklet *booklet)
{
    FILE *file = booklet->file;
    struct om_picture picture = booklet->picture;
    int longest = OM_MAX(picture.width, picture.height), unit = OM_MIN(longest / 40 + 1, 4);
    picture.names = NULL;
    if (picture.drawing.style != OMINO_STYLE_STUDS)
        picture.drawing.style = OMINO_STYLE_FLAT;
    fprintf(file, "<svg class=\"whole\" viewBox=\"0 0 %d %d\">\n", picture.width * CELL,
            picture.height * CELL);
    bool had_memory = longest <= LONGEST_DETAILED_SIDE ? om_svg_plates(file, &picture)
                                                       : write_colors_alone(booklet);
    om_svg_marks(file, &picture);
    fprintf(file,
            "<g fill=\"none\" stroke=\"#000\" stroke-width=\"%d\" font-weight=\"bold\" "
            "text-anchor=\"middle\">\n",
            unit);
    for (int i = 0; i < booklet->across * booklet->down; i++)
        if (booklet->sections[i].number)
            write_section_frame(file, &booklet->sections[i], unit,
                                OM_MIN(longest / 2 + 4, 4 * CELL));
    fputs("</g></svg>\n", file);
    return had_memory;
}

bool om_write_cover(const struct om_booklet *booklet, const struct om_lots *used)
{
    const omino_summary *summary = &booklet->tiling->summary;
    write_facts(booklet, used);
    bool had_memory = write_whole_picture(booklet);
    fprintf(booklet->file,
            "<p>Build the sections in the order of their numbers. Rows and columns count from the "
            "top left. The symbol on a piece stands for its %s, as the list beside it shows. A "
            "piece that crosses a border is counted in one section and drawn whole there. In the "
            "others it is hatched.%s%s</p>\n",
            booklet->tiling->target->colors ? "colour" : "kind",
            summary->missing ? " A ring marks a cell that stays bare." : "",
            summary->excess ? " A cross marks a covered cell outside the target." : "");
    return had_memory;
}
