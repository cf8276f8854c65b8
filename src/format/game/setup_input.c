#include "format/game/setup_input.h"

#include "clear/readings.h"

#include <string.h>

/* A fumen, and where it stands. */
struct source {
    const struct om_setup_reader *reader;
    const struct om_text *text;
    struct om_fumen fumen;
    omino_error *error;
};

#define REFUSE(source, ...)                                                                        \
    om_text_refuse((source)->text, (source)->fumen.first_line, NULL, (source)->error, __VA_ARGS__)

static struct om_board board_of(const struct source *source, const struct om_fumen_page *page)
{
    struct om_board board = {.width = OM_FUMEN_WIDTH,
                             .height = source->reader->controls->setup->height};
    for (int y = 0; y < OM_FUMEN_HEIGHT; y++)
        for (int x = 0; x < OM_FUMEN_WIDTH; x++)
            board.columns[x] |= (uint64_t)(page->field[y][x] != OM_NO_BLOCK) << y;
    return board;
}

static omino_status add_with_own_board(const struct source *source, struct om_pc_layout layout)
{
    struct om_board *board = om_pool_allocate(source->reader->boards, 1, sizeof *board);
    if (!board)
        return om_no_memory(source->error);
    *board = *layout.board;
    layout.board = board;
    return om_add_layout(source->reader->setups, &layout, source->error);
}

static omino_status add_setup(const struct source *source, const struct om_pc_layout *layout)
{
    const struct om_setup *setup = source->reader->controls->setup;
    int height = om_layout_height(setup, layout);
    if (height > OM_FUMEN_HEIGHT)
        return REFUSE(source,
                      "the set-up is %d rows high with those that clear, and the limit is %d",
                      height, OM_FUMEN_HEIGHT);
    OM_TRY(add_with_own_board(source, *layout));
    if (!source->reader->adds_mirror_images)
        return OMINO_OK;
    struct om_board board;
    return add_with_own_board(source, om_mirror_layout(&setup->forms, layout, &board));
}

/* ---- Pieces that lock ---- */

static bool locks_a_piece(const struct om_fumen_page *page)
{
    return page->locks && page->piece.piece != OM_NO_PIECE;
}

/* `left` is the board that the earlier pieces leave. */
static omino_status take_piece(const struct source *source, size_t index, struct om_board *left,
                               struct om_pc_layout *layout)
{
    const struct om_fumen_page *page = &source->fumen.pages[index];
    struct om_board shown = board_of(source, page);
    struct om_pose pose = page->piece;
    const struct om_form *form = om_form_of(&source->reader->controls->setup->forms, pose);
    if (layout->count == OM_MAX_LAID)
        return REFUSE(source, "a set-up may have %d pieces at most", OM_MAX_LAID);
    if (!om_board_fits(&shown, form, pose.x, pose.y))
        return REFUSE(source, "the %c of page %zu overlaps a block", om_piece_letter(pose.piece),
                      index + 1);
    pose.y -= om_bit_count(om_clear_full_rows(&shown) & om_low_bits(pose.y));
    if (layout->count && memcmp(shown.columns, left->columns, sizeof shown.columns) != 0)
        return REFUSE(source,
                      "the field of page %zu is not what the pieces before it leave; a set-up is "
                      "not redrawn, raised or mirrored on the way",
                      index + 1);
    layout->placements[layout->count++] = pose;
    *left = shown;
    om_board_lock(left, form, pose.x, pose.y);
    return OMINO_OK;
}

static omino_status read_locked(const struct source *source, size_t first)
{
    struct om_board board = board_of(source, &source->fumen.pages[first]), left = board;
    struct om_pc_layout layout = {&board};
    for (size_t i = first; i < source->fumen.page_count; i++)
        if (locks_a_piece(&source->fumen.pages[i]))
            OM_TRY(take_piece(source, i, &left, &layout));
    return add_setup(source, &layout);
}

/* ---- Drawings ---- */

static omino_status read_drawing(const struct source *source, size_t index)
{
    struct om_paint paint = om_fumen_paint(&source->fumen.pages[index]);
    struct om_readings readings;
    omino_error cause;
    omino_status status = om_find_readings(source->reader->controls, &paint, &readings, &cause);
    if (status == OMINO_BAD_INPUT)
        return REFUSE(source, "no page locks a piece, and page %zu %s", index + 1, cause.message);
    if (status != OMINO_OK)
        return om_no_memory(source->error);
    for (int i = 0; i < readings.count; i++)
        OM_TRY(add_setup(source, &readings.layouts[i]));
    if (readings.count > 1)
        om_text_note(source->text, source->fumen.first_line,
                     "the colours of page %zu can be pieces in %d ways, and each is a set-up",
                     index + 1, readings.count);
    return OMINO_OK;
}

/* ---- Fumens ---- */

static omino_status read_fumen(const struct source *source)
{
    const struct om_fumen *fumen = &source->fumen;
    size_t first = 0;
    while (first < fumen->page_count && !locks_a_piece(&fumen->pages[first]))
        first++;
    if (first < fumen->page_count)
        OM_TRY(read_locked(source, first));
    for (size_t i = 0; first == fumen->page_count && i < fumen->page_count; i++)
        OM_TRY(read_drawing(source, i));
    om_fumen_note_rest(source->text, fumen, NULL);
    for (size_t i = 0; i < fumen->page_count; i++)
        if (!fumen->pages[i].locks && fumen->pages[i].piece.piece != OM_NO_PIECE)
            om_text_note(source->text, fumen->first_line,
                         "page %zu does not lock its %c, so that is no part of the set-up", i + 1,
                         om_piece_letter(fumen->pages[i].piece.piece));
    return OMINO_OK;
}

static size_t find_fumen(const struct om_text *text, size_t index)
{
    for (; index < text->line_count; index++) {
        struct om_text line = om_text_part(text, index, 1);
        if (om_has_fumen(&line))
            break;
    }
    return index;
}

/* Lines on which no second fumen starts. */
struct cut_text {
    struct om_text text;
    size_t capacity;
    struct om_pool copies;
};

static bool add_line(struct cut_text *cut, char *start, size_t number)
{
    if (!OM_RESERVE(cut->text.lines, cut->capacity, cut->text.line_count + 1))
        return false;
    cut->text.lines[cut->text.line_count++] = (struct om_line){start, strlen(start), number};
    return true;
}

/* Cuts a copy of the line before each word with another fumen, up to its comment. */
static bool cut_line(struct cut_text *cut, const struct om_line *line)
{
    static const char between[] = " \t,;";
    char *start = om_pool_allocate(&cut->copies, line->length + 1, 1);
    if (!start)
        return false;
    bool has_fumen = false;
    for (char *word = memcpy(start, line->text, line->length), *end;
         *(word += strspn(word, between)) && *word != '#' && strncmp(word, "//", 2) != 0;
         word = end) {
        end = word + strcspn(word, between);
        char after = *end;
        *end = '\0';
        bool is_fumen = om_is_fumen(word);
        *end = after;
        if (is_fumen && has_fumen) {
            word[-1] = '\0';
            if (!add_line(cut, start, line->number))
                return false;
            start = word;
        }
        has_fumen |= is_fumen;
    }
    return add_line(cut, start, line->number);
}

static omino_status read_fumens(const struct om_text *text, const struct om_setup_reader *reader,
                                omino_error *error)
{
    size_t on_its_line = 0;
    for (size_t first = 0, end; first < text->line_count; first = end) {
        end = find_fumen(text, OM_MIN(find_fumen(text, first) + 1, text->line_count));
        struct om_text part = om_text_part(text, first, end - first);
        struct source source = {reader, &part, .error = error};
        on_its_line = first && part.lines[-1].number == part.lines->number ? on_its_line + 1 : 1;
        omino_status status = om_fumen_read(&part, &source.fumen, error);
        if (status == OMINO_OK) {
            status = read_fumen(&source);
            om_fumen_free(&source.fumen);
        }
        if (status == OMINO_BAD_INPUT && on_its_line > 1)
            om_error_append(error, " (counted within fumen %zu of that line)", on_its_line);
        OM_TRY(status);
    }
    return OMINO_OK;
}

omino_status om_read_setups(const struct om_text *text, const struct om_setup_reader *reader,
                            omino_error *error)
{
    struct cut_text cut = {{text->name, .notes = text->notes}};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < text->line_count; i++)
        has_memory = cut_line(&cut, &text->lines[i]);
    omino_status status = has_memory ? read_fumens(&cut.text, reader, error) : om_no_memory(error);
    free(cut.text.lines);
    om_pool_release(&cut.copies);
    return status;
}
