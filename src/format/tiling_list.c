#include "format/tiling_list.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "omino/format.h"

#include <math.h>
#include <string.h>

enum { GAP = 1, MAX_SHEET_CELLS = 1 << 24, TEXT_COLUMNS = 100, MAX_PATH_BYTES = 4096 };

struct om_listed_tiling {
    size_t first_placement;
    omino_summary summary;
};

bool om_tiling_list_add(struct om_tiling_list *list, const omino_tiling *tiling)
{
    size_t pieces = tiling->summary.pieces;
    if (!OM_RESERVE(list->entries, list->entry_capacity, list->count + 1) ||
        !OM_RESERVE(list->placements, list->placement_capacity, list->placement_count + pieces + 1))
        return false;
    list->entries[list->count++] =
        (struct om_listed_tiling){list->placement_count, tiling->summary};
    for (size_t i = 0; i < pieces; i++)
        list->placements[list->placement_count++] = tiling->placements[i];
    return true;
}

size_t om_tiling_list_bytes(const struct om_tiling_list *list)
{
    return list->entry_capacity * sizeof *list->entries +
           list->placement_capacity * sizeof *list->placements;
}

void om_tiling_list_release(struct om_tiling_list *list)
{
    free(list->entries);
    free(list->placements);
}

omino_tiling om_tiling_list_at(const struct om_tiling_list *list, size_t index)
{
    const struct om_listed_tiling *entry = &list->entries[index];
    return (omino_tiling){.target = list->target,
                          .pieces = list->pieces,
                          .placements = list->placements + entry->first_placement,
                          .summary = entry->summary};
}

struct om_picture om_sheet_outline(const omino_grid *target, size_t count, size_t columns)
{
    int across = (int)OM_MIN(count, columns), down = (int)((count + columns - 1) / columns);
    return (struct om_picture){across * (target->width + GAP) - GAP,
                               down * (target->height + GAP) - GAP};
}

/* A sheet while it is drawn. The numbers of each tiling follow those of the one before. */
struct canvas {
    int width;
    uint32_t *numbers, *colors, last_number;
    uint8_t *marks;
    const char **names;
};

static bool paste(struct canvas *canvas, const omino_tiling *tiling, size_t left, size_t top)
{
    struct om_pool pool = {0};
    struct om_picture picture;
    bool is_drawn = om_tiling_picture(tiling, &pool, &picture);
    for (int y = 0; is_drawn && y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            size_t cell = (top + y) * canvas->width + left + x;
            uint32_t number = picture.numbers[(size_t)y * picture.width + x];
            canvas->numbers[cell] = number ? canvas->last_number + number : 0;
            canvas->marks[cell] = OM_MARK_NONE;
        }
    for (int64_t number = 1; is_drawn && number <= tiling->summary.pieces; number++) {
        canvas->colors[++canvas->last_number] = picture.colors[number];
        canvas->names[canvas->last_number] = picture.names[number];
    }
    om_pool_release(&pool);
    return is_drawn;
}

bool om_contact_sheet(const struct om_tiling_list *list, size_t first, size_t count, size_t columns,
                      struct om_pool *pool, struct om_picture *sheet)
{
    *sheet = om_sheet_outline(list->target, count, columns);
    size_t cells = (size_t)sheet->width * sheet->height, pieces = 0;
    for (size_t i = first; i < first + count; i++)
        pieces += list->entries[i].summary.pieces;
    struct canvas canvas = {sheet->width};
    sheet->numbers = OM_POOL_NEW(pool, canvas.numbers, cells);
    sheet->marks = OM_POOL_NEW(pool, canvas.marks, cells);
    sheet->colors = OM_POOL_NEW(pool, canvas.colors, pieces + 1);
    sheet->names = OM_POOL_NEW(pool, canvas.names, pieces + 1);
    if (pool->failed)
        return false;
    memset(canvas.marks, OM_MARK_OUTSIDE, cells);
    for (size_t i = 0; i < count; i++) {
        omino_tiling tiling = om_tiling_list_at(list, first + i);
        if (!paste(&canvas, &tiling, i % columns * (list->target->width + GAP),
                   i / columns * (list->target->height + GAP)))
            return false;
    }
    return true;
}

/* Text fits an editor's window. An image is about half as wide again as it is high. */
static size_t sheet_columns(const struct om_tiling_list *list, bool is_text)
{
    double width = list->target->width + GAP, height = list->target->height + GAP;
    double wanted = is_text ? TEXT_COLUMNS / (4 * width)
                            : sqrt(1.5 * (double)list->count * height / width) + 0.5;
    size_t columns = (size_t)OM_MAX(wanted, 1), rows = (list->count + columns - 1) / columns;
    return (list->count + rows - 1) / rows;
}

static omino_status save_sheet(const struct om_tiling_list *list, const char *path,
                               omino_error *error)
{
    size_t fitting = MAX_SHEET_CELLS / (list->target->width + GAP) / (list->target->height + GAP);
    if (list->count > OM_MAX(fitting, 1))
        return om_bad_input(error,
                            "%s: a contact sheet holds at most %zu tilings of this size; list "
                            "fewer, or put %%d in the name for a file each",
                            path, OM_MAX(fitting, 1));
    struct om_pool pool = {0};
    struct om_picture sheet;
    size_t columns = sheet_columns(list, om_has_ending(path, ".txt"));
    omino_status status = om_contact_sheet(list, 0, list->count, columns, &pool, &sheet)
                              ? om_picture_save(&sheet, path, error)
                              : om_no_memory(error);
    om_pool_release(&pool);
    return status;
}

struct series {
    const struct om_tiling_list *list;
    om_writer_fn *write_tiling;
    bool has_brackets;
};

static omino_status write_series(FILE *file, const void *content, omino_error *error)
{
    const struct series *series = content;
    fputs(series->has_brackets ? "[\n" : "", file);
    for (size_t i = 0; i < series->list->count && !ferror(file); i++) {
        omino_tiling tiling = om_tiling_list_at(series->list, i);
        if (i > 0)
            fputs(series->has_brackets ? ",\n" : "\n", file);
        OM_TRY(series->write_tiling(file, &tiling, error));
    }
    fputs(series->has_brackets ? "]\n" : "", file);
    return OMINO_OK;
}

bool om_is_numbered_path(const char *path)
{
    return strstr(path, "%d") != NULL;
}

static omino_status number_path(const char *path, size_t number, char numbered[MAX_PATH_BYTES],
                                omino_error *error)
{
    const char *mark = strstr(path, "%d");
    int length =
        snprintf(numbered, MAX_PATH_BYTES, "%.*s%zu%s", (int)(mark - path), path, number, mark + 2);
    return length < MAX_PATH_BYTES ? OMINO_OK
                                   : om_bad_input(error, "%.40s...: the name is too long", path);
}

omino_status om_tiling_list_check_path(const char *path, const omino_pieces *pieces,
                                       omino_error *error)
{
    if (!om_is_numbered_path(path))
        return om_tiling_check_path(path, pieces, error);
    char numbered[MAX_PATH_BYTES];
    OM_TRY(number_path(path, 1, numbered, error));
    return om_tiling_check_path(numbered, pieces, error);
}

static omino_status save_each(const struct om_tiling_list *list, const char *path,
                              omino_error *error)
{
    for (size_t i = 0; i < list->count; i++) {
        char numbered[MAX_PATH_BYTES];
        omino_tiling tiling = om_tiling_list_at(list, i);
        OM_TRY(number_path(path, i + 1, numbered, error));
        OM_TRY(omino_tiling_save(&tiling, numbered, error));
    }
    return OMINO_OK;
}

omino_status om_tiling_list_save(const struct om_tiling_list *list, const char *path,
                                 omino_error *error)
{
    if (om_is_numbered_path(path))
        return save_each(list, path, error);
    struct series series = {list, NULL, om_has_ending(path, ".json") || om_has_ending(path, ".py")};
    OM_TRY(om_find_tiling_writer(path, list->pieces, &series.write_tiling, error));
    if (series.write_tiling)
        return om_write_file(path, write_series, &series, error);
    return list->count ? save_sheet(list, path, error)
                       : om_bad_input(error, "%s: there is no tiling to draw", path);
}
