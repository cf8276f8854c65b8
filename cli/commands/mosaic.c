#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "format/mosaic/request.h"
#include "format/tiling/tiling_file.h"

#include <stdlib.h>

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

static int run_mosaic(struct cli_call *call)
{
    omino_mosaic_options options = read_options(call);
    omino_pieces_options pieces_options = cli_piece_options(call);
    options.pieces_options = &pieces_options;
    omino_picture *picture;
    omino_error error;
    cli_require(omino_picture_read(call->operands[0], cli_notes(), &picture, &error), &error);
    struct om_mosaic_request request;
    cli_require(om_read_mosaic_request(picture, &options, &request, &error), &error);
    omino_picture_free(picture);
    cli_check_outputs(call, request.pieces, request.target);
    omino_tiling *tiling;
    cli_catch_interrupt();
    omino_status status = om_make_mosaic(&request, &call->run, &tiling, &error);
    cli_progress_clear();
    om_mosaic_request_release(&request);
    cli_require(status, &error);
    bool saved = cli_save_outputs(call, tiling, NULL);
    struct om_usage usage = om_usage_of(tiling);
    struct om_json json = cli_json_begin(call);
    om_json_summary(&json, &tiling->summary, &usage);
    om_json_real(&json, "color_error", tiling->summary.color_error);
    om_json_real(&json, "color_error_bound", tiling->summary.color_error_bound);
    om_json_end(&json);
    free(usage.counts);
    omino_tiling_free(tiling);
    return saved ? CLI_DONE : CLI_BAD;
}

static const struct cli_option options[] = {
    {"resize", "W[xH]", "the size in cells; with both sides, the picture is cropped to fit"},
    {"colors", "COLORS", "a count, a list such as '#000000,#ff8000', a palette file, or lego"},
    {"max-colors", "N", "take the N colours of the palette that suit the picture best"},
    CLI_PIECE_OPTIONS,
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
    .description = "PICTURE is a PNG, JPEG or PNM file.\n",
    .examples = "  omino mosaic photo.jpg --resize 48 -o mosaic.html --parts wanted.xml\n",
    .options = options,
    .shared = CLI_SEED | CLI_THREADS | CLI_TIME | CLI_WORK,
    .run = run_mosaic,
};
