#include "format/game/game_input.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "format/text/list.h"
#include "format/text/remark.h"

#include <stdio.h>
#include <string.h>

enum { LIST_SIZE = 160 };

static void append_name(char list[LIST_SIZE], const char *name)
{
    size_t used = strlen(list);
    snprintf(list + used, LIST_SIZE - used, "%s%s", used ? ", " : "", name);
}

struct queue {
    uint8_t *pieces;
    size_t count, capacity;
};

static omino_status take_pieces(struct om_list *list, struct om_item item, omino_error *error)
{
    struct queue *queue = list->context;
    OM_TRY(om_check_position(list, item, list->count, error));
    if (!OM_RESERVE(queue->pieces, queue->capacity, queue->count + item.text.length))
        return om_no_memory(error);
    for (const char *at = item.text.text; at < item.text.text + item.text.length; at++) {
        int piece = om_piece_named(*at);
        if (piece != OM_NO_PIECE)
            queue->pieces[queue->count++] = (uint8_t)piece;
        else if (!strchr("\"', \t", *at))
            return om_text_refuse(list->text, item.line, at, error,
                                  "'%.*s' is no piece; the letters are I, J, L, O, S, T and Z",
                                  om_quoted_length(at), at);
    }
    return OMINO_OK;
}

omino_status om_read_queue(const struct om_text *text, uint8_t **pieces, size_t *count,
                           omino_error *error)
{
    struct queue queue = {0};
    struct om_list list = {text, "IJLOSTZijlostz", take_pieces, &queue};
    omino_status status = om_read_list(&list, error);
    if (status == OMINO_OK && !queue.count)
        status = om_bad_input(error, "%s: there is no piece in it", text->name);
    if (status == OMINO_OK)
        om_note_skipped(text, list.first, list.end);
    else
        free(queue.pieces);
    *pieces = status == OMINO_OK ? queue.pieces : NULL;
    *count = queue.count;
    return status;
}

omino_status om_parse_queue(const char *name, const char *letters, const omino_notes *notes,
                            uint8_t **pieces, size_t *count, omino_error *error)
{
    *pieces = NULL;
    struct om_text text;
    omino_status status = om_text_from_bytes(name, letters, strlen(letters), notes, &text, error);
    if (status == OMINO_OK)
        status = om_read_queue(&text, pieces, count, error);
    om_text_free(&text);
    return status;
}

omino_status om_load_queue(const char *path, const omino_notes *notes, uint8_t **pieces,
                           size_t *count, omino_error *error)
{
    *pieces = NULL;
    struct om_text text;
    omino_status status = om_text_read(path, notes, &text, error);
    if (status == OMINO_OK)
        status = om_read_queue(&text, pieces, count, error);
    om_text_free(&text);
    return status;
}

omino_status om_parse_hold(const char *letter, const struct om_rules *rules, int *piece,
                           omino_error *error)
{
    *piece = OM_NO_PIECE;
    if (!letter || !*letter)
        return OMINO_OK;
    if (!om_rules_have_key(rules, OMINO_KEY_HOLD))
        return om_bad_input(error, "the %s rules have no hold", rules->name);
    *piece = om_piece_named(*letter);
    if (*piece == OM_NO_PIECE || letter[1])
        return om_bad_input(error, "the hold takes one of I, J, L, O, S, T and Z, not '%.40s'",
                            letter);
    return OMINO_OK;
}

omino_status om_set_garbage(struct om_setup *setup, double rows_a_piece, omino_error *error)
{
    if (!(rows_a_piece >= 0 && rows_a_piece <= OM_MAX_GARBAGE))
        return om_bad_input(error, "garbage comes at 0 to %d rows a piece, not %g", OM_MAX_GARBAGE,
                            rows_a_piece);
    if (rows_a_piece > 0 && !setup->rules->has_attack)
        return om_bad_input(error, "the %s rules have no garbage", setup->rules->name);
    setup->garbage = rows_a_piece;
    return OMINO_OK;
}

omino_status om_set_level(struct om_setup *setup, uint64_t level, omino_error *error)
{
    if (level && !setup->rules->has_attack)
        return om_bad_input(error, "`level`: the %s rules have no levels", setup->rules->name);
    if (level > OM_MAX_LEVEL)
        return om_bad_input(error, "`level` goes from 1 to %d", OM_MAX_LEVEL);
    setup->first_level = (int)OM_MAX(level, 1);
    return OMINO_OK;
}

omino_status om_find_agent(const char *name, const struct om_setup *setup, const omino_notes *notes,
                           struct om_agent *agent, omino_error *error)
{
    if (!om_agent_named(name, setup, agent))
        OM_TRY(om_load_agent(name, notes, agent, error));
    return om_agent_check(agent, name, setup, error);
}

omino_status om_load_agent(const char *name, const omino_notes *notes, struct om_agent *agent,
                           omino_error *error)
{
    if (!om_path_exists(name)) {
        char names[LIST_SIZE] = "";
        for (int i = 0; om_agent_name_at(i); i++)
            append_name(names, om_agent_name_at(i));
        return om_bad_input(error, "there is no agent or weights file '%.200s'; the agents are %s",
                            name, names);
    }
    struct om_text text;
    omino_status status = om_text_read(name, notes, &text, error);
    if (status == OMINO_OK)
        status = om_read_weights(&text, agent, error);
    om_text_free(&text);
    return status;
}
