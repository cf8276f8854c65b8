/* PNG pictures, compressed a row of pixels at a time. */
#include "format/picture/picture_parts.h"

#include "base/error.h"
#include "base/memory.h"

#if OM_HAVE_PNG

#include <png.h>

static void give_up(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static bool encode(png_structp png, png_infop info, const struct om_canvas *canvas, FILE *file)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, file);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, canvas->width, canvas->height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, 0, PNG_FILTER_NONE); /* whole cells repeat, which filters would hide */
    png_set_compression_level(png, canvas->cell < OM_SMALLEST_ROUNDED_CELL ? 2 : 6);
    if (canvas->picture->drawing.cell_mm > 0) {
        png_uint_32 per_metre = lround(1000 * canvas->cell / canvas->picture->drawing.cell_mm);
        png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
    }
    png_write_info(png, info);
    for (int line = 0; line < canvas->height; line++) {
        om_canvas_paint(canvas, line);
        png_write_row(png, canvas->row);
    }
    png_write_end(png, NULL);
    return true;
}

omino_status om_picture_write_png(FILE *file, const void *content, omino_error *error)
{
    const struct om_picture *picture = content;
    OM_TRY(om_check_png_size(picture, error));
    struct om_canvas canvas = om_canvas_for(picture, picture->drawing.cell);
    if (picture->drawing.has_labels && !(canvas.labels = om_canvas_labels(&canvas)))
        return om_no_memory(error);
    canvas.row = om_allocate(canvas.width, 3);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool written = canvas.row && info && encode(png, info, &canvas, file);
    png_destroy_write_struct(&png, &info);
    free(canvas.row);
    free(canvas.labels);
    return written ? OMINO_OK : om_no_memory(error); /* or a failed write, which the stream shows */
}

#else

omino_status om_picture_write_png(FILE *file, const void *content, omino_error *error)
{
    (void)file;
    (void)content;
    return om_missing_library(error, "writing PNG", "libpng-dev");
}

#endif
