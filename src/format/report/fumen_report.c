#include "format/report/fumen_report.h"

#include "base/utf8.h"
#include "format/report/game_words.h"

static struct om_scene scene_of(const struct om_fumen_page *page)
{
    struct om_scene scene = {om_fumen_paint(page), OM_FUMEN_WIDTH};
    scene.rows = om_paint_height(&scene.paint);
    return scene;
}

static void print_json_page(const struct om_fumen_page *page, struct om_json *json)
{
    struct om_scene scene = scene_of(page);
    char garbage[OM_FUMEN_WIDTH + 1] = {0};
    for (int x = 0; x < OM_FUMEN_WIDTH; x++)
        garbage[x] = om_color_letter(page->garbage[x]);
    om_json_object(json, NULL);
    om_scene_json(&scene, json, "rows");
    om_json_string(json, "garbage", garbage);
    if (page->piece.piece == OM_NO_PIECE) {
        om_json_string(json, "piece", NULL);
    } else {
        om_json_object(json, "piece");
        om_json_pose(json, page->piece);
        om_json_end(json);
    }
    om_json_string(json, "comment", page->comment ? page->comment : "");
    om_json_bool(json, "lock", page->locks);
    om_json_bool(json, "rise", page->rises);
    om_json_bool(json, "mirror", page->mirrors);
    om_json_end(json);
}

struct om_scene om_fumen_scene(struct om_fumen_page page)
{
    struct om_fumen_page alone = om_fumen_page_of(NULL);
    alone.piece = page.piece;
    om_fumen_place(&alone);
    om_fumen_place(&page);
    struct om_scene scene = scene_of(&page);
    scene.rows++;
    for (int y = 0; y < OM_FUMEN_HEIGHT; y++)
        for (int x = 0; x < OM_FUMEN_WIDTH; x++)
            scene.pieces[y][x] = alone.field[y][x] != OM_NO_BLOCK;
    return scene;
}

static void draw_page(FILE *file, const struct om_fumen *fumen, size_t index,
                      struct om_text_style style)
{
    char comment[OM_FUMEN_MAX_COMMENT + 1];
    om_copy_printable(comment, sizeof comment, fumen->pages[index].comment);
    fprintf(file, "Page %zu of %zu%s%s\n", index + 1, fumen->page_count, *comment ? ": " : "",
            comment);
    struct om_scene scene = om_fumen_scene(fumen->pages[index]);
    om_scene_print(&scene, file, style);
}

void om_json_fumen(struct om_json *json, const char *text, const struct om_fumen_page *pages,
                   size_t count)
{
    om_json_string(json, "fumen", text);
    om_json_array(json, "pages");
    for (size_t i = 0; i < count; i++)
        print_json_page(&pages[i], json);
    om_json_end(json);
}

void om_print_fumen(FILE *file, const struct om_fumen *fumen, size_t first, size_t end,
                    struct om_text_style style)
{
    for (size_t i = first; i < end; i++) {
        if (i > first)
            fputc('\n', file);
        draw_page(file, fumen, i, style);
    }
}
