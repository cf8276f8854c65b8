#include "command.h"
#include "games/options.h"
#include "report.h"

#include "format/report/fumen_report.h"
#include "format/text/number.h"

/* As JSON, or else as a fumen. */
static omino_status print_pages(const struct cli_call *call, const struct om_fumen_page *pages,
                                size_t count, omino_error *error)
{
    char *text;
    OM_TRY(om_fumen_write(pages, count, &text, error));
    if (call->json) {
        struct om_json json = cli_json_begin(call);
        om_json_fumen(&json, text, pages, count);
        om_json_end(&json);
    } else {
        puts(text);
    }
    free(text);
    return OMINO_OK;
}

/* ---- From a fumen ---- */

/* `page` counts from 1; 0 shows all. */
static omino_status show(const struct cli_call *call, const struct om_fumen *fumen, size_t page,
                         omino_error *error)
{
    if (page > fumen->page_count)
        return om_bad_input(error, "there is no page %zu; the fumen has %zu", page,
                            fumen->page_count);
    size_t first = page ? page - 1 : 0, end = page ? page : fumen->page_count;
    if (call->json)
        return print_pages(call, fumen->pages + first, end - first, error);
    om_print_fumen(stdout, fumen, first, end, cli_text_style());
    return OMINO_OK;
}

static omino_status decode(const struct cli_call *call, const struct om_text *text, size_t page,
                           omino_error *error)
{
    if (cli_flag(call, "comment"))
        return om_bad_input(error, "--comment is for boards that become a fumen, and this is one");
    struct om_fumen fumen;
    OM_TRY(om_fumen_read(text, &fumen, error));
    if (page && page <= fumen.page_count) /* it becomes a first page, which sets the colours */
        fumen.pages[page - 1].colored = fumen.pages->colored;
    omino_status status = show(call, &fumen, page, error);
    if (status == OMINO_OK)
        om_fumen_note_rest(text, &fumen, NULL);
    om_fumen_free(&fumen);
    return status;
}

/* ---- To a fumen ---- */

static omino_status read_pages(const struct cli_call *call, const struct om_text *text,
                               struct om_fumen *fumen, omino_error *error)
{
    size_t capacity = 0;
    for (size_t first = 0, end; first < text->line_count; first = end) {
        struct om_text rows = om_next_board_text(text, first, &end);
        if (fumen->page_count == OM_FUMEN_MAX_PAGES)
            return om_text_refuse(text, rows.lines, NULL, error,
                                  "a fumen may have %s pages at most",
                                  om_grouped(OM_FUMEN_MAX_PAGES).text);
        struct om_drawn_board drawn = {
            .board = {.width = OM_FUMEN_WIDTH, .height = OM_FUMEN_HEIGHT}, .keeps_full_rows = true};
        OM_TRY(om_read_drawn_board(&rows, &drawn, error));
        if (!OM_RESERVE(fumen->pages, capacity, fumen->page_count + 1))
            return om_no_memory(error);
        struct om_fumen_page page = om_fumen_page_of(&drawn.paint);
        page.comment = cli_text_at(call, "comment", (int)fumen->page_count);
        fumen->pages[fumen->page_count++] = page;
    }
    if (cli_text_at(call, "comment", (int)fumen->page_count))
        return om_bad_input(error, "--comment: there are more comments than boards");
    return OMINO_OK;
}

static omino_status encode(const struct cli_call *call, const struct om_text *text,
                           omino_error *error)
{
    if (cli_flag(call, "page"))
        return om_bad_input(error, "--page: only a fumen has pages");
    struct om_fumen fumen = {0};
    omino_status status = read_pages(call, text, &fumen, error);
    if (status == OMINO_OK)
        status = print_pages(call, fumen.pages, fumen.page_count, error);
    om_fumen_free(&fumen);
    return status;
}

static int run_fumen(struct cli_call *call)
{
    size_t page = cli_count(call, "page", 0, 1, OM_FUMEN_MAX_PAGES);
    struct om_text text = cli_read_board_text("input", call->operands[0]);
    omino_error error;
    omino_status status =
        om_has_fumen(&text) ? decode(call, &text, page, &error) : encode(call, &text, &error);
    om_text_free(&text);
    cli_require(status, &error);
    return CLI_DONE;
}

static const struct cli_option options[] = {
    {"page", "N", "show only this page of a fumen"},
    {"comment", "TEXT", "the comment of a board; repeat it for each", .repeats = true},
    {NULL},
};

const struct cli_command cli_fumen_command = {
    .name = "fumen",
    .job = CLI_GAMES,
    .rank = 8,
    .summary = "draw the pages of a fumen, or turn boards into one",
    .operands = "INPUT",
    .description =
        "INPUT is a file or a string. A fumen (also inside a URL) is drawn page by page.\n"
        "Rows of ten cells become a fumen: piece letters keep their colours, other blocks are\n"
        "grey, and a blank line starts another page.\n",
    .examples = "  omino fumen 'v115@vhBVQJJkB'\n"
                "  omino fumen 'LL......../LXXX...XXX/LXXXX.XXXX' --comment 'T-spin double'\n",
    .options = options,
    .run = run_fumen,
};
