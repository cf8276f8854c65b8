/* Results as bytes for Python: pictures, and the names of built-in things. */
#include "bridge.h"

#include "agent/agent.h"
#include "base/error.h"
#include "base/memory.h"
#include "env.h"
#include "format/picture/picture_parts.h"
#include "format/text/json_writer.h"

#include <string.h>

enum { RGB_CELL_PIXELS = 20 };

void omino_py_free(void *data)
{
    free(data);
}

omino_status py_write_bytes(om_writer_fn *write_content, const void *content, struct py_bytes *out,
                            omino_error *error)
{
    *out = (struct py_bytes){0};
    FILE *file = open_memstream(&out->data, &out->size);
    if (!file)
        return om_no_memory(error);
    omino_status status = write_content(file, content, error);
    bool failed = ferror(file);
    if ((fclose(file) != 0 || failed) && status == OMINO_OK)
        status = om_no_memory(error);
    if (status != OMINO_OK) {
        free(out->data);
        *out = (struct py_bytes){0};
    }
    return status;
}

static omino_status write_text(FILE *file, const void *picture, omino_error *error)
{
    (void)error;
    om_picture_print(picture, file);
    return OMINO_OK;
}

static omino_status write_ansi(FILE *file, const void *picture, omino_error *error)
{
    (void)error;
    struct om_picture colored = *(const struct om_picture *)picture;
    colored.style.colors = OM_256_COLORS;
    om_picture_print(&colored, file);
    return OMINO_OK;
}

static omino_status write_rgb(FILE *file, const void *picture, omino_error *error)
{
    struct om_canvas canvas = om_canvas_for(picture, RGB_CELL_PIXELS);
    canvas.row = om_allocate(canvas.width, 3);
    if (!canvas.row)
        return om_no_memory(error);
    fwrite((int32_t[]){canvas.width, canvas.height}, sizeof(int32_t), 2, file);
    for (int line = 0; line < canvas.height; line++) {
        om_canvas_paint(&canvas, line);
        fwrite(canvas.row, 3, canvas.width, file);
    }
    free(canvas.row);
    return OMINO_OK;
}

omino_status py_draw(const struct om_picture *picture, const char *format, struct py_bytes *out,
                     omino_error *error)
{
    static const struct {
        const char *format;
        om_writer_fn *write;
    } writers[] = {{"text", write_text},
                   {"ansi", write_ansi},
                   {"svg", om_picture_write_svg},
                   {"png", om_picture_write_png},
                   {"rgb", write_rgb}};
    for (size_t i = 0; i < OM_LENGTH(writers); i++)
        if (strcmp(format, writers[i].format) == 0)
            return py_write_bytes(writers[i].write, picture, out, error);
    *out = (struct py_bytes){0};
    return om_bad_input(error, "there is no picture format '%s'", format);
}

static omino_status write_names(FILE *file, const void *content, omino_error *error)
{
    (void)content;
    (void)error;
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_array(&json, "pieces");
    for (int i = 0; i < OM_TETROMINOES; i++)
        om_json_string(&json, NULL, om_tetromino(i)->name);
    om_json_end(&json);
    om_json_array(&json, "features");
    for (int i = 0; i < PY_FEATURE_COUNT; i++)
        om_json_string(&json, NULL, om_feature_name(i));
    om_json_end(&json);
    om_json_array(&json, "rules");
    for (int i = 0; om_rules_at(i); i++)
        om_json_string(&json, NULL, om_rules_at(i)->name);
    om_json_end(&json);
    om_json_array(&json, "rules_with_attack");
    for (int i = 0; om_rules_at(i); i++)
        if (om_rules_at(i)->has_attack)
            om_json_string(&json, NULL, om_rules_at(i)->name);
    om_json_end(&json);
    om_json_array(&json, "agents");
    for (int i = 0; om_agent_name_at(i); i++)
        om_json_string(&json, NULL, om_agent_name_at(i));
    om_json_end(&json);
    om_json_end(&json);
    return OMINO_OK;
}

omino_status omino_py_names(struct py_bytes *out, omino_error *error)
{
    return py_write_bytes(write_names, NULL, out, error);
}

bool omino_py_progress(const omino_progress *progress, void *context)
{
    (void)progress;
    bool (*const *may_go_on)(void) = context;
    return (*may_go_on)();
}
