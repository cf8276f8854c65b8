#include "format/game/weights_list.h"

#include "format/text/list.h"
#include "format/text/number.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* Papers list Dellacherie's six features, the eight of BCTS, or all nine. */
enum { FEWEST_LISTED = 6 };

omino_status om_check_weight_count(size_t count, omino_error *error)
{
    if (count >= FEWEST_LISTED && count <= OM_FEATURE_COUNT)
        return OMINO_OK;
    return om_bad_input(error, "there are %zu weights; give the first %d to %d in order", count,
                        FEWEST_LISTED, OM_FEATURE_COUNT);
}

int om_feature_named(struct om_span name)
{
    int feature = 0;
    while (feature < OM_ALL_FEATURES && !om_span_is(name, om_feature_name(feature)))
        feature++;
    return feature;
}

/* A comma between digits where numbers are also split without one, by other marks on the line or by
 * being in a column; or NULL. */
static const char *decimal_comma(const struct om_list *list)
{
    const char *comma = NULL;
    int commas = 0;
    bool split_otherwise = false;
    for (const char *at = list->scanner.line->text; *at && *at != '#'; at++) {
        commas += *at == ',';
        if (!om_is_digit(*at))
            continue;
        const char *next = om_skip_spaces(at + 1);
        if (at[1] == ',' && om_is_digit(at[2]))
            comma = comma ? comma : at + 1;
        split_otherwise |= *next == ';' || (next > at + 1 && !strchr(",]#", *next));
    }
    return split_otherwise || (commas == 1 && list->layout == OM_BARE_LIST) ? comma : NULL;
}

/* A blank cell is 0. A comma is left in a cell only where something else splits the cells. */
static omino_status read_weight(const struct om_list *list, struct om_span text, locale_t locale,
                                double *weight, omino_error *error)
{
    char number[64] = "", *end = number;
    for (size_t i = 0; i < text.length && text.length < sizeof number; i++)
        number[i] = text.text[i] == ',' ? '.' : text.text[i];
    *weight = strtod_l(number, &end, locale);
    if ((size_t)(end - number) != text.length)
        return om_list_refuse(list, text.text, error, "'%.*s' is not a number",
                              om_shown_length(text), text.text);
    return OMINO_OK;
}

/* Labels name the features if they stand beside the weights, or if any of them is a feature. */
static bool is_labelled_by_name(struct om_list list)
{
    struct om_item item;
    while (om_list_next(&list, &item, NULL) == OMINO_OK && item.label.text)
        if (om_feature_named(item.label) < OM_ALL_FEATURES ||
            (list.layout != OM_LABELLED_ROW && !om_is_digit(*item.label.text)))
            return true;
    return false;
}

/* A feature whose weight is a word must not pass for a header. */
static omino_status check_headings(const struct om_list *list, omino_error *error)
{
    const struct om_text *text = list->scanner.text;
    for (const struct om_line *line = text->lines; line < list->next; line++) {
        int feature = om_feature_named((struct om_span){line->text, strcspn(line->text, ",;:\t ")});
        if (feature < OM_ALL_FEATURES)
            return om_text_refuse(text, line, NULL, error, "the weight of %s is not a number",
                                  om_feature_name(feature));
    }
    return OMINO_OK;
}

static omino_status read_by_name(struct om_list *list, locale_t locale, double *weights,
                                 omino_error *error)
{
    bool is_given[OM_ALL_FEATURES] = {false};
    if (list->layout == OM_LABELLED_COLUMN)
        OM_TRY(check_headings(list, error));
    for (struct om_item item;;) {
        OM_TRY(om_list_next(list, &item, error));
        if (!item.text.text)
            return OMINO_OK;
        int feature = om_feature_named(item.label);
        if (feature == OM_ALL_FEATURES)
            return om_list_refuse_label(
                list, &item, error, "there is no feature '%.*s'; 'omino tune --help' lists them",
                om_shown_length(item.label), item.label.text);
        if (is_given[feature])
            return om_list_refuse_label(list, &item, error, "%s is listed twice",
                                        om_feature_name(feature));
        is_given[feature] = true;
        OM_TRY(read_weight(list, item.text, locale, &weights[feature], error));
    }
}

/* The number of weights varies, so a line more or less in a column would shift them unnoticed. */
static omino_status check_column(const struct om_list *list, const struct om_line *const *lines,
                                 size_t count, omino_error *error)
{
    const struct om_text *text = list->scanner.text;
    if (list->bare_zero && count > FEWEST_LISTED)
        return om_text_refuse(text, list->bare_zero, NULL, error,
                              "this could be a weight or pandas' header; write 0.0, or remove it");
    const struct om_line *gap = NULL;
    bool has_neighbours = false;
    for (size_t i = 1; i < OM_MIN(count, OM_FEATURE_COUNT); i++) {
        if (lines[i] == lines[i - 1] || strchr(lines[i]->text, '#'))
            return OMINO_OK;
        has_neighbours |= lines[i] == lines[i - 1] + 1;
        gap = !gap && !lines[i][-1].length ? lines[i] - 1 : gap;
    }
    if (gap && has_neighbours && list->layout == OM_BARE_LIST)
        return om_text_refuse(text, gap, NULL, error,
                              "this blank line could be a weight of 0; write 0, or remove it");
    return OMINO_OK;
}

static omino_status read_in_order(struct om_list *list, locale_t locale, double *weights,
                                  omino_error *error)
{
    const struct om_line *lines[OM_FEATURE_COUNT];
    size_t count = 0;
    for (struct om_item item;; count++) {
        OM_TRY(om_list_next(list, &item, error));
        if (!item.text.text)
            break;
        OM_TRY(om_list_check_order(list, &item, count, error));
        const char *comma =
            item.label.text || count > OM_FEATURE_COUNT ? NULL : decimal_comma(list);
        if (comma)
            return om_list_refuse(list, comma, error, "write decimals with a point");
        double weight;
        OM_TRY(read_weight(list, item.text, locale, &weight, error));
        if (count < OM_FEATURE_COUNT) {
            weights[count] = weight;
            lines[count] = list->scanner.line;
        }
    }
    OM_TRY(check_column(list, lines, count, error));
    return om_name_error(list->scanner.text->name, om_check_weight_count(count, error), error);
}

/* The host program's locale may write a decimal comma. */
omino_status om_read_weight_list(const struct om_text *text, double *weights, omino_error *error)
{
    locale_t locale = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    if (!locale)
        return om_no_memory(error);
    struct om_list list = om_list_start(text, OM_NUMBER_CHARACTERS);
    omino_status status =
        (is_labelled_by_name(list) ? read_by_name : read_in_order)(&list, locale, weights, error);
    freelocale(locale);
    if (status == OMINO_OK)
        om_list_note(&list);
    return status;
}
