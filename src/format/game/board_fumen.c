/* A page of a fumen as a board. */
#include "format/fumen/quiz.h"
#include "format/game/board_parts.h"

#include <stdio.h>

static size_t index_of_page(const struct om_drawn_board *drawn)
{
    return drawn->page ? drawn->page - 1 : 0;
}

omino_status om_take_fumen_page(const struct om_text *text, const struct om_fumen *fumen,
                                struct om_drawn_board *drawn, omino_error *error)
{
    struct om_board *board = &drawn->board;
    if (drawn->page > fumen->page_count)
        return om_bad_input(error, "%s: there is no page %zu; the fumen has %zu", text->name,
                            drawn->page, fumen->page_count);
    if (board->width && board->width != OM_FUMEN_WIDTH)
        return om_bad_input(error, "%s: a fumen is %d cells wide, but the board is %d", text->name,
                            OM_FUMEN_WIDTH, board->width);
    board->width = OM_FUMEN_WIDTH;
    struct om_fumen_page page = fumen->pages[index_of_page(drawn)];
    if (!om_quiz_after(&page, drawn->comment) && (page.has_own_comment || om_is_quiz(page.comment)))
        snprintf(drawn->comment, sizeof drawn->comment, "%s", page.comment);
    if (page.locks)
        om_fumen_place(&page);
    if (!drawn->keeps_full_rows)
        om_fumen_clear_rows(&page);
    drawn->paint = om_fumen_paint(&page);
    for (int y = 0; y < OM_FUMEN_HEIGHT; y++)
        for (int x = 0; x < OM_FUMEN_WIDTH; x++)
            board->columns[x] |= (uint64_t)(page.field[y][x] != OM_NO_BLOCK) << y;
    if (om_stack_height(board) > board->height)
        return om_bad_input(error, "%s: the stack is higher than the board's %d rows", text->name,
                            board->height);
    return OMINO_OK;
}

void om_note_loose_piece(const struct om_text *text, const struct om_fumen *fumen,
                         const struct om_drawn_board *drawn)
{
    const struct om_fumen_page *page = &fumen->pages[index_of_page(drawn)];
    if (!page->locks && page->piece.piece != OM_NO_PIECE)
        om_text_note(text, fumen->first_line,
                     "page %zu does not lock its %c, so that is no part of the board",
                     index_of_page(drawn) + 1, om_piece_letter(page->piece.piece));
}
