/* Each number is spelled once and then copied, which is twenty times as fast as fprintf(). */
#include "format/tiling/number_grid.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "format/tiling/tiling_file.h"

#include <string.h>

enum { MOST_BYTES_PER_CELL = 24 };

struct numeral {
    char digits[11];
    uint8_t length;
};

struct grid {
    struct om_pool pool;
    uint32_t *numbers;        /* of the cells */
    struct numeral *numerals; /* from 0 on */
    char *line;
};

static struct numeral next_numeral(struct numeral it)
{
    int place = it.length - 1;
    for (; place >= 0 && it.digits[place] == '9'; place--)
        it.digits[place] = '0';
    if (place < 0) {
        it.digits[it.length++] = '0';
        it.digits[0] = '1';
    } else {
        it.digits[place]++;
    }
    return it;
}

/* False when memory runs out, and then nothing is left to release. */
static bool prepare(struct grid *grid, const omino_tiling *tiling)
{
    size_t cells = (size_t)tiling->summary.width * tiling->summary.height;
    int64_t highest = OM_MAX(tiling->summary.pieces, OM_COURSEWORK_SHAPES);
    OM_POOL_NEW(&grid->pool, grid->numbers, cells);
    OM_POOL_NEW(&grid->pool, grid->numerals, highest + 1);
    OM_POOL_NEW(&grid->pool, grid->line, (size_t)MOST_BYTES_PER_CELL * (tiling->summary.width + 1));
    if (grid->pool.failed) {
        om_pool_release(&grid->pool);
        return false;
    }
    om_prefer_large_pages(grid->numbers, cells * sizeof *grid->numbers);
    omino_tiling_numbers(tiling, grid->numbers);
    grid->numerals[0] = (struct numeral){"0", 1};
    for (int64_t number = 0; number < highest; number++)
        grid->numerals[number + 1] = next_numeral(grid->numerals[number]);
    return true;
}

/* Gives the end. */
static inline char *put_numeral(char *text, const struct numeral *numeral)
{
    memcpy(text, numeral, sizeof *numeral);
    return text + numeral->length;
}

omino_status om_write_tiling_csv(FILE *file, const void *content, omino_error *error)
{
    const omino_tiling *tiling = content;
    struct grid grid = {0};
    if (!prepare(&grid, tiling))
        return om_no_memory(error);
    const uint32_t *number = grid.numbers;
    const struct numeral *numerals = grid.numerals;
    for (int y = 0; y < tiling->summary.height; y++) {
        char *end = grid.line;
        for (int left = tiling->summary.width; left > 0; left--) {
            end = put_numeral(end, &numerals[*number++]);
            *end++ = left > 1 ? ',' : '\n';
        }
        fwrite(grid.line, 1, end - grid.line, file);
    }
    om_pool_release(&grid.pool);
    return OMINO_OK;
}

omino_status om_write_tiling_python(FILE *file, const void *content, omino_error *error)
{
    const omino_tiling *tiling = content;
    struct grid grid = {0};
    if (!prepare(&grid, tiling))
        return om_no_memory(error);
    int ids[OM_COURSEWORK_SHAPES] = {0};
    om_coursework_ids(tiling->pieces, ids);
    const uint32_t *number = grid.numbers;
    for (int y = 0; y < tiling->summary.height; y++) {
        char *end = stpcpy(grid.line, y ? "],\n [(" : "[[(");
        for (int left = tiling->summary.width; left > 0; left--, number++) {
            int id = *number ? ids[tiling->placements[*number - 1].shape] : 0;
            end = stpcpy(put_numeral(end, &grid.numerals[id]), ", ");
            end = stpcpy(put_numeral(end, &grid.numerals[*number]), left > 1 ? "), (" : ")");
        }
        fwrite(grid.line, 1, end - grid.line, file);
    }
    fputs("]]\n", file);
    om_pool_release(&grid.pool);
    return OMINO_OK;
}
