/* Palettes and stocks, up to the order that they give. */
#include "fuzz.h"

#include "format/mosaic/request.h"

static void check_note(const char *note, void *context)
{
    (void)context;
    EXPECT(!strpbrk(note, "\n\r\x1b"));
}

static void read_order(omino_mosaic_options options)
{
    static const uint8_t pixels[] = {0, 0, 0, 200, 30, 30, 90, 90, 255, 255, 255, 255};
    omino_picture *picture;
    struct om_mosaic_request it;
    omino_error error = {0};
    options.size = sizeof options;
    options.notes = &(omino_notes){check_note};
    EXPECT(omino_picture_new(2, 2, 3, pixels, &picture, NULL) == OMINO_OK);
    if (accepted(om_read_mosaic_request(picture, &options, &it, &error), &error)) {
        EXPECT(it.palette.count > 0 && it.lots.count > 0);
        for (const struct om_lot *lot = it.lots.items; lot < it.lots.items + it.lots.count; lot++)
            EXPECT(lot->color < it.palette.count && lot->kind < it.pieces->kind_count &&
                   lot->count >= 0 && lot->price >= 0 && lot->price <= OM_MAX_PRICE);
    }
    om_mosaic_request_release(&it);
    omino_picture_free(picture);
}

/* A text without a line break would name a file, which a fuzzer must not open. */
static void read_tables(const char *table)
{
    if (!strchr(table, '\n'))
        return;
    read_order((omino_mosaic_options){.colors = table, .pieces = "1x1"});
    read_order((omino_mosaic_options){.stock = table, .max_colors = 2, .dither = true});
    read_order((omino_mosaic_options){.stock = table, .colors = "red,#fff", .pieces = "1x2,L3"});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    with_string(data, size, read_tables);
    return 0;
}
