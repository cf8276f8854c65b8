/* Mehrotra's predictor-corrector method for: maximise c x, subject to A x = room and x >= 0.
 *
 * A has a row for each item, a column for each option, and then a slack column for each item. The
 * dual has a value y for each row and a loss z = A'y - c >= 0 for each column, so the loss of a
 * slack is its item's dual. Both start feasible and every step keeps them so.
 *
 * An interior method suits the search better than the simplex method would. It ends at the centre
 * of the optimal face, where every option that no optimum uses has a positive loss, and the shares
 * of the others say how likely they are. It uses only + - * /, so every processor agrees on it. */
#include "exact/fill/relaxation.h"

#include "base/bits.h"
#include "base/memory.h"

#include <string.h>

enum { MAX_ITERATIONS = 30, USUAL_ITERATIONS = 8 };

static const double share_of_longest_step = 0.98;

struct program {
    int rows, columns;
    int32_t *starts, *entries; /* column j has the rows entries[starts[j] .. starts[j + 1]) */
    int32_t *first, *offsets;  /* row i of `factor` has the columns first[i] .. i, at offsets[i] */
    double *factor;            /* L and D of the normal matrix A (x / z) A' = L D L' */
    double *x, *z, *dx, *dz, *inverse_z, *pull; /* by column */
    double *room, *dy, *inverse_pivot;          /* by row */
};

static uint64_t steps_per_iteration(const struct om_packing *packing, int options, int items)
{
    uint64_t band = OM_MIN(items, packing->span + packing->item_count - packing->cell_count);
    return 4 * (uint64_t)(options + items) + band * band * (3 * items - 2 * band) / 6 / 8;
}

uint64_t om_relaxation_steps(const struct om_packing *packing, int option_count, int item_count)
{
    return USUAL_ITERATIONS * steps_per_iteration(packing, option_count, item_count);
}

static bool lay_out_columns(struct om_relaxation *relaxation, const struct om_subproblem *problem,
                            struct program *program)
{
    const struct om_packing *packing = problem->packing;
    int rows = program->rows;
    size_t entry_count = rows;
    for (int j = 0; j < problem->option_count; j++)
        entry_count += packing->options[problem->options[j]].item_count;
    if (!OM_RESERVE(relaxation->indices, relaxation->index_capacity,
                    packing->item_count + 2 * rows + program->columns + 1 + entry_count))
        return false;
    int32_t *row_of_item = relaxation->indices;
    program->first = row_of_item + packing->item_count;
    program->offsets = program->first + rows;
    program->starts = program->offsets + rows;
    program->entries = program->starts + program->columns + 1;

    for (int i = 0; i < rows; i++)
        program->first[i] = row_of_item[problem->items[i]] = i;
    int32_t end = program->starts[0] = 0;
    for (int j = 0; j < problem->option_count; j++) {
        const struct om_packing_option *option = &packing->options[problem->options[j]];
        const uint16_t *items = om_option_items(packing, option);
        for (int k = 0; k < option->item_count; k++) {
            int row = program->entries[end++] = row_of_item[items[k]];
            program->first[row] = OM_MIN(program->first[row], row_of_item[items[0]]);
        }
        program->starts[j + 1] = end;
    }
    for (int i = 0; i < rows; i++) {
        program->entries[end++] = i;
        program->starts[problem->option_count + i + 1] = end;
    }
    return true;
}

static bool lay_out_vectors(struct om_relaxation *relaxation, struct program *program)
{
    size_t factor_size = 0;
    for (int i = 0; i < program->rows; i++) {
        program->offsets[i] = (int32_t)factor_size - program->first[i];
        factor_size += i - program->first[i] + 1;
    }
    double **by_column[] = {&program->x,  &program->z,         &program->dx,
                            &program->dz, &program->inverse_z, &program->pull};
    double **by_row[] = {&program->room, &program->dy, &program->inverse_pivot};
    if (factor_size > INT32_MAX ||
        !OM_RESERVE(relaxation->reals, relaxation->real_capacity,
                    6 * program->columns + 3 * program->rows + factor_size))
        return false;
    double *next = relaxation->reals;
    for (int i = 0; i < 6; i++, next += program->columns)
        *by_column[i] = next;
    for (int i = 0; i < 3; i++, next += program->rows)
        *by_row[i] = next;
    program->factor = next;
    return true;
}

/* Each option starts with less than its fair share of its most crowded item. */
static void start_inside(struct program *program, const struct om_subproblem *problem)
{
    const double dual = 1.25; /* more than any cell gains */
    int options = problem->option_count;
    double *takers = program->dy, *slack = program->x + options;
    for (int i = 0; i < program->rows; i++) {
        slack[i] = program->room[i] = problem->room[problem->items[i]];
        program->z[options + i] = dual;
        takers[i] = 1;
    }
    for (int k = 0; k < program->starts[options]; k++)
        takers[program->entries[k]]++;
    for (int j = 0; j < options; j++) {
        int start = program->starts[j], end = program->starts[j + 1];
        double crowd = 1;
        for (int k = start; k < end; k++)
            crowd = OM_MAX(crowd, takers[program->entries[k]] / program->room[program->entries[k]]);
        program->x[j] = 0.9 / crowd;
        for (int k = start; k < end; k++)
            slack[program->entries[k]] -= program->x[j];
        program->z[j] = dual * (end - start) + problem->piece_cost -
                        problem->packing->options[problem->options[j]].gain;
    }
}

/* Four sums in a fixed order, which compilers can keep in vectors. */
OM_ALWAYS_INLINE double dot(const double *a, const double *b, int count)
{
    double sums[4] = {0};
    int i = 0;
    for (; i + 4 <= count; i += 4)
        for (int lane = 0; lane < 4; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        sums[0] += a[i] * b[i];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

static double *factor_row(const struct program *program, int row)
{
    return program->factor + program->offsets[row];
}

static void form_normal_matrix(struct program *program)
{
    size_t size = program->offsets[program->rows - 1] + program->rows;
    memset(program->factor, 0, size * sizeof *program->factor);
    for (int j = 0; j < program->columns; j++) {
        program->inverse_z[j] = 1 / program->z[j];
        double weight = program->x[j] * program->inverse_z[j];
        const int32_t *rows = program->entries + program->starts[j];
        for (int k = 0; k < program->starts[j + 1] - program->starts[j]; k++) {
            double *row = factor_row(program, rows[k]);
            for (int before = 0; before <= k; before++)
                row[rows[before]] += weight;
        }
    }
}

static void factorize(struct program *program)
{
    for (int i = 0; i < program->rows; i++) {
        double *row = factor_row(program, i), pivot = row[i];
        for (int k = program->first[i]; k < i; k++) {
            int from = OM_MAX(program->first[i], program->first[k]);
            row[k] -= dot(row + from, factor_row(program, k) + from, k - from);
        }
        for (int k = program->first[i]; k < i; k++) {
            double scaled = row[k] * program->inverse_pivot[k];
            pivot -= scaled * row[k];
            row[k] = scaled;
        }
        /* A row that depends on the earlier ones keeps its dual. */
        program->inverse_pivot[i] = pivot > 1e-13 * row[i] ? 1 / pivot : 0;
    }
}

/* The Newton step that changes each product x z by pull * z. */
static void find_direction(struct program *program)
{
    double *dy = program->dy;
    memset(dy, 0, program->rows * sizeof *dy);
    for (int j = 0; j < program->columns; j++)
        for (int k = program->starts[j]; k < program->starts[j + 1]; k++)
            dy[program->entries[k]] += program->pull[j];
    for (int i = 0; i < program->rows; i++) {
        int from = program->first[i];
        dy[i] -= dot(factor_row(program, i) + from, dy + from, i - from);
    }
    for (int i = 0; i < program->rows; i++)
        dy[i] *= program->inverse_pivot[i];
    for (int i = program->rows - 1; i > 0; i--) {
        const double *row = factor_row(program, i), solved = dy[i];
        for (int k = program->first[i]; k < i; k++)
            dy[k] -= row[k] * solved;
    }
    for (int j = 0; j < program->columns; j++) {
        double dz = 0;
        for (int k = program->starts[j]; k < program->starts[j + 1]; k++)
            dz += dy[program->entries[k]];
        program->dz[j] = dz;
        program->dx[j] = program->pull[j] - program->x[j] * program->inverse_z[j] * dz;
    }
}

/* How far along `change`, up to 1, all of `values` stay positive. */
static double step_length(const double *values, const double *change, int count)
{
    double length = 1 / share_of_longest_step;
    for (int j = 0; j < count; j++)
        if (values[j] + length * change[j] < 0)
            length = -values[j] / change[j];
    return share_of_longest_step * length;
}

static void iterate(struct program *program, double gap)
{
    int columns = program->columns;
    double *x = program->x, *z = program->z, *dx = program->dx, *dz = program->dz;
    form_normal_matrix(program);
    factorize(program);
    for (int j = 0; j < columns; j++)
        program->pull[j] = -x[j];
    find_direction(program);

    double primal = step_length(x, dx, columns), dual = step_length(z, dz, columns);
    double shrink = 1 + (primal * dot(dx, z, columns) + dual * dot(x, dz, columns)) / gap;
    double centre = shrink * shrink * gap / columns;
    for (int j = 0; j < columns; j++)
        program->pull[j] = (centre - dx[j] * dz[j]) * program->inverse_z[j] - x[j];
    find_direction(program);

    primal = step_length(x, dx, columns);
    dual = step_length(z, dz, columns);
    for (int j = 0; j < columns; j++) {
        x[j] += primal * dx[j];
        z[j] += dual * dz[j];
    }
}

bool om_relax(struct om_relaxation *relaxation, const struct om_subproblem *problem,
              struct om_run *run)
{
    struct program program = {problem->item_count, problem->option_count + problem->item_count};
    if (!lay_out_columns(relaxation, problem, &program) || !lay_out_vectors(relaxation, &program))
        return false;
    start_inside(&program, problem);
    relaxation->shares = program.x;
    relaxation->duals = program.z + problem->option_count;
    relaxation->steps = 0;
    for (int round = 0; round < MAX_ITERATIONS && !om_run_poll(run); round++) {
        double gap = dot(program.x, program.z, program.columns);
        double bound = dot(relaxation->duals, program.room, program.rows);
        if (!(gap > problem->tolerance) || bound < problem->needed - problem->tolerance)
            break;
        iterate(&program, gap);
        relaxation->steps +=
            steps_per_iteration(problem->packing, problem->option_count, problem->item_count);
    }
    return true;
}

void om_relaxation_release(struct om_relaxation *relaxation)
{
    free(relaxation->reals);
    free(relaxation->indices);
}
