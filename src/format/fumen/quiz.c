#include "format/fumen/quiz.h"

#include "game/hold.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char mark[] = "#Q=";

bool om_is_quiz(const char *text)
{
    return strncasecmp(text, mark, strlen(mark)) == 0;
}

static bool read_slot(const char **text, const char brackets[2], int *piece)
{
    const char *at = om_skip_spaces(*text);
    if (*at != brackets[0])
        return false;
    at = om_skip_spaces(at + 1);
    *piece = om_piece_named(*at);
    at = om_skip_spaces(at + (*piece != OM_NO_PIECE));
    *text = at + 1;
    return *at == brackets[1];
}

bool om_read_quiz(const char *text, struct om_quiz *quiz)
{
    if (!om_is_quiz(text))
        return false;
    quiz->next = text + strlen(mark);
    return read_slot(&quiz->next, "[]", &quiz->hold) &&
           read_slot(&quiz->next, "()", &quiz->falling);
}

const char *om_quiz_letters(const struct om_quiz *quiz, char *letters)
{
    if (quiz->falling != OM_NO_PIECE)
        *letters++ = om_piece_letter(quiz->falling);
    const char *at = om_skip_spaces(quiz->next);
    for (; om_piece_named(*at) != OM_NO_PIECE; at = om_skip_spaces(at + 1))
        *letters++ = om_piece_letter(om_piece_named(*at));
    *letters = '\0';
    return at;
}

bool om_quiz_after(const struct om_fumen_page *page, char comment[OM_FUMEN_MAX_COMMENT + 1])
{
    struct om_quiz quiz;
    if (!page->locks || page->piece.piece == OM_NO_PIECE || !om_read_quiz(page->comment, &quiz))
        return false;
    char letters[OM_FUMEN_MAX_COMMENT + 1] = "", after[2 * sizeof letters];
    const char *rest = om_quiz_letters(&quiz, letters);
    struct om_hand hand = {quiz.hold, om_piece_named(letters[0]), om_piece_named(letters[1])};
    bool holds = page->piece.piece != hand.falling;
    if (holds && page->piece.piece != om_piece_after_hold(hand))
        return false;
    int held = holds ? hand.falling : hand.held;
    const char hold[2] = {held == OM_NO_PIECE ? '\0' : om_piece_letter(held)};
    const char *left = letters + om_pieces_taken(hand, holds);
    if (*left)
        snprintf(after, sizeof after, "%s[%s](%c)%s%s", mark, hold, *left, left + 1, rest);
    else if (*hold) /* the last piece comes out of hold */
        snprintf(after, sizeof after, "%s[](%s)%s", mark, hold, rest);
    else
        snprintf(after, sizeof after, "%s", rest + (*rest == ';'));
    memcpy(comment, after, strlen(after) + 1);
    return true;
}
