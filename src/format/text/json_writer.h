/* Writes JSON as a stream, because a tiling may hold millions of pieces and a tree of them would
 * take gigabytes. Reading is left to jansson. Write errors stay on the FILE. */
#ifndef OM_FORMAT_TEXT_JSON_WRITER_H
#define OM_FORMAT_TEXT_JSON_WRITER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Start from {.file = ...}. Closing the outermost value ends the line. */
struct om_json {
    FILE *file;
    int depth;
    uint64_t arrays; /* a bit per open container, the innermost lowest: is it an array? */
    bool needs_comma;
};

/* `key` is NULL inside an array and for the outermost value. */
void om_json_object(struct om_json *json, const char *key);
void om_json_array(struct om_json *json, const char *key);
void om_json_end(struct om_json *json);

/* For a value that the caller writes to the file itself. */
void om_json_begin_value(struct om_json *json, const char *key);

/* NULL is written as null, and bytes that are not UTF-8 as U+FFFD. */
void om_json_string(struct om_json *json, const char *key, const char *value);
void om_json_integer(struct om_json *json, const char *key, int64_t value);
void om_json_bool(struct om_json *json, const char *key, bool value);

/* null unless it is known. */
void om_json_integer_if(struct om_json *json, const char *key, bool is_known, int64_t value);

/* A decimal string, for numbers that can pass 2^53. */
void om_json_count(struct om_json *json, const char *key, uint64_t value);

/* The fewest digits that read back exactly; null if the value is not finite. */
void om_json_real(struct om_json *json, const char *key, double value);

/* The field `seconds`, to the microsecond. */
void om_json_seconds(struct om_json *json, double seconds);

#endif
