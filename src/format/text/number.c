#include "format/text/number.h"

#include "base/bits.h"
#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Skips digits, and underscores that stand between two. */
static const char *skip_digits(const char *text)
{
    const char *end = text;
    while (om_is_digit(*end) || (*end == '_' && end > text && om_is_digit(end[1])))
        end++;
    return end;
}

static uint64_t saturating_multiply(uint64_t a, uint64_t b, bool *overflow)
{
    uint64_t product;
    *overflow |= __builtin_mul_overflow(a, b, &product);
    return *overflow ? UINT64_MAX : product;
}

static uint64_t value_of_digits(const char *start, const char *end, bool *overflow)
{
    uint64_t value = 0;
    for (const char *c = start; c < end; c++)
        if (om_is_digit(*c)) {
            value = saturating_multiply(value, 10, overflow);
            *overflow |= __builtin_add_overflow(value, *c - '0', &value);
        }
    return *overflow ? UINT64_MAX : value;
}

bool om_split_count(const char *text, struct om_count_parts *parts)
{
    const char *end = skip_digits(text), *rest = end;
    if (end == text)
        return false;
    uint64_t decimals = 0;
    if (*rest == '.' && om_is_digit(rest[1])) {
        const char *point = rest++;
        for (; om_is_digit(*rest); rest++)
            if (*rest != '0') {
                end = rest + 1;
                decimals = rest - point;
            }
    }
    *parts = (struct om_count_parts){text, end - text, .is_power = *rest == '^'};
    if (*rest == '^' || *rest == 'e' || *rest == 'E') {
        const char *exponent = rest + 1 + (!parts->is_power && rest[1] == '+');
        rest = skip_digits(exponent);
        if (rest == exponent)
            return false;
        bool overflow = false;
        uint64_t value = value_of_digits(exponent, rest, &overflow);
        parts->exponent = OM_MIN(value, UINT32_MAX);
    }
    if (*rest || decimals > (parts->is_power ? 0 : parts->exponent))
        return false;
    parts->exponent -= decimals;
    return true;
}

omino_status om_parse_count(const char *text, uint64_t least, uint64_t most, uint64_t *count,
                            omino_error *error)
{
    struct om_count_parts parts;
    if (!om_split_count(text, &parts))
        return om_bad_input(error, "'%.40s' is not a count; write it like 1000, 1_000, 1e3 or 10^3",
                            text);
    bool overflow = false;
    uint64_t digits = value_of_digits(parts.digits, parts.digits + parts.length, &overflow);
    uint64_t value = parts.is_power ? 1 : digits;
    for (uint64_t i = 0; i < OM_MIN(parts.exponent, 65); i++) /* 65 factors overflow, or none do */
        value = saturating_multiply(value, parts.is_power ? digits : 10, &overflow);
    if (overflow || value < least || value > most)
        return om_bad_input(error, "%.40s is out of range; it must be from %" PRIu64 " to %" PRIu64,
                            text, least, most);
    *count = value;
    return OMINO_OK;
}

omino_status om_parse_count_at(const char *text, size_t length, uint64_t least, uint64_t most,
                               uint64_t *count, omino_error *error)
{
    /* Files hold millions of plain numbers, so those take a short cut. */
    uint64_t value = 0;
    size_t digits = 0;
    for (; digits < OM_MIN(length, 18) && om_is_digit(text[digits]); digits++)
        value = 10 * value + (text[digits] - '0');
    if (length && digits == length && value >= least && value <= most) {
        *count = value;
        return OMINO_OK;
    }
    char copy[64];
    if (length >= sizeof copy)
        return om_bad_input(error, "'%.20s...' is too long for a count", text);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return om_parse_count(copy, least, most, count, error);
}

static bool parse_side(const char *start, size_t length, int64_t *side)
{
    char text[32];
    struct om_count_parts parts;
    snprintf(text, sizeof text, "%.*s", (int)OM_MIN(length, sizeof text), start);
    if (!om_split_count(text, &parts))
        return false;
    uint64_t value = INT64_MAX;
    if (length < sizeof text)
        om_parse_count(text, 0, INT64_MAX, &value, NULL);
    *side = (int64_t)value;
    return true;
}

bool om_parse_size(const char *text, int64_t *width, int64_t *height)
{
    static const char times[] = "\u00d7";
    const char *sign = strstr(text, times), *cross = sign ? sign : strpbrk(text, "xX");
    if (!cross)
        return false;
    const char *rest = cross + (sign ? strlen(times) : 1);
    while (cross > text && cross[-1] == ' ')
        cross--;
    rest += strspn(rest, " ");
    return parse_side(text, cross - text, width) && parse_side(rest, strlen(rest), height);
}

struct om_grouped om_grouped(uint64_t number)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, number), used = 0;
    struct om_grouped grouped = {{0}};
    for (int i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0)
            grouped.text[used++] = ',';
        grouped.text[used++] = digits[i];
    }
    return grouped;
}

long om_hex_value(const char *text, int digits)
{
    long value = 0;
    for (const char *at = text; at < text + digits; at++) {
        int letter = (*at | ('a' - 'A')) - 'a';
        if (!om_is_digit(*at) && (letter < 0 || letter > 5))
            return -1;
        value = 16 * value + (om_is_digit(*at) ? *at - '0' : 10 + letter);
    }
    return value;
}
