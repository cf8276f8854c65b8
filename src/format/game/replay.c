#include "format/game/replay.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdarg.h>
#include <string.h>

omino_status om_check_fits_fumen(const struct om_game *game, omino_error *error)
{
    int rows = OM_MAX(game->setup->shown_rows, om_stack_height(&game->board));
    if (game->board.width != OM_FUMEN_WIDTH || rows > OM_FUMEN_HEIGHT)
        return om_bad_input(error,
                            "a fumen has %d columns and at most %d rows, and this game %dx%d",
                            OM_FUMEN_WIDTH, OM_FUMEN_HEIGHT, game->board.width, rows);
    return OMINO_OK;
}

static void append(struct om_replay *replay, struct om_fumen_page page)
{
    if (replay->count == OM_FUMEN_MAX_PAGES) {
        replay->is_cut = true;
    } else if (page.comment && OM_RESERVE(replay->pages, replay->capacity, replay->count + 1)) {
        replay->pages[replay->count++] = page;
        return;
    } else {
        replay->is_starved = true;
    }
    free((char *)page.comment);
}

void om_replay_add(struct om_replay *replay, const struct om_paint *paint, struct om_pose piece,
                   const char *format, ...)
{
    char comment[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(comment, sizeof comment, format, arguments);
    va_end(arguments);
    for (char *at = comment; *at; at++) /* a bot's words need not be UTF-8 */
        *at = *at >= ' ' && *at <= '~' ? *at : '?';
    struct om_fumen_page page = om_fumen_page_of(paint);
    if (om_fumen_fits(piece))
        page.piece = piece;
    page.comment = strdup(comment);
    append(replay, page);
}

static void add_quiz_page(struct om_replay *replay, const struct om_game *game,
                          const struct om_paint *paint, struct om_pose piece)
{
    char next[OM_MAX_PREVIEWS + 1];
    om_preview_letters(game, next);
    om_replay_add(replay, paint, piece, "#Q=[%s](%c)%s",
                  game->hold == OM_NO_PIECE ? "" : om_tetromino(game->hold)->name,
                  om_piece_letter(game->falling.piece), next);
}

void om_replay_add_history(struct om_replay *replay, const struct om_history *history,
                           const char *closing)
{
    struct om_game game = history->start;
    struct om_paint paint = history->paint;
    for (size_t i = 0; i < history->count; i++) {
        add_quiz_page(replay, &game, &paint, history->moves[i].placement);
        om_play_again(&game, &paint, history->moves[i]);
    }
    om_replay_add(replay, &paint, (struct om_pose){.piece = OM_NO_PIECE}, "%s", closing);
    replay->is_cut |= history->is_cut;
}

void om_replay_take(struct om_replay *replay, struct om_replay *part)
{
    for (size_t i = 0; i < part->count; i++)
        append(replay, part->pages[i]);
    replay->is_cut |= part->is_cut;
    replay->is_starved |= part->is_starved;
    free(part->pages);
    *part = (struct om_replay){0};
}

void om_replay_free(struct om_replay *replay)
{
    for (size_t i = 0; i < replay->count; i++)
        free((char *)replay->pages[i].comment);
    free(replay->pages);
}

omino_status om_replay_text(const struct om_replay *replay, char **text, omino_error *error)
{
    if (replay->is_starved)
        return om_no_memory(error);
    struct om_fumen_page empty = om_fumen_page_of(NULL);
    return om_fumen_write(replay->count ? replay->pages : &empty, OM_MAX(replay->count, 1), text,
                          error);
}

omino_status om_write_replay(FILE *file, const void *content, omino_error *error)
{
    char *text;
    OM_TRY(om_replay_text(content, &text, error));
    fprintf(file, "%s\n", text);
    free(text);
    return OMINO_OK;
}
