#include "format/report/game_words.h"

#include "format/rules/rules_output.h"
#include "game/srs.h"

const char *om_lookahead_name(int depth)
{
    if (depth == OM_DEPTH_OF_QUEUE)
        return "searches hold and every preview";
    return depth == 1   ? "no lookahead"
           : depth == 2 ? "looks one piece ahead"
                        : "looks up to two pieces ahead";
}

void om_json_setup(struct om_json *json, const struct om_setup *setup)
{
    om_json_rules(json, setup->rules);
    om_json_integer(json, "width", setup->width);
    om_json_integer(json, "height", setup->height);
    om_json_integer(json, "preview", setup->previews);
    if (setup->rules->has_attack)
        om_json_real(json, "garbage", setup->garbage);
}

void om_json_search(struct om_json *json, const struct om_agent *agent)
{
    om_json_bool(json, "lookahead", om_agent_depth(agent) > 1);
    om_json_integer(json, "search", om_agent_depth(agent));
    if (agent->nodes)
        om_json_integer(json, "nodes", agent->nodes);
}

void om_json_pose(struct om_json *json, struct om_pose pose)
{
    om_json_string(json, "type", om_tetromino(pose.piece)->name);
    om_json_string(json, "orientation", om_facing_name(pose.turns));
    om_json_integer(json, "x", om_srs_centre(pose).x);
    om_json_integer(json, "y", om_srs_centre(pose).y);
}

void om_json_keys(struct om_json *json, const struct om_keys *keys)
{
    om_json_array(json, "keys");
    for (int i = 0; i < keys->count; i++)
        om_json_string(json, NULL, om_key_name(keys->keys[i]));
    om_json_end(json);
}

void om_print_keys(FILE *file, const struct om_keys *keys)
{
    for (int i = 0, run; i < keys->count; i += run) {
        for (run = 1; i + run < keys->count && keys->keys[i + run] == keys->keys[i];)
            run++;
        fprintf(file, "%s%s", i ? ", " : "", om_key_name(keys->keys[i]));
        if (run > 1)
            fprintf(file, " x%d", run);
    }
}

void om_json_stopped(struct om_json *json, enum om_abort abort)
{
    static const char *const names[] = {
        [OM_NOT_ABORTED] = "done", [OM_OUT_OF_TIME] = "time", [OM_CANCELLED] = "interrupt"};
    om_json_string(json, "stopped", names[abort]);
}
