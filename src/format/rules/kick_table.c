#include "format/rules/kick_table.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/text/number.h"

#include <stdlib.h>
#include <string.h>

/* ---- Keys ---- */

enum { TURNS_OF_A_PIECE = OM_TURN_COUNT * OM_TURN_COUNT };

/* A turn's index is 16 times its piece, plus this. */
struct key {
    unsigned pieces;
    int turn; /* 4 * from + to */
};

struct key_name {
    char text[sizeof "T.NE"];
};

static struct key_name name_of(int index)
{
    return (struct key_name){{om_piece_letter(index / TURNS_OF_A_PIECE), '.',
                              OM_FACING_LETTERS[index / OM_TURN_COUNT % OM_TURN_COUNT],
                              OM_FACING_LETTERS[index % OM_TURN_COUNT]}};
}

static struct om_turn *turn_at(const struct om_kick_draft *draft, int index)
{
    return &draft->kicks->of[index / TURNS_OF_A_PIECE][index / OM_TURN_COUNT % OM_TURN_COUNT]
                            [index % OM_TURN_COUNT];
}

/* -1 if it names none. */
static int facing_named(char letter)
{
    static const char letters[] = OM_FACING_LETTERS "nesw0R2L0r2l";
    const char *found = memchr(letters, letter, sizeof letters - 1);
    return found ? (int)(found - letters) % OM_TURN_COUNT : -1;
}

static omino_status parse_key(struct om_span name, struct key *key, omino_error *error)
{
    size_t letters = 0;
    for (key->pieces = 0; letters < name.length; letters++) {
        int piece = om_piece_named(name.text[letters]);
        if (piece == OM_NO_PIECE)
            break;
        key->pieces |= 1U << piece;
    }
    const char *rest = name.text + letters;
    bool is_sound = letters && name.length == letters + 3 && *rest == '.';
    int from = is_sound ? facing_named(rest[1]) : -1, to = is_sound ? facing_named(rest[2]) : -1;
    if (from < 0 || to < 0 || from == to)
        return om_bad_input(error,
                            "'%.*s' names no turn; write a piece and two of N, E, S and W, such "
                            "as T.NE",
                            om_shown_length(name), name.text);
    key->turn = OM_TURN_COUNT * from + to;
    return OMINO_OK;
}

/* ---- Values ---- */

static bool take(const char **at, char mark)
{
    *at = om_skip_spaces(*at);
    return **at == mark && ++*at;
}

/* A long number saturates. */
static bool take_number(const char **at, int *number)
{
    int sign = take(at, '+') || !take(at, '-') ? 1 : -1;
    const char *digits = *at = om_skip_spaces(*at);
    for (*number = 0; om_is_digit(**at); ++*at)
        *number = OM_MIN(10 * *number + (**at - '0'), INT8_MAX);
    *number *= sign;
    return *at > digits;
}

static omino_status add_kick(const char **at, struct om_turn *turn, omino_error *error)
{
    struct om_span shown = {*at, strcspn(*at, ")")};
    shown.length += shown.text[shown.length] == ')';
    int x, y;
    bool opens = take(at, '('), makes_full = take(at, '@');
    if (!opens || !take_number(at, &x) || !take(at, ',') || !take_number(at, &y) || !take(at, ')'))
        return om_bad_input(error, "'%.*s' is no kick; write it like (-1,+2)",
                            om_shown_length(shown), shown.text);
    if (OM_MAX(abs(x), abs(y)) > OM_MAX_KICK_LENGTH)
        return om_bad_input(error, "the kick %.*s goes too far; the limit is %d cells each way",
                            om_shown_length(shown), shown.text, OM_MAX_KICK_LENGTH);
    if (turn->count == OM_MAX_KICKS)
        return om_bad_input(error, "a turn can have at most %d kicks", OM_MAX_KICKS);
    turn->kicks[turn->count++] = (struct om_kick){(int8_t)x, (int8_t)y, makes_full};
    return OMINO_OK;
}

static omino_status parse_kicks(const char *at, struct om_turn *turn, omino_error *error)
{
    while (*(at += strspn(at, ", \t")) && *at != '#')
        OM_TRY(add_kick(&at, turn, error));
    return turn->count ? OMINO_OK : om_bad_input(error, "a turn needs a kick, such as (0,0)");
}

static omino_status parse_reference(const char *at, int *refers_to, omino_error *error)
{
    struct om_span name = {om_skip_spaces(at), strcspn(om_skip_spaces(at), "#")};
    while (name.length && om_is_space(name.text[name.length - 1]))
        name.length--;
    struct key key;
    OM_TRY(parse_key(name, &key, error));
    if (om_bit_count(key.pieces) > 1)
        return om_bad_input(error, "'&' must refer to the turn of one piece");
    *refers_to = 1 + om_lowest_bit(key.pieces) * TURNS_OF_A_PIECE + key.turn;
    return OMINO_OK;
}

static omino_status draft_turn(struct om_kick_draft *draft, const struct om_line *line,
                               struct om_span name, const char *value, omino_error *error)
{
    struct key key;
    OM_TRY(parse_key(name, &key, error));
    struct om_turn turn = {0};
    struct om_kick_source source = {line};
    OM_TRY(take(&value, '&') ? parse_reference(value, &source.refers_to, error)
                             : parse_kicks(value, &turn, error));
    for (; key.pieces; key.pieces &= key.pieces - 1) {
        int index = om_lowest_bit(key.pieces) * TURNS_OF_A_PIECE + key.turn;
        if (draft->sources[index].line)
            return om_bad_input(error, "%s is already given in line %zu", name_of(index).text,
                                draft->sources[index].line->number);
        draft->sources[index] = source;
        *turn_at(draft, index) = turn;
    }
    return OMINO_OK;
}

omino_status om_draft_turn(struct om_kick_draft *draft, const struct om_line *line,
                           struct om_span key, const char *value, omino_error *error)
{
    omino_status status = draft_turn(draft, line, key, value, error);
    if (status != OMINO_OK)
        om_text_place_error(draft->text, line, NULL, error);
    return status;
}

/* ---- Tables ---- */

static omino_status follow(struct om_kick_draft *draft, int index, omino_error *error)
{
    const struct om_line *line = draft->sources[index].line;
    int end = index;
    for (size_t steps = 0; draft->sources[end].refers_to; steps++) {
        if (steps == OM_LENGTH(draft->sources))
            return om_text_refuse(draft->text, line, NULL, error,
                                  "the references from %s go round in a circle",
                                  name_of(index).text);
        line = draft->sources[end].line;
        end = draft->sources[end].refers_to - 1;
    }
    if (!turn_at(draft, end)->count)
        return om_text_refuse(draft->text, line, NULL, error, "it refers to %s, which is not given",
                              name_of(end).text);
    *turn_at(draft, index) = *turn_at(draft, end);
    return OMINO_OK;
}

/* In quarter turns clockwise. */
static int angle_of(int index)
{
    return (index + 3 * (index / OM_TURN_COUNT)) % OM_TURN_COUNT;
}

omino_status om_finish_kicks(struct om_kick_draft *draft, const struct om_line *line,
                             omino_error *error)
{
    int count = (int)OM_LENGTH(draft->sources), half_turn = -1;
    for (int i = 0; i < count; i++) {
        if (draft->sources[i].refers_to)
            OM_TRY(follow(draft, i, error));
        if (angle_of(i) == 2 && turn_at(draft, i)->count && half_turn < 0)
            half_turn = i;
    }
    for (int i = 0; i < count; i++) {
        if (turn_at(draft, i)->count)
            continue;
        if (angle_of(i) % 2)
            return om_text_refuse(draft->text, line, NULL, error,
                                  "the table ends without %s; it needs all 56 quarter turns",
                                  name_of(i).text);
        if (angle_of(i) == 2 && half_turn >= 0)
            return om_text_refuse(draft->text, draft->sources[half_turn].line, NULL, error,
                                  "%s is a half turn, but %s is missing; give all 28 or none",
                                  name_of(half_turn).text, name_of(i).text);
    }
    return OMINO_OK;
}

/* ---- .properties files ---- */

static bool is_continued(const struct om_line *line)
{
    return line->length && line->text[line->length - 1] == '\\';
}

/* Without the backslashes between them. NULL when memory runs out. */
static char *join_lines(const struct om_line *first, const struct om_line *last)
{
    size_t size = 1;
    for (const struct om_line *line = first; line <= last; line++)
        size += line->length;
    char *joined = om_allocate(size, 1), *end = joined;
    for (const struct om_line *line = first; joined && line <= last; line++) {
        const char *start = om_skip_spaces(line->text);
        size_t length = (size_t)(line->text + line->length - start) - is_continued(line);
        memcpy(end, start, length);
        end += length;
    }
    return joined;
}

static omino_status read_property(struct om_kick_draft *draft, const struct om_line *first,
                                  const struct om_line *last, omino_error *error)
{
    char *property = join_lines(first, last);
    if (!property)
        return om_no_memory(error);
    struct om_span key = {property, strcspn(property, "=: \t")};
    const char *value = property + key.length;
    if (!take(&value, '='))
        take(&value, ':');
    omino_status status = om_draft_turn(draft, first, key, value, error);
    free(property);
    return status;
}

omino_status om_read_kicks(const struct om_text *text, struct om_kicks *kicks, omino_error *error)
{
    *kicks = (struct om_kicks){0};
    struct om_kick_draft draft = {text, kicks};
    const struct om_line *last = om_text_end(text) - 1;
    for (const struct om_line *line = text->lines; line <= last; line++) {
        const struct om_line *first = line;
        char mark = *om_skip_spaces(line->text);
        if (!mark || mark == '#' || mark == '!')
            continue;
        while (line < last && is_continued(line))
            line++;
        OM_TRY(read_property(&draft, first, line, error));
    }
    return om_finish_kicks(&draft, last, error);
}
