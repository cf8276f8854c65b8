/* Set-ups. Each that is read can be drawn and written, and a queue that builds it can play it. */
#include "fuzz.h"

#include "format/game/coverage.h"

enum { MOST_SETUPS = 8 };

static void parse(const struct om_text *text)
{
    static const char letters[] = "TIJLOSZTIJLOSZTIJLOS[IT]";
    struct om_text queue;
    EXPECT(om_text_from_bytes("queue", letters, strlen(letters), NULL, &queue, NULL) == OMINO_OK);
    omino_coverage *coverage;
    omino_error error = {0};
    omino_cover_options options = OMINO_COVER_DEFAULTS;
    options.mirror = true;
    if (accepted(om_ask_cover(text, 1, &queue, &options, &coverage, &error), &error) &&
        coverage->survey.layouts.count <= MOST_SETUPS) {
        omino_buffer *report;
        EXPECT(om_answer_coverage(coverage, NULL, NULL) == OMINO_OK &&
               omino_coverage_render(coverage, "txt", &report, NULL) == OMINO_OK);
        omino_buffer_free(report);
    }
    omino_coverage_free(coverage);
    om_text_free(&queue);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    with_text(data, size, parse);
    return 0;
}
