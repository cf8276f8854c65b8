#include "format/grid/marks.h"

#include "base/utf8.h"

#include <string.h>

static const char *const marks_of[] = {
    [OM_CELL_EMPTY] = "0._-\u2591\u25a1\u25fb\u2b1c\u25cb\u00b7",    /* ░ □ ◻ ⬜ ○ · */
    [OM_CELL_FULL] = "1#XxOo*@\u2588\u2593\u25a0\u25fc\u2b1b\u25cf", /* █ ▓ ■ ◼ ⬛ ● */
};

enum { BYTE_MASK = 255 }; /* how images write a filled cell, and its code */

struct spelling {
    enum om_cell_value value;
    uint32_t code;
};

/* 1, 1., 1.0, 1,0 and 1.000e+00 are all the same. */
static struct spelling spell_number(const char *at, const char *end)
{
    static const struct spelling bad = {OM_CELL_BAD};
    bool negative = *at == '-';
    at += negative || *at == '+';
    struct spelling number = {*at == '0' ? OM_CELL_EMPTY : OM_CELL_FULL, (unsigned char)*at};
    if (end - at >= 3 && memcmp(at, "255", 3) == 0)
        number.code = BYTE_MASK;
    else if (at == end || (*at != '0' && *at != '1'))
        return bad;
    at += number.code == BYTE_MASK ? 3 : 1;
    if (end - at > 0 && (*at == '.' || *at == ','))
        at += 1 + strspn(at + 1, "0");
    if (end - at > 1 && (*at == 'e' || *at == 'E'))
        at += 1 + strspn(at + 1, "+-0");
    return at == end && !(negative && number.value == OM_CELL_FULL) ? number : bad;
}

static struct spelling spell(struct om_span cell, bool takes_letters)
{
    if (!cell.length)
        return (struct spelling){OM_CELL_BLANK};
    if (cell.length > (size_t)om_quoted_length(cell.text))
        return om_span_is(cell, "true")    ? (struct spelling){OM_CELL_FULL, '1'}
               : om_span_is(cell, "false") ? (struct spelling){OM_CELL_EMPTY, '0'}
                                           : spell_number(cell.text, cell.text + cell.length);
    char mark[5] = "";
    uint32_t code = 0;
    for (size_t i = 0; i < cell.length; i++)
        code = code << 8 | (unsigned char)(mark[i] = cell.text[i]);
    bool is_letter = om_is_letter(*mark);
    return (struct spelling){strstr(marks_of[OM_CELL_EMPTY], mark) ? OM_CELL_EMPTY
                             : strstr(marks_of[OM_CELL_FULL], mark) || (is_letter && takes_letters)
                                 ? OM_CELL_FULL
                                 : OM_CELL_BAD,
                             is_letter ? code & ~('a' - 'A') : code};
}

enum om_cell_value om_cell_value(struct om_span cell)
{
    return spell(cell, false).value;
}

static bool agrees(const struct om_marks *marks, struct spelling cell)
{
    uint32_t known = marks->of[cell.value].code, both = known ^ cell.code;
    return !known || !both || (both == ('#' ^ 'X') && (known == '#' || known == 'X')) ||
           (both == ('.' ^ '_') && (known == '.' || known == '_'));
}

enum om_cell_value om_take_cell(struct om_marks *marks, const struct om_line *line,
                                struct om_span cell)
{
    if (marks->takes_roles && cell.length == 1 && (*cell.text == '?' || *cell.text == '!')) {
        *(*cell.text == '?' ? &marks->has_optional : &marks->has_required) = true;
        return *cell.text == '?' ? OM_CELL_OPTIONAL : OM_CELL_REQUIRED;
    }
    struct spelling spelled = spell(cell, marks->takes_letters);
    if (spelled.value > OM_CELL_FULL)
        return spelled.value;
    if (!agrees(marks, spelled))
        return OM_CELL_BAD;
    struct om_cell_mark *mark = &marks->of[spelled.value];
    if (!mark->code)
        *mark = (struct om_cell_mark){spelled.code, cell, line};
    *(spelled.code == mark->code ? &mark->line : &mark->twin_line) = line;
    mark->twin = spelled.code == mark->code ? mark->twin : cell;
    mark->twins_meet |= mark->line == mark->twin_line;
    return spelled.value;
}

omino_status om_refuse_cell(const struct om_marks *marks, const struct om_text *text,
                            const struct om_line *line, struct om_span cell, omino_error *error)
{
    enum om_cell_value value = spell(cell, marks->takes_letters).value;
    const struct om_cell_mark *known = &marks->of[value == OM_CELL_FULL];
    if (value <= OM_CELL_FULL && known->code)
        return om_text_refuse(
            text, line, cell.text, error,
            "'%.*s' is mixed with the '%.*s' of line %zu; mark all %s cells alike",
            om_shown_length(cell), cell.text, om_shown_length(known->first), known->first.text,
            known->first_line->number, value == OM_CELL_FULL ? "filled" : "empty");
    if (om_span_is(cell, "...") || om_span_is(cell, "…"))
        return om_text_refuse(text, line, cell.text, error,
                              "'...' stands for cells that were left out; save the whole array, as "
                              "numpy.savetxt does");
    return om_text_refuse(text, line, cell.text, error,
                          "'%.*s' is not a cell; write 0 and 1, or draw with . and #%s",
                          om_shown_length(cell), cell.text,
                          strncmp(cell.text, OM_STRAY_BYTE, 3) == 0 ? ", and save as UTF-8" : "");
}

omino_status om_check_twins(const struct om_marks *marks, const struct om_text *text,
                            omino_error *error)
{
    for (const struct om_cell_mark *mark = marks->of; mark < marks->of + 2; mark++)
        if (mark->twin_line && !mark->twins_meet)
            return om_refuse_cell(marks, text, mark->twin_line, mark->twin, error);
    return OMINO_OK;
}
