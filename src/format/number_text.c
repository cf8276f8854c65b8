#include "exact/count.h"
#include "format/natural_text.h"

omino_status omino_number_text(const omino_number *number, char **text, omino_error *error)
{
    return om_natural_format(&number->value, text, error);
}
