#include "games/options.h"

#include "report.h"

#include "format/fumen/fumen.h"
#include "format/rules/rules_input.h"
#include "format/text/number.h"
#include "format/text/output.h"

#include <stdlib.h>
#include <string.h>

const struct om_rules *cli_read_rules(const struct cli_call *call, const char *default_rules)
{
    static struct om_rules rules;
    omino_error error;
    struct om_rules_request request = {
        cli_text(call, "rules", default_rules), cli_text(call, "kicks", NULL),
        cli_text(call, "randomizer", NULL), cli_text(call, "deal", NULL), cli_notes()};
    cli_require(om_load_rules(&request, &rules, &error), &error);
    return &rules;
}

const struct om_rules *cli_read_kick_rules(const struct cli_call *call)
{
    const struct om_rules *rules = cli_read_rules(call, om_guideline_rules.name);
    omino_error error;
    cli_require(om_require_kicks(rules, &error), &error);
    return rules;
}

struct om_setup cli_read_setup(const struct cli_call *call, const char *default_rules)
{
    omino_error error;
    const struct om_rules *rules = cli_read_rules(call, default_rules);
    const char *size = cli_text(call, "size", NULL);
    int64_t width = 0, height = 0;
    if (size && (!om_parse_size(size, &width, &height) || !width || !height))
        cli_fail("--size: '%.40s' is no size of a board; write it like 10x20", size);
    int previews = (int)cli_count(call, "preview", rules->previews, 0, OM_MAX_PREVIEWS);
    struct om_setup setup;
    if (om_setup_init(&setup, rules, width, height, previews, &error) != OMINO_OK)
        cli_fail("--size: %s", error.message);
    if (om_set_garbage(&setup, cli_real(call, "garbage", 0, 0, OM_MAX_GARBAGE), &error) != OMINO_OK)
        cli_fail("--garbage: %s", error.message);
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
    cli_require(om_find_agent(name, setup, cli_notes(), &agent, &error), &error);
    return agent;
}

uint8_t *cli_read_queue_file(const struct cli_call *call, size_t *count)
{
    const char *path = cli_text(call, "queue-file", NULL);
    *count = 0;
    if (!path)
        return NULL;
    omino_error error;
    uint8_t *pieces;
    cli_require(om_load_queue(path, cli_notes(), &pieces, count, &error), &error);
    return pieces;
}

/* A drawing wins over a file of that name, and a name that is neither is taken for a lost file. */
static bool is_drawing(const char *given)
{
    if (!given[strspn(given, "#._/ \r\n")])
        return true;
    return !om_path_exists(given) && (strchr(given, '#') || om_is_fumen(given) ||
                                      !given[strspn(given, "._/ ,\r\n01XGIJLOSTZxgijlostz")]);
}

struct om_text cli_read_board_text(const char *name, const char *given)
{
    omino_error error;
    struct om_text text;
    cli_require(is_drawing(given)
                    ? om_text_from_bytes(name, given, strlen(given), cli_notes(), &text, &error)
                    : om_text_read(given, cli_notes(), &text, &error),
                &error);
    return text;
}

static void read_drawn_board(const struct cli_call *call, const char *name, const char *given,
                             struct om_drawn_board *drawn)
{
    drawn->page = cli_count(call, "page", 1, 1, OM_FUMEN_MAX_PAGES);
    omino_error error;
    struct om_text text = cli_read_board_text(name, given);
    omino_status status = om_read_drawn_board(&text, drawn, &error);
    om_text_free(&text);
    cli_require(status, &error);
}

struct om_drawn_board cli_read_board(const struct cli_call *call, struct om_setup *setup)
{
    struct om_drawn_board drawn = {.board = {.width = setup->width, .height = setup->height}};
    const char *given = cli_text(call, "board", "");
    if (!*given && cli_flag(call, "page"))
        cli_fail("--page needs a fumen as --board");
    if (!*given)
        return drawn;
    if (!cli_flag(call, "size"))
        drawn.board.width = 0;
    read_drawn_board(call, "--board", given, &drawn);
    omino_error error;
    if (om_setup_init(setup, setup->rules, drawn.board.width, setup->height, setup->previews,
                      &error) != OMINO_OK)
        cli_fail("--board: %s", error.message);
    return drawn;
}

const char *cli_read_output(const struct cli_call *call, const char *option, bool *takes_stdout)
{
    const char *path = cli_text(call, option, NULL);
    if (!path)
        return NULL;
    bool is_stdout = strcmp(path, "-") == 0;
    if (is_stdout && call->json)
        cli_fail("--json needs stdout to itself; name a file instead of -");
    if (is_stdout && *takes_stdout)
        cli_fail("two outputs would go to stdout; give one of them a file's name");
    *takes_stdout |= is_stdout;
    omino_error error;
    cli_require(om_check_writable(path, &error), &error);
    return path;
}

void cli_json_board(const struct cli_call *call, const char *board, struct om_json *json)
{
    om_json_string(json, "board", board);
    om_json_integer(json, "page", (int64_t)cli_count(call, "page", 1, 1, OM_FUMEN_MAX_PAGES));
}
