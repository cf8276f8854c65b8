/* The fields that a tiling with a bill has in JSON. Each takes a usage with a bill. */
#ifndef OM_FORMAT_TILING_BILL_JSON_H
#define OM_FORMAT_TILING_BILL_JSON_H

#include "format/tiling/usage.h"

#define OM_MODE_BRICKS "bricks"
#define OM_MODE_POSTER "poster"

/* The field `used`, with names and prices. */
void om_json_bill_used(struct om_json *json, const struct om_usage *usage);

/* The fields from `left_over` to `color_error_bound`. */
void om_json_bill(struct om_json *json, const omino_summary *summary, const struct om_usage *usage);

#endif
