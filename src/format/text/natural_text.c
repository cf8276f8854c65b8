/* GMP aborts when memory runs out, so every size is bounded before it sees a number. */
#include "format/text/natural_text.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "format/text/number.h"
#include "plan/count.h"

#include <math.h>
#include <string.h>

#if OM_HAVE_GMP
#include <gmp.h>
#endif

enum { DIGITS_PER_LIMB = 20 }; /* rounded up */

#if OM_HAVE_GMP

static bool evaluate(const char *digits, const struct om_count_parts *parts,
                     struct om_natural *number)
{
    mpz_t value, scale;
    mpz_init_set_str(value, digits, 10);
    mpz_init(scale);
    if (parts->is_power) {
        mpz_pow_ui(value, value, parts->exponent);
    } else {
        mpz_ui_pow_ui(scale, 10, parts->exponent);
        mpz_mul(value, value, scale);
    }
    bool has_room = OM_RESERVE(number->limbs, number->capacity, mpz_sizeinbase(value, 2) / 64 + 1);
    if (has_room)
        mpz_export(number->limbs, &number->length, -1, sizeof(uint64_t), 0, 0, value);
    mpz_clears(value, scale, NULL);
    return has_room;
}

static bool write_digits(const struct om_natural *number, char *text)
{
    mpz_t value;
    mpz_init(value);
    mpz_import(value, number->length, -1, sizeof(uint64_t), 0, 0, number->limbs);
    mpz_get_str(text, 10, value);
    mpz_clear(value);
    return true;
}

#else

enum { GROUP_DIGITS = 9, GROUP = 1000000000 };

static bool read_digits(const char *digits, struct om_natural *number)
{
    while (*digits) {
        uint64_t group = 0, scale = 1;
        for (; *digits && scale < GROUP; scale *= 10)
            group = group * 10 + (*digits++ - '0');
        if (!om_natural_scale(number, scale, group))
            return false;
    }
    return true;
}

static bool raise_to(const struct om_natural *base, uint64_t exponent, struct om_natural *power)
{
    bool ok = om_natural_scale(power, 0, 1);
    for (int bit = om_bit_length(exponent) - 1; ok && bit >= 0; bit--)
        ok = om_natural_multiply(power, power) &&
             (!(exponent >> bit & 1) || om_natural_multiply(power, base));
    return ok;
}

static bool evaluate(const char *digits, const struct om_count_parts *parts,
                     struct om_natural *number)
{
    struct om_natural value = {0}, ten = {&(uint64_t){10}, 1}, power = {0};
    bool ok = read_digits(digits, &value) &&
              raise_to(parts->is_power ? &value : &ten, parts->exponent, &power) &&
              (parts->is_power || om_natural_multiply(&power, &value)) &&
              om_natural_set(number, power.limbs, power.length);
    om_natural_free(&value);
    om_natural_free(&power);
    return ok;
}

static bool write_digits(const struct om_natural *number, char *text)
{
    struct om_natural rest = {0};
    if (!om_natural_set(&rest, number->limbs, number->length))
        return false;
    char *end = text + number->length * DIGITS_PER_LIMB, *digit = end;
    while (rest.length) {
        uint32_t group = om_natural_divide(&rest, GROUP);
        for (int i = 0; i < GROUP_DIGITS && (group || rest.length); i++, group /= 10)
            *--digit = (char)('0' + group % 10);
    }
    memmove(text, digit, end - digit);
    text[end - digit] = '\0';
    om_natural_free(&rest);
    return true;
}

#endif

/* Without separators and leading zeros. */
static char *bare_digits(const struct om_count_parts *parts)
{
    char *digits = om_allocate(parts->length + 1, 1);
    if (!digits)
        return NULL;
    size_t used = 0;
    for (const char *c = parts->digits; c < parts->digits + parts->length; c++)
        if (*c != '_' && *c != '.' && (used || *c != '0'))
            digits[used++] = *c;
    if (!used)
        digits[0] = '0';
    return digits;
}

static double decimal_logarithm(const char *digits, const struct om_count_parts *parts)
{
    size_t length = strlen(digits), lead = OM_MIN(length, 15);
    double leading = 0;
    for (size_t i = 0; i < lead; i++)
        leading = leading * 10 + (digits[i] - '0');
    double logarithm = log10(OM_MAX(leading, 1)) + (double)(length - lead);
    double exponent = (double)parts->exponent;
    return parts->is_power ? logarithm * exponent : logarithm + exponent;
}

omino_status om_natural_parse(const char *text, struct om_natural *number, omino_error *error)
{
    struct om_count_parts parts;
    uint64_t small = 0;
    omino_status status = om_parse_count(text, 0, UINT64_MAX, &small, error);
    if (status == OMINO_OK)
        return om_natural_set(number, &small, 1) ? OMINO_OK : om_no_memory(error);
    if (!om_split_count(text, &parts))
        return status;

    char *digits = bare_digits(&parts);
    if (!digits)
        return om_no_memory(error);
    if (decimal_logarithm(digits, &parts) > OM_MAX_COUNT_DIGITS + 1e-6)
        status = om_bad_input(error, "%.40s is too large; the limit is 10^%d%s", text,
                              OM_MAX_COUNT_DIGITS, OM_HAVE_GMP ? "" : " in a build without GMP");
    else
        status = evaluate(digits, &parts, number) ? OMINO_OK : om_no_memory(error);
    free(digits);
    return status;
}

omino_status om_natural_format(const struct om_natural *number, char **text, omino_error *error)
{
    *text = NULL;
    if (number->length > 2 * OM_MAX_COUNT_DIGITS / (DIGITS_PER_LIMB - 1))
        return om_bad_input(error, "a number of over %s digits is too long to write",
                            om_grouped(2 * OM_MAX_COUNT_DIGITS).text);
    char *digits = om_allocate(number->length * DIGITS_PER_LIMB + 3, 1); /* as GMP asks */
    if (!digits || (number->length && !write_digits(number, digits))) {
        free(digits);
        return om_no_memory(error);
    }
    if (!number->length)
        digits[0] = '0';
    *text = digits;
    return OMINO_OK;
}

omino_status omino_number_parse(const char *text, omino_number **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(text, error);
    omino_number *number = om_allocate(1, sizeof *number);
    omino_status status =
        number ? om_natural_parse(text, &number->value, error) : om_no_memory(error);
    if (status == OMINO_OK)
        *out = number;
    else
        omino_number_free(number);
    return status;
}

omino_status omino_number_text(const omino_number *number, char **text, omino_error *error)
{
    OM_START_RESULT(text, error);
    OM_REFUSE_NULL(number, error);
    return om_natural_format(&number->value, text, error);
}
