#include "format/grid/npy.h"

#include "format/text/number.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE "\x93NUMPY"

enum { SIGNATURE_BYTES = 6, LONGEST_HEADER = 4096 };

struct array {
    int64_t width, height;
    int item_bytes;
    bool big_endian, by_columns;
    uint64_t one, sign; /* the bits of 1, and the bit that makes a float's -0 */
    const uint8_t *items;
};

bool om_is_npy(const struct om_bytes *bytes)
{
    return strncmp(bytes->data, SIGNATURE, SIGNATURE_BYTES) == 0;
}

static uint64_t read_integer(const uint8_t *bytes, int length, bool big_endian)
{
    uint64_t value = 0;
    for (int i = 0; i < length; i++)
        value = value << 8 | bytes[big_endian ? i : length - 1 - i];
    return value;
}

/* What follows `key` in the header's dictionary; an empty string if it is not there. */
static const char *value_of(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static bool parse_type(const char *type, struct array *array)
{
    if (!type[0] || !strchr("<>|", type[0]) || !type[1] || !strchr("biuf", type[1]) || !type[2] ||
        !strchr("1248", type[2]) || om_is_digit(type[3]))
        return false;
    array->big_endian = type[0] == '>';
    array->item_bytes = type[2] - '0';
    array->one = 1;
    if (type[1] == 'f') {
        array->one = type[2] == '2' ? 0x3c00 : type[2] == '4' ? 0x3f800000 : UINT64_C(0x3ff) << 52;
        array->sign = UINT64_C(1) << (8 * array->item_bytes - 1);
    }
    return true;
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
    int length_bytes = data[SIGNATURE_BYTES] == 1 ? 2 : 4;
    size_t start = SIGNATURE_BYTES + 2 + length_bytes;
    size_t length =
        bytes->size < start ? 0 : read_integer(data + start - length_bytes, length_bytes, false);
    if (!length || length > LONGEST_HEADER || start + length > bytes->size)
        return om_bad_input(error, "this .npy file's header is damaged or cut short");
    char header[LONGEST_HEADER + 1] = {0};
    memcpy(header, data + start, length);
    if (!parse_type(value_of(header, "descr"), array))
        return om_bad_input(error,
                            "this array does not hold plain numbers; save array.astype(bool)");
    if (!parse_shape(value_of(header, "shape"), array))
        return om_bad_input(error, "this array does not have two dimensions, as a grid must");
    array->by_columns = *value_of(header, "fortran_order") == 'T';
    array->items = data + start + length;
    OM_TRY(om_grid_check_size(array->width, array->height, error));
    if ((uint64_t)(array->width * array->height * array->item_bytes) > bytes->size - start - length)
        return om_bad_input(error, "this .npy file is cut short");
    return OMINO_OK;
}

static omino_status read_items(const struct array *array, omino_grid *grid, omino_error *error)
{
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            int64_t index = array->by_columns ? x * array->height + y : y * array->width + x;
            uint64_t item = read_integer(array->items + index * array->item_bytes,
                                         array->item_bytes, array->big_endian);
            if (item == array->one)
                om_grid_set(grid, x, y);
            else if (item & ~array->sign)
                return om_bad_input(error, "item [%d, %d] is neither 0 nor 1; save array != 0", y,
                                    x);
        }
    return OMINO_OK;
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
    if (status != OMINO_OK) {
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
