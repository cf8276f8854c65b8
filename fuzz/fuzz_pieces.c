/* The --pieces language, piece files, inventories, parts lists and files of regions. */
#include "fuzz.h"

#include "format/pieces/piece_item.h"
#include "format/pieces/regions_file.h"
#include "omino/format.h"

/* A list may name files and stdin, which a fuzzer must not open. */
static void parse_list(const char *list)
{
    if (strpbrk(list, "/-"))
        return;
    const char *second_line = strchr(list, '\n');
    omino_pieces_options options = OMINO_PIECES_DEFAULTS;
    options.forbid = second_line ? second_line + 1 : NULL;
    options.flip = strlen(list) % 2;
    char *first_line = strndup(list, strcspn(list, "\n"));
    omino_pieces *pieces = NULL;
    omino_error error = {0};
    if (accepted(omino_pieces_read(first_line, &options, &pieces, &error), &error))
        EXPECT(pieces->shape_count >= pieces->piece_count);
    omino_pieces_free(pieces);
    free(first_line);
}

static void parse_file(const struct om_text *text)
{
    omino_error error = {0};
    struct om_piece_item item = {0};
    if (accepted(om_read_piece_text(text, &item, &error), &error)) {
        EXPECT(item.count > 0);
        for (size_t i = 0; i < item.count; i++)
            EXPECT(item.pieces[i].terms.stock >= item.pieces[i].terms.least &&
                   om_shape_is_connected(&item.pieces[i].shape, true));
    }
    free(item.pieces);
}

static void parse_regions(const struct om_text *text)
{
    omino_error error = {0};
    struct om_regions regions = {0};
    if (accepted(om_read_regions(text, NULL, &regions, &error), &error))
        EXPECT(regions.count > 0 && regions.pieces->kind_count > 0);
    om_regions_release(&regions);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    with_string(data, size, parse_list);
    with_text(data, size, parse_file);
    with_text(data, size, parse_regions);
    return 0;
}
