/* The bots think in turn, and the one that waits is stopped. So each has the same time and the
 * same machine, and none can think on while the other does. */
#include "versus/table.h"

#include "interrupt.h"
#include "report.h"

#include "agent/versus/referee.h"
#include "game/srs.h"

#include <inttypes.h>
#include <string.h>

static uint64_t game_number(const struct versus_table *table)
{
    return table->first_game + table->games;
}

static void report(struct versus_table *table, struct versus_side *side, bool is_forfeit,
                   const omino_error *reason)
{
    struct om_incident incident = {game_number(table), side->game.pieces + 1,
                                   (int)(side - table->sides), is_forfeit, *reason};
    omino_error line;
    om_error_set(&line, "game %" PRIu64 ", piece %" PRIu64 ": bot %d (%s) %s: %s", incident.game,
                 incident.piece, side->seat.number, side->seat.name,
                 is_forfeit ? "forfeits" : "suggests an illegal move", reason->message);
    versus_seat_log(&side->seat, '#', (struct om_span){line.message, strlen(line.message)});
    if (table->incident_count == VERSUS_MOST_INCIDENTS)
        return;
    table->incidents[table->incident_count++] = incident;
    cli_remark(table->call, "%s", line.message);
    if (table->incident_count == VERSUS_MOST_INCIDENTS)
        cli_remark(table->call, "further incidents are only counted, and written to --log");
}

static void forfeit(struct versus_table *table, struct versus_side *side)
{
    side->is_out = true;
    if (cli_interrupted())
        return;
    side->forfeits++;
    report(table, side, true, &side->seat.fault);
}

static omino_status check_move(const struct om_game *game, struct om_suggested_move *move,
                               bool judges_spins, omino_error *error)
{
    if (judges_spins ? !move->has_location : move->fault != NULL)
        return om_bad_input(error, "%s", move->fault);
    struct om_pose pose = move->placement;
    if ((judges_spins ? om_judge_placement(game, &move->placement, error)
                      : om_check_placement(game, pose, error)) == OMINO_OK)
        return OMINO_OK;
    struct om_point centre = om_srs_centre(pose);
    return om_bad_input(error, "%c %s at %d,%d: %s", om_piece_letter(pose.piece),
                        om_facing_name(pose.turns), centre.x, centre.y, error->message);
}

/* Takes the first legal move of the bot's suggestion. False if it forfeits. */
static bool choose(struct versus_table *table, struct versus_side *side, struct om_pose *placement)
{
    struct om_message suggestion;
    if (!versus_seat_ask(&side->seat, &suggestion))
        return false;
    for (int i = 0; i < suggestion.move_count; i++) {
        struct om_suggested_move *move = &suggestion.moves[i];
        omino_error reason, ignored;
        if (check_move(&side->game, move, table->judges_spins, &reason) == OMINO_OK) {
            *placement = move->placement;
            return true;
        }
        side->wrong_spins += check_move(&side->game, move, true, &ignored) == OMINO_OK;
        side->illegal_moves++;
        report(table, side, false, &reason);
    }
    om_error_set(&side->seat.fault, "it suggests no %smove", suggestion.move_count ? "legal " : "");
    return false;
}

static void post_start(struct versus_side *side)
{
    struct om_message message = {OM_START_MESSAGE, side->game.setup->rules,
                                 .bag = side->game.dealer.bag, .paint = &side->paint};
    om_position_of(&side->game, &message.position);
    versus_seat_post(&side->seat, &message);
}

static void post_stop(struct versus_side *side)
{
    versus_seat_post(&side->seat, &(struct om_message){OM_STOP_MESSAGE});
}

/* The protocol has no word for garbage, so then the bot is started anew. */
static void post_move(struct versus_side *side, int new_pieces)
{
    const struct om_game *game = &side->game;
    if (game->risen) {
        post_stop(side);
        post_start(side);
        return;
    }
    versus_seat_post(&side->seat, &(struct om_message){OM_PLAY_MESSAGE, .placement = game->last});
    for (int i = game->setup->previews - new_pieces; i < game->setup->previews; i++) {
        int piece = i < 0 ? game->falling.piece : game->previews[i];
        versus_seat_post(&side->seat, &(struct om_message){OM_NEW_PIECE_MESSAGE, .piece = piece});
    }
}

static void take_turn(struct versus_table *table, struct versus_side *side)
{
    struct om_game *game = &side->game;
    struct om_pose placement;
    if (!choose(table, side, &placement)) {
        forfeit(table, side);
        return;
    }
    bool fills_hold = game->hold == OM_NO_PIECE && placement.piece != game->falling.piece;
    om_game_place(game, placement);
    side->pieces++;
    side->attack += game->clear.attack;
    if (table->records)
        om_replay_add(&side->pages, &side->paint, placement,
                      "game %" PRIu64 ", bot %d (%s): attack %" PRIu64, game_number(table),
                      side->seat.number, side->seat.name, game->attack);
    om_paint_follow(&side->paint, game);
    side->is_out = game->phase != OMINO_PHASE_PLAYING;
    if (!side->is_out)
        post_move(side, fills_hold ? 2 : 1);
}

static void begin(struct versus_table *table, struct versus_side *side)
{
    om_game_start(&side->game, &table->setup, NULL,
                  om_seeded_dealer(table->run.given.seed, game_number(table) - 1));
    side->paint = (struct om_paint){0};
    side->is_out = false;
    if (!versus_seat_ready(&side->seat))
        forfeit(table, side);
}

static int count_out(const struct versus_table *table)
{
    int count = 0;
    for (int i = 0; i < table->side_count; i++)
        count += table->sides[i].is_out;
    return count;
}

/* If both sides go out in the same turn, it is a draw. */
static void conclude(struct versus_table *table)
{
    bool counts = !cli_interrupted(), is_draw = count_out(table) != 1;
    for (struct versus_side *side = table->sides; side < table->sides + table->side_count; side++) {
        side->wins += counts && !is_draw && !side->is_out;
        side->losses += counts && !is_draw && side->is_out;
        const char *verdict = !counts        ? "is interrupted"
                              : is_draw      ? "draws"
                              : side->is_out ? "loses"
                                             : "wins";
        char line[160];
        snprintf(line, sizeof line, "game %" PRIu64 ", bot %d (%s) %s after %" PRIu64 " pieces",
                 game_number(table), side->seat.number, side->seat.name, verdict,
                 side->game.pieces);
        versus_seat_log(&side->seat, '#', (struct om_span){line, strlen(line)});
        if (table->records)
            om_replay_add(&side->pages, &side->paint, (struct om_pose){.piece = OM_NO_PIECE}, "%s",
                          line);
        om_replay_take(&table->replay, &side->pages);
    }
    table->draws += counts && is_draw;
    table->games += counts;
}

static void play_turns(struct versus_table *table)
{
    struct versus_side *sides = table->sides;
    struct om_random holes = om_random_from(sides->game.dealer.garbage_seed);
    for (int i = 0; i < table->side_count; i++)
        post_start(&sides[i]);
    while (!count_out(table) && sides->game.pieces < table->max_pieces && !cli_interrupted()) {
        for (int i = 0; i < table->side_count; i++)
            take_turn(table, &sides[i]);
        if (table->side_count == 2)
            om_exchange_garbage(&sides[0].game, &sides[1].game, &holes);
        else
            om_run_advance(&table->run, 1);
        om_run_poll(&table->run);
    }
    for (int i = 0; i < table->side_count; i++)
        post_stop(&sides[i]);
}

/* A bot is told nothing of a game that the other forfeits before it starts. It would get no turn in
 * which to read its mail. */
void versus_play_game(struct versus_table *table)
{
    for (int i = 0; i < table->side_count; i++)
        begin(table, &table->sides[i]);
    if (!count_out(table))
        play_turns(table);
    conclude(table);
}
