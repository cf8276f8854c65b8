#include "support/check.h"

#include <string.h>

void assert_refused(omino_status status, const omino_error *error, const char *words)
{
    if (status != OMINO_BAD_INPUT)
        fail_msg("status %d, where a refusal with \"%s\" was expected", status, words);
    if (!strstr(error->message, words))
        fail_msg("\"%s\" lacks \"%s\"", error->message, words);
}
