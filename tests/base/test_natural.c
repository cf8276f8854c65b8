#include "support/check.h"

#include "base/error.h"
#include "base/random.h"
#include "format/text/natural_text.h"

#include <string.h>

static struct om_natural parsed(const char *text)
{
    struct om_natural number = {0};
    assert_ok(om_natural_parse(text, &number, NULL));
    return number;
}

static void assert_decimal(const struct om_natural *number, const char *expected)
{
    char *text;
    assert_ok(om_natural_format(number, &text, NULL));
    assert_string_equal(text, expected);
    free(text);
}

static void every_form_of_count_is_exact(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"0", "0"},
        {"0e4000000000", "0"},
        {"1^4000000000", "1"},
        {"007", "7"},
        {"18446744073709551615", "18446744073709551615"},
        {"2^64", "18446744073709551616"},
        {"2^128", "340282366920938463463374607431768211456"},
        {"10^30", "1000000000000000000000000000000"},
        {"0.0250e+25", "250000000000000000000000"},
        {"1_000_000_000_000_000_000_001", "1000000000000000000001"},
        {"100000000000000000000^0", "1"},
    };
    for (size_t i = 0; i < OM_LENGTH(cases); i++) {
        struct om_natural number = parsed(cases[i][0]);
        assert_decimal(&number, cases[i][1]);
        om_natural_free(&number);
    }
}

static void bad_and_huge_counts_are_refused(void **state)
{
    (void)state;
    struct om_natural number = {0};
    omino_error error;
    assert_refused(om_natural_parse("1.5", &number, &error), &error, "not a count");
    assert_refused(om_natural_parse("-1", &number, &error), &error, "not a count");
    assert_refused(om_natural_parse("1e10000001", &number, &error), &error, "too large");
    assert_refused(om_natural_parse("2^99999999999", &number, &error), &error, "too large");
}

static void carries_cross_limbs(void **state)
{
    (void)state;
    struct om_natural number = parsed("340282366920938463463374607431768211455"), one = parsed("1");
    require(om_natural_multiply(&number, &number));
    assert_decimal(&number, "115792089237316195423570985008687907852589419931798687112530834793049"
                            "593217025");
    require(om_natural_set(&number, (uint64_t[]){UINT64_MAX, UINT64_MAX, 0}, 3));
    require(om_natural_add(&number, &one) && om_natural_add(&number, &number));
    assert_decimal(&number, "680564733841876926926749214863536422912");
    assert_true(om_natural_compare(&one, &number) < 0);
    assert_int_equal(om_natural_clamped(&number), UINT64_MAX);
    om_natural_free(&number);
    om_natural_free(&one);
}

static void division_undoes_scaling_and_parsing_undoes_formatting(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    struct om_natural number = {0}, copy = {0};
    for (int round = 0; round < 200; round++) {
        require(om_natural_scale(&number, om_random_next(&random), om_random_next(&random)));
        char *text;
        assert_ok(om_natural_format(&number, &text, NULL));
        assert_ok(om_natural_parse(text, &copy, NULL));
        free(text);
        uint32_t divisor = 1 + om_random_below(&random, UINT32_MAX);
        uint32_t remainder = om_random_below(&random, divisor);
        require(om_natural_scale(&copy, divisor, remainder));
        assert_int_equal(om_natural_divide(&copy, divisor), remainder);
        assert_int_equal(om_natural_compare(&copy, &number), 0);
    }
    om_natural_free(&number);
    om_natural_free(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_count_is_exact),
        cmocka_unit_test(bad_and_huge_counts_are_refused),
        cmocka_unit_test(carries_cross_limbs),
        cmocka_unit_test(division_undoes_scaling_and_parsing_undoes_formatting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
