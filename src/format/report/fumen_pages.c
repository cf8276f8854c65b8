/* The public calls for fumen. */
#include "omino/fumen.h"

#include "base/options.h"
#include "clear/layout.h"
#include "format/game/game_input.h"
#include "format/report/fumen_report.h"
#include "format/text/buffer.h"
#include "format/text/number.h"
#include "game/srs.h"

/* ---- From a fumen ---- */

static omino_status read_fumen(const char *given, const omino_notes *notes, struct om_fumen *fumen,
                               omino_error *error)
{
    struct om_text text;
    omino_status status = om_text_from_bytes("fumen", given, strlen(given), notes, &text, error);
    if (status == OMINO_OK)
        status = om_fumen_read(&text, fumen, error);
    if (status == OMINO_OK)
        om_fumen_note_rest(&text, fumen, NULL);
    om_text_free(&text);
    return status;
}

static void hand_over(const struct om_fumen_page *page, omino_fumen_page_fn *take, void *context)
{
    char rows[OM_ROWS_TEXT_SIZE], garbage[OM_FUMEN_WIDTH + 1] = "";
    struct om_paint paint = om_fumen_paint(page);
    om_paint_text(&paint, OM_FUMEN_WIDTH, rows);
    for (int x = 0; x < OM_FUMEN_WIDTH; x++)
        garbage[x] = om_color_letter(page->garbage[x]);
    omino_fumen_page shown = {.size = sizeof shown,
                              .lock = page->locks,
                              .rise = page->rises,
                              .mirror = page->mirrors,
                              .rows = rows,
                              .garbage = garbage,
                              .comment = page->comment ? page->comment : ""};
    if (page->piece.piece != OM_NO_PIECE) {
        shown.piece = om_piece_letter(page->piece.piece);
        shown.turns = page->piece.turns;
        shown.x = om_srs_centre(page->piece).x;
        shown.y = om_srs_centre(page->piece).y;
    }
    take(&shown, context);
}

omino_status omino_fumen_decode(const char *text, const omino_notes *notes,
                                omino_fumen_page_fn *take, void *context, omino_error *error)
{
    OM_REFUSE_NULL(text, error);
    OM_REFUSE_NULL(take, error);
    struct om_fumen fumen;
    OM_TRY(read_fumen(text, notes, &fumen, error));
    for (size_t i = 0; i < fumen.page_count; i++)
        hand_over(&fumen.pages[i], take, context);
    om_fumen_free(&fumen);
    return OMINO_OK;
}

static omino_status write_report(FILE *file, const void *content, omino_error *error)
{
    const struct om_fumen *fumen = content;
    char *text;
    OM_TRY(om_fumen_write(fumen->pages, fumen->page_count, &text, error));
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_fumen(&json, text, fumen->pages, fumen->page_count);
    om_json_end(&json);
    free(text);
    return OMINO_OK;
}

omino_status omino_fumen_report(const char *text, const omino_notes *notes, omino_buffer **out,
                                omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(text, error);
    struct om_fumen fumen;
    OM_TRY(read_fumen(text, notes, &fumen, error));
    omino_status status = om_write_buffer(write_report, &fumen, out, error);
    om_fumen_free(&fumen);
    return status;
}

/* ---- To a fumen ---- */

static omino_status read_drawn(const char *name, const char *given, const omino_notes *notes,
                               int height, struct om_drawn_board *drawn, omino_error *error)
{
    *drawn = (struct om_drawn_board){.board = {.width = OM_FUMEN_WIDTH, .height = height},
                                     .keeps_full_rows = true};
    if (!given || !*given)
        return OMINO_OK;
    struct om_text text;
    omino_status status = om_text_from_bytes(name, given, strlen(given), notes, &text, error);
    if (status == OMINO_OK)
        status = om_read_drawn_board(&text, drawn, error);
    om_text_free(&text);
    return status;
}

/* Overwrites `height` rows, unless `given` is NULL. */
static omino_status read_rows(const char *name, const char *given, const omino_notes *notes,
                              uint8_t (*rows)[OM_FUMEN_WIDTH], int height, omino_error *error)
{
    struct om_drawn_board drawn;
    OM_TRY(read_drawn(name, given, notes, height, &drawn, error));
    for (int y = 0; given && y < height; y++)
        memcpy(rows[y], drawn.paint.cells[y], OM_FUMEN_WIDTH);
    return OMINO_OK;
}

static omino_status read_piece(const omino_fumen_page *given, int height, struct om_pose *pose,
                               omino_error *error)
{
    *pose = (struct om_pose){.piece = OM_NO_PIECE};
    if (!given->piece)
        return OMINO_OK;
    int piece = om_piece_named(given->piece);
    if (piece == OM_NO_PIECE)
        return om_bad_input(error, "the piece is none of I, J, L, O, S, T and Z");
    if (given->turns < 0 || given->turns >= OM_TURN_COUNT)
        return om_bad_input(error, "the piece has 0 to 3 turns, not %d", given->turns);
    bool is_near = given->x >= 0 && given->x < OM_FUMEN_WIDTH && given->y >= 0 && given->y < height;
    if (is_near)
        *pose = om_srs_pose(piece, given->turns, (struct om_point){given->x, given->y});
    if (!is_near || !om_fumen_fits_under(*pose, height))
        return om_bad_input(error, "the piece is outside a fumen's %dx%d field", OM_FUMEN_WIDTH,
                            height);
    return OMINO_OK;
}

/* `page` comes as the one before leaves it. */
static omino_status read_page(const omino_fumen_page *given, const omino_notes *notes,
                              struct om_fumen_page *page, omino_error *error)
{
    omino_fumen_page taken = OMINO_FUMEN_PAGE_DEFAULTS;
    if (!given)
        return om_bad_input(error, "it is NULL");
    OM_TRY(om_take_options(&taken, sizeof taken, given, error));
    OM_TRY(read_rows("rows", taken.rows, notes, page->field, OM_FUMEN_HEIGHT, error));
    OM_TRY(read_rows("garbage", taken.garbage, notes, &page->garbage, 1, error));
    page->comment = taken.comment;
    page->locks = taken.lock;
    page->rises = taken.rise;
    page->mirrors = taken.mirror;
    return read_piece(&taken, OM_FUMEN_HEIGHT, &page->piece, error);
}

static omino_status read_pages(const omino_fumen_page *const *given, const omino_notes *notes,
                               struct om_fumen *fumen, omino_error *error)
{
    struct om_fumen_page page = om_fumen_page_of(NULL);
    for (size_t i = 0; i < fumen->page_count; i++) {
        omino_status status = read_page(given[i], notes, &page, error);
        if (status != OMINO_OK) {
            om_error_prepend(error, "page %zu: ", i + 1);
            return status;
        }
        fumen->pages[i] = page;
        om_fumen_turn_page(&page);
    }
    return OMINO_OK;
}

static omino_status write_text(FILE *file, const void *content, omino_error *error)
{
    const struct om_fumen *fumen = content;
    char *text;
    OM_TRY(om_fumen_write(fumen->pages, fumen->page_count, &text, error));
    fputs(text, file);
    free(text);
    return OMINO_OK;
}

omino_status omino_fumen_encode(const omino_fumen_page *const *pages, size_t count,
                                const omino_notes *notes, omino_buffer **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(pages, error);
    if (!count || count > OM_FUMEN_MAX_PAGES)
        return om_bad_input(error, "a fumen has 1 to %s pages, not %zu",
                            om_grouped(OM_FUMEN_MAX_PAGES).text, count);
    struct om_fumen fumen = {om_allocate(count, sizeof *fumen.pages), count};
    omino_status status =
        fumen.pages ? read_pages(pages, notes, &fumen, error) : om_no_memory(error);
    if (status == OMINO_OK)
        status = om_write_buffer(write_text, &fumen, out, error);
    om_fumen_free(&fumen);
    return status;
}

omino_status omino_fumen_render(const omino_fumen_page *page, const char *format,
                                omino_buffer **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(page, error);
    OM_REFUSE_NULL(format, error);
    struct om_fumen_page read = om_fumen_page_of(NULL);
    OM_TRY(read_page(page, NULL, &read, error));
    struct om_scene scene = om_fumen_scene(read);
    return om_scene_render(&scene, format, out, error);
}

/* ---- One piece ---- */

static omino_status write_rows(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    char rows[OM_ROWS_TEXT_SIZE];
    om_paint_text(content, OM_FUMEN_WIDTH, rows);
    fputs(rows, file);
    return OMINO_OK;
}

omino_status omino_fumen_lock(const omino_fumen_page *page, int8_t *cells, omino_buffer **out,
                              omino_error *error)
{
    enum { HEIGHT = 40 };
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(page, error);
    omino_fumen_page taken = OMINO_FUMEN_PAGE_DEFAULTS;
    OM_TRY(om_take_options(&taken, sizeof taken, page, error));
    struct om_drawn_board drawn;
    struct om_pose pose;
    OM_TRY(read_drawn("rows", taken.rows, NULL, HEIGHT, &drawn, error));
    OM_TRY(read_piece(&taken, HEIGHT, &pose, error));
    for (int i = 0; taken.piece && i < OM_PIECE_CELLS; i++) {
        struct om_point cell = om_fumen_piece_cell(pose, i);
        drawn.board.columns[cell.x] |= UINT64_C(1) << cell.y;
        drawn.paint.cells[cell.y][cell.x] = om_color_of(pose.piece);
        if (cells) {
            *cells++ = (int8_t)cell.x;
            *cells++ = (int8_t)cell.y;
        }
    }
    om_paint_clear_rows(&drawn.paint, om_clear_full_rows(&drawn.board), HEIGHT);
    return om_write_buffer(write_rows, &drawn.paint, out, error);
}
