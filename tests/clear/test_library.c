/* Perfect clears, covers and fumen through the public API alone. */
#include "omino/omino.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

#define STACK "XXXXX____X/XXXXX___XX/XXXXX__XXX/XXXXX___XX"
#define T_THEN_I "v115@vhBVQJJkB"

static omino_error error;

static void assert_renders(const omino_coverage *coverage, const char *format, const char *words)
{
    omino_buffer *buffer;
    assert_ok(omino_coverage_render(coverage, format, &buffer, &error));
    if (!strstr(buffer->data, words))
        fail_msg("'%s' is not in '%.300s'", words, buffer->data);
    omino_buffer_free(buffer);
}

static void perfect_clears_give_a_summary_and_reports(void **state)
{
    (void)state;
    omino_clear_options options = OMINO_CLEAR_DEFAULTS;
    options.queue = "*p4";
    options.list = OMINO_ALL;
    options.minimal = true;
    omino_coverage *coverage;
    assert_ok(omino_perfect_clears(STACK, &options, NULL, &coverage, &error));
    const omino_coverage_summary *summary = omino_coverage_view(coverage);
    assert_int_equal(summary->solved, 514);
    assert_int_equal(summary->total, 840);
    assert_int_equal(summary->listed, 18);
    assert_int_equal(summary->minimal, 16);
    assert_true(summary->minimal_proved && summary->complete);
    assert_renders(coverage, "json", "\"minimal_proved\": true");
    assert_renders(coverage, "txt", "61.19 %: 514 of 840 queues");
    assert_renders(coverage, "csv", "queue,v115@");
    omino_buffer *buffer;
    assert_refused(omino_coverage_render(coverage, "png", &buffer, &error), &error, "json, txt");
    omino_coverage_free(coverage);
}

static void a_cover_takes_a_fumen_on_each_line(void **state)
{
    (void)state;
    omino_cover_options options = OMINO_COVER_DEFAULTS;
    options.queue = "*p2";
    omino_coverage *coverage;
    assert_ok(omino_cover(T_THEN_I "\nv115@vhAVQJ", &options, NULL, &coverage, &error));
    assert_int_equal(omino_coverage_view(coverage)->solved, 12);
    assert_int_equal(omino_coverage_view(coverage)->solved_all, 2);
    assert_renders(coverage, "json", "\"setups\": [");
    assert_renders(coverage, "csv", "\nIT,1,1\n");
    omino_coverage_free(coverage);
}

static void keep_note(const char *note, void *kept)
{
    snprintf(kept, sizeof(omino_error), "%s", note);
}

static void messages_and_notes_name_the_fields(void **state)
{
    (void)state;
    omino_coverage *coverage;
    assert_refused(omino_perfect_clears(STACK, NULL, NULL, &coverage, &error), &error, "`queue`");
    assert_refused(omino_cover(T_THEN_I, NULL, NULL, &coverage, &error), &error, "`queue`");
    omino_clear_options options = OMINO_CLEAR_DEFAULTS;
    options.queue = "OSZSZSZ";
    options.lines = 13;
    assert_refused(omino_perfect_clears(STACK, &options, NULL, &coverage, &error), &error,
                   "`lines`");
    options.lines = 0;
    options.preview = -2;
    assert_refused(omino_perfect_clears(STACK, &options, NULL, &coverage, &error), &error, "-2");
    options.preview = -1;
    assert_refused(
        omino_perfect_clears(TEST_DATA "/format/target.txt", &options, NULL, &coverage, &error),
        &error, "board:1");
    assert_null(coverage);
    char note[sizeof(omino_error)] = "";
    options.notes = &(omino_notes){keep_note, note};
    assert_ok(omino_perfect_clears("XXXXXXXX__/XXXXXXXX__", &options, NULL, &coverage, &error));
    assert_string_equal(note, "OSZSZSZ can clear the board in 2 lines; see `lines` 2");
    omino_buffer *buffer;
    assert_refused(omino_coverage_render(coverage, "csv", &buffer, &error), &error, "not kept");
    omino_coverage_free(coverage);
}

static bool stop_at_stage(const omino_progress *progress, void *stage)
{
    return strcmp(progress->stage, stage) != 0;
}

static void a_stop_keeps_the_rate_once_it_is_known(void **state)
{
    (void)state;
    omino_run run = OMINO_RUN_DEFAULTS;
    run.progress = stop_at_stage;
    run.context = "trying queues";
    omino_clear_options options = OMINO_CLEAR_DEFAULTS;
    options.queue = "T*p6*p4";
    omino_coverage *coverage;
    assert_int_equal(omino_perfect_clears("..........", &options, &run, &coverage, &error),
                     OMINO_CANCELLED);
    assert_null(coverage);
    run.context = "mapping positions";
    options.queue = "TIJLOSZ,[OJTL]!";
    options.minimal = true;
    assert_ok(omino_perfect_clears("..........", &options, &run, &coverage, &error));
    assert_int_equal(omino_coverage_view(coverage)->solved, 24);
    assert_false(omino_coverage_view(coverage)->complete);
    assert_renders(coverage, "json", "\"minimal\": null");
    omino_coverage_free(coverage);
    options.minimal = false;
    options.preview = 1;
    assert_int_equal(omino_perfect_clears("..........", &options, &run, &coverage, &error),
                     OMINO_CANCELLED);
}

/* ---- Fumen ---- */

enum { MOST_PAGES = 3 };

struct book {
    omino_fumen_page pages[MOST_PAGES];
    const omino_fumen_page *pointers[MOST_PAGES];
    size_t count;
};

static void copy_page(const omino_fumen_page *page, void *context)
{
    struct book *book = context;
    require(book->count < MOST_PAGES);
    omino_fumen_page *copy = &book->pages[book->count];
    *copy = *page;
    copy->rows = strdup(page->rows);
    copy->garbage = strdup(page->garbage);
    copy->comment = strdup(page->comment);
    book->pointers[book->count++] = copy;
}

static void pages_come_back_as_they_were_encoded(void **state)
{
    (void)state;
    omino_fumen_page first = OMINO_FUMEN_PAGE_DEFAULTS, second = OMINO_FUMEN_PAGE_DEFAULTS;
    first.rows = "L........./LLXXXX....";
    first.garbage = "XXXXXXXXX.";
    first.comment = "d\xc3\xa9"
                    "but";
    first.piece = 'i';
    first.x = 7;
    first.rise = first.mirror = true;
    omino_buffer *text, *again, *report;
    assert_ok(
        omino_fumen_encode((const omino_fumen_page *[]){&first, &second}, 2, NULL, &text, NULL));
    struct book book = {0};
    assert_ok(omino_fumen_decode(text->data, NULL, copy_page, &book, NULL));
    require(book.count == 2);
    assert_string_equal(book.pages[0].rows, first.rows);
    assert_string_equal(book.pages[0].comment, first.comment);
    assert_true(book.pages[0].piece == 'I' && book.pages[0].x == 7 && !book.pages[1].piece);
    assert_string_equal(book.pages[1].rows, ".........L/.XXXXXXXXX");
    assert_ok(omino_fumen_encode(book.pointers, book.count, NULL, &again, NULL));
    assert_string_equal(again->data, text->data);
    assert_ok(omino_fumen_report(text->data, NULL, &report, NULL));
    assert_non_null(strstr(report->data, "\"garbage\": \"XXXXXXXXX.\""));
    for (size_t i = 0; i < book.count; i++) {
        free((char *)book.pages[i].rows);
        free((char *)book.pages[i].garbage);
        free((char *)book.pages[i].comment);
    }
    omino_buffer_free(text);
    omino_buffer_free(again);
    omino_buffer_free(report);
}

static void a_bad_page_is_refused_by_its_number(void **state)
{
    (void)state;
    const struct {
        omino_fumen_page page;
        const char *words;
    } cases[] = {{{.piece = 'Q'}, "page 2: the piece is none"},
                 {{.piece = 'T', .turns = 4}, "page 2: the piece has 0 to 3"},
                 {{.piece = 'T', .x = 0}, "page 2: the piece is outside"},
                 {{.piece = 'T', .x = 260}, "page 2: the piece is outside"},
                 {{.rows = "XXXXXXXXXXX."}, "page 2: rows:1"},
                 {{.garbage = "X........./X........."}, "page 2: garbage"}};
    omino_buffer *text;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        omino_fumen_page good = OMINO_FUMEN_PAGE_DEFAULTS, bad = cases[i].page;
        bad.size = sizeof bad;
        assert_refused(
            omino_fumen_encode((const omino_fumen_page *[]){&good, &bad}, 2, NULL, &text, &error),
            &error, cases[i].words);
    }
    assert_refused(omino_fumen_report("v115@vh", NULL, &text, &error), &error, "fumen:1");
}

static void assert_board(const char *board, uint32_t page, const char *json)
{
    omino_buffer *report;
    assert_ok(omino_board_report(board, page, NULL, &report, &error));
    assert_string_equal(report->data, json);
    omino_buffer_free(report);
}

static void a_board_is_reported_as_it_was_read(void **state)
{
    (void)state;
    assert_board("2\n#__L\nXXXX\n", 0,
                 "{\"width\": 4, \"rows\": [\"X..L\",\"XXXX\"], \"lines\": 2, \"queue\": null}\n");
    omino_fumen_page first = OMINO_FUMEN_PAGE_DEFAULTS, second = first;
    second.rows = "SS........";
    second.comment = "-p *p4";
    omino_buffer *fumen, *report;
    assert_ok(
        omino_fumen_encode((const omino_fumen_page *[]){&first, &second}, 2, NULL, &fumen, &error));
    assert_board(fumen->data, 1,
                 "{\"width\": 10, \"rows\": [], \"lines\": null, \"queue\": null}\n");
    assert_board(
        fumen->data, 2,
        "{\"width\": 10, \"rows\": [\"SS........\"], \"lines\": null, \"queue\": \"*p4\"}\n");
    assert_refused(omino_board_report(fumen->data, 3, NULL, &report, &error), &error, "no page 3");
    assert_null(report);
    omino_buffer_free(fumen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(perfect_clears_give_a_summary_and_reports),
                                       cmocka_unit_test(a_cover_takes_a_fumen_on_each_line),
                                       cmocka_unit_test(messages_and_notes_name_the_fields),
                                       cmocka_unit_test(a_stop_keeps_the_rate_once_it_is_known),
                                       cmocka_unit_test(a_board_is_reported_as_it_was_read),
                                       cmocka_unit_test(pages_come_back_as_they_were_encoded),
                                       cmocka_unit_test(a_bad_page_is_refused_by_its_number)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
