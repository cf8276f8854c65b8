/* What the fuzz targets share. Each fuzz_NAME.c is one target, and corpus/NAME has its inputs. */
#ifndef FUZZ_H
#define FUZZ_H

#include "format/text/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* Is the status OMINO_OK? If not, the error must be one line. */
static inline bool accepted(omino_status status, omino_error *error)
{
    EXPECT(status == OMINO_OK || (*error->message && !strpbrk(error->message, "\n\r\x1b")));
    *error->message = '\0';
    return status == OMINO_OK;
}

static inline void with_text(const uint8_t *data, size_t size, void (*use)(const struct om_text *))
{
    struct om_text text;
    omino_error error = {0};
    if (accepted(om_text_from_bytes("input", (const char *)data, size, NULL, &text, &error),
                 &error))
        use(&text);
    om_text_free(&text);
}

/* The input up to its first NUL, in memory that ends there. */
static inline void with_string(const uint8_t *data, size_t size, void (*use)(const char *))
{
    char *string = size ? strndup((const char *)data, size) : NULL;
    if (string)
        use(string);
    free(string);
}

#endif
