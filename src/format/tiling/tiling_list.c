#include "format/tiling/tiling_list.h"

#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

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
    *list = (struct om_tiling_list){list->target, list->pieces};
}

omino_tiling om_tiling_list_at(const struct om_tiling_list *list, size_t index)
{
    const struct om_listed_tiling *entry = &list->entries[index];
    return (omino_tiling){.target = list->target,
                          .pieces = list->pieces,
                          .placements = list->placements + entry->first_placement,
                          .summary = entry->summary};
}

static bool has_brackets(const char *path)
{
    return om_has_ending(path, ".json") || om_has_ending(path, ".py");
}

omino_status om_series_add(struct om_tiling_series *series, const omino_tiling *tiling,
                           omino_error *error)
{
    om_writer_fn *write_tiling;
    OM_TRY(om_find_tiling_writer(series->path, tiling->pieces, &write_tiling, error));
    if (has_brackets(series->path))
        fputs(series->count ? ",\n" : "[\n", series->file);
    else if (series->count)
        fputc('\n', series->file);
    series->count++;
    return write_tiling(series->file, tiling, error);
}

void om_series_end(const struct om_tiling_series *series)
{
    if (series->count && has_brackets(series->path))
        fputs("]\n", series->file);
}

bool om_is_numbered_path(const char *path)
{
    return strstr(path, "%d") != NULL;
}

omino_status om_number_path(const char *path, uint64_t number, char numbered[PATH_MAX],
                            omino_error *error)
{
    const char *mark = strstr(path, "%d");
    int length = mark ? snprintf(numbered, PATH_MAX, "%.*s%" PRIu64 "%s", (int)(mark - path), path,
                                 number, mark + 2)
                      : snprintf(numbered, PATH_MAX, "%s", path);
    return length < PATH_MAX ? OMINO_OK
                             : om_bad_input(error, "%.40s...: the name is too long", path);
}
