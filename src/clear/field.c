#include "clear/field.h"

#include "base/error.h"
#include "base/memory.h"
#include "clear/layout.h"

#include <assert.h>

static int empty_cells(const struct om_board *board, int lines)
{
    int count = board->width * lines;
    for (int x = 0; x < board->width; x++)
        count -= om_bit_count(board->columns[x]);
    return count;
}

static bool can_be_filled(const struct om_board *board, int lines)
{
    int cells = empty_cells(board, lines);
    return lines >= om_stack_height(board) && lines <= OM_PC_MAX_LINES && cells > 0 &&
           cells <= OM_PC_MAX_CELLS && cells % OM_PIECE_CELLS == 0;
}

static omino_status refuse_lines(const struct om_board *board, int lines, omino_error *error)
{
    int nearest = 0, cells = empty_cells(board, lines), stack = om_stack_height(board);
    for (int other = 1; other <= OM_PC_MAX_LINES; other++)
        if (can_be_filled(board, other) && (!nearest || abs(other - lines) <= abs(nearest - lines)))
            nearest = other;
    if (stack > lines)
        om_error_set(error, "the stack is %d rows high, above the %d to clear", stack, lines);
    else if (cells > OM_PC_MAX_CELLS)
        om_error_set(error, "%d lines have %d empty cells, and the limit is %d", lines, cells,
                     OM_PC_MAX_CELLS);
    else if (!cells)
        om_error_set(error, "every line is full already");
    else
        om_error_set(error, "%d lines have %d empty cells, which is no multiple of 4", lines,
                     cells);
    if (nearest)
        om_error_append(error, "; try `lines` %d", nearest);
    else
        om_error_append(error, "; no other number of lines would do");
    return OMINO_BAD_INPUT;
}

static void drop_rows(struct om_pc_position *position, uint64_t cleared)
{
    int kept = 0;
    for (int y = 0; y < position->lines; y++)
        if (!(cleared >> y & 1))
            position->rows[kept++] = position->rows[y];
    position->lines = kept;
}

void om_pc_play(const struct om_pc_field *field, struct om_pc_position *position,
                struct om_pose placement)
{
    uint64_t cells = om_pc_cells(field, position, placement);
    assert(om_bit_count(cells & position->empty) == OM_PIECE_CELLS);
    position->empty &= ~cells;
    uint64_t cleared = om_board_lock(&position->board, om_form_of(&field->setup->forms, placement),
                                     placement.x, placement.y);
    if (cleared)
        drop_rows(position, cleared);
}

static void number_cells(struct om_pc_field *field, const struct om_board *board)
{
    struct om_pc_position *start = &field->start;
    *start = (struct om_pc_position){.board = *board, .lines = field->lines};
    for (int x = 0; x < board->width; x++) {
        field->left_of[x] = start->empty;
        for (int y = 0; y < field->lines; y++)
            if (!om_board_cell(board, x, y))
                start->empty |= field->bits[x][y] = start->empty + 1;
    }
    assert(om_bit_count(start->empty) == field->pieces * OM_PIECE_CELLS);
    for (int y = 0; y < field->lines; y++)
        start->rows[y] = y;
    drop_rows(start, om_clear_full_rows(&start->board));
}

struct part_list {
    struct om_pc_part *parts;
    size_t count, capacity;
};

/* Adds the parts in which the piece's rows are just those of `view`. False if memory runs out. */
static bool add_parts(const struct om_pc_field *field, const struct om_pc_position *view,
                      struct part_list *list)
{
    for (int piece = 0; piece < OM_TETROMINOES; piece++) {
        struct om_pose drops[OM_MAX_DROPS];
        int count = om_list_drops(field->setup, piece, drops);
        for (int i = 0; i < count; i++) {
            if (om_form_of(&field->setup->forms, drops[i])->height != view->lines)
                continue;
            uint64_t cells = om_pc_cells(field, view, drops[i]);
            if (om_bit_count(cells) < OM_PIECE_CELLS)
                continue;
            if (!OM_RESERVE(list->parts, list->capacity, list->count + 1))
                return false;
            list->parts[list->count++] = (struct om_pc_part){cells, piece};
        }
    }
    return true;
}

static int compare_parts(const void *left, const void *right)
{
    const struct om_pc_part *a = left, *b = right;
    int order = om_lowest_bit(a->cells) - om_lowest_bit(b->cells);
    if (order || a->cells == b->cells)
        return order;
    return a->cells < b->cells ? -1 : 1;
}

static bool list_parts(struct om_pc_field *field)
{
    struct part_list list = {0};
    for (unsigned rows = 1; rows < 1U << field->start.lines; rows++) {
        if (om_bit_count(rows) > OM_PIECE_CELLS)
            continue;
        struct om_pc_position view = field->start;
        drop_rows(&view, ~rows);
        if (!add_parts(field, &view, &list)) {
            free(list.parts);
            return false;
        }
    }
    field->parts = list.parts;
    if (list.count)
        qsort(list.parts, list.count, sizeof *list.parts, compare_parts);
    for (size_t i = 0; i < list.count; i++)
        field->first_part[om_lowest_bit(list.parts[i].cells) + 1]++;
    for (int cell = 0; cell < OM_PC_MAX_CELLS; cell++)
        field->first_part[cell + 1] += field->first_part[cell];
    return true;
}

omino_status om_pc_field_init(struct om_pc_field *field, const struct om_setup *setup,
                              const struct om_board *board, int lines, omino_error *error)
{
    if (!can_be_filled(board, lines))
        return refuse_lines(board, lines, error);
    *field = (struct om_pc_field){.setup = setup,
                                  .board = *board,
                                  .lines = lines,
                                  .pieces = empty_cells(board, lines) / OM_PIECE_CELLS};
    number_cells(field, board);
    return list_parts(field) ? OMINO_OK : om_no_memory(error);
}

void om_pc_field_free(struct om_pc_field *field)
{
    free(field->parts);
    field->parts = NULL;
}
