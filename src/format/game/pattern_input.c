#include "format/game/pattern_input.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "format/fumen/quiz.h"
#include "format/text/number.h"
#include "format/text/remark.h"
#include "format/text/scanner.h"

#include <string.h>

enum { EVERY_PIECE = (1 << OM_TETROMINOES) - 1 };

static const char between_draws[] = " \t,'\"";

static omino_status read_piece(struct om_scanner *scanner, uint8_t *pieces, omino_error *error)
{
    int piece = om_piece_named(*scanner->at);
    if (piece == OM_NO_PIECE)
        return om_scan_refuse(scanner, error,
                              "'%.*s' is no piece; a pattern looks like T,[SZ]p2,*p4",
                              om_quoted_length(scanner->at), scanner->at);
    if (*pieces >> piece & 1)
        return om_scan_refuse(scanner, error, "%c is in this set twice", om_piece_letter(piece));
    *pieces |= 1 << piece;
    scanner->at++;
    return OMINO_OK;
}

static omino_status read_set(struct om_scanner *scanner, uint8_t *pieces, omino_error *error)
{
    struct om_scanner opening = *scanner;
    bool is_inverted = *++scanner->at == '^';
    scanner->at += is_inverted;
    while (*(scanner->at += strspn(scanner->at, " \t,")) != ']') {
        if (strchr("'\"", *scanner->at) && *scanner->at)
            return om_scan_refuse(&opening, error,
                                  "this could be a set of pieces or a list of patterns; write a "
                                  "set as [SZ], and each pattern on its own line");
        if (strchr(";#[", *scanner->at))
            return om_scan_refuse(&opening, error, "this [ is not closed");
        OM_TRY(read_piece(scanner, pieces, error));
    }
    scanner->at++;
    *pieces ^= is_inverted ? EVERY_PIECE : 0;
    return *pieces ? OMINO_OK : om_scan_refuse(&opening, error, "this set has no piece");
}

static omino_status read_draw(struct om_scanner *scanner, struct om_draw *draw, omino_error *error)
{
    *draw = (struct om_draw){.count = 1};
    if (*scanner->at == '[') {
        OM_TRY(read_set(scanner, &draw->pieces, error));
    } else if (*scanner->at == '*') {
        draw->pieces = EVERY_PIECE;
        scanner->at++;
    } else {
        return read_piece(scanner, &draw->pieces, error);
    }
    const char *at = scanner->at = om_skip_spaces(scanner->at);
    int size = om_bit_count(draw->pieces);
    if (*at == '!') {
        draw->count = size;
        scanner->at++;
    } else if (*at == 'p' || *at == 'P') {
        if (at[1] < '1' || at[1] > '0' + size || om_is_digit(at[2]))
            return om_scan_refuse(scanner, error,
                                  "p takes a number from 1 to %d here, the size of its set", size);
        draw->count = at[1] - '0';
        scanner->at += 2;
    }
    return OMINO_OK;
}

/* The pieces in a quiz's brackets. Those after them are read like any pattern. */
static omino_status read_quiz(struct om_scanner *scanner, bool hold_is_free,
                              struct om_queue_pattern *pattern, omino_error *error)
{
    struct om_quiz quiz;
    if (!om_read_quiz(scanner->at, &quiz))
        return om_scan_refuse(scanner, error, OM_QUIZ_FORM);
    if (quiz.hold != OM_NO_PIECE && !hold_is_free)
        return om_scan_refuse(scanner, error,
                              "this quiz has %c on hold, but the hold is forbidden or taken",
                              om_piece_letter(quiz.hold));
    pattern->starts_held = quiz.hold != OM_NO_PIECE;
    if (pattern->starts_held)
        pattern->draws[pattern->length++] = (struct om_draw){1 << quiz.hold, 1};
    if (quiz.falling != OM_NO_PIECE)
        pattern->draws[pattern->length++] = (struct om_draw){1 << quiz.falling, 1};
    scanner->at = quiz.next;
    return OMINO_OK;
}

static bool ends_line(const char *at)
{
    return !*at || (*at == '#' && !om_is_quiz(at)) || (at[0] == '/' && at[1] == '/');
}

/* A blank one has length 0. */
static omino_status read_pattern(struct om_scanner *scanner, bool hold_is_free,
                                 struct om_queue_pattern *pattern, omino_error *error)
{
    *pattern = (struct om_queue_pattern){0};
    if (om_is_quiz(scanner->at += strspn(scanner->at, between_draws)))
        OM_TRY(read_quiz(scanner, hold_is_free, pattern, error));
    for (int count = pattern->length;
         !ends_line(scanner->at += strspn(scanner->at, between_draws)) && *scanner->at != ';';) {
        if (om_is_quiz(scanner->at))
            return om_scan_refuse(scanner, error,
                                  "a quiz is a pattern of its own; put ; before it");
        struct om_draw draw;
        OM_TRY(read_draw(scanner, &draw, error));
        if (pattern->length < OM_MAX_QUEUE)
            pattern->draws[count++] = draw;
        pattern->length = OM_MIN(pattern->length + draw.count, OM_MAX_QUEUE);
    }
    return OMINO_OK;
}

static void note_skipped(const struct om_text *text, size_t titles)
{
    struct om_findings findings = {0};
    for (const struct om_line *line = text->lines; line < om_text_end(text); line++)
        if (line < text->lines + titles || ends_line(om_skip_spaces(line->text)))
            om_find_skipped(&findings, line);
    om_note_findings(text, &findings);
}

omino_status om_read_patterns(const struct om_text *text, struct om_pattern_needs needs,
                              struct om_queue_pattern **patterns, size_t *count, omino_error *error)
{
    *patterns = NULL;
    *count = 0;
    size_t capacity = 0;
    size_t titles = om_count_titles_over_letters(text, "IJLOSTZijlostz*[]!", "");
    for (const struct om_line *line = text->lines + titles; line < text->lines + text->line_count;
         line++) {
        for (struct om_scanner scanner = {text, line, line->text}; !ends_line(scanner.at);
             scanner.at += *scanner.at == ';') {
            struct om_scanner start = scanner;
            struct om_queue_pattern pattern;
            OM_TRY(read_pattern(&scanner, needs.hold_is_free, &pattern, error));
            if (!pattern.length)
                continue;
            if (pattern.length < needs.length)
                return om_scan_refuse(
                    &start, error,
                    needs.is_for_setups
                        ? "a set-up needs %d pieces from the queue, but this has %d"
                        : "the clear needs %d pieces from the queue, but this has %d; "
                          "give more, or fewer `lines`",
                    needs.length, pattern.length);
            if (*count && pattern.length != (*patterns)->length)
                return om_scan_refuse(&start, error,
                                      "this has %d pieces, but the first pattern has %d",
                                      pattern.length, (*patterns)->length);
            if (!OM_RESERVE(*patterns, capacity, *count + 1))
                return om_no_memory(error);
            (*patterns)[(*count)++] = pattern;
        }
    }
    if (!*count)
        return om_bad_input(error, "%s: there is no pattern in it", text->name);
    note_skipped(text, titles);
    return OMINO_OK;
}
