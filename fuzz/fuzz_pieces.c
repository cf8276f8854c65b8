/* The --pieces language, piece files and inventories. */
#include "fuzz.h"

#include "format/pieces/inventory.h"
#include "format/pieces/piece_file.h"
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
    int64_t counts[OM_COURSEWORK_SHAPES];
    struct om_drawn_piece *pieces;
    int count;
    if (om_is_inventory(text)) {
        if (accepted(om_parse_inventory(text, counts, &error), &error))
            for (int i = 0; i < OM_COURSEWORK_SHAPES; i++)
                EXPECT(counts[i] >= OM_NOT_LISTED);
    } else if (accepted(om_parse_piece_file(text, &pieces, &count, &error), &error)) {
        EXPECT(count > 0 && pieces[count - 1].shape.cell_count > 0);
        free(pieces);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    with_string(data, size, parse_list);
    with_text(data, size, parse_file);
    return 0;
}
