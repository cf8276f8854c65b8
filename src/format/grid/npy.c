#include "format/grid/npy.h"

#include "base/bits.h"
#include "format/text/number.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE "\x93NUMPY"

enum { SIGNATURE_BYTES = 6, LATEST_VERSION = 3, LONGEST_HEADER = 4096 };

struct array {
    int64_t width, height;
    int item_bytes;
    bool big_endian, by_columns, is_boolean;
    uint64_t one, white, sign; /* the bits of 1 and of 255, and the bit that makes a float's -0 */
    const uint8_t *items, *end;
};

bool om_is_npy(const struct om_bytes *bytes)
{
    return strncmp(bytes->data, SIGNATURE, SIGNATURE_BYTES) == 0;
}

/* What follows `key` in the header's dictionary; an empty string if it is not there. */
static const char *value_of(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static bool parse_type(const char *type, struct array *array)
{
    static const struct {
        char name[3];
        uint64_t one, white, sign;
    } types[] = {{"b1", 1, 1},
                 {"i1", 1, 1}, /* it cannot hold 255 */
                 {"i2", 1, 255},
                 {"i4", 1, 255},
                 {"i8", 1, 255},
                 {"u1", 1, 255},
                 {"u2", 1, 255},
                 {"u4", 1, 255},
                 {"u8", 1, 255},
                 {"f2", 0x3c00, 0x5bf8, 0x8000},
                 {"f4", 0x3f800000, 0x437f0000, 0x80000000},
                 {"f8", 0x3ff0000000000000, 0x406fe00000000000, 0x8000000000000000}};
    array->big_endian = *type == '>';
    type += *type && strchr("<>|=", *type);
    for (size_t i = 0; i < OM_LENGTH(types); i++) {
        if (strncmp(type, types[i].name, 2) != 0 || om_is_digit(type[2]))
            continue;
        array->is_boolean = *type == 'b';
        array->item_bytes = type[1] - '0';
        array->one = types[i].one;
        array->white = types[i].white;
        array->sign = types[i].sign;
        return true;
    }
    return false;
}

static bool parse_shape(const char *shape, struct array *array)
{
    if (*shape != '(')
        return false;
    char *end;
    array->height = strtoll(shape + 1, &end, 10);
    shape = end + strspn(end, "L, ");
    array->width = strtoll(shape, &end, 10);
    return end > shape && end[strspn(end, "L, ")] == ')';
}

static omino_status parse_header(const struct om_bytes *bytes, struct array *array,
                                 omino_error *error)
{
    const uint8_t *data = (const uint8_t *)bytes->data;
    if (data[SIGNATURE_BYTES] > LATEST_VERSION)
        return om_bad_input(error, "this .npy file has version %d; those up to %d can be read",
                            data[SIGNATURE_BYTES], LATEST_VERSION);
    int length_bytes = data[SIGNATURE_BYTES] == 1 ? 2 : 4;
    size_t start = SIGNATURE_BYTES + 2 + length_bytes;
    size_t length =
        bytes->size < start ? 0 : om_read_integer(data + start - length_bytes, length_bytes, false);
    if (!length || length > LONGEST_HEADER || start + length > bytes->size)
        return om_bad_input(error, "this .npy file's header is damaged or cut short");
    char header[LONGEST_HEADER + 1] = {0};
    memcpy(header, data + start, length);
    if (!parse_type(value_of(header, "descr"), array))
        return om_bad_input(
            error,
            "this array does not hold plain numbers of up to 64 bits; save array.astype(bool)");
    if (!parse_shape(value_of(header, "shape"), array))
        return om_bad_input(error, "this array does not have two dimensions, as a grid must");
    char order = *value_of(header, "fortran_order");
    if (order != 'T' && order != 'F')
        return om_bad_input(error, "this .npy file's header does not give its fortran_order");
    array->by_columns = order == 'T';
    array->items = data + start + length;
    OM_TRY(om_grid_check_size(array->width, array->height, error));
    uint64_t size = array->width * array->height * array->item_bytes;
    if (size > bytes->size - start - length)
        return om_bad_input(error, "this .npy file is cut short");
    array->end = array->items + size;
    return OMINO_OK;
}

/* 1 beside 255 is refused: those would be shades or labels, and no mask. */
static omino_status read_items(const struct array *array, omino_grid *grid, omino_error *error)
{
    uint64_t full = 0;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            int64_t index = array->by_columns ? x * array->height + y : y * array->width + x;
            uint64_t item = om_read_integer(array->items + index * array->item_bytes,
                                            array->item_bytes, array->big_endian);
            if (!(item & ~array->sign))
                continue;
            if (!full)
                full = item == array->white ? item : array->one;
            if (item != full && !array->is_boolean)
                return om_bad_input(error, "item [%d, %d] is neither 0 nor %d; save array != 0", y,
                                    x, full == array->one ? 1 : 255);
            om_grid_set(grid, x, y);
        }
    return OMINO_OK;
}

static void note_the_rest(const struct om_bytes *bytes, const char *rest)
{
    if (strncmp(rest, SIGNATURE, SIGNATURE_BYTES) == 0)
        om_note(bytes->notes, "%s: the file holds more than one array; only the first is read",
                bytes->name);
    else if (rest < bytes->data + bytes->size)
        om_note(bytes->notes, "%s: the file goes on after its last item; the rest is skipped",
                bytes->name);
}

omino_status om_parse_npy(const struct om_bytes *bytes, omino_grid **out, omino_error *error)
{
    *out = NULL;
    struct array array = {0};
    omino_status status = parse_header(bytes, &array, error);
    if (status == OMINO_OK)
        status = om_grid_new_empty(array.width, array.height, out, error);
    if (status == OMINO_OK)
        status = read_items(&array, *out, error);
    if (status == OMINO_OK) {
        note_the_rest(bytes, (const char *)array.end);
    } else {
        omino_grid_free(*out);
        *out = NULL;
    }
    return om_name_error(bytes->name, status, error);
}

void om_write_npy_header(FILE *file, int width, int height)
{
    enum { PADDED = 118 }; /* the items must start at a multiple of 64 bytes */
    char header[PADDED];
    snprintf(header, sizeof header, "{'descr': '|u1', 'fortran_order': False, 'shape': (%d, %d), }",
             height, width);
    fprintf(file, SIGNATURE "%c%c%c%c%-*s\n", 1, 0, PADDED, 0, PADDED - 1, header);
}
