#include "parts.h"

#include "report.h"

#include "format/tiling/wanted_list.h"

void cli_check_parts(const struct cli_call *call, const struct om_palette *palette,
                     const omino_pieces *pieces, const struct om_lots *lots)
{
    omino_error error;
    if (om_is_wanted_list_path(cli_text(call, "parts", "")))
        cli_require(om_check_wanted_list(palette, pieces, lots, &error), &error);
}
