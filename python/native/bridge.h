/* What the Python package needs beyond the public API. Functions named omino_py_* are called
 * through ctypes; omino/_native.py repeats their signatures. They are no promise to anyone else. */
#ifndef PY_BRIDGE_H
#define PY_BRIDGE_H

#include "format/picture/picture.h"
#include "format/text/output.h"
#include "omino/shape.h"
#include "omino/tower.h"

/* Release `data` with omino_py_free(). It is NULL after a failure. */
struct py_bytes {
    char *data;
    size_t size;
};

OMINO_API void omino_py_free(void *data);

/* As om_write_file(), into memory. */
omino_status py_write_bytes(om_writer_fn *write_content, const void *content, struct py_bytes *out,
                            omino_error *error);

/* `format` is "text", "ansi" (text in colour), "svg", "png", or "rgb": a width and a height as
 * 32-bit numbers, and then three bytes a pixel. */
omino_status py_draw(const struct om_picture *picture, const char *format, struct py_bytes *out,
                     omino_error *error);

/* JSON: the names of the `pieces`, `features`, `rules`, `rules_with_attack` and `agents`. */
OMINO_API omino_status omino_py_names(struct py_bytes *out, omino_error *error);

/* An omino_progress_fn whose context points to a `bool (*)(void)`: may the run go on? */
OMINO_API bool omino_py_progress(const omino_progress *progress, void *context);

/* JSON: the fields that `omino tile --json` gives about the result. */
OMINO_API omino_status omino_py_tiling_summary(const omino_tiling *tiling, struct py_bytes *out,
                                               omino_error *error);

OMINO_API omino_status omino_py_tiling_draw(const omino_tiling *tiling, const char *format,
                                            struct py_bytes *out, omino_error *error);

/* Fills in the coursework's shape id for each piece, from number 1 on. */
OMINO_API omino_status omino_py_tiling_shape_ids(const omino_tiling *tiling, uint8_t *ids,
                                                 omino_error *error);

/* As omino_tower_new(). A path that is not NULL takes the place of `jets` or `options->pieces`. */
OMINO_API omino_status omino_py_tower_new(const char *jets_path, const char *jets, size_t length,
                                          const char *pieces_path,
                                          const omino_tower_options *options, omino_tower **out,
                                          omino_error *error);

#endif
