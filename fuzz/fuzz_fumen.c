/* Fumen. What is read must come back the same after it is written. */
#include "fuzz.h"

#include "format/fumen/fumen.h"

static void expect_same_pages(const char *written, const struct om_fumen *fumen)
{
    struct om_text text;
    struct om_fumen again;
    EXPECT(om_text_from_bytes("written", written, strlen(written), NULL, &text, NULL) == OMINO_OK);
    EXPECT(om_fumen_read(&text, &again, NULL) == OMINO_OK);
    EXPECT(again.page_count == fumen->page_count);
    for (size_t i = 0; i < again.page_count; i++) {
        const struct om_fumen_page *a = &fumen->pages[i], *b = &again.pages[i];
        EXPECT(memcmp(a->field, b->field, sizeof a->field) == 0 &&
               a->piece.piece == b->piece.piece);
        EXPECT(strcmp(a->comment ? a->comment : "", b->comment ? b->comment : "") == 0);
    }
    om_fumen_free(&again);
    om_text_free(&text);
}

static void parse(const struct om_text *text)
{
    struct om_fumen fumen;
    omino_error error = {0};
    char *written;
    if (!accepted(om_fumen_read(text, &fumen, &error), &error))
        return;
    if (accepted(om_fumen_write(fumen.pages, fumen.page_count, &written, &error), &error)) {
        expect_same_pages(written, &fumen);
        free(written);
    }
    om_fumen_free(&fumen);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    with_text(data, size, parse);
    return 0;
}
