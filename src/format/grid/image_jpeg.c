#include "format/grid/exif.h"

#if OM_HAVE_JPEG

#include <setjmp.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

enum { EXIF_MARKER = JPEG_APP0 + 1 };

struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
};

static void give_up(j_common_ptr jpeg)
{
    longjmp(((struct decoder *)jpeg->client_data)->escape, 1);
}

/* After most warnings libjpeg makes up the rest of the picture. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_NOT_SEQUENTIAL && code != JWRN_ADOBE_XFORM)
        give_up(jpeg);
}

static struct om_span find_exif(jpeg_saved_marker_ptr marker)
{
    for (; marker; marker = marker->next)
        if (marker->data_length >= sizeof OM_EXIF_PREFIX &&
            memcmp(marker->data, OM_EXIF_PREFIX, sizeof OM_EXIF_PREFIX) == 0)
            return (struct om_span){(const char *)marker->data, marker->data_length};
    return (struct om_span){0};
}

/* Four samples are CMYK, which is stored inverted, as Adobe's programs began to do. */
static struct om_pixel pixel_of(const JSAMPLE *sample, int count)
{
    if (count == 3)
        return (struct om_pixel){sample[0], sample[1], sample[2], 255};
    int light = sample[3];
    return (struct om_pixel){(sample[0] * light + 127) / 255, (sample[1] * light + 127) / 255,
                             (sample[2] * light + 127) / 255, 255};
}

/* Coded pixels never hold the marker that starts a picture. */
static bool has_another_picture(const struct jpeg_source_mgr *rest)
{
    for (size_t i = 0; i + 3 <= rest->bytes_in_buffer; i++)
        if (memcmp(rest->next_input_byte + i, "\xff\xd8\xff", 3) == 0)
            return true;
    return false;
}

static omino_status read_pixels(struct jpeg_decompress_struct *jpeg, struct om_image *image,
                                omino_error *error)
{
    struct om_orientation turn;
    OM_TRY(om_read_orientation(find_exif(jpeg->marker_list), &turn, error));
    int width = (int)jpeg->image_width, height = (int)jpeg->image_height;
    OM_TRY(om_image_new_turned(width, height, turn, image, error));
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_RGB;
    jpeg_start_decompress(jpeg);
    int samples = jpeg->output_components;
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 4 * width, 1);
    for (int v = 0; v < height; v++) {
        jpeg_read_scanlines(jpeg, row, 1);
        for (int u = 0; u < width; u++)
            *om_turned_pixel(image, turn, u, v) = pixel_of(*row + u * samples, samples);
    }
    image->skipped = has_another_picture(jpeg->src) ? OM_MORE_PICTURES : NULL;
    return OMINO_OK;
}

static omino_status decode(struct decoder *decoder, const struct om_bytes *bytes,
                           struct om_image *image, omino_error *error)
{
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    if (setjmp(decoder->escape)) {
        if (decoder->errors.msg_code == JERR_OUT_OF_MEMORY)
            return om_no_memory(error);
        char cause[JMSG_LENGTH_MAX];
        decoder->errors.format_message((j_common_ptr)jpeg, cause);
        if (decoder->errors.msg_code == JERR_BAD_PRECISION ||
            decoder->errors.msg_code == JERR_SOF_UNSUPPORTED)
            return om_bad_input(error, "this kind of JPEG cannot be read (%s); save it as PNG",
                                cause);
        return om_bad_input(error, "this JPEG picture is damaged or cut short (%s)", cause);
    }
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, (unsigned char *)bytes->data, bytes->size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    return read_pixels(jpeg, image, error);
}

omino_status om_decode_jpeg(const struct om_bytes *bytes, struct om_image *image,
                            omino_error *error)
{
    struct decoder decoder = {.jpeg.client_data = &decoder};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = give_up;
    decoder.errors.emit_message = on_message;
    omino_status status = decode(&decoder, bytes, image, error);
    jpeg_destroy_decompress(&decoder.jpeg);
    return status;
}

#else

omino_status om_decode_jpeg(const struct om_bytes *bytes, struct om_image *image,
                            omino_error *error)
{
    (void)bytes;
    (void)image;
    return om_missing_library(error, "reading JPEG", "libjpeg-dev");
}

#endif
