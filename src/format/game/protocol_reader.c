#include "base/error.h"
#include "base/memory.h"
#include "format/game/protocol.h"
#include "format/rules/rules_input.h"
#include "format/text/json_loader.h"
#include "format/text/number.h"
#include "game/srs.h"

#include <math.h>
#include <string.h>

#if OM_HAVE_JANSSON

enum { FARTHEST_COORDINATE = 100 };

static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static int piece_of(const json_t *value)
{
    const char *text = text_of(value);
    return text[0] && !text[1] ? om_piece_named(text[0]) : OM_NO_PIECE;
}

/* The index of the value among `count` names, or -1. */
static int index_of(const json_t *value, const char *(*name)(int), int count)
{
    while (--count >= 0 && strcmp(text_of(value), name(count)) != 0)
        continue;
    return count;
}

/* JavaScript has no integers of its own, so 4.0 counts as one. Far ones are brought nearer. */
static bool take_coordinate(const json_t *value, int *coordinate)
{
    double number = json_number_value(value);
    *coordinate = (int)fmax(-FARTHEST_COORDINATE, fmin(number, FARTHEST_COORDINATE));
    return json_is_number(value) && number == floor(number);
}

/* Gives the fault, or NULL. */
static const char *take_location(const json_t *location, struct om_pose *placement)
{
    int piece = piece_of(json_object_get(location, "type"));
    int turns = index_of(json_object_get(location, "orientation"), om_facing_name, OM_TURN_COUNT);
    struct om_point centre;
    if (!json_is_object(location))
        return "the move has no \"location\"";
    if (piece == OM_NO_PIECE)
        return "the move's \"type\" is not one of I, J, L, O, S, T and Z";
    if (turns < 0)
        return "the move's \"orientation\" is not north, east, south or west";
    if (!take_coordinate(json_object_get(location, "x"), &centre.x) ||
        !take_coordinate(json_object_get(location, "y"), &centre.y))
        return "the move's \"x\" and \"y\" are not whole numbers";
    *placement = om_srs_pose(piece, turns, centre);
    return NULL;
}

static struct om_suggested_move move_of(const json_t *value)
{
    struct om_suggested_move move = {0};
    move.fault = take_location(json_object_get(value, "location"), &move.placement);
    move.has_location = !move.fault;
    int spin = index_of(json_object_get(value, "spin"), om_spin_name, OMINO_SPIN_FULL + 1);
    if (spin >= 0)
        move.placement.spin = spin;
    else if (move.has_location)
        move.fault = "the move's \"spin\" is not none, mini or full";
    return move;
}

/* Rows that are left out at the top are empty. Full ones stay until a piece locks. */
static omino_status take_board(const json_t *rows, struct om_board *board, omino_error *error)
{
    *board =
        (struct om_board){.width = om_guideline_rules.width, .height = om_guideline_rules.height};
    if (!json_is_array(rows) || json_array_size(rows) > (size_t)board->height)
        return om_bad_input(error, "\"board\" must be a list of %d rows", board->height);
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const json_t *row = json_array_get(rows, y);
        if (json_array_size(row) != (size_t)board->width)
            return om_bad_input(error, "row %zu of the board does not have %d cells", y,
                                board->width);
        for (int x = 0; x < board->width; x++) {
            const json_t *cell = json_array_get(row, x);
            if (!json_is_null(cell) && !*text_of(cell))
                return om_bad_input(error, "cell %d,%zu is neither null nor a letter", x, y);
            board->columns[x] |= (uint64_t)json_is_string(cell) << y;
        }
    }
    return OMINO_OK;
}

/* Of any other randomizer, nothing is assumed. */
static uint8_t bag_of(const json_t *randomizer)
{
    const json_t *left = json_object_get(randomizer, "bag_state");
    if (strcmp(text_of(json_object_get(randomizer, "type")), "seven_bag") != 0 ||
        !json_is_array(left))
        return 0;
    unsigned bag = 0;
    for (size_t i = 0; i < json_array_size(left); i++)
        bag |= 1U << piece_of(json_array_get(left, i));
    return bag > OM_FULL_BAG ? 0 : bag ? bag : OM_FULL_BAG;
}

static uint8_t clamped_count(const json_t *value)
{
    return (uint8_t)fmax(0, fmin(json_number_value(value), UINT8_MAX));
}

/* Each field may be left out. */
static omino_status take_streak(const json_t *root, struct om_streak *streak, omino_error *error)
{
    const json_t *combo = json_object_get(root, "combo");
    const json_t *back_to_back = json_object_get(root, "back_to_back");
    if (combo && !json_is_number(combo))
        return om_bad_input(error, "\"combo\" is not a number");
    if (back_to_back && !json_is_boolean(back_to_back))
        return om_bad_input(error, "\"back_to_back\" is neither true nor false");
    uint8_t chain = clamped_count(json_object_get(root, "back_to_back_chain"));
    *streak =
        (struct om_streak){clamped_count(combo), json_is_true(back_to_back) ? OM_MAX(chain, 1) : 0};
    return OMINO_OK;
}

static omino_status take_start(const json_t *root, struct om_position *position, omino_error *error)
{
    const json_t *hold = json_object_get(root, "hold"), *queue = json_object_get(root, "queue");
    position->hold = piece_of(hold);
    if (position->hold == OM_NO_PIECE && hold && !json_is_null(hold))
        return om_bad_input(error, "\"hold\" is neither null nor a piece");
    if (!json_is_array(queue) || json_array_size(queue) > OM_MAX_KNOWN_PIECES)
        return om_bad_input(error, "\"queue\" must be a list of up to %d pieces",
                            OM_MAX_KNOWN_PIECES);
    position->queue_length = (int)json_array_size(queue);
    for (int i = 0; i < position->queue_length; i++) {
        position->queue[i] = piece_of(json_array_get(queue, i));
        if (position->queue[i] == OM_NO_PIECE)
            return om_bad_input(error, "entry %d of the queue is not a piece", i);
    }
    OM_TRY(take_streak(root, &position->streak, error));
    position->bag = bag_of(json_object_get(root, "randomizer"));
    return take_board(json_object_get(root, "board"), &position->board, error);
}

static omino_status take_suggestion(const json_t *root, struct om_message *message,
                                    omino_error *error)
{
    const json_t *moves = json_object_get(root, "moves");
    if (!json_is_array(moves))
        return om_bad_input(error, "it has no list of \"moves\"");
    message->move_count = (int)OM_MIN(json_array_size(moves), OM_MAX_SUGGESTED_MOVES);
    for (int i = 0; i < message->move_count; i++)
        message->moves[i] = move_of(json_array_get(moves, i));
    const json_t *nodes = json_object_get(json_object_get(root, "move_info"), "nodes");
    message->nodes = fmax(0, fmin(json_number_value(nodes), 1e15));
    return OMINO_OK;
}

/* The reader of rules files takes text, so the value is written out for it. */
static omino_status take_rule_set(const json_t *value, struct om_message *message,
                                  omino_error *error)
{
    message->has_rule_set = value != NULL;
    if (!value)
        return OMINO_OK;
    size_t size = json_dumpb(value, NULL, 0, JSON_ENCODE_ANY);
    char *json = size ? om_allocate(size, 1) : NULL;
    struct om_text text = {0};
    omino_status status = json && json_dumpb(value, json, size, JSON_ENCODE_ANY) == size
                              ? om_text_from_bytes("rule_set", json, size, NULL, &text, error)
                              : om_no_memory(error);
    if (status == OMINO_OK)
        status = om_read_rules(&text, &message->rule_set, error);
    om_text_free(&text);
    free(json);
    if (status == OMINO_OK && !message->rule_set.has_attack)
        return om_bad_input(error, "its \"rule_set\" has no kicks");
    return status;
}

/* It will be printed, so only plain ASCII is kept. */
static void take_text(const json_t *value, struct om_message *message)
{
    snprintf(message->text, sizeof message->text, "%s", text_of(value));
    for (char *at = message->text; *at; at++)
        *at = *at >= ' ' && *at <= '~' ? *at : '?';
}

static omino_status take_message(const json_t *root, struct om_message *message, omino_error *error)
{
    const json_t *type = json_object_get(root, "type");
    if (!json_is_string(type))
        return om_bad_input(error, "it is not an object with a \"type\"");
    for (int each = 0; each < OM_MESSAGE_TYPES; each++)
        if (strcmp(text_of(type), om_message_name(each)) == 0)
            message->type = each;
    const char *fault = NULL;
    switch (message->type) {
    case OM_RULES_MESSAGE:
        return take_rule_set(json_object_get(root, "rule_set"), message, error);
    case OM_START_MESSAGE:
        return take_start(root, &message->position, error);
    case OM_SUGGESTION_MESSAGE:
        return take_suggestion(root, message, error);
    case OM_PLAY_MESSAGE: {
        struct om_suggested_move move = move_of(json_object_get(root, "move"));
        message->placement = move.placement;
        fault = move.fault;
        break;
    }
    case OM_NEW_PIECE_MESSAGE:
        message->piece = piece_of(json_object_get(root, "piece"));
        fault = message->piece == OM_NO_PIECE ? "its \"piece\" is not a piece" : NULL;
        break;
    default:
        take_text(json_object_get(root, message->type == OM_INFO_MESSAGE ? "name" : "reason"),
                  message);
    }
    return fault ? om_bad_input(error, "%s", fault) : OMINO_OK;
}

/* JSON allows \u0000 and half a surrogate pair in any string, but jansson does not. The protocol's
 * own words are ASCII, so those and whatever else is not ASCII may all become '?'. */
static void keep_ascii(char *json, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (json[i] & 0x80)
            json[i] = '?';
        if (json[i] != '\\' || ++i + 4 >= length || json[i] != 'u')
            continue;
        long unit = om_hex_value(json + i + 1, 4);
        if (unit == 0 || unit >= 0x80)
            memcpy(json + i + 1, (char[]){'0', '0', '3', 'f'}, 4);
    }
}

omino_status om_read_message(const char *line, size_t length, struct om_message *message,
                             omino_error *error)
{
    message->type = OM_UNKNOWN_MESSAGE;
    size_t mark = length >= 3 && memcmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    char *json = om_duplicate(line + mark, length -= mark, 1);
    if (!json)
        return om_no_memory(error);
    keep_ascii(json, length);
    json_error_t fault;
    json_t *root;
    omino_status status =
        om_load_json((struct om_span){json, length}, JSON_DECODE_INT_AS_REAL, &root, &fault);
    free(json);
    if (status == OMINO_NO_MEMORY)
        return om_no_memory(error);
    if (status != OMINO_OK)
        return om_bad_input(error, "it is not JSON: %s", fault.text);
    status = take_message(root, message, error);
    json_decref(root);
    return status;
}

#else

omino_status om_read_message(const char *line, size_t length, struct om_message *message,
                             omino_error *error)
{
    (void)line;
    (void)length;
    message->type = OM_UNKNOWN_MESSAGE;
    return om_missing_library(error, "the Tetris Bot Protocol", "libjansson-dev");
}

#endif
