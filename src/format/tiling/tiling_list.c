#include "format/tiling/tiling_list.h"

#include "base/error.h"
#include "base/memory.h"
#include "omino/format.h"

#include <string.h>

enum { MAX_PATH_BYTES = 4096 };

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
    return list->count ? om_contact_sheet_save(list, path, error)
                       : om_bad_input(error, "%s: there is no tiling to draw", path);
}
