#include "versus/match_report.h"

#include "games/words.h"
#include "progress.h"
#include "report.h"

#include "agent/statistics.h"
#include "format/text/number.h"

#include <inttypes.h>
#include <math.h>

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

static double figure_of(const struct versus_side *side, enum figure figure)
{
    const struct versus_seat *seat = &side->seat;
    const double values[FIGURES] = {
        [WINS] = (double)side->wins,
        [LOSSES] = (double)side->losses,
        [FORFEITS] = (double)side->forfeits,
        [PIECES] = (double)side->pieces,
        [ATTACK] = ratio((double)side->attack, side->pieces),
        [ILLEGAL] = (double)side->illegal_moves,
        [OVERRUNS] = (double)seat->clock.overruns,
        [TIME] = ratio(1000 * seat->clock.seconds, seat->clock.replies),
        [CPU] = ratio(1000 * seat->process.cpu_seconds, seat->clock.replies),
        [NODES] = round(ratio(seat->nodes, seat->clock.replies))};
    return values[figure];
}

/* 0 if there is only one side. */
static uint64_t decided_games(const struct versus_table *table)
{
    return table->sides[0].wins + table->sides[1].wins;
}

static void print_json_incidents(const struct versus_table *table, struct om_json *json)
{
    om_json_array(json, "incidents");
    for (size_t i = 0; i < table->incident_count; i++) {
        const struct versus_incident *incident = &table->incidents[i];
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

void versus_print_json(const struct versus_table *table)
{
    struct om_json json = cli_json_begin(table->call);
    om_json_array(&json, "commands");
    for (int i = 0; i < table->side_count; i++)
        om_json_string(&json, NULL, table->call->operands[i]);
    om_json_end(&json);
    om_json_array(&json, "names");
    for (int i = 0; i < table->side_count; i++)
        om_json_string(&json, NULL, table->sides[i].seat.name);
    om_json_end(&json);
    om_json_real(&json, "think", milliseconds(table->conditions.time.think));
    om_json_real(&json, "slack", milliseconds(table->conditions.time.slack));
    om_json_real(&json, "timeout", milliseconds(table->conditions.time.timeout));
    om_json_integer(&json, "max_pieces", (int64_t)table->max_pieces);
    cli_json_stopped(cli_interrupted() ? OM_CANCELLED : OM_NOT_ABORTED, &json);
    om_json_integer(&json, "games", (int64_t)table->games);
    om_json_integer(&json, "draws", (int64_t)table->draws);
    for (int figure = 0; figure < FIGURES; figure++) {
        om_json_array(&json, figures[figure].key);
        for (int i = 0; i < table->side_count; i++)
            om_json_real(&json, NULL, figure_of(&table->sides[i], figure));
        om_json_end(&json);
    }
    if (decided_games(table)) {
        struct om_interval interval = om_win_interval(table->sides->wins, decided_games(table));
        om_json_array(&json, "win_rate_ci95");
        om_json_real(&json, NULL, interval.low);
        om_json_real(&json, NULL, interval.high);
        om_json_end(&json);
    } else {
        om_json_string(&json, "win_rate_ci95", NULL);
    }
    print_json_incidents(table, &json);
    om_json_seconds(&json, table->seconds);
    om_json_end(&json);
}

static void print_verdict(const struct versus_table *table)
{
    const struct versus_side *first = table->sides;
    uint64_t decided = decided_games(table);
    if (table->side_count == 1) {
        printf("%s survived %" PRIu64 " of %" PRIu64 ".\n", first->seat.name, table->draws,
               table->games);
    } else if (!decided) {
        puts("No game was decided.");
    } else {
        struct om_interval interval = om_win_interval(first->wins, decided);
        printf("Bot 1 won %" PRIu64 " of %" PRIu64 " decided, with %" PRIu64
               " drawn: %.1f %% (95 %% interval: %.1f to %.1f).\n%s\n",
               first->wins, decided, table->draws, 100 * ratio((double)first->wins, decided),
               100 * interval.low, 100 * interval.high,
               interval.low > 0.5    ? "Bot 1 is the stronger."
               : interval.high < 0.5 ? "Bot 2 is the stronger."
                                     : "Chance could explain that.");
    }
}

void versus_print_text(const struct versus_table *table)
{
    printf("%s game%s of at most %s pieces, %g ms a move, seed %" PRIu64 "\n\n%-14s",
           om_grouped(table->games).text, cli_plural(table->games),
           om_grouped(table->max_pieces).text, milliseconds(table->conditions.time.think),
           table->run.given.seed, "");
    int widths[VERSUS_MOST_SIDES] = {0};
    for (int i = 0; i < table->side_count; i++) {
        char title[80];
        int length = snprintf(title, sizeof title, "%d: %s", i + 1, table->sides[i].seat.name);
        widths[i] = OM_MAX(length, 9) + 3;
        printf("%*s", widths[i], title);
    }
    for (int figure = table->side_count == 1 ? LOSSES : WINS; figure < FIGURES; figure++) {
        printf("\n%-14s", figures[figure].heading);
        for (int i = 0; i < table->side_count; i++)
            printf("%*.*f", widths[i], figures[figure].decimals,
                   figure_of(&table->sides[i], figure));
    }
    printf("\n\n");
    print_verdict(table);
}
