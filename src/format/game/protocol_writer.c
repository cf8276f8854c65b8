#include "format/game/protocol.h"
#include "format/rules/rules_output.h"
#include "format/text/json_writer.h"
#include "game/srs.h"

const char *om_message_name(enum om_message_type type)
{
    static const char *const names[OM_MESSAGE_TYPES] = {
        "unknown", "rules", "start", "suggest", "play",  "new_piece",
        "stop",    "quit",  "info",  "ready",   "error", "suggestion"};
    return names[type];
}

static void put_piece(struct om_json *json, const char *key, int piece)
{
    om_json_string(json, key, piece == OM_NO_PIECE ? NULL : om_tetromino(piece)->name);
}

static void put_move(struct om_json *json, const char *key, struct om_pose placement)
{
    struct om_point centre = om_srs_centre(placement);
    om_json_object(json, key);
    om_json_object(json, "location");
    put_piece(json, "type", placement.piece);
    om_json_string(json, "orientation", om_facing_name(placement.turns));
    om_json_integer(json, "x", centre.x);
    om_json_integer(json, "y", centre.y);
    om_json_end(json);
    om_json_string(json, "spin", om_spin_name(placement.spin));
    om_json_end(json);
}

static void put_board(struct om_json *json, const struct om_board *board,
                      const struct om_paint *paint)
{
    om_json_array(json, "board");
    for (int y = 0; y < board->height; y++) {
        om_json_array(json, NULL);
        for (int x = 0; x < board->width; x++) {
            int color = paint ? paint->cells[y][x] : OM_GREY;
            if (!om_board_cell(board, x, y))
                om_json_string(json, NULL, NULL);
            else if (color == OM_GREY)
                om_json_string(json, NULL, "G");
            else
                put_piece(json, NULL, om_piece_named(om_color_letter(color)));
        }
        om_json_end(json);
    }
    om_json_end(json);
}

static const struct om_rules *rules_of(const struct om_message *message)
{
    return message->rules ? message->rules : &om_guideline_rules;
}

/* The protocol has no name for draws that favour some pieces. */
static const char *randomizer_name(const struct om_randomizer *randomizer)
{
    if (randomizer->is_bag)
        return om_is_seven_bag(randomizer) ? "seven_bag" : "general_bag";
    bool is_even =
        randomizer->count == OM_TETROMINOES && om_dealt_pieces(randomizer) == OM_FULL_BAG;
    return is_even ? "uniform" : "unknown";
}

static void put_bag(struct om_json *json, const char *key, const struct om_randomizer *randomizer,
                    uint64_t bag)
{
    int counts[OM_TETROMINOES] = {0};
    for (; bag; bag &= bag - 1)
        counts[randomizer->pieces[om_lowest_bit(bag)]]++;
    om_json_object(json, key);
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        om_json_integer(json, om_tetromino(piece)->name, counts[piece]);
    om_json_end(json);
}

/* No bag may be stated as empty, so one that has run out is filled. */
static void put_randomizer(struct om_json *json, const struct om_randomizer *randomizer,
                           uint64_t bag)
{
    uint64_t full = om_low_bits(randomizer->count), left = bag ? bag : full;
    om_json_object(json, "randomizer");
    om_json_string(json, "type", randomizer_name(randomizer));
    if (om_is_seven_bag(randomizer)) {
        om_json_array(json, "bag_state");
        for (; left; left &= left - 1)
            put_piece(json, NULL, om_lowest_bit(left));
        om_json_end(json);
    } else if (randomizer->is_bag) {
        put_bag(json, "current_bag", randomizer, left);
        put_bag(json, "filled_bag", randomizer, full);
    }
    om_json_end(json);
}

static void put_start(struct om_json *json, const struct om_message *message)
{
    const struct om_position *position = &message->position;
    put_piece(json, "hold", position->hold);
    om_json_array(json, "queue");
    for (int i = 0; i < position->queue_length; i++)
        put_piece(json, NULL, position->queue[i]);
    om_json_end(json);
    om_json_integer(json, "combo", position->streak.combo);
    om_json_bool(json, "back_to_back", position->streak.back_to_back);
    if (position->streak.back_to_back > 1)
        om_json_integer(json, "back_to_back_chain", position->streak.back_to_back);
    put_randomizer(json, &rules_of(message)->randomizer, message->bag);
    put_board(json, &position->board, message->paint);
}

static void put_info(struct om_json *json)
{
    om_json_string(json, "name", "omino");
    om_json_string(json, "version", omino_version());
    om_json_string(json, "author", "the omino project");
    om_json_array(json, "features");
    om_json_string(json, NULL, "randomizer");
    om_json_string(json, NULL, "move_info");
    om_json_end(json);
}

static void put_suggestion(struct om_json *json, const struct om_message *message)
{
    om_json_array(json, "moves");
    for (int i = 0; i < message->move_count; i++)
        put_move(json, NULL, message->moves[i].placement);
    om_json_end(json);
    om_json_object(json, "move_info");
    om_json_integer(json, "nodes", (int64_t)message->nodes);
    om_json_integer(json, "nps", (int64_t)message->nodes_a_second);
    om_json_integer(json, "depth", message->depth);
    om_json_string(json, "extra", message->text);
    om_json_end(json);
}

void om_write_message(FILE *file, const struct om_message *message)
{
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_string(&json, "type", om_message_name(message->type));
    switch (message->type) {
    case OM_RULES_MESSAGE:
        om_json_string(&json, "randomizer", randomizer_name(&rules_of(message)->randomizer));
        if (message->has_rule_set)
            om_json_rule_set(&json, "rule_set", rules_of(message));
        break;
    case OM_START_MESSAGE:
        put_start(&json, message);
        break;
    case OM_PLAY_MESSAGE:
        put_move(&json, "move", message->placement);
        break;
    case OM_NEW_PIECE_MESSAGE:
        put_piece(&json, "piece", message->piece);
        break;
    case OM_INFO_MESSAGE:
        put_info(&json);
        break;
    case OM_ERROR_MESSAGE:
        om_json_string(&json, "reason", message->text);
        break;
    case OM_SUGGESTION_MESSAGE:
        put_suggestion(&json, message);
        break;
    default:
        break;
    }
    om_json_end(&json);
}
