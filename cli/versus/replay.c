#include "versus/replay.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdarg.h>
#include <string.h>

static void append(struct versus_replay *replay, struct om_fumen_page page)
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

void versus_replay_add(struct versus_replay *replay, const struct om_paint *paint,
                       struct om_pose piece, const char *format, ...)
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

void versus_replay_take(struct versus_replay *replay, struct versus_replay *part)
{
    for (size_t i = 0; i < part->count; i++)
        append(replay, part->pages[i]);
    replay->is_cut |= part->is_cut;
    replay->is_starved |= part->is_starved;
    free(part->pages);
    *part = (struct versus_replay){0};
}

void versus_replay_free(struct versus_replay *replay)
{
    for (size_t i = 0; i < replay->count; i++)
        free((char *)replay->pages[i].comment);
    free(replay->pages);
}

omino_status versus_write_replay(FILE *file, const void *content, omino_error *error)
{
    const struct versus_replay *replay = content;
    if (replay->is_starved)
        return om_no_memory(error);
    struct om_fumen_page empty = om_fumen_page_of(NULL);
    char *text;
    OM_TRY(om_fumen_write(replay->count ? replay->pages : &empty, OM_MAX(replay->count, 1), &text,
                          error));
    fprintf(file, "%s\n", text);
    free(text);
    return OMINO_OK;
}
