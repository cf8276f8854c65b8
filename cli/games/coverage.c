#include "games/coverage.h"

#include "progress.h"
#include "report.h"

#include "format/report/coverage_output.h"

#include <string.h>

enum { DEFAULT_FAILED = 100 };

/* A pattern wins over a file of that name, and a name that is neither is taken for a lost file. */
static bool names_a_file(const char *given)
{
    if (!given[strspn(given, "IJLOSTZijlostz*[]^!Pp0123456789,; \t\r\n")])
        return false;
    return om_path_exists(given) || (strpbrk(given, "./") && !strchr(given, '#'));
}

struct cli_coverage cli_start_coverage(const struct cli_call *call)
{
    struct cli_coverage job = {call};
    const char *path = job.table_path = cli_read_output(call, "output", &job.table_takes_stdout);
    if (path && !om_is_stream(path) && !om_has_ending(path, ".csv"))
        cli_fail("-o: the table is CSV, so its name must end with .csv");
    const char *given = cli_text(call, "queue", NULL);
    omino_error error;
    if (given)
        cli_require(names_a_file(given) ? om_text_read(given, cli_notes(), &job.queue, &error)
                                        : om_text_from_bytes("--queue", given, strlen(given),
                                                             cli_notes(), &job.queue, &error),
                    &error);
    return job;
}

uint32_t cli_most_failed(const struct cli_call *call)
{
    return cli_count(call, "failed", call->json ? OM_MAX_QUEUES : DEFAULT_FAILED, 0, OM_MAX_QUEUES);
}

void cli_answer_coverage(struct cli_coverage *job)
{
    omino_error error;
    om_text_free(&job->queue);
    if (cli_flag(job->call, "fumen") && !om_fits_a_fumen(job->result))
        cli_fail("--fumen: a fumen is %d cells wide, but the board is %d", OM_FUMEN_WIDTH,
                 job->result->setup.width);
    cli_catch_interrupt();
    omino_status status = om_answer_coverage(job->result, &job->call->run, &error);
    cli_progress_clear();
    cli_require(status, &error);
}

struct om_coverage_style cli_coverage_style(const struct cli_call *call)
{
    return (struct om_coverage_style){cli_text_style(), cli_flag(call, "fumen"),
                                      "--failed N shows more"};
}

int cli_save_coverage(const struct cli_coverage *job)
{
    const omino_coverage_summary *summary = omino_coverage_view(job->result);
    omino_error error;
    if (job->table_path && !summary->complete)
        return CLI_LIMIT;
    if (job->table_path &&
        !cli_succeeded(om_write_file(job->table_path, om_write_coverage_csv, job->result, &error),
                       &error))
        return CLI_BAD;
    return summary->solved ? CLI_DONE : CLI_NO;
}
