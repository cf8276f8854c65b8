#include "base/options.h"

#include "base/bits.h"

enum { LARGEST_STRUCT = 4096 };

omino_status om_check_struct_size(uint32_t size, omino_error *error)
{
    if (size < sizeof size || size > LARGEST_STRUCT)
        return om_bad_input(error, "a struct has size %u; start from its _DEFAULTS macro", size);
    return OMINO_OK;
}

omino_status om_take_options(void *options, size_t size, const void *given, omino_error *error)
{
    if (!given)
        return OMINO_OK;
    const unsigned char *bytes = given;
    uint32_t given_size;
    memcpy(&given_size, bytes, sizeof given_size);
    OM_TRY(om_check_struct_size(given_size, error));
    for (size_t i = size; i < given_size; i++)
        if (bytes[i])
            return om_bad_input(error,
                                "an option is set that omino %s does not know, at byte %zu of a "
                                "struct of %u; use a newer library, or leave it at its default",
                                omino_version(), i, given_size);
    memcpy((char *)options + sizeof given_size, bytes + sizeof given_size,
           OM_MIN(given_size, size) - sizeof given_size);
    return OMINO_OK;
}
