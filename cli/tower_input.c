#include "report.h"
#include "tower_job.h"

#include "base/memory.h"
#include "format/picture/picture.h"
#include "format/text/natural_text.h"
#include "format/text/number.h"
#include "format/text/output.h"
#include "format/tower/jets_input.h"
#include "format/tower/tower_input.h"

#include <errno.h>
#include <unistd.h>

enum { SHOWN_ROWS = 20, MOST_SHOWN_ROWS = 1000000, TRACED_ROCKS = 10000, MEBIBYTE_SHIFT = 20 };

static uint32_t read_spawn_part(const char *name, const char *text, size_t length, uint64_t most)
{
    uint64_t value;
    omino_error error;
    if (om_parse_count_at(text, length, 0, most, &value, &error) != OMINO_OK)
        cli_fail(
            "--spawn: %s must be a whole number from 0 to %d, not '%.*s'; write X,GAP like 2,3",
            name, (int)most, (int)length, text);
    return (uint32_t)value;
}

static void read_spawn(const char *text, omino_tower_options *options)
{
    const char *comma = strchr(text, ',');
    if (!comma || strchr(comma + 1, ','))
        cli_fail("--spawn: '%s' is not X,GAP; write it like 2,3", text);
    const char *gap = om_skip_spaces(comma + 1);
    options->spawn_x = read_spawn_part("X", text, comma - text, OM_MAX_TOWER_WIDTH - 1);
    options->spawn_gap = read_spawn_part("GAP", gap, strlen(gap), OM_MAX_SPAWN_GAP);
}

static void read_counts(struct cli_tower_job *job)
{
    int given = 0;
    while (cli_text_at(job->call, "rocks", given))
        given++;
    job->answer_count = given ? given : 2;
    job->answers = job->largest = om_allocate(job->answer_count, sizeof *job->answers);
    if (!job->answers)
        cli_fail("out of memory");
    for (int i = 0; i < job->answer_count; i++) {
        const char *puzzle_count = i == 0 ? "2022" : "10^12";
        const char *text = given ? cli_text_at(job->call, "rocks", i) : puzzle_count;
        if (om_natural_parse(text, &job->answers[i].rocks, &job->error) != OMINO_OK)
            cli_fail("--rocks: %s%s", job->error.message,
                     strchr(text, ',') ? ", and repeat --rocks for several" : "");
        if (om_natural_compare(&job->answers[i].rocks, &job->largest->rocks) > 0)
            job->largest = &job->answers[i];
    }
}

static bool is_dash(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static void read_outputs(struct cli_tower_job *job)
{
    const struct cli_call *call = job->call;
    if (cli_flag(call, "show") || cli_flag(call, "show-rows"))
        job->shown_rows = (int)cli_count(call, "show-rows", SHOWN_ROWS, 1, MOST_SHOWN_ROWS);
    job->trace = cli_text(call, "trace", NULL);
    job->traces_to_stdout = is_dash(job->trace);
    job->picture = cli_text(call, "output", NULL);
    uint64_t dropped = OM_MIN(om_natural_clamped(&job->largest->rocks), TRACED_ROCKS);
    job->traced_rocks = (int64_t)cli_count(call, "trace-rocks", dropped, 0, OM_MAX_SIMULATED);
    if (!job->trace && cli_flag(call, "trace-rocks"))
        cli_fail("--trace-rocks needs --trace FILE");
    if (call->json && (job->traces_to_stdout || is_dash(job->picture)))
        cli_fail("--json needs stdout to itself; name a file instead of -");
    if (job->traces_to_stdout && (job->shown_rows || is_dash(job->picture)))
        cli_fail("--trace - needs stdout to itself, so %s has no place; give the trace a file",
                 job->shown_rows ? "--show" : "-o -");
    if (job->trace)
        cli_require(om_check_writable(job->trace, &job->error), &job->error);
    if (job->picture)
        cli_require(om_picture_check_path(job->picture, &job->error), &job->error);
}

static void read_options(struct cli_tower_job *job)
{
    const struct cli_call *call = job->call;
    omino_tower_options *options = &job->options;
    options->width = cli_count(call, "width", options->width, 1, OM_MAX_TOWER_WIDTH);
    options->memory = cli_count(call, "memory", OM_TOWER_MEMORY >> MEBIBYTE_SHIFT, 1, 1 << 20)
                      << MEBIBYTE_SHIFT;
    if (cli_flag(call, "spawn"))
        read_spawn(cli_text(call, "spawn", NULL), options);
    read_counts(job);
    read_outputs(job);
}

static omino_status read_jet_text(struct cli_tower_job *job, struct om_text *text)
{
    const struct cli_call *call = job->call;
    const char *typed = cli_text(call, "jets", NULL);
    const char *path = call->operand_count ? call->operands[0] : "-";
    if (typed && call->operand_count)
        cli_fail("the jets come from %s or from --jets, not both", path);
    if (typed && !typed[strspn(typed, " \t\r\n")])
        cli_fail("--jets is empty; give at least one < or >, in quotes");
    if (typed && !strpbrk(typed, "<>") && access(typed, F_OK) == 0)
        cli_fail("--jets takes the jets themselves; to read the file %s, leave --jets out", typed);
    if (typed)
        return om_text_from_bytes("--jets", typed, strlen(typed), cli_notes(), text, &job->error);
    if (!call->operand_count && isatty(STDIN_FILENO))
        cli_fail("tower needs jets: a FILE, or --jets '<<>'; see 'omino tower --help'");
    if (is_dash(path) && is_dash(cli_text(call, "pieces", NULL)))
        cli_fail("the jets and --pieces cannot both come from stdin");
    if (*path && !path[strspn(path, "<>")] && access(path, F_OK) != 0)
        cli_fail("there is no file '%.40s'; to give the jets themselves, use --jets", path);
    return om_read_jet_text(path, cli_notes(), text, &job->error);
}

/* The clock starts once the text is in memory, so it covers packing the jets and the tables. */
static omino_status build_tower(struct cli_tower_job *job)
{
    struct om_text jets = {0}, pieces = {0};
    const char *piece_path = cli_text(job->call, "pieces", NULL);
    if (piece_path && !is_dash(piece_path) && access(piece_path, F_OK) != 0 && errno == ENOENT)
        cli_fail("--pieces: there is no file '%s'; a tower takes a file of drawn rocks, with a "
                 "blank line between them",
                 piece_path);
    omino_status status = read_jet_text(job, &jets);
    if (status == OMINO_OK && piece_path)
        status = om_text_read(piece_path, cli_notes(), &pieces, &job->error);
    if (status == OMINO_OK) {
        struct om_tower_input input = {piece_path ? &pieces : NULL, job->options};
        double started = om_clock();
        status = om_read_tower(&jets, &input, &job->tower, &job->error);
        job->seconds = om_clock() - started;
    }
    om_text_free(&jets);
    om_text_free(&pieces);
    return status;
}

omino_status cli_read_tower_job(struct cli_tower_job *job)
{
    read_options(job);
    return build_tower(job);
}
