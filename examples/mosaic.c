/* Builds a picture of the sun from the plates that are at hand, and prints the parts list. */
#include <omino/omino.h>

#include <stdio.h>

enum { SIDE = 64 };

static omino_status draw_sun(omino_picture **picture, omino_error *error)
{
    uint8_t pixels[SIDE * SIDE * 3], *pixel = pixels;
    for (int y = -SIDE / 2; y < SIDE / 2; y++)
        for (int x = -SIDE / 2; x < SIDE / 2; x++) {
            bool is_sun = x * x + y * y < SIDE * SIDE / 9;
            *pixel++ = is_sun ? 255 : 40;
            *pixel++ = is_sun ? 200 : 100;
            *pixel++ = is_sun ? 0 : 180;
        }
    return omino_picture_new(SIDE, SIDE, 3, pixels, picture, error);
}

int main(void)
{
    omino_mosaic_options options = OMINO_MOSAIC_DEFAULTS;
    options.width = 16;
    options.stock = "color,  piece, count, price\n"
                    "Yellow, 2x4,   6,     0\n"
                    "Yellow, 1x1,   ,      0.04\n"
                    "Blue,   2x2,   ,      0.05\n"
                    "Blue,   1x1,   ,      0.04\n";
    omino_picture *picture = NULL;
    omino_tiling *mosaic = NULL;
    omino_error error;
    omino_status status = draw_sun(&picture, &error);
    if (status == OMINO_OK)
        status = omino_mosaic(picture, &options, NULL, &mosaic, &error);
    if (status == OMINO_OK)
        status = omino_tiling_save_parts(mosaic, "-", &error);
    if (status == OMINO_OK)
        printf("%.2f in all\n", (double)omino_tiling_summary(mosaic)->price / OMINO_PRICE_UNIT);
    else
        fprintf(stderr, "%s\n", error.message);
    omino_tiling_free(mosaic);
    omino_picture_free(picture);
    return status != OMINO_OK;
}
