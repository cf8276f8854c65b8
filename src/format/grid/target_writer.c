#include "format/grid/target.h"

#include "base/options.h"
#include "format/grid/npy.h"

/* Most formats are the same loop with other punctuation. */
struct layout {
    const char *ending;
    char cells[2]; /* for an empty cell and for a target cell */
    char between_cells;
    const char *before, *between_rows, *after;
    void (*write_header)(FILE *file, int width, int height);
};

struct job {
    const omino_grid *grid;
    const struct layout *layout;
};

static void write_pbm_header(FILE *file, int width, int height)
{
    fprintf(file, "P1\n%d %d\n", width, height);
}

static void write_pgm_header(FILE *file, int width, int height)
{
    fprintf(file, "P5\n%d %d\n255\n", width, height);
}

static const struct layout layouts[] = {
    {".csv", {'0', '1'}, ',', "", "\n", "\n"},
    {".json", {'0', '1'}, ',', "[[", "],\n [", "]]\n"},
    {".py", {'0', '1'}, ',', "[[", "],\n [", "]]\n"},
    {".npy", {0, 1}, 0, "", "", "", om_write_npy_header},
    {".pbm", {'0', '1'}, 0, "", "\n", "\n", write_pbm_header},
    {".pgm", {'\xff', 0}, 0, "", "", "", write_pgm_header},
    {"", {'0', '1'}, 0, "", "\n", "\n"},
};

static omino_status write_rows(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct job *job = content;
    const omino_grid *grid = job->grid;
    const struct layout *layout = job->layout;
    if (layout->write_header)
        layout->write_header(file, grid->width, grid->height);
    for (int y = 0; y < grid->height; y++) {
        fputs(y ? layout->between_rows : layout->before, file);
        for (int x = 0; x < grid->width; x++) {
            if (x && layout->between_cells)
                putc_unlocked(layout->between_cells, file);
            putc_unlocked(layout->cells[om_grid_get(grid, x, y)], file);
        }
    }
    fputs(layout->after, file);
    return OMINO_OK;
}

static omino_status check_format(const char *path, omino_error *error)
{
    if (om_has_ending(path, ".svg") || om_has_ending(path, ".jpg") || om_has_ending(path, ".jpeg"))
        return om_bad_input(error, "%s: a target cannot be saved in this format; use .png or .txt",
                            path);
    if (om_has_ending(path, ".png") && !OM_HAVE_PNG)
        return om_missing_library(error, "writing PNG", "libpng-dev");
    return OMINO_OK;
}

omino_status om_grid_check_path(const char *path, omino_error *error)
{
    OM_TRY(check_format(path, error));
    return om_check_writable(path, error);
}

omino_status omino_grid_save(const omino_grid *grid, const char *path, omino_error *error)
{
    OM_REFUSE_NULL(grid, error);
    OM_REFUSE_NULL(path, error);
    OM_TRY(check_format(path, error));
    if (om_has_ending(path, ".png"))
        return om_write_file(path, om_grid_write_png, grid, error);
    struct job job = {grid, layouts};
    while (!om_has_ending(path, job.layout->ending))
        job.layout++;
    return om_write_file(path, write_rows, &job, error);
}
