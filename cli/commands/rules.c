#include "command.h"
#include "games/options.h"
#include "report.h"

#include "format/rules/rules_output.h"
#include "format/text/output.h"

static int run_rules(struct cli_call *call)
{
    const struct om_rules *rules = cli_read_rules(call, call->operands[0]);
    bool takes_stdout = false;
    const char *path = cli_read_output(call, "output", &takes_stdout);
    omino_error error;
    if (path || !call->json)
        cli_require(om_write_file(path ? path : "-", om_write_rules, rules, &error), &error);
    if (call->json) {
        struct om_json json = cli_json_begin(call);
        om_json_rule_set(&json, "rule_set", rules);
        om_json_end(&json);
    }
    return CLI_DONE;
}

static const struct cli_option options[] = {
    CLI_KICKS_OPTION,
    CLI_RANDOMIZER_OPTIONS,
    {"output", "RULES.json", "write the rules there, and not to stdout", 'o'},
    {NULL},
};

const struct cli_command cli_rules_command = {
    .name = "rules",
    .job = CLI_GAMES,
    .rank = 20,
    .summary = "print a rule set as a file that --rules takes",
    .operands = "RULES",
    .description =
        "RULES is " CLI_RULES_NAMES ".\n"
        "It prints every field: the kicks, the spins, the attack table and the randomizer.\n"
        "A file of your own needs only those that differ from its \"base\".\n",
    .examples = "  omino rules tetrio -o mine.json\n"
                "  omino rules guideline --kicks jstris180.properties --deal SZT\n",
    .options = options,
    .run = run_rules,
};
