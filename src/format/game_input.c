#include "format/game_input.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { LIST_SIZE = 160 };

static const char between_cells[] = " \t,;|\"";

static void append_name(char list[LIST_SIZE], const char *name)
{
    size_t used = strlen(list);
    snprintf(list + used, LIST_SIZE - used, "%s%s", used ? ", " : "", name);
}

/* The bytes of the UTF-8 character at `text`, so that a message quotes all of it. */
static int character_length(const char *text)
{
    int length = 1;
    while ((text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

omino_status om_find_rules(const char *name, const struct om_rules **rules, omino_error *error)
{
    char names[LIST_SIZE] = "";
    for (int i = 0; (*rules = om_rules_at(i)); i++) {
        if (name && strcmp(name, (*rules)->name) == 0)
            return OMINO_OK;
        append_name(names, (*rules)->name);
    }
    if (!name)
        return om_bad_input(error, "no rules are given; choose from %s", names);
    return om_bad_input(error, "there are no rules '%.40s'; choose from %s", name, names);
}

/* Only counts if `pieces` is NULL. */
static omino_status scan_queue(const struct om_text *text, uint8_t *pieces, size_t *count,
                               omino_error *error)
{
    *count = 0;
    for (const struct om_line *line = text->lines; line < text->lines + text->line_count; line++) {
        for (const char *at = line->text; *at; at++) {
            int piece = om_piece_named(*at);
            if (piece == OM_NO_PIECE && strchr(" \t,;\"'[]", *at))
                continue;
            if (piece == OM_NO_PIECE)
                return om_text_refuse(text, line, at, error,
                                      "'%.*s' is no piece; the letters are I, J, L, O, S, T and Z",
                                      character_length(at), at);
            if (pieces)
                pieces[*count] = (uint8_t)piece;
            ++*count;
        }
    }
    return *count ? OMINO_OK : om_bad_input(error, "%s: there is no piece in it", text->name);
}

omino_status om_read_queue(const struct om_text *text, uint8_t **pieces, size_t *count,
                           omino_error *error)
{
    *pieces = NULL;
    OM_TRY(scan_queue(text, NULL, count, error));
    *pieces = om_allocate(*count, sizeof **pieces);
    return *pieces ? scan_queue(text, *pieces, count, error) : om_no_memory(error);
}

/* Cells are run together or all apart. Otherwise 1.0 would be three cells, and a blank field none.
 */
static bool is_evenly_split(const char *start, const char *end)
{
    int joined = 0, apart = 0, commas = 0;
    for (const char *at = start, *latest = NULL; at < end; at++) {
        commas += *at == ',' || *at == ';' || (*at == '\t' && latest);
        if (strchr(between_cells, *at))
            continue;
        joined += latest && at == latest + 1;
        apart += latest && at > latest + 1;
        latest = at;
    }
    return !apart || (!joined && (!commas || commas == apart));
}

/* Slides a row in under the board's others, and leaves `*at` at its end. */
static omino_status read_row(const struct om_text *text, const struct om_line *line,
                             const char **at, struct om_board *board, omino_error *error)
{
    const char *start = *at;
    if (!is_evenly_split(start, start + strcspn(start, "/")))
        return om_text_refuse(text, line, start, error,
                              "each cell of this row must be one character, such as # or .");
    int width = 0, filled = 0;
    for (; **at && **at != '/'; ++*at) {
        if (strchr(between_cells, **at))
            continue;
        bool is_block = strchr("#1XxGg", **at) || om_piece_named(**at) != OM_NO_PIECE;
        if (!is_block && !strchr("._0", **at))
            return om_text_refuse(text, line, *at, error,
                                  "'%.*s' is no cell; write # for a block and . for none",
                                  character_length(*at), *at);
        if (width == OM_MAX_BOARD_WIDTH)
            return om_text_refuse(text, line, *at, error, "a board is at most %d cells wide",
                                  OM_MAX_BOARD_WIDTH);
        board->columns[width] = board->columns[width] << 1 | is_block;
        width++;
        filled += is_block;
    }
    board->width = board->width ? board->width : width;
    if (!width)
        return om_text_refuse(text, line, start, error, "this row has no cells; write . for each");
    if (width != board->width)
        return om_text_refuse(text, line, start, error,
                              "this row has %d cells, but the board is %d wide", width,
                              board->width);
    if (filled == width)
        return om_text_refuse(text, line, start, error,
                              "this row is full, so it would have been cleared; take it out");
    if (om_stack_height(board) > board->height)
        return om_text_refuse(text, line, start, error,
                              "the stack is higher than the board's %d rows", board->height);
    return OMINO_OK;
}

omino_status om_read_board(const struct om_text *text, struct om_board *board, omino_error *error)
{
    *board = (struct om_board){.width = board->width, .height = board->height};
    OM_TRY(om_check_no_gap(text, error));
    for (const struct om_line *line = text->lines; line < text->lines + text->line_count; line++)
        for (const char *at = line->text; *at; at += *at == '/')
            OM_TRY(read_row(text, line, &at, board, error));
    return OMINO_OK;
}

omino_status om_find_agent(const char *name, const struct om_setup *setup, struct om_agent *agent,
                           omino_error *error)
{
    if (om_agent_named(name, setup, agent))
        return om_agent_check(agent, name, setup, error);
    return om_load_agent(name, agent, error);
}

omino_status om_load_agent(const char *name, struct om_agent *agent, omino_error *error)
{
    if (!om_path_exists(name)) {
        char names[LIST_SIZE] = "";
        for (int i = 0; om_agent_name_at(i); i++)
            append_name(names, om_agent_name_at(i));
        return om_bad_input(error, "there is no agent or weights file '%.200s'; the agents are %s",
                            name, names);
    }
    struct om_text text;
    omino_status status = om_text_read(name, &text, error);
    if (status == OMINO_OK)
        status = om_read_weights(&text, agent, error);
    om_text_free(&text);
    return status;
}
