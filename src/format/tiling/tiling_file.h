/* Tilings as files, as JSON and as pictures. */
#ifndef OM_FORMAT_TILING_TILING_FILE_H
#define OM_FORMAT_TILING_TILING_FILE_H

#include "format/picture/picture.h"
#include "format/text/output.h"
#include "format/tiling/usage.h"
#include "shape/tetrominoes.h"
#include "shape/tiling.h"

#define OM_TILING_FORMAT "omino-tiling"

enum { OM_TILING_FORMAT_VERSION = 1 };

/* Could omino_tiling_save() write there with these pieces? To be asked before long work. */
omino_status om_tiling_check_path(const char *path, const omino_pieces *pieces, omino_error *error);

/* And is a tiling of that size within the format's limits? */
omino_status om_tiling_check_size(const char *path, int width, int height,
                                  const struct om_drawing *drawing, omino_error *error);

/* What writes an omino_tiling in the format that `path` names; NULL for a picture. */
omino_status om_find_tiling_writer(const char *path, const omino_pieces *pieces,
                                   om_writer_fn **writer, omino_error *error);

/* Gives the coursework's id for each shape of the set. False unless they all are tetrominoes. */
bool om_coursework_ids(const omino_pieces *pieces, int ids[OM_COURSEWORK_SHAPES]);

struct om_shape_drawing {
    char text[OM_MAX_SHAPE_SIDE * (OM_MAX_SHAPE_SIDE + 1)];
};

/* Such as "###/.#.". Use it in place: puts(om_draw_shape(shape, '/').text). */
struct om_shape_drawing om_draw_shape(const struct om_shape *shape, char between_rows);

const char *om_stop_name(omino_stop stopped);

/* The fields from `width` to `used`. */
void om_json_contents(struct om_json *json, const omino_summary *summary,
                      const struct om_usage *usage);

/* Those, and on to `accuracy`. */
void om_json_counts(struct om_json *json, const omino_summary *summary,
                    const struct om_usage *usage);

/* Those, and the rest of the summary. */
void om_json_summary(struct om_json *json, const omino_summary *summary,
                     const struct om_usage *usage);

/* Takes an omino_tiling. */
om_writer_fn om_write_tiling_json;

struct om_pool;

/* The picture lives in `pool` and borrows from the tiling. It has the style that suits it. False
 * when memory runs out. */
bool om_tiling_picture(const omino_tiling *tiling, struct om_pool *pool,
                       struct om_picture *picture);

#endif
