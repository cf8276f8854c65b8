/* tower_calls JETS_FILE REPEATS: the puzzle's two heights through the public API, with the
 * microseconds of the first call and of the fastest. Reading the file is not timed. */
#include "base/bits.h"
#include "base/run.h"
#include "format/text/text.h"
#include "omino/tower.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static omino_status solve(const struct om_bytes *jets, uint64_t heights[2], omino_error *error)
{
    omino_tower *tower;
    OM_TRY(omino_tower_new(jets->data, jets->size, NULL, &tower, error));
    omino_status status = omino_tower_height(tower, 2022, NULL, &heights[0], error);
    if (status == OMINO_OK)
        status = omino_tower_height(tower, 1000000000000, NULL, &heights[1], error);
    omino_tower_free(tower);
    return status;
}

int main(int count, char **arguments)
{
    struct om_bytes jets = {0};
    omino_error error = {"usage: tower_calls JETS_FILE REPEATS"};
    omino_status status =
        count == 3 ? om_read_file(arguments[1], NULL, &jets, &error) : OMINO_BAD_INPUT;
    uint64_t heights[2] = {0};
    double first = 0, fastest = INFINITY;
    for (long i = 0; status == OMINO_OK && i < strtol(arguments[2], NULL, 10); i++) {
        double started = om_clock();
        status = solve(&jets, heights, &error);
        double microseconds = 1e6 * (om_clock() - started);
        first = i ? first : microseconds;
        fastest = OM_MIN(fastest, microseconds);
    }
    free(jets.data);
    if (status != OMINO_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    printf("%" PRIu64 " %" PRIu64 " first_us %.1f min_us %.1f\n", heights[0], heights[1], first,
           fastest);
    return 0;
}
