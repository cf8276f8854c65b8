#include "format/tower/jets_input.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "format/text/list.h"
#include "format/text/number.h"
#include "format/text/remark.h"
#include "format/text/scanner.h"

#include <string.h>
#include <strings.h>

static omino_status refuse_jet(const struct om_text *text, const struct om_line *line,
                               const char *at, omino_error *error)
{
    if (at > line->text && at[-1] == '<' &&
        (strncasecmp(at, "!doctype", 8) == 0 || strncasecmp(at, "html", 4) == 0))
        return om_text_refuse(text, line, at, error,
                              "this is a web page; save only the jets, as plain text");
    if (strncmp(at, "&lt;", 4) == 0 || strncmp(at, "&gt;", 4) == 0)
        return om_text_refuse(text, line, at, error,
                              "'%.4s' is not a jet; write < for &lt; and > for &gt;", at);
    if (om_is_space(*at))
        return om_text_refuse(text, line, at, error, "a %s is not a jet; only < and > are",
                              *at == ' ' ? "space" : "tab");
    return om_text_refuse(text, line, at, error, "'%.*s' is not a jet; only < and > are",
                          om_utf8_length(at), at);
}

static const struct om_quota jet_quota = {{'<', '>'}, OM_MAX_JETS, "jets"};

omino_status om_read_jet_text(const char *path, const omino_notes *notes, struct om_text *text,
                              omino_error *error)
{
    *text = (struct om_text){.name = path};
    struct om_bytes bytes;
    OM_TRY(om_read_file(path, &jet_quota, &bytes, error));
    bytes.notes = notes;
    return om_text_adopt(&bytes, text, error);
}

/* They may stand under a title, and in quotes as a program or a spreadsheet has them. */
static omino_status append_lines(const struct om_text *text, struct om_jets *jets,
                                 omino_error *error)
{
    static const char quotes[] = "\"'";
    const struct om_line *line = text->lines + om_count_titles_over_letters(text, "<>", quotes);
    const struct om_line *first = line;
    const char *literal = om_literal_start(line, quotes);
    for (const char *at = literal; line < text->lines + text->line_count; line++, at = NULL) {
        at = at ? at : om_skip_spaces(line->text);
        at += literal ? strspn(at, quotes) : 0;
        at += om_jets_append(jets, at, line->text + line->length - at);
        at += literal ? strspn(at, quotes) : 0;
        if (*at)
            return refuse_jet(text, line, at, error);
    }
    om_note_skipped(text, first, line);
    return OMINO_OK;
}

static omino_status take_jets(struct om_list *list, struct om_item item, omino_error *error)
{
    OM_TRY(om_check_position(list, item, list->count, error));
    size_t taken = om_jets_append(list->context, item.text.text, item.text.length);
    return taken < item.text.length
               ? refuse_jet(list->text, item.line, item.text.text + taken, error)
               : OMINO_OK;
}

/* Jets that are run together skip the reader of lists, which would search their one long line. */
static omino_status append_jets(const struct om_text *text, struct om_jets *jets,
                                omino_error *error)
{
    const char *last = om_text_end(text)[-1].text;
    bool has_header = strcmp(text->lines->text, "0") == 0; /* as pandas calls a column */
    if (!has_header && *last && strchr("<>", last[0]) && last[1] && !strchr(",;\t", last[1]))
        return append_lines(text, jets, error);
    struct om_list list = {text, "<>", take_jets, jets};
    OM_TRY(om_read_list(&list, error));
    om_note_skipped(text, list.first, list.end);
    return OMINO_OK;
}

omino_status om_read_jets(const struct om_text *text, struct om_jets *jets, omino_error *error)
{
    size_t size = 0;
    for (size_t i = 0; i < text->line_count; i++)
        size += text->lines[i].length;
    if (size > OM_MAX_JETS)
        for (size_t i = 0, count = 0; i < text->line_count; i++)
            OM_TRY(om_check_quota(&jet_quota, text->name, text->lines[i].text,
                                  text->lines[i].length, &count, error));
    if (!om_jets_start(jets, size))
        return om_no_memory(error);
    omino_status status = append_jets(text, jets, error);
    if (status == OMINO_OK && !jets->length)
        status = om_bad_input(error, "%s: there are no jets in it", text->name);
    if (status != OMINO_OK) {
        free(jets->bits);
        return status;
    }
    om_jets_finish(jets);
    return OMINO_OK;
}

/* One clean line is packed where it lies: for the puzzle, a copy would show in the time. */
omino_status om_jets_from_bytes(const char *data, size_t size, const omino_notes *notes,
                                struct om_jets *jets, omino_error *error)
{
    size_t length = size;
    while (length && (data[length - 1] == '\n' || data[length - 1] == '\r'))
        length--;
    if (!length)
        return om_bad_input(error, "there are no jets; give at least one < or >");
    if (length <= OM_MAX_JETS) {
        if (!om_jets_start(jets, length))
            return om_no_memory(error);
        if (om_jets_append(jets, data, length) == length) {
            om_jets_finish(jets);
            return OMINO_OK;
        }
        free(jets->bits);
    }
    OM_TRY(om_check_quota(&jet_quota, "jets", data, size, &(size_t){0}, error));
    struct om_text text;
    OM_TRY(om_text_from_bytes("jets", data, size, notes, &text, error));
    omino_status status = om_read_jets(&text, jets, error);
    om_text_free(&text);
    return status;
}
