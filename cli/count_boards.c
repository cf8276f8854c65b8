#include "count_boards.h"

#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "format/report/boards_report.h"

static omino_status count_and_show(struct cli_call *call, const struct om_label_table *table,
                                   const omino_count_options *options, enum om_count_method method,
                                   omino_error *error)
{
    struct om_board_counts boards = {table};
    cli_catch_interrupt();
    omino_status status = om_count_boards(&boards, options, &call->run, method, error);
    cli_progress_clear();
    if (call->json && cli_exit_status_of(status) != CLI_BAD) {
        struct om_json json = cli_json_begin(call);
        cli_json_target_settings(call, &json);
        cli_json_piece_settings(call, &json);
        om_json_bool(&json, "unique", options->unique);
        om_json_boards(&json, &boards, status == OMINO_OK ? NULL : cli_spelled(error).message);
        om_json_end(&json);
    } else if (cli_exit_status_of(status) != CLI_BAD) {
        om_print_boards(stdout, &boards);
    }
    om_board_counts_release(&boards);
    return status;
}

int cli_count_boards(struct cli_call *call, omino_count_options options,
                     enum om_count_method method)
{
    static const char *const others[] = {"list",   "output",    "start",
                                         "invert", "threshold", "resize"};
    for (size_t i = 0; i < OM_LENGTH(others); i++)
        if (cli_flag(call, others[i]))
            cli_fail("--%s does not go with a range in --leave; name single labels", others[i]);
    cli_refuse_drawing_options(call);
    omino_pieces *pieces = cli_read_pieces(call);
    options.pieces = pieces;
    struct om_text text;
    struct om_label_table table = {0};
    omino_error error;
    omino_status status = om_text_read(call->operands[0], cli_notes(), &text, &error);
    if (status == OMINO_OK)
        status = om_read_label_table(&text, cli_text(call, "leave", ""), &table, &error);
    if (status == OMINO_OK)
        status = count_and_show(call, &table, &options, method, &error);
    if (status != OMINO_OK)
        cli_complain("%s", cli_spelled(&error).message);
    om_label_table_release(&table);
    om_text_free(&text);
    omino_pieces_free(pieces);
    return cli_exit_status_of(status);
}
