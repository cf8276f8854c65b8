#include "format/game/weights_list.h"

#include "format/text/list.h"
#include "format/text/number.h"
#include "format/text/remark.h"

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

omino_status om_find_feature(const char *name, int *feature, omino_error *error)
{
    for (*feature = 0; *feature < OM_ALL_FEATURES; ++*feature)
        if (strcmp(name, om_feature_name(*feature)) == 0)
            return OMINO_OK;
    return om_offer_features(om_bad_input(error, "there is no feature '%.40s'", name), error);
}

omino_status om_find_term(const char *name, int *term, omino_error *error)
{
    for (*term = 0; *term < OM_TERM_COUNT; ++*term)
        if (strcmp(name, om_term_name(*term)) == 0)
            return OMINO_OK;
    return om_bad_input(error, "the versus agent has no term '%.40s'", name);
}

omino_status om_offer_features(omino_status status, omino_error *error)
{
    for (int feature = 0; feature < OM_ALL_FEATURES; feature++)
        om_error_append(error, "%s %s", feature ? "," : "; the features are",
                        om_feature_name(feature));
    return status;
}

/* A blank cell is 0. A comma is left in a cell only where something else splits the cells. */
static omino_status read_weight(const struct om_text *text, struct om_item item, locale_t locale,
                                double *weight, omino_error *error)
{
    char number[64] = "", *end = number;
    for (size_t i = 0; i < item.text.length && item.text.length < sizeof number; i++)
        number[i] = item.text.text[i] == ',' ? '.' : item.text.text[i];
    *weight = strtod_l(number, &end, locale);
    if ((size_t)(end - number) != item.text.length)
        return om_text_refuse(text, item.line, item.text.text, error, "'%.*s' is not a number",
                              om_shown_length(item.text), item.text.text);
    return OMINO_OK;
}

/* Labels name the features if they stand beside the weights, or if any of them is a feature. */
static bool is_labelled_by_name(const struct om_list *list, const struct om_item *items)
{
    for (size_t i = 0; i < list->count && items[i].label.text; i++)
        if (om_feature_named(items[i].label) < OM_ALL_FEATURES ||
            (list->layout != OM_LABELLED_ROW && !om_is_digit(*items[i].label.text)))
            return true;
    return false;
}

/* A feature whose weight is a word must not pass for a header. */
static omino_status check_headings(const struct om_list *list, omino_error *error)
{
    for (const struct om_line *line = list->text->lines; line < list->first; line++) {
        int feature = om_feature_named((struct om_span){line->text, strcspn(line->text, ",;:\t ")});
        if (feature < OM_ALL_FEATURES)
            return om_text_refuse(list->text, line, NULL, error, "the weight of %s is not a number",
                                  om_feature_name(feature));
    }
    return OMINO_OK;
}

static omino_status read_by_name(struct om_list *list, const struct om_item *items, locale_t locale,
                                 double *weights, omino_error *error)
{
    bool is_given[OM_ALL_FEATURES] = {false};
    if (list->layout == OM_LABELLED_COLUMN)
        OM_TRY(check_headings(list, error));
    for (const struct om_item *item = items; item < items + list->count; item++) {
        int feature = om_feature_named(item->label);
        if (feature == OM_ALL_FEATURES)
            return om_offer_features(om_text_refuse(list->text, item->label_line, item->label.text,
                                                    error, "there is no feature '%.*s'",
                                                    om_shown_length(item->label), item->label.text),
                                     error);
        if (is_given[feature])
            return om_text_refuse(list->text, item->label_line, item->label.text, error,
                                  "%s is listed twice", om_feature_name(feature));
        is_given[feature] = true;
        OM_TRY(read_weight(list->text, *item, locale, &weights[feature], error));
    }
    return OMINO_OK;
}

/* One comma may be a decimal comma, and so may several where spaces split numbers too. */
static bool splits_by_commas(const struct om_line *line)
{
    for (const char *at = line->text; *at && *at != '#'; at++)
        if (om_is_digit(*at) && at[1] == ' ' &&
            strspn(om_skip_spaces(at + 1), OM_NUMBER_CHARACTERS))
            return false;
    return strchr(line->text, ',') != strrchr(line->text, ',');
}

/* The number of weights varies, so a cell more or less would shift them unnoticed. */
static omino_status check_bare_list(const struct om_list *list, const struct om_item *items,
                                    omino_error *error)
{
    if (strcmp(list->first->text, "0") == 0 && list->count > FEWEST_LISTED)
        return om_text_refuse(list->text, list->first, NULL, error,
                              "this could be a weight or pandas' header; write 0.0, or remove it");
    if (list->count > FEWEST_LISTED && items[0].line != items[1].line &&
        items[1].line == items[3].line)
        return om_text_refuse(list->text, items->line, NULL, error,
                              "this could be a weight or a title; put it in the row, or after //");
    const struct om_line *gap = NULL;
    bool has_neighbours = false, is_column = true;
    for (size_t i = 0; i < list->count; i++) {
        const struct om_line *line = items[i].line, *before = i ? items[i - 1].line : NULL;
        const char *comma = i && line == before ? items[i].text.text - 1 : "";
        if (line != before && !items[i].text.length)
            return om_text_refuse(list->text, line, NULL, error,
                                  "the first cell is blank; fill it, or remove the empty column");
        if (*comma == ',' && om_is_digit(comma[1]) && !splits_by_commas(line))
            return om_text_refuse(list->text, line, comma, error, "write decimals with a point");
        is_column &= line != before && !strchr(line->text, '#');
        has_neighbours |= before && line == before + 1;
        gap = !gap && before && line != before && !line[-1].length ? line - 1 : gap;
    }
    if (gap && has_neighbours && is_column)
        return om_text_refuse(list->text, gap, NULL, error,
                              "this blank line could be a weight of 0; write 0, or remove it");
    return OMINO_OK;
}

static omino_status read_in_order(struct om_list *list, const struct om_item *items,
                                  locale_t locale, double *weights, omino_error *error)
{
    for (size_t i = 0; i < list->count; i++) {
        double spare;
        OM_TRY(om_check_position(list, items[i], i, error));
        OM_TRY(read_weight(list->text, items[i], locale,
                           i < OM_FEATURE_COUNT ? &weights[i] : &spare, error));
    }
    if (list->layout == OM_BARE_LIST)
        OM_TRY(check_bare_list(list, items, error));
    return om_name_error(list->text->name, om_check_weight_count(list->count, error), error);
}

/* The host program's locale may write a decimal comma. */
omino_status om_read_weight_list(const struct om_text *text, double *weights, omino_error *error)
{
    struct om_list list;
    struct om_item items[OM_MOST_NUMBERS];
    OM_TRY(om_read_numbers(text, &list, items, error));
    locale_t locale = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    if (!locale)
        return om_no_memory(error);
    omino_status status = (is_labelled_by_name(&list, items) ? read_by_name : read_in_order)(
        &list, items, locale, weights, error);
    freelocale(locale);
    if (status == OMINO_OK)
        om_note_skipped(text, list.first, list.end);
    return status;
}
