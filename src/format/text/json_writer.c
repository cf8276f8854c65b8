#include "format/text/json_writer.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_string(FILE *file, const char *text)
{
    fputc('"', file);
    while (*text) {
        int length = om_utf8_length(text);
        if (!length)
            fputs("\\ufffd", file);
        else if (*text == '"' || *text == '\\')
            fprintf(file, "\\%c", *text);
        else if ((unsigned char)*text < ' ' || *text == '\x7f')
            fprintf(file, "\\u%04x", *text);
        else
            fwrite(text, 1, length, file);
        text += length ? length : 1;
    }
    fputc('"', file);
}

void om_json_begin_value(struct om_json *json, const char *key)
{
    if (json->needs_comma)
        fputs(key ? ", " : ",", json->file);
    json->needs_comma = true;
    if (key) {
        write_string(json->file, key);
        fputs(": ", json->file);
    }
}

static void begin_container(struct om_json *json, const char *key, bool is_array)
{
    om_json_begin_value(json, key);
    fputc(is_array ? '[' : '{', json->file);
    json->arrays = json->arrays << 1 | is_array;
    json->depth++;
    json->needs_comma = false;
}

void om_json_object(struct om_json *json, const char *key)
{
    begin_container(json, key, false);
}

void om_json_array(struct om_json *json, const char *key)
{
    begin_container(json, key, true);
}

void om_json_end(struct om_json *json)
{
    fputc(json->arrays & 1 ? ']' : '}', json->file);
    json->arrays >>= 1;
    json->needs_comma = --json->depth > 0;
    if (!json->depth)
        fputc('\n', json->file);
}

void om_json_string(struct om_json *json, const char *key, const char *value)
{
    om_json_begin_value(json, key);
    if (value)
        write_string(json->file, value);
    else
        fputs("null", json->file);
}

void om_json_integer(struct om_json *json, const char *key, int64_t value)
{
    om_json_begin_value(json, key);
    fprintf(json->file, "%" PRId64, value);
}

void om_json_integer_if(struct om_json *json, const char *key, bool is_known, int64_t value)
{
    if (is_known)
        om_json_integer(json, key, value);
    else
        om_json_string(json, key, NULL);
}

void om_json_bool(struct om_json *json, const char *key, bool value)
{
    om_json_begin_value(json, key);
    fputs(value ? "true" : "false", json->file);
}

void om_json_count(struct om_json *json, const char *key, uint64_t value)
{
    om_json_begin_value(json, key);
    fprintf(json->file, "\"%" PRIu64 "\"", value);
}

/* The program that hosts the library may have set a locale with a decimal comma. */
static void write_decimal(struct om_json *json, const char *key, char *text)
{
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    om_json_begin_value(json, key);
    fputs(text, json->file);
}

void om_json_real(struct om_json *json, const char *key, double value)
{
    char text[32] = "null";
    for (int digits = 15; digits <= 17 && isfinite(value); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    write_decimal(json, key, text);
}

void om_json_seconds(struct om_json *json, double seconds)
{
    char text[32];
    snprintf(text, sizeof text, "%.6f", seconds);
    write_decimal(json, "seconds", text);
}
