/* Jets, and after a NUL the rocks, with a short simulation of what is accepted. */
#include "fuzz.h"

#include "omino/tower.h"

enum { ROCKS = 40 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *jets = (const char *)data, *end = size ? memchr(data, '\0', size) : NULL;
    bool is_utf16 = size && *data >= 0xfe;
    size_t length = end && !is_utf16 ? (size_t)(end - jets) : size;
    char *rocks = length < size ? strndup(end + 1, size - length - 1) : NULL;
    omino_tower_options options = OMINO_TOWER_DEFAULTS;
    options.pieces = rocks;
    omino_tower *tower;
    omino_error error = {0};
    uint64_t height;
    if (accepted(omino_tower_new(jets, length, &options, &tower, &error), &error) &&
        accepted(omino_tower_height(tower, ROCKS, NULL, &height, &error), &error))
        EXPECT(height * options.width >= ROCKS);
    omino_tower_free(tower);
    free(rocks);
    return 0;
}
