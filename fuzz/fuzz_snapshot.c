/* Snapshots of tilings: whatever is restored can be drawn, saved and restored again. */
#include "fuzz.h"

#include "omino/mosaic.h"

enum { MOST_CELLS = 1 << 10 };

static void render(const omino_tiling *tiling)
{
    static const char *const formats[] = {"json", "txt", "svg", "html"};
    omino_drawing_options options = OMINO_DRAWING_DEFAULTS;
    options.labels = true;
    omino_buffer *buffer;
    omino_error error = {0};
    for (size_t i = 0; i < OM_LENGTH(formats); i++) {
        accepted(omino_tiling_render_with(tiling, formats[i], &options, &buffer, &error), &error);
        omino_buffer_free(buffer);
    }
    accepted(omino_tiling_render_parts(tiling, "xml", &buffer, &error), &error);
    omino_buffer_free(buffer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    omino_tiling *tiling, *again;
    omino_buffer *snapshot;
    omino_error error = {0};
    if (!accepted(omino_tiling_restore(data, size, &tiling, &error), &error))
        return 0;
    const omino_summary *summary = omino_tiling_summary(tiling);
    if (summary->width * summary->height <= MOST_CELLS)
        render(tiling);
    EXPECT(omino_tiling_snapshot(tiling, &snapshot, NULL) == OMINO_OK);
    EXPECT(omino_tiling_restore(snapshot->data, snapshot->size, &again, NULL) == OMINO_OK);
    omino_tiling_free(again);
    omino_buffer_free(snapshot);
    omino_tiling_free(tiling);
    return 0;
}
