#include "format/grid/image.h"

#if OM_HAVE_JPEG

#include <setjmp.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, ORIENTATION_TAG = 0x112, EXIF_ENTRY_BYTES = 12 };

struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
};

/* How a camera says that its picture is to be turned. */
struct orientation {
    bool transposed, from_right, from_bottom;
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

/* 0 beyond the end. */
static uint32_t exif_number(struct om_span exif, uint64_t offset, int length)
{
    uint32_t number = 0;
    for (int i = 0; i < length && offset + length <= exif.length; i++)
        number =
            number << 8 | (uint8_t)exif.text[offset + (*exif.text == 'M' ? i : length - 1 - i)];
    return number;
}

static struct orientation find_orientation(jpeg_saved_marker_ptr marker)
{
    static const struct orientation by_code[] = {
        [2] = {0, 1, 0}, [3] = {0, 1, 1}, [4] = {0, 0, 1}, [5] = {1, 0, 0},
        [6] = {1, 1, 0}, [7] = {1, 1, 1}, [8] = {1, 0, 1}};
    for (; marker; marker = marker->next) {
        if (marker->data_length < 14 || memcmp(marker->data, "Exif\0", 6) != 0)
            continue;
        struct om_span exif = {(const char *)marker->data + 6, marker->data_length - 6};
        uint64_t directory = exif_number(exif, 4, 4), entry = directory + 2;
        for (uint32_t left = exif_number(exif, directory, 2); left; left--) {
            uint32_t code = exif_number(exif, entry + 8, 2);
            if (exif_number(exif, entry, 2) == ORIENTATION_TAG && code < OM_LENGTH(by_code))
                return by_code[code];
            entry += EXIF_ENTRY_BYTES;
        }
    }
    return by_code[0];
}

/* Four samples are CMYK, which Adobe's programs store inverted. */
static struct om_pixel pixel_of(const struct jpeg_decompress_struct *jpeg, const JSAMPLE *sample)
{
    if (jpeg->output_components == 3)
        return (struct om_pixel){sample[0], sample[1], sample[2], 255};
    int flip = jpeg->saw_Adobe_marker ? 0 : 255, light = sample[3] ^ flip;
    return (struct om_pixel){(sample[0] ^ flip) * light / 255, (sample[1] ^ flip) * light / 255,
                             (sample[2] ^ flip) * light / 255, 255};
}

static omino_status read_pixels(struct jpeg_decompress_struct *jpeg, struct om_image *image,
                                omino_error *error)
{
    struct orientation turn = find_orientation(jpeg->marker_list);
    int width = (int)jpeg->image_width, height = (int)jpeg->image_height;
    OM_TRY(om_image_new(turn.transposed ? height : width, turn.transposed ? width : height, image,
                        error));
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_RGB;
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 4 * width, 1);
    for (int v = 0; v < height; v++) {
        jpeg_read_scanlines(jpeg, row, 1);
        for (int u = 0; u < width; u++) {
            int x = turn.transposed ? v : u, y = turn.transposed ? u : v;
            x = turn.from_right ? image->width - 1 - x : x;
            y = turn.from_bottom ? image->height - 1 - y : y;
            image->pixels[y * image->width + x] =
                pixel_of(jpeg, *row + u * jpeg->output_components);
        }
    }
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
