/* Targets in every form: text, .npy and pictures. */
#include "fuzz.h"

#include "omino/format.h"

static void parse(const uint8_t *data, size_t size, const omino_grid_options *options)
{
    omino_grid *grid;
    omino_error error = {0};
    if (accepted(omino_grid_parse(data, size, options, &grid, &error), &error))
        EXPECT(omino_grid_width(grid) > 0 && omino_grid_height(grid) > 0);
    else
        EXPECT(!grid);
    omino_grid_free(grid);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    omino_grid_options options = OMINO_GRID_DEFAULTS;
    parse(data, size, &options);
    options.leave = "Jan,2";
    parse(data, size, &options);
    options.leave = NULL;
    options.width = 1 + (int)(size % 7);
    options.height = 3;
    options.colors = size % 2 ? "3" : NULL;
    parse(data, size, &options);
    return 0;
}
