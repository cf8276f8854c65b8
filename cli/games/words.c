#include "games/words.h"

#include "format/fumen/fumen.h"

const char *cli_lookahead_name(int depth)
{
    if (depth == OM_DEPTH_OF_QUEUE)
        return "searches hold and every preview";
    return depth == 1   ? "no lookahead"
           : depth == 2 ? "looks one piece ahead"
                        : "looks up to two pieces ahead";
}

void cli_json_setup(const struct om_setup *setup, struct om_json *json)
{
    om_json_string(json, "rules", setup->rules->name);
    om_json_integer(json, "width", setup->width);
    om_json_integer(json, "height", setup->height);
    om_json_integer(json, "preview", setup->previews);
    if (setup->rules->has_attack)
        om_json_real(json, "garbage", setup->garbage);
}

void cli_json_search(const struct om_agent *agent, struct om_json *json)
{
    om_json_bool(json, "lookahead", om_agent_depth(agent) > 1);
    om_json_integer(json, "search", om_agent_depth(agent));
    if (agent->nodes)
        om_json_integer(json, "nodes", agent->nodes);
}

void cli_json_stopped(enum om_abort abort, struct om_json *json)
{
    static const char *const names[] = {
        [OM_NOT_ABORTED] = "done", [OM_OUT_OF_TIME] = "time", [OM_CANCELLED] = "interrupt"};
    om_json_string(json, "stopped", names[abort]);
}

void cli_json_board(const struct cli_call *call, const char *board, struct om_json *json)
{
    om_json_string(json, "board", board);
    om_json_integer(json, "page", (int64_t)cli_count(call, "page", 1, 1, OM_FUMEN_MAX_PAGES));
}
