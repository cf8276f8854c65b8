/* What arguments hold: counts, sizes, colours, lists of features and a bot's command. The two
 * readers of counts must agree. */
#include "fuzz.h"

#include "format/game/tuning.h"
#include "format/grid/palette.h"
#include "format/text/command_line.h"
#include "format/text/natural_text.h"
#include "format/text/number.h"

#include <inttypes.h>

enum { MOST_EXPONENT = 2000 };

static void parse_natural(const char *string, const char *expected)
{
    struct om_natural number = {0};
    omino_error error = {0};
    char *decimal = NULL;
    if (accepted(om_natural_parse(string, &number, &error), &error))
        accepted(om_natural_format(&number, &decimal, &error), &error);
    EXPECT(!*expected || (decimal && strcmp(decimal, expected) == 0));
    free(decimal);
    om_natural_free(&number);
}

static void parse_command(const char *command)
{
    char **words;
    omino_error error = {0};
    if (!accepted(om_split_command(command, &words, &error), &error))
        return;
    size_t length = 0;
    for (char **word = words; *word; word++)
        length += strlen(*word) + 1;
    EXPECT(length > 0 && length <= strlen(command) + 1);
    free(words);
}

static void parse(const char *string)
{
    omino_error error = {0};
    uint64_t count;
    char decimal[24] = "";
    if (accepted(om_parse_count(string, 0, UINT64_MAX, &count, &error), &error))
        snprintf(decimal, sizeof decimal, "%" PRIu64, count);
    struct om_count_parts parts;
    if (!om_split_count(string, &parts) || parts.exponent <= MOST_EXPONENT ||
        parts.exponent == UINT32_MAX)
        parse_natural(string, decimal);
    int64_t width, height;
    if (om_parse_size(string, &width, &height))
        EXPECT(width >= 0 && height >= 0);
    struct om_color_request request;
    if (accepted(om_parse_colors(string, &request, &error), &error))
        EXPECT(request.wanted > 0 || request.palette.count > 0);
    uint64_t features;
    if (accepted(om_parse_features(string, &features, &error), &error))
        EXPECT(features);
    parse_command(string);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    with_string(data, size, parse);
    return 0;
}
