#include "parts.h"
#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "base/memory.h"
#include "format/mosaic/request.h"
#include "format/report/mosaic_report.h"
#include "format/tiling/tiling_file.h"

#include <stdlib.h>
#include <unistd.h>

struct job {
    const struct cli_call *call;
    omino_mosaic_options options;
    struct om_mosaic_request request;
    omino_tiling *mosaic;
    omino_error error;
};

static omino_mosaic_options read_options(const struct cli_call *call)
{
    omino_mosaic_options options = OMINO_MOSAIC_DEFAULTS;
    options.poster = cli_flag(call, "poster");
    options.dither = cli_flag(call, "dither");
    cli_read_resize(call, &options.width, &options.height);
    options.max_colors = (int32_t)cli_count(call, "max-colors", 0, 1, OM_MAX_COLORS);
    options.contrast = cli_real(call, "contrast", 1, 0.1, 10);
    options.colors = cli_text(call, "colors", NULL);
    options.stock = cli_text(call, "stock", NULL);
    options.pieces = cli_text(call, "pieces", NULL);
    options.notes = cli_notes();
    return options;
}

static omino_status read_request(struct job *job)
{
    omino_picture *picture;
    OM_TRY(omino_picture_read(job->call->operands[0], cli_notes(), &picture, &job->error));
    omino_status status =
        om_read_mosaic_request(picture, &job->options, &job->request, &job->error);
    omino_picture_free(picture);
    return status;
}

/* NULL for the stock's. */
static const char *piece_list(const omino_mosaic_options *options)
{
    if (options->pieces || options->stock)
        return options->pieces;
    return options->poster ? "tetrominoes" : OM_COMMON_PLATES;
}

static void echo_settings(const struct job *job, struct om_json *json)
{
    const omino_mosaic_options *options = &job->options;
    om_json_string(json, "picture", job->call->operands[0]);
    om_json_string(json, "resize", cli_text(job->call, "resize", NULL));
    om_json_string(json, "colors", options->colors || options->stock ? options->colors : "lego");
    if (options->max_colors)
        om_json_integer(json, "max_colors", options->max_colors);
    om_json_string(json, "stock", options->stock);
    cli_json_piece_list(job->call, piece_list(options), json);
    om_json_bool(json, "poster", options->poster);
    om_json_bool(json, "dither", options->dither);
    om_json_real(json, "contrast", options->contrast);
}

static bool print_json(const struct job *job)
{
    struct om_usage usage = om_usage_of(job->mosaic);
    if (!usage.counts)
        return false;
    struct om_json json = cli_json_begin(job->call);
    echo_settings(job, &json);
    om_json_summary(&json, &job->mosaic->summary, &usage);
    om_json_end(&json);
    free(usage.counts);
    return true;
}

/* For a mosaic that is too large for a drawing with its joints. */
static bool draw_small_if_it_fits(const omino_tiling *mosaic)
{
    struct om_text_style style = cli_text_style();
    int columns, rows;
    if (style.colors < OM_256_COLORS || style.ascii ||
        !cli_terminal_size(stdout, &columns, &rows) || mosaic->summary.width > columns ||
        mosaic->summary.height > 2 * rows)
        return false;
    struct om_pool pool = {0};
    struct om_picture picture;
    bool has_picture = om_tiling_picture(mosaic, &pool, &picture);
    if (has_picture) {
        picture.style = style;
        om_picture_print_small(&picture, stdout);
        putchar('\n');
    }
    om_pool_release(&pool);
    return has_picture;
}

static bool print_text(const struct job *job)
{
    const struct cli_call *call = job->call;
    const char *list = piece_list(&job->options);
    struct om_mosaic_report report = {
        .mosaic = job->mosaic,
        .stock = job->request.order.lots,
        .words = {list ? list : "those of the stock", cli_text(call, "forbid", NULL)},
        .had_limit = call->run.work || call->run.seconds > 0,
        .interrupter = cli_interrupt_name()};
    omino_stop stopped = job->mosaic->summary.stopped;
    if (stopped == OMINO_STOP_TIME)
        report.stop_hint = "--time SECONDS sets it";
    else if (stopped == OMINO_STOP_STALLED && !report.had_limit)
        report.stop_hint = "--time SECONDS searches on";
    bool is_drawn = cli_draw_if_it_fits(job->mosaic) || draw_small_if_it_fits(job->mosaic);
    bool is_printed = om_print_mosaic(stdout, &report, cli_text_style());
    if (!is_drawn && !cli_flag(call, "output") && isatty(STDOUT_FILENO))
        cli_remark(call, "the mosaic is too large to show here; -o FILE.png draws it");
    return is_printed;
}

/* Clears `saved` if a file was lost. */
static omino_status make_and_report(struct job *job, bool *saved)
{
    const struct cli_call *call = job->call;
    const struct om_mosaic_order *order = &job->request.order;
    OM_TRY(read_request(job));
    bool stdout_is_taken = cli_check_outputs(call, order->pieces);
    cli_check_parts(call, order->palette, order->pieces, order->lots);
    cli_catch_interrupt();
    OM_TRY(om_make_mosaic(&job->request, &call->run, &job->mosaic, &job->error));
    cli_progress_clear();
    *saved = cli_save_outputs(call, job->mosaic, NULL);
    bool is_reported = call->json ? print_json(job) : stdout_is_taken || print_text(job);
    return is_reported ? OMINO_OK : om_no_memory(&job->error);
}

static int run_mosaic(struct cli_call *call)
{
    cli_check_one_stdin(call);
    omino_pieces_options pieces_options = cli_piece_options(call);
    struct job job = {call, read_options(call)};
    job.options.pieces_options = &pieces_options;
    bool saved = true;
    omino_status status = make_and_report(&job, &saved);
    om_mosaic_request_release(&job.request);
    omino_tiling_free(job.mosaic);
    cli_require(status, &job.error);
    return saved ? CLI_DONE : CLI_BAD;
}

static const struct cli_option options[] = {
    {"resize", "W[xH]", "the size in cells; with both sides, the picture is cropped to fit"},
    {"colors", "COLORS",
     "a count, a list such as '#000000,#ff8000', a palette file, or lego (default lego, or the "
     "stock's)"},
    {"max-colors", "N", "take the N colours of the palette that suit the picture best"},
    {"pieces", "LIST",
     "such as 1x1@0.04,1x2@0.05,2x4:30@0.09, or a file of drawings (default the common plates; "
     "tetrominoes with --poster; with --stock, the stock's)"},
    CLI_PIECE_LIMITS,
    {"stock", "FILE", "a table of all that may be used: color, piece, count and perhaps price"},
    {"poster", NULL, "a piece may cross colours, and takes the one that suits it best"},
    {"dither", NULL, "mix neighbouring cells' colours to show those in between"},
    {"contrast", "X", "multiply the contrast, such as by 1.3 (default 1)"},
    CLI_SAVE_OPTIONS,
    {0},
};

const struct cli_command cli_mosaic_command = {
    .name = "mosaic",
    .job = CLI_TILING,
    .rank = 5,
    .summary = "turn a picture into bricks or a poster, with its parts and instructions",
    .operands = "PICTURE",
    .description =
        "PICTURE is a PNG, JPEG or PNM file. Each opaque cell takes its nearest colour, or\n"
        "the next best that is in stock, and is covered at the lowest price that is found.\n"
        "Without prices that is the fewest pieces. A poster seeks the nearest colours\n"
        "instead. Cells that the pieces cannot cover stay bare, and the exit status is\n"
        "still 0. -o FILE.html saves the instructions. Ctrl-C saves the best so far.\n"
        "The common plates are " OM_COMMON_PLATES ".\n",
    .examples = "  omino mosaic photo.jpg --resize 48x48 -o mosaic.html --parts wanted.xml\n"
                "  omino mosaic photo.jpg --resize 64 --max-colors 8 --dither -o mosaic.png\n"
                "  omino mosaic logo.png --resize 32 --stock bricks.csv --parts used.csv\n"
                "  omino mosaic photo.jpg --resize 80x60 --poster --colors 12 -o poster.svg\n",
    .options = options,
    .shared = CLI_SEED | CLI_THREADS | CLI_TIME | CLI_WORK,
    .run = run_mosaic,
};
