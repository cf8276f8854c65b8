#include "games/situation.h"

#include "report.h"

struct om_given_situation cli_read_situation(const struct cli_call *call, struct om_setup *setup)
{
    double garbage = setup->garbage;
    struct om_drawn_board drawn = cli_read_board(call, setup);
    setup->garbage = garbage; /* a board starts the setup anew */
    struct om_situation_request request = {cli_text(call, "queue", NULL), "--queue",
                                           cli_text(call, "hold", NULL), cli_notes()};
    struct om_given_situation situation;
    omino_error error;
    omino_status status = om_read_situation(&drawn, &request, setup->rules, &situation, &error);
    if (status != OMINO_OK)
        om_situation_free(&situation);
    cli_require(status, &error);
    return situation;
}

void cli_json_situation(const struct cli_call *call, const struct om_given_situation *situation,
                        struct om_json *json)
{
    om_json_string(json, "queue", situation->letters);
    cli_json_board(call, cli_text(call, "board", NULL), json);
    om_json_string(json, "hold", cli_text(call, "hold", NULL));
}
