#include "omino/base.h"

const char *omino_version(void)
{
    return OM_VERSION;
}
