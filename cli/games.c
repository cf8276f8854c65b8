#include "games.h"

#include "report.h"

#include "format/game_input.h"
#include "format/number.h"

#include <stdlib.h>
#include <string.h>

struct om_setup cli_read_setup(const struct cli_call *call, const char *default_rules)
{
    omino_error error;
    const struct om_rules *rules;
    if (om_find_rules(cli_text(call, "rules", default_rules), &rules, &error) != OMINO_OK)
        cli_fail("--rules: %s", error.message);
    const char *size = cli_text(call, "size", NULL);
    int64_t width = 0, height = 0;
    if (size && (!om_parse_size(size, &width, &height) || !width || !height))
        cli_fail("--size: '%.40s' is no size of a board; write it like 10x20", size);
    int previews = (int)cli_count(call, "preview", rules->previews, 0, OM_MAX_PREVIEWS);
    struct om_setup setup;
    if (om_setup_init(&setup, rules, width, height, previews, &error) != OMINO_OK)
        cli_fail("--size: %s", error.message);
    return setup;
}

struct om_scorer *cli_new_scorer(const struct om_setup *setup)
{
    struct om_scorer *scorer = om_scorer_new(setup, om_cpu_level());
    if (!scorer)
        cli_fail("out of memory");
    return scorer;
}

struct om_agent cli_read_agent(const char *name, const struct om_setup *setup)
{
    omino_error error;
    struct om_agent agent;
    cli_require(om_find_agent(name, setup, &agent, &error), &error);
    return agent;
}

uint8_t *cli_read_queue(const struct cli_call *call, const char *option, size_t *count)
{
    const char *given = cli_text(call, option, NULL);
    *count = 0;
    if (!given)
        return NULL;
    omino_error error;
    struct om_text text;
    uint8_t *pieces = NULL;
    omino_status status = strcmp(option, "queue") == 0
                              ? om_text_from_bytes("--queue", given, strlen(given), &text, &error)
                              : om_text_read(given, &text, &error);
    if (status == OMINO_OK)
        status = om_read_queue(&text, &pieces, count, &error);
    om_text_free(&text);
    cli_require(status, &error);
    return pieces;
}

/* A drawing wins over a file of that name, and a name that is neither is taken for a lost file. */
static bool is_drawing(const char *given)
{
    if (!given[strspn(given, "#._/ \r\n")])
        return true;
    return !om_path_exists(given) &&
           (strchr(given, '#') || !given[strspn(given, "._/ ,\r\n01XGIJLOSTZxgijlostz")]);
}

struct om_board cli_read_board(const struct cli_call *call, struct om_setup *setup)
{
    struct om_board board = {.width = setup->width, .height = setup->height};
    const char *given = cli_text(call, "board", "");
    if (!*given)
        return board;
    if (!cli_flag(call, "size"))
        board.width = 0;
    omino_error error;
    struct om_text text;
    omino_status status = is_drawing(given)
                              ? om_text_from_bytes("--board", given, strlen(given), &text, &error)
                              : om_text_read(given, &text, &error);
    if (status == OMINO_OK)
        status = om_read_board(&text, &board, &error);
    om_text_free(&text);
    cli_require(status, &error);
    if (om_setup_init(setup, setup->rules, board.width, board.height, setup->previews, &error) !=
        OMINO_OK)
        cli_fail("--board: %s", error.message);
    return board;
}

void cli_json_setup(const struct om_setup *setup, struct om_json *json)
{
    om_json_string(json, "rules", setup->rules->name);
    om_json_integer(json, "width", setup->width);
    om_json_integer(json, "height", setup->height);
    om_json_integer(json, "preview", setup->previews);
}
