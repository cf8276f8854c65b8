#include "format/pieces/terms.h"

#include "format/text/number.h"

#include <string.h>

static struct om_span trimmed(const char *start, const char *end)
{
    while (start < end && om_is_space(*start))
        start++;
    while (end > start && om_is_space(end[-1]))
        end--;
    return (struct om_span){start, end - start};
}

static omino_status parse_count(struct om_span text, int64_t *count, omino_error *error)
{
    uint64_t value;
    OM_TRY(om_parse_count_at(text.text, text.length, 0, OM_MAX_JSON_INTEGER, &value, error));
    *count = (int64_t)value;
    return OMINO_OK;
}

omino_status om_parse_counts(struct om_span text, struct om_terms *terms, omino_error *error)
{
    const char *dots = text.text, *end = text.text + text.length;
    while (dots + 1 < end && memcmp(dots, "..", 2) != 0)
        dots++;
    if (dots + 1 >= end)
        return parse_count(trimmed(text.text, end), &terms->stock, error);
    struct om_span least = trimmed(text.text, dots), most = trimmed(dots + 2, end);
    terms->has_range = true;
    if (least.length || !most.length)
        OM_TRY(parse_count(least.length ? least : text, &terms->least, error));
    if (most.length)
        OM_TRY(parse_count(most, &terms->stock, error));
    if (terms->least > terms->stock)
        return om_bad_input(error, "the range '%.*s' is empty; write the smaller count first",
                            om_shown_length(text), text.text);
    return OMINO_OK;
}

omino_status om_parse_price(struct om_span text, struct om_terms *terms, omino_error *error)
{
    text = trimmed(text.text, text.text + text.length);
    int64_t price = 0, place = 0; /* the worth of the last digit after the point; 0 before that */
    size_t digits = 0, i = 0;
    for (; i < text.length && price <= OM_MAX_PRICE; i++) {
        int digit = text.text[i] - '0';
        if (text.text[i] == '.' && !place) {
            place = OMINO_PRICE_UNIT;
            continue;
        }
        if (!om_is_digit(text.text[i]))
            break;
        if (place == 1 && digit)
            return om_bad_input(error, "the price '%.*s' has more than four decimal places",
                                om_shown_length(text), text.text);
        place /= place > 1 ? 10 : 1;
        price = place ? price + digit * place : 10 * price + digit * OMINO_PRICE_UNIT;
        digits++;
    }
    if (price > OM_MAX_PRICE)
        return om_bad_input(error, "the price '%.*s' is too high; the limit is %d",
                            om_shown_length(text), text.text,
                            (int)(OM_MAX_PRICE / OMINO_PRICE_UNIT));
    if (!digits || i < text.length)
        return om_bad_input(error, "'%.*s' is not a price; write it like 10 or 0.09",
                            om_shown_length(text), text.text);
    terms->price = price;
    terms->has_price = true;
    return OMINO_OK;
}
