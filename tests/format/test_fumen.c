/* Whole fumens are compared with tetris-fumen in test_fumen_command.py. */
#include "support/check.h"

#include "base/random.h"
#include "format/fumen/fumen.h"
#include "game/srs.h"

#include <stdio.h>
#include <string.h>

static omino_status read_from(const char *data, size_t size, struct om_fumen *fumen,
                              omino_error *error)
{
    struct om_text text;
    omino_status status = om_text_from_bytes("x", data, size, NULL, &text, error);
    if (status == OMINO_OK)
        status = om_fumen_read(&text, fumen, error);
    om_text_free(&text);
    return status;
}

static void assert_written(const struct om_fumen_page *pages, size_t count, const char *expected)
{
    char *text;
    assert_ok(om_fumen_write(pages, count, &text, NULL));
    assert_string_equal(text, expected);
    free(text);
}

static void the_published_examples_are_written(void **state)
{
    (void)state;
    struct om_fumen_page pages[] = {om_fumen_page_of(NULL), om_fumen_page_of(NULL)};
    assert_written(pages, 1, "v115@vhAAgH");
    pages[0].comment = "hi";
    assert_written(pages, 1, "v115@vhAAgWCAouBAA");
    pages[0].comment = NULL;
    pages[1].piece = om_srs_pose(OM_PIECE_T, 0, (struct om_point){4, 0});
    om_fumen_place(&pages[1]);
    pages[0].piece = om_srs_pose(OM_PIECE_T, 0, (struct om_point){4, 0});
    pages[1].piece = om_srs_pose(OM_PIECE_I, 1, (struct om_point){0, 2});
    pages[1].colored = false;
    assert_written(pages, 2, "v115@vhBVQJJkB");
}

static void what_a_fumen_cannot_hold_is_refused(void **state)
{
    (void)state;
    struct om_fumen_page page = om_fumen_page_of(NULL);
    char *text, comment[4097] = {0};
    omino_error error;
    page.comment = memset(comment, 'a', 4095);
    assert_ok(om_fumen_write(&page, 1, &text, &error));
    free(text);
    comment[4095] = 'a';
    assert_refused(om_fumen_write(&page, 1, &text, &error), &error, "holds 4095 characters");
    page.comment = "\xff";
    assert_refused(om_fumen_write(&page, 1, &text, &error), &error, "UTF-8");
    page.piece = (struct om_pose){.piece = OM_PIECE_O, .y = 22};
    assert_refused(om_fumen_write(&page, 1, &text, &error), &error, "page 1 is outside");
    assert_refused(om_fumen_write(&page, OM_FUMEN_MAX_PAGES + 1, &text, &error), &error,
                   "1,000,000 pages at most");
}

enum { PAGES = 6 };

static char *write_random_pages(struct om_random *random, struct om_fumen_page pages[PAGES])
{
    static const char *const comments[] = {"", "100% sure", "パフェ 🎉", "a\nb é"};
    for (struct om_fumen_page *page = pages; page < pages + PAGES; page++) {
        *page = om_fumen_page_of(NULL);
        for (uint32_t i = om_random_below(random, 2) * 20; i > 0; i--)
            page->field[om_random_below(random, 23)][om_random_below(random, 10)] = i % 9;
        page->piece = (struct om_pose){.piece = om_random_below(random, OM_TETROMINOES),
                                       .turns = om_random_below(random, 4),
                                       .x = om_random_below(random, 7),
                                       .y = om_random_below(random, 20)};
        page->comment = comments[om_random_below(random, 4)];
        page->locks = om_random_below(random, 2);
        page->mirrors = om_random_below(random, 2);
    }
    char *text;
    assert_ok(om_fumen_write(pages, PAGES, &text, NULL));
    return text;
}

static void pages_come_back_as_they_were_written(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 300; round++) {
        struct om_fumen_page pages[PAGES];
        char *text = write_random_pages(&random, pages);
        struct om_fumen fumen;
        assert_ok(read_from(text, strlen(text), &fumen, NULL));
        require(fumen.page_count == PAGES);
        for (int i = 0; i < PAGES; i++) {
            assert_memory_equal(fumen.pages[i].field, pages[i].field, sizeof pages[i].field);
            assert_memory_equal(&fumen.pages[i].piece, &pages[i].piece, sizeof pages[i].piece);
            assert_string_equal(fumen.pages[i].comment, pages[i].comment);
        }
        om_fumen_free(&fumen);
        free(text);
    }
}

/* A cut between two pages leaves a good fumen, which nothing can tell from a whole one. */
static void every_cut_within_a_page_is_refused_at_its_place(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    for (int round = 0; round < 20; round++) {
        struct om_fumen_page pages[PAGES];
        char *text = write_random_pages(&random, pages), place[64];
        size_t accepted = 0;
        for (size_t length = strlen("v115@"); length < strlen(text); length++) {
            struct om_fumen fumen;
            omino_error error;
            omino_status status = read_from(text, length, &fumen, &error);
            snprintf(place, sizeof place, "x:1:%zu: the fumen is cut short", length + 1);
            if (status != OMINO_OK) {
                assert_refused(status, &error, place);
                continue;
            }
            accepted += text[length - 1] != '?';
            om_fumen_free(&fumen);
        }
        assert_true(accepted < PAGES);
        free(text);
    }
}

static void a_damaged_fumen_is_refused_with_a_place_or_is_still_a_fumen(void **state)
{
    (void)state;
    struct om_random random = om_random_from(3);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
        struct om_fumen_page pages[PAGES];
        char *text = write_random_pages(&random, pages), *again;
        text[5 + om_random_below(&random, strlen(text) - 5)] =
            (char)(' ' + om_random_below(&random, 95));
        struct om_fumen fumen;
        omino_error error;
        omino_status status = read_from(text, strlen(text), &fumen, &error);
        free(text);
        if (status != OMINO_OK) {
            assert_refused(status, &error, "x:1:");
            refused++;
            continue;
        }
        assert_ok(om_fumen_write(fumen.pages, fumen.page_count, &again, NULL));
        free(again);
        om_fumen_free(&fumen);
    }
    assert_true(refused > 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_examples_are_written),
        cmocka_unit_test(what_a_fumen_cannot_hold_is_refused),
        cmocka_unit_test(pages_come_back_as_they_were_written),
        cmocka_unit_test(every_cut_within_a_page_is_refused_at_its_place),
        cmocka_unit_test(a_damaged_fumen_is_refused_with_a_place_or_is_still_a_fumen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
