/* Numbers as people type them. */
#ifndef OM_FORMAT_TEXT_NUMBER_H
#define OM_FORMAT_TEXT_NUMBER_H

#include "omino/base.h"

/* The largest whole number that every JSON reader keeps exact. */
#define OM_MAX_JSON_INTEGER ((UINT64_C(1) << 53) - 1)

static inline bool om_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* The value of that many hexadecimal digits, seven at most; -1 if the text has fewer. */
long om_hex_value(const char *text, int digits);

/* A count taken apart: 1_000 and 2.5e6 are digits * 10^exponent, and 2^64 is digits^exponent. */
struct om_count_parts {
    const char *digits; /* into the text; skip the '_' and '.' among them */
    size_t length;
    uint64_t exponent; /* saturates at UINT32_MAX */
    bool is_power;
};

/* False unless `text` is exactly a whole number in one of those forms. */
bool om_split_count(const char *text, struct om_count_parts *parts);

/* Messages quote the text but do not say where it came from: the caller adds that. */
omino_status om_parse_count(const char *text, uint64_t least, uint64_t most, uint64_t *count,
                            omino_error *error);

/* The same for `length` characters within a longer text. */
omino_status om_parse_count_at(const char *text, size_t length, uint64_t least, uint64_t most,
                               uint64_t *count, omino_error *error);

/* False unless `text` has the form WIDTHxHEIGHT. Huge sides saturate at INT64_MAX. */
bool om_parse_size(const char *text, int64_t *width, int64_t *height);

struct om_grouped {
    char text[28];
};

/* 1234567 as "1,234,567". Use it in place: printf("%s", om_grouped(n).text). */
struct om_grouped om_grouped(uint64_t number);

/* The ending of a noun after that count. */
static inline const char *om_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
