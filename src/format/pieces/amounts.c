#include "format/pieces/amounts.h"

#include "format/text/number.h"

#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"
#define NARROW_SPACE "\u202f"

enum { ROOM = 40 };

/* Did a comma within the number split it in two cells, as in 1,000 or 0,05? Then the row is too
 * long, or the second half starts as no number does. */
static bool may_be_split(const struct om_sheet *sheet, struct om_span cell, size_t least,
                         size_t most)
{
    const char *end = cell.text + cell.length;
    if (sheet->separator != ',' || *end != ',' || !om_is_digit(end[-1]) ||
        memchr(cell.text, '.', cell.length))
        return false;
    size_t digits = strspn(end + 1, DIGITS);
    return digits >= least && digits <= most && strchr(", ", end[1 + digits]) &&
           (sheet->cell_count > sheet->width || (digits > 1 && end[1] == '0'));
}

/* `least` and `most` are how many digits may follow a comma in it. */
static omino_status copy_number(const struct om_sheet *sheet, int column, size_t least, size_t most,
                                char number[ROOM], omino_error *error)
{
    struct om_span cell = sheet->cells[column];
    if (may_be_split(sheet, cell, least, most))
        return om_sheet_refuse(sheet, column, error,
                               "a comma may have split this number in two; put quotes around it");
    if (cell.length >= ROOM)
        return om_sheet_refuse(sheet, column, error, "this is too long for a number");
    snprintf(number, ROOM, "%.*s", (int)cell.length, cell.text);
    return OMINO_OK;
}

/* The length of the mark of thousands that starts here, or 0. */
static size_t mark_length(const char *at)
{
    bool is_wide = strncmp(at, NARROW_SPACE, 3) == 0 || strncmp(at, "\u2019", 3) == 0;
    return is_wide ? 3 : *at && strchr(",.' ", *at);
}

/* How many groups of three digits follow the first, each after the same mark; 0 for other text. */
static int count_groups(const char *number)
{
    size_t lead = strspn(number, DIGITS), length = mark_length(number + lead);
    const char *mark = number + lead, *at = mark;
    int groups = 0;
    for (; length && strncmp(at, mark, length) == 0 && strspn(at + length, DIGITS) == 3; groups++)
        at += length + 3;
    return lead >= 1 && lead <= 3 && *number != '0' && !*at ? groups : 0;
}

static void keep_digits(char *number)
{
    char *out = number;
    for (const char *at = number; *at; at++)
        if (om_is_digit(*at))
            *out++ = *at;
    *out = '\0';
}

static void use_decimal_point(char *number)
{
    char *comma = strchr(number, ',');
    if (comma && !strchr(number, '.') && !strchr(comma + 1, ','))
        *comma = '.';
}

static omino_status refuse_ambiguous(const struct om_sheet *sheet, int column, const char *number,
                                     omino_error *error)
{
    return om_sheet_refuse(sheet, column, error,
                           "%s could have decimals or thousands; write thousands without a mark, "
                           "and decimals like 1.25",
                           number);
}

omino_status om_read_cell_count(const struct om_sheet *sheet, int column, struct om_terms *terms,
                                omino_error *error)
{
    if (!sheet->cells[column].length)
        return OMINO_OK;
    char number[ROOM];
    OM_TRY(copy_number(sheet, column, 3, 3, number, error));
    int groups = count_groups(number);
    if (groups == 1 &&
        (strstr(number, ".000") || (strstr(number, ",000") && sheet->separator != ',')))
        return refuse_ambiguous(sheet, column, number, error);
    if (groups)
        keep_digits(number);
    use_decimal_point(number);
    uint64_t count;
    OM_TRY(om_place_error(sheet, column,
                          om_parse_count(number, 0, OM_MAX_JSON_INTEGER, &count, error), error));
    terms->stock = (int64_t)count;
    return OMINO_OK;
}

/* Of a sign or a code such as EUR that starts here, or 0. Cents would change the amount. */
static size_t currency_length(const char *at)
{
    static const char *const signs[] = {"$", "\u20ac", "\u00a3", "\u00a5", "kr"};
    for (size_t i = 0; i < OM_LENGTH(signs); i++)
        if (strncmp(at, signs[i], strlen(signs[i])) == 0)
            return strlen(signs[i]);
    return strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == 3 ? 3 : 0;
}

/* Takes it off the start or the end, with the spaces beside it. */
static void cut_currency(char *number, char currency[4])
{
    char *sign = number + strspn(number, DIGITS ".,"), *rest = sign + strspn(sign, " ");
    size_t length = currency_length(rest);
    if (!length || (sign == number) == !rest[length])
        return;
    memcpy(currency, rest, length);
    rest += length + strspn(rest + length, " ");
    memmove(sign, rest, strlen(rest) + 1);
}

omino_status om_read_cell_price(struct om_sheet *sheet, int column, struct om_terms *terms,
                                omino_error *error)
{
    if (!sheet->cells[column].length)
        return OMINO_OK;
    char number[ROOM], currency[sizeof sheet->currency] = "";
    OM_TRY(copy_number(sheet, column, 1, 4, number, error));
    cut_currency(number, currency);
    if (!*sheet->currency)
        memcpy(sheet->currency, currency, sizeof currency);
    if (*currency && strcmp(currency, sheet->currency) != 0)
        return om_sheet_refuse(sheet, column, error,
                               "this price is in %s, and an earlier one in %s; use one currency",
                               currency, sheet->currency);
    if (strchr(number, ',') && count_groups(number) == 1)
        return refuse_ambiguous(sheet, column, number, error);
    use_decimal_point(number);
    struct om_span price = {number, strlen(number)};
    return om_place_error(sheet, column, om_parse_price(price, terms, error), error);
}
