/* The heights that Advent of Code 2022, day 17, asks for, and one far beyond 64 bits. */
#include <omino/tower.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static omino_status print_heights(omino_tower *tower, omino_error *error)
{
    const uint64_t counts[] = {2022, 1000000000000};
    for (int i = 0; i < 2; i++) {
        uint64_t height;
        omino_status status = omino_tower_height(tower, counts[i], NULL, &height, error);
        if (status != OMINO_OK)
            return status;
        printf("%" PRIu64 " rocks: %" PRIu64 " rows\n", counts[i], height);
    }

    const omino_proof *proof = omino_tower_proof(tower);
    printf("after the first %" PRIu64 ", every %" PRIu64 " rocks add %" PRIu64 " rows\n",
           proof->start, proof->period, proof->rise);

    uint64_t rocks[2] = {0, UINT64_C(1) << 36}, height[3];
    omino_status status = omino_tower_big_height(tower, rocks, 2, NULL, height, error);
    if (status == OMINO_OK)
        printf("2^100 rocks: 0x%" PRIx64 "%016" PRIx64 " rows\n", height[1], height[0]);
    return status;
}

int main(void)
{
    const char *jets = ">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>";
    omino_tower *tower;
    omino_error error;
    omino_status status = omino_tower_new(jets, strlen(jets), NULL, &tower, &error);
    if (status == OMINO_OK)
        status = print_heights(tower, &error);
    if (status != OMINO_OK)
        fprintf(stderr, "%s\n", error.message);
    omino_tower_free(tower);
    return status != OMINO_OK;
}
