#include "format/report/match_report.h"

#include "agent/statistics.h"
#include "format/rules/rules_output.h"
#include "format/text/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *const om_spin_judges[] = {"bot", "referee", NULL};

static double ratio(double amount, uint64_t count)
{
    return count ? amount / (double)count : 0;
}

/* To the nanosecond, so that a setting is echoed as it was typed. */
static double milliseconds(double seconds)
{
    return round(seconds * 1e9) / 1e6;
}

enum figure {
    WINS,
    LOSSES,
    FORFEITS,
    PIECES,
    ATTACK,
    ILLEGAL,
    OVERRUNS,
    TIME,
    CPU,
    NODES,
    FIGURES
};

static const struct {
    const char *key, *heading;
    int decimals;
} figures[FIGURES] = {
    [WINS] = {"wins", "wins"},
    [LOSSES] = {"losses", "losses"},
    [FORFEITS] = {"forfeits", "forfeits"},
    [PIECES] = {"pieces", "pieces"},
    [ATTACK] = {"attack_per_piece", "attack a piece", 3},
    [ILLEGAL] = {"illegal_moves", "illegal moves"},
    [OVERRUNS] = {"overruns", "overruns"},
    [TIME] = {"ms_per_move", "ms a move", 1},
    [CPU] = {"cpu_ms_per_move", "CPU ms a move", 1},
    [NODES] = {"nodes_per_move", "nodes a move"},
};

static double figure_of(const struct om_match_side *side, enum figure figure)
{
    const double values[FIGURES] = {[WINS] = (double)side->wins,
                                    [LOSSES] = (double)side->losses,
                                    [FORFEITS] = (double)side->forfeits,
                                    [PIECES] = (double)side->pieces,
                                    [ATTACK] = ratio((double)side->attack, side->pieces),
                                    [ILLEGAL] = (double)side->illegal_moves,
                                    [OVERRUNS] = (double)side->clock.overruns,
                                    [TIME] = ratio(1000 * side->clock.seconds, side->clock.replies),
                                    [CPU] = ratio(1000 * side->cpu_seconds, side->clock.replies),
                                    [NODES] = round(ratio(side->nodes, side->clock.replies))};
    return values[figure];
}

/* 0 if there is only one side. */
static uint64_t decided_games(const struct om_match_report *report)
{
    return report->sides[0].wins + report->sides[1].wins;
}

static void print_json_incidents(const struct om_match_report *report, struct om_json *json)
{
    om_json_array(json, "incidents");
    for (size_t i = 0; i < report->incident_count; i++) {
        const struct om_incident *incident = &report->incidents[i];
        om_json_object(json, NULL);
        om_json_integer(json, "game", (int64_t)incident->game);
        om_json_integer(json, "piece", (int64_t)incident->piece);
        om_json_integer(json, "bot", incident->side + 1);
        om_json_string(json, "kind", incident->is_forfeit ? "forfeit" : "illegal_move");
        om_json_string(json, "reason", incident->reason.message);
        om_json_end(json);
    }
    om_json_end(json);
}

void om_json_match(struct om_json *json, const struct om_match_report *report)
{
    om_json_array(json, "names");
    for (int i = 0; i < report->side_count; i++)
        om_json_string(json, NULL, report->sides[i].name);
    om_json_end(json);
    om_json_rules(json, report->rules);
    om_json_real(json, "think", milliseconds(report->time.think));
    om_json_real(json, "slack", milliseconds(report->time.slack));
    om_json_real(json, "timeout", milliseconds(report->time.timeout));
    om_json_integer(json, "max_pieces", (int64_t)report->max_pieces);
    om_json_integer(json, "game", (int64_t)report->first_game);
    om_json_string(json, "spins", om_spin_judges[report->judges_spins]);
    om_json_array(json, "ask_at_once");
    for (int i = 0; i < report->side_count; i++)
        om_json_bool(json, NULL, report->sides[i].clock.asks_at_once);
    om_json_end(json);
    om_json_stopped(json, report->abort);
    om_json_integer(json, "games", (int64_t)report->games);
    om_json_integer(json, "draws", (int64_t)report->draws);
    for (int figure = 0; figure < FIGURES; figure++) {
        om_json_array(json, figures[figure].key);
        for (int i = 0; i < report->side_count; i++)
            om_json_real(json, NULL, figure_of(&report->sides[i], figure));
        om_json_end(json);
    }
    if (decided_games(report)) {
        struct om_interval interval = om_win_interval(report->sides->wins, decided_games(report));
        om_json_array(json, "win_rate_ci95");
        om_json_real(json, NULL, interval.low);
        om_json_real(json, NULL, interval.high);
        om_json_end(json);
    } else {
        om_json_string(json, "win_rate_ci95", NULL);
    }
    print_json_incidents(report, json);
    om_json_seconds(json, report->seconds);
}

static void print_verdict(FILE *file, const struct om_match_report *report)
{
    const struct om_match_side *first = report->sides;
    uint64_t decided = decided_games(report);
    if (report->side_count == 1) {
        fprintf(file, "%s survived %" PRIu64 " of %" PRIu64 ".\n", first->name, report->draws,
                report->games);
    } else if (!decided) {
        fputs("No game was decided.\n", file);
    } else {
        struct om_interval interval = om_win_interval(first->wins, decided);
        fprintf(file,
                "Bot 1 won %" PRIu64 " of %" PRIu64 " decided, with %" PRIu64
                " drawn: %.1f %% (95 %% interval: %.1f to %.1f).\n%s\n",
                first->wins, decided, report->draws, 100 * ratio((double)first->wins, decided),
                100 * interval.low, 100 * interval.high,
                interval.low > 0.5    ? "Bot 1 is the stronger."
                : interval.high < 0.5 ? "Bot 2 is the stronger."
                                      : "Chance could explain that.");
    }
}

void om_print_match(FILE *file, const struct om_match_report *report)
{
    fprintf(file, "%s game%s of at most %s pieces, %g ms a move, seed %" PRIu64,
            om_grouped(report->games).text, om_plural(report->games),
            om_grouped(report->max_pieces).text, milliseconds(report->time.think), report->seed);
    if (strcmp(report->rules->name, om_guideline_rules.name) != 0)
        fprintf(file, ", %s rules", report->rules->name);
    if (report->first_game > 1)
        fprintf(file, ", from game %" PRIu64, report->first_game);
    fprintf(file, "\n\n%-14s", "");
    int widths[OM_MOST_SIDES] = {0};
    for (int i = 0; i < report->side_count; i++) {
        char title[80];
        int length = snprintf(title, sizeof title, "%d: %s", i + 1, report->sides[i].name);
        widths[i] = OM_MAX(length, 9) + 3;
        fprintf(file, "%*s", widths[i], title);
    }
    for (int figure = report->side_count == 1 ? LOSSES : WINS; figure < FIGURES; figure++) {
        fprintf(file, "\n%-14s", figures[figure].heading);
        for (int i = 0; i < report->side_count; i++)
            fprintf(file, "%*.*f", widths[i], figures[figure].decimals,
                    figure_of(&report->sides[i], figure));
    }
    fprintf(file, "\n\n");
    print_verdict(file, report);
}
