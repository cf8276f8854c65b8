/* Netpbm's PBM, PGM and PPM, plain (P1 to P3) and raw (P4 to P6). */
#include "format/grid/image.h"

#include "format/text/number.h"

#include <string.h>

struct pnm {
    const char *at, *end;
    bool raw, bits;
    int channels;
    int64_t brightest;
};

static bool is_white_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static const char *skip_gaps(const char *at)
{
    while (*at == '#' || is_white_space(*at))
        at += *at == '#' ? strcspn(at, "\r\n") : 1;
    return at;
}

bool om_is_pnm(const char *data)
{
    return data[0] == 'P' && data[1] >= '1' && data[1] <= '6' && !om_is_digit(data[2]) &&
           om_is_digit(*skip_gaps(data + 2));
}

/* -1 if there is none. */
static int64_t next_number(struct pnm *pnm, int most_digits)
{
    pnm->at = skip_gaps(pnm->at);
    int64_t number = om_is_digit(*pnm->at) ? 0 : -1;
    for (; most_digits > 0 && om_is_digit(*pnm->at); most_digits--)
        number = 10 * number + (*pnm->at++ - '0');
    return number;
}

static int64_t next_sample(struct pnm *pnm, int x, int width)
{
    if (!pnm->raw)
        return next_number(pnm, pnm->bits ? 1 : 18);
    int length = pnm->brightest > 255 ? 2 : 1;
    if (pnm->end - pnm->at < length)
        return -1;
    const uint8_t *bytes = (const uint8_t *)pnm->at;
    pnm->at += pnm->bits ? x % 8 == 7 || x == width - 1 : length;
    return pnm->bits     ? bytes[0] >> (7 - x % 8) & 1
           : length == 2 ? bytes[0] << 8 | bytes[1]
                         : *bytes;
}

static omino_status read_pixels(struct pnm *pnm, struct om_image *image, omino_error *error)
{
    struct om_pixel *pixel = image->pixels;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            uint8_t levels[3] = {0};
            for (int i = 0; i < pnm->channels; i++) {
                int64_t sample = next_sample(pnm, x, image->width);
                if (sample < 0)
                    return om_bad_input(
                        error, "this picture is damaged or cut short in pixel row %d", y + 1);
                if (sample > pnm->brightest)
                    return om_bad_input(error, "pixel row %d has a value above the maximum, %d",
                                        y + 1, (int)pnm->brightest);
                sample = pnm->bits ? 1 - sample : sample;
                levels[i] = (255 * sample + pnm->brightest / 2) / pnm->brightest;
            }
            int step = pnm->channels / 3;
            *pixel++ = (struct om_pixel){levels[0], levels[step], levels[2 * step], 255};
        }
    return OMINO_OK;
}

static int64_t raw_size(const struct pnm *pnm, int64_t width, int64_t height)
{
    int sample_bytes = pnm->brightest > 255 ? 2 : 1;
    return height * (pnm->bits ? (width + 7) / 8 : width * pnm->channels * sample_bytes);
}

/* Raw pixels may look like white space, so exactly one such character ends the header. Writers
 * differ on whether the line break of a comment counts as that one, and the size tells. */
static omino_status find_raw_pixels(struct pnm *pnm, int64_t size, omino_error *error)
{
    if (*pnm->at == '#') {
        pnm->at += strcspn(pnm->at, "\r\n");
        pnm->at += pnm->end - pnm->at > size + 1 && is_white_space(pnm->at[1]);
    }
    if (!is_white_space(*pnm->at))
        return om_bad_input(error, "this picture's header is damaged or cut short");
    pnm->at++;
    if (pnm->end - pnm->at <= size || om_is_pnm(pnm->at + size))
        return OMINO_OK;
    bool has_crlf = pnm->at[-1] == '\r' && *pnm->at == '\n';
    bool goes_on = *pnm->at == '\r' || *pnm->at == '\n' || *pnm->at == '#';
    bool ends_with_line_break = pnm->end - pnm->at == size + 1 && pnm->at[size] == '\n';
    if (has_crlf || (goes_on && !ends_with_line_break))
        return om_bad_input(error,
                            "%s stands between this picture's header and its raw pixels, where "
                            "only one LF may; it would shift them",
                            has_crlf          ? "CRLF"
                            : *pnm->at == '#' ? "a comment"
                                              : "more white space");
    return OMINO_OK;
}

static omino_status read_rest(const struct pnm *pnm, struct om_image *image, omino_error *error)
{
    const char *rest = pnm->raw ? pnm->at + strspn(pnm->at, "\r\n") : skip_gaps(pnm->at);
    if (!pnm->raw && om_is_digit(*rest))
        return om_bad_input(error, "this picture has more pixels than its header says");
    if (rest < pnm->end)
        image->skipped = om_is_pnm(rest)
                             ? OM_MORE_PICTURES
                             : "the file goes on after its last pixel; the rest is skipped";
    return OMINO_OK;
}

omino_status om_decode_pnm(const struct om_bytes *bytes, struct om_image *image, omino_error *error)
{
    int kind = bytes->data[1] - '1';
    struct pnm pnm = {bytes->data + 2, bytes->data + bytes->size, .raw = kind >= 3,
                      .bits = kind % 3 == 0, .channels = kind % 3 == 2 ? 3 : 1};
    int64_t width = next_number(&pnm, 18), height = next_number(&pnm, 18);
    pnm.brightest = pnm.bits ? 1 : next_number(&pnm, 18);
    if (height < 0 || pnm.brightest < 1 || pnm.brightest > UINT16_MAX)
        return om_bad_input(error, "this picture's header is damaged or cut short");
    OM_TRY(om_image_new(width, height, image, error));
    if (pnm.raw)
        OM_TRY(find_raw_pixels(&pnm, raw_size(&pnm, width, height), error));
    OM_TRY(read_pixels(&pnm, image, error));
    return read_rest(&pnm, image, error);
}
