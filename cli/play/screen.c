#include "play/screen.h"

#if OM_HAVE_NCURSES
#include "play/key_help.h"

#include "base/error.h"
#include "base/run.h"
#include "format/report/play_report.h"
#include "format/text/number.h"

#include <curses.h>
#include <inttypes.h>
#include <string.h>

/* Two characters make a square cell. */
enum { CELL = 2, GAP = 3, PANEL_WIDTH = 24, SIDE_WIDTH = 18, PREVIEW_WIDTH = 5 * CELL };

/* The panel is right of the board, and takes lines for its previews besides these. The side is left
 * of it, and only rules with kicks have one. */
enum { PANEL_LINES = 13, SIDE_LINES = 16 };

struct view {
    const struct play_state *state;
    struct om_session *session;
    struct play_style style;
    int left, top; /* of the frame */
    int rows;      /* of the board that fit, */
    int lowest;    /* from this one up */
};

/* The nearest in the 6x6x6 cube of a 256-colour terminal. */
static short cube_color(uint32_t rgb)
{
    int index = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        int level = (int)(rgb >> shift & 255);
        index = 6 * index + (level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40);
    }
    return (short)(16 + index);
}

struct play_style play_prepare_style(struct om_text_style wanted)
{
    static const short basic[OM_TETROMINOES] = {
        COLOR_CYAN, COLOR_BLUE, COLOR_WHITE, COLOR_YELLOW, COLOR_GREEN, COLOR_MAGENTA, COLOR_RED};
    struct play_style style = {wanted.colors && has_colors() && start_color() == OK, !wanted.ascii};
    short background = style.color && use_default_colors() == OK ? -1 : COLOR_BLACK;
    for (int piece = 0; style.color && piece < OM_TETROMINOES; piece++)
        init_pair((short)(piece + 1),
                  COLORS >= 256 ? cube_color(om_tetromino(piece)->color) : basic[piece],
                  background);
    return style;
}

static void put(int y, int x, attr_t attributes, const char *text)
{
    attrset(attributes);
    mvaddstr(y, x, text);
    attrset(A_NORMAL);
}

static attr_t color_of(const struct view *view, int piece)
{
    return view->style.color && piece != OM_NO_PIECE ? COLOR_PAIR(piece + 1) : A_NORMAL;
}

static const char *block(const struct view *view)
{
    return view->style.color && view->style.unicode ? "██" : "[]";
}

static void put_cell(const struct view *view, int x, int y, attr_t attributes, const char *text)
{
    if (y >= view->lowest && y < view->lowest + view->rows)
        put(view->top + view->lowest + view->rows - y, view->left + 1 + CELL * x, attributes, text);
}

static void put_piece(const struct view *view, struct om_pose pose, attr_t attributes,
                      const char *text)
{
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(&view->session->game.setup->forms, pose, cells);
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        put_cell(view, cells[i].x, cells[i].y, attributes | color_of(view, pose.piece), text);
}

/* An edge is marked where the board goes on beyond the terminal. The walls end with the rows that
 * the rules show, and are open at the top if there are more. */
static void draw_frame(const struct view *view)
{
    const struct om_setup *setup = view->session->game.setup;
    int inside = CELL * setup->width, right = view->left + inside + 1;
    int bottom = view->top + view->rows + 1, above = view->lowest + view->rows;
    int walls = OM_MAX(OM_MIN(above, setup->shown_rows) - view->lowest, 0);
    if (above < setup->shown_rows || setup->shown_rows == setup->height) {
        mvhline(view->top, view->left + 1, above < setup->shown_rows ? '^' : ACS_HLINE, inside);
        mvaddch(view->top, view->left, ACS_ULCORNER);
        mvaddch(view->top, right, ACS_URCORNER);
    }
    mvhline(bottom, view->left + 1, view->lowest ? 'v' : ACS_HLINE, inside);
    mvvline(bottom - walls, view->left, ACS_VLINE, walls);
    mvvline(bottom - walls, right, ACS_VLINE, walls);
    mvaddch(bottom, view->left, ACS_LLCORNER);
    mvaddch(bottom, right, ACS_LRCORNER);
}

static void draw_falling(const struct view *view)
{
    struct om_session *session = view->session;
    struct om_pose falling, ghost;
    om_session_poses(session, view->lowest + view->rows, &falling, &ghost);
    put_piece(view, ghost, A_NORMAL, view->style.unicode ? "░░" : "::");
    if (view->state->shows_hint)
        put_piece(view, om_session_hint(session), A_BOLD, "<>");
    put_piece(view, falling, A_NORMAL, block(view));
}

static const char *banner_of(const struct om_session *session)
{
    if (om_session_is_won(session))
        return " FINISHED ";
    if (om_session_is_over(session))
        return session->game.phase == OMINO_PHASE_LOST ? " GAME OVER " : " END OF QUEUE ";
    return session->paused ? " PAUSED " : session->awaits_first_key ? " MOVE TO START " : "";
}

static void draw_board(const struct view *view)
{
    const struct om_session *session = view->session;
    const struct om_game *game = &session->game;
    draw_frame(view);
    for (int y = 0; y < game->board.height; y++)
        for (int x = 0; x < game->board.width; x++)
            if (om_board_cell(&game->board, x, y))
                put_cell(view, x, y, color_of(view, session->paint.cells[y][x] - 1), block(view));
            else if (y < game->setup->shown_rows)
                put_cell(view, x, y, A_DIM, view->style.unicode ? " ·" : " .");
    if (!om_session_is_over(session) && !om_session_is_a_blur(session))
        draw_falling(view);
    const char *banner = banner_of(session);
    put(view->top + (view->rows + 1) / 2,
        OM_MAX(view->left + 1 + game->board.width - (int)strlen(banner) / 2, 0), A_REVERSE | A_BOLD,
        banner);
}

/* The previews go down two columns, under one heading. */
static int preview_rows(const struct om_setup *setup)
{
    return (setup->previews + 1) / 2;
}

static int preview_lines(const struct om_setup *setup)
{
    return setup->previews ? 1 + preview_rows(setup) * 3 : 0;
}

/* What the help screen and the side need. */
static int least_lines(const struct om_rules *rules)
{
    return OM_MAX(rules->has_attack ? SIDE_LINES : 0, play_help_lines(rules));
}

/* A previewed or held piece, in two lines from `line` on. */
static void draw_waiting(const struct view *view, int piece, int line, int left, attr_t attributes)
{
    const struct om_setup *setup = view->session->game.setup;
    struct om_pose pose = {.piece = piece, .turns = setup->start[piece][0].turns};
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(&setup->forms, pose, cells);
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        put(line + 1 - cells[i].y, left + CELL * cells[i].x, attributes, block(view));
}

static void draw_previews(const struct view *view, int line, int left)
{
    const struct om_game *game = &view->session->game;
    if (game->setup->previews)
        put(line, left, A_DIM, "Next");
    for (int i = 0; i < game->setup->previews && game->previews[i] != OM_NO_PIECE; i++)
        draw_waiting(view, game->previews[i], line + 1 + i % preview_rows(game->setup) * 3,
                     left + i / preview_rows(game->setup) * PREVIEW_WIDTH,
                     color_of(view, game->previews[i]));
}

static void put_field(int line, int left, const char *label, const char *value)
{
    enum { LABEL_WIDTH = 8 };
    put(line, left, A_DIM, label);
    attrset(A_BOLD);
    mvaddnstr(line, left + LABEL_WIDTH, value, COLS - left - LABEL_WIDTH);
    attrset(A_NORMAL);
}

static void draw_totals(const struct om_session *session, int line, int left)
{
    const struct om_game *game = &session->game;
    char lines[80];
    snprintf(lines, sizeof lines, "%s of %s", om_grouped(game->lines).text,
             om_grouped(session->goal).text);
    put_field(line, left, "Score", om_grouped(game->score).text);
    put_field(line + 1, left, "Lines", session->goal ? lines : om_grouped(game->lines).text);
    put_field(line + 2, left, "Pieces", om_grouped(game->pieces).text);
    if (session->goal)
        put_field(line + 3, left, "Time",
                  om_clock_face(om_session_seconds(session, om_clock())).text);
}

/* The few that matter now. */
static void draw_keys(const struct om_session *session, int line, int left)
{
    bool has_keys = session->game.setup->rules->keys;
    if (om_session_is_over(session)) {
        put_field(line++, left, "n r", "new game, again");
        if (has_keys)
            put_field(line++, left, "u", "undo");
    } else if (session->agent_plays) {
        if (has_keys)
            put_field(line++, left, "a", "take over");
        put_field(line++, left, "+ -", "speed");
    } else {
        put_field(line++, left, "a", "let agent play");
        put_field(line++, left, "h u", "hint, undo");
    }
    put_field(line++, left, "?", "help");
    put_field(line, left, "q", "quit");
}

static void draw_panel(const struct view *view, int left)
{
    const struct om_session *session = view->session;
    const struct om_setup *setup = session->game.setup;
    char seed[64];
    snprintf(seed, sizeof seed, "%" PRIu64 " game %" PRIu64, session->seed, session->game_number);
    put_field(view->top, left, "omino", setup->rules->name);
    put_field(view->top + 1, left, "Seed", seed);
    draw_previews(view, view->top + 2, left);
    int line = view->top + 2 + preview_lines(setup);
    draw_totals(session, line, left);
    put_field(line + 4, left, "Player", session->agent_plays ? view->state->agent_name : "you");
    put_field(line + 5, left, "Speed", session->agent_plays ? om_session_speed_name(session) : "-");
    draw_keys(session, line + 7, left);
}

static void draw_hold(const struct view *view, int line, int left)
{
    enum { INSIDE = PREVIEW_WIDTH };
    const struct om_game *game = &view->session->game;
    for (int edge = 0; edge < 2; edge++) {
        mvhline(line + 3 * edge, left + 1, ACS_HLINE, INSIDE);
        mvvline(line + 1, left + (INSIDE + 1) * edge, ACS_VLINE, 2);
        mvaddch(line + 3 * edge, left, edge ? ACS_LLCORNER : ACS_ULCORNER);
        mvaddch(line + 3 * edge, left + INSIDE + 1, edge ? ACS_LRCORNER : ACS_URCORNER);
    }
    put(line, left + 2, A_DIM, " Hold c ");
    if (game->hold != OM_NO_PIECE)
        draw_waiting(view, game->hold, line + 1,
                     left + 1 + INSIDE / 2 - game->setup->forms.of[game->hold][0].width,
                     game->can_hold ? color_of(view, game->hold) : A_DIM);
}

static void draw_clear(const struct om_session *session, int line, int left)
{
    struct om_play_words words = om_clear_words(session);
    for (char *at = words.text, *end; (end = strchr(at, '\n')); at = end + 1) {
        *end = '\0';
        put(line++, left, A_BOLD, at);
    }
}

/* What only rules with kicks have. */
static void draw_side(const struct view *view, int left)
{
    const struct om_game *game = &view->session->game;
    if (om_rules_have_key(game->setup->rules, OMINO_KEY_HOLD))
        draw_hold(view, view->top + 2, left);
    put_field(view->top + 7, left, "Level", om_grouped(om_level_at(game->setup, game->lines)).text);
    put_field(view->top + 8, left, "Attack", om_grouped(game->attack).text);
    if (game->setup->garbage > 0)
        put_field(view->top + 9, left, "Garbage", om_grouped(om_garbage_rows(&game->garbage)).text);
    draw_clear(view->session, view->top + 11, left);
}

/* A board that is taller than the terminal scrolls with the falling piece, or else the stack. */
static int lowest_shown(const struct om_session *session, int rows)
{
    const struct om_game *game = &session->game;
    bool follows_piece = game->setup->rules->keys && !om_session_is_a_blur(session);
    int focus = (follows_piece ? game->falling.y : om_stack_height(&game->board)) + OM_PIECE_CELLS;
    return OM_MAX(OM_MIN(focus, om_drawn_rows(game->setup)) - rows, 0);
}

bool play_draw(struct play_state *state, struct play_style style)
{
    struct om_session *session = &state->session;
    const struct om_setup *setup = session->game.setup;
    int side_width = setup->rules->has_attack ? SIDE_WIDTH : 0,
        frame_width = CELL * setup->width + 2;
    int columns = side_width + frame_width + GAP + PANEL_WIDTH;
    int lines = OM_MAX(PANEL_LINES + preview_lines(setup), least_lines(setup->rules));
    bool fits = COLS >= columns && LINES >= lines;
    erase();
    if (!fits) {
        mvprintw(0, 0, "Paused: the game needs a terminal of %dx%d.", columns, lines);
    } else if (state->shows_help) {
        play_draw_help(setup->rules);
    } else {
        int rows = OM_MIN(om_drawn_rows(setup), LINES - 2);
        struct view view = {.state = state,
                            .session = session,
                            .style = style,
                            .left = (COLS - columns) / 2 + side_width,
                            .top = (LINES - OM_MAX(rows + 2, lines)) / 2,
                            .rows = rows,
                            .lowest = lowest_shown(session, rows)};
        if (side_width)
            draw_side(&view, view.left - side_width);
        draw_board(&view);
        draw_panel(&view, view.left + frame_width + GAP);
    }
    refresh();
    return fits;
}
#endif
