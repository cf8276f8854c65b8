#include "support/check.h"

#include "format/text/json_reader.h"

#if OM_HAVE_JANSSON

#include "base/random.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The allocations from `first` to `last` fail. */
static struct {
    int count, first, last;
} famine;

static void *allocate_in_famine(size_t size)
{
    famine.count++;
    if (famine.count < famine.first || famine.count > famine.last)
        return malloc(size);
    errno = ENOMEM;
    return NULL;
}

static void assert_survives(const char *json, int famine_length)
{
    json_t *right = json_loads(json, 0, NULL), *root = NULL;
    json_set_alloc_funcs(allocate_in_famine, free);
    for (famine.first = 1; !root; famine.first++) {
        famine.count = 0;
        famine.last = famine.first + famine_length - 1;
        json_error_t fault;
        omino_status status = om_load_json((struct om_span){json, strlen(json)}, 0, &root, &fault);
        assert_int_equal(status, famine.count >= famine.first ? OMINO_NO_MEMORY : OMINO_OK);
    }
    json_set_alloc_funcs(malloc, free);
    assert_true(json_equal(root, right));
    json_decref(root);
    json_decref(right);
}

/* Some length makes jansson's buffer grow at a closing quote, and some at the end of a number. */
static void any_allocation_may_fail(void **state)
{
    (void)state;
    for (int length = 1; length < 140; length++) {
        char string[200], number[200];
        snprintf(string, sizeof string, "{\"a\": [\"%0*d\", true]}", length, 7);
        snprintf(number, sizeof number, "{\"a\": 0.%0*de1}", length, 7);
        for (int famine_length = 1; famine_length <= 1000; famine_length *= 1000) {
            assert_survives(string, famine_length);
            assert_survives(number, famine_length);
        }
    }
}

/* Puts the rows back at the start of their list. */
static void restore(json_t *list, const struct om_json_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        const int32_t *row = rows->items[i];
        json_array_insert_new(
            list, i, json_pack(row[3] < 0 ? "[iii]" : "[iiii]", row[0], row[1], row[2], row[3]));
    }
}

/* Gives the number of rows that stayed out of the tree. */
static size_t assert_agrees_with_jansson(const char *json)
{
    struct om_text text;
    assert_int_equal(om_text_from_bytes("t", json, strlen(json), NULL, &text, NULL), OMINO_OK);
    json_t *right = json_loads(json, JSON_REJECT_DUPLICATES, NULL), *root = NULL;
    struct om_json_rows rows = {0};
    omino_status status = om_parse_json_rows(&text, "k", &root, &rows, NULL);
    if (status == OMINO_OK)
        restore(json_object_get(root, "k"), &rows);
    if (right ? !json_equal(root, right) : status != OMINO_BAD_INPUT)
        fail_msg("%s", json);
    json_decref(root);
    json_decref(right);
    free(rows.items);
    om_text_free(&text);
    return rows.count;
}

static void a_damaged_document_is_judged_as_jansson_does(void **state)
{
    (void)state;
    static const char sound[] =
        "{\"a\\\"\":{\"k\":[[9,9,9],[8]]},\"b\":\"k\",\n\"k\" : [ [0,10,2] ,\n"
        "[3, 4, 5, 6],[7,8,999999999],[1,2,3]]}";
    static const char slips[] = "[]{},:\"\\ \n01-.ek";
    assert_int_equal(assert_agrees_with_jansson(sound), 3);
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 20000; round++) {
        char json[sizeof sound];
        memcpy(json, sound, sizeof sound);
        for (int i = 0; i <= round % 2; i++) {
            size_t at = om_random_next(&random) % (sizeof sound - 1);
            json[at] = slips[om_random_next(&random) % (sizeof slips - 1)];
        }
        assert_agrees_with_jansson(json);
    }
    static const char *const odd[] = {"1", "\"k\"", "{},{}", "{}]", "[1", "]", "[[]", "[\"", "[]"};
    for (size_t i = 0; i < OM_LENGTH(odd); i++)
        assert_agrees_with_jansson(odd[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_damaged_document_is_judged_as_jansson_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

static void this_build_reads_no_json(void **state)
{
    (void)state;
    skip();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(this_build_reads_no_json)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
