#include "format/tower/tower_output.h"

#include "format/text/output.h"

#include <inttypes.h>

struct om_row_text om_tower_line(const struct om_tower_top *top, int width, int line)
{
    struct om_row_text row = {{0}};
    bool is_floor = line == top->count;
    row.text[0] = row.text[width + 1] = is_floor ? '+' : '|';
    for (int x = 0; x < width; x++)
        row.text[x + 1] = is_floor ? '-' : top->rows[line] >> x & 1 ? '#' : '.';
    return row;
}

struct trace {
    const omino_tower *tower;
    int64_t rocks;
    struct om_run *run;
};

static bool write_landing(const struct om_chamber *chamber, const struct om_place *rock, void *file)
{
    return fprintf(file, "%" PRId64 ",%d,%" PRIu32 ",%d,%" PRId32 ",%" PRId64 ",%d\n",
                   chamber->rocks, rock->shape, rock->jet, rock->x, rock->y - 1, chamber->height,
                   om_chamber_gain(chamber, chamber->rocks - 1)) > 0;
}

static omino_status write_trace(FILE *file, const void *content, omino_error *error)
{
    const struct trace *trace = content;
    fputs("rock,shape,jet,x,y,height,delta\n", file);
    return om_tower_replay(trace->tower, trace->rocks, "trace", write_landing, file, trace->run,
                           error);
}

omino_status om_tower_save_trace(const omino_tower *tower, int64_t rocks, const char *path,
                                 struct om_run *run, omino_error *error)
{
    return om_write_file(path, write_trace, &(struct trace){tower, rocks, run}, error);
}
