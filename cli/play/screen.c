#include "play/screen.h"

#if OM_HAVE_NCURSES
#include "base/error.h"
#include "format/number.h"

#include <curses.h>
#include <langinfo.h>
#include <string.h>

/* Two characters make a square cell. */
enum { CELL = 2, GAP = 3, PANEL_WIDTH = 24, PREVIEW_WIDTH = 5 * CELL };
enum { PANEL_LINES = 13, HELP_LINES = 14 }; /* the panel has its previews besides */

struct view {
    struct play_session *session;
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

struct play_style play_prepare_style(bool wants_color)
{
    static const short basic[OM_TETROMINOES] = {
        COLOR_CYAN, COLOR_BLUE, COLOR_WHITE, COLOR_YELLOW, COLOR_GREEN, COLOR_MAGENTA, COLOR_RED};
    struct play_style style = {wants_color && has_colors() && start_color() == OK,
                               strcmp(nl_langinfo(CODESET), "UTF-8") == 0};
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

/* An edge is left open where the board goes on beyond the terminal. */
static void draw_frame(const struct view *view)
{
    const struct om_board *board = &view->session->game.board;
    int inside = CELL * board->width, right = view->left + inside + 1;
    int bottom = view->top + view->rows + 1;
    mvhline(view->top, view->left + 1, view->lowest + view->rows < board->height ? '^' : ACS_HLINE,
            inside);
    mvhline(bottom, view->left + 1, view->lowest ? 'v' : ACS_HLINE, inside);
    mvvline(view->top + 1, view->left, ACS_VLINE, view->rows);
    mvvline(view->top + 1, right, ACS_VLINE, view->rows);
    mvaddch(view->top, view->left, ACS_ULCORNER);
    mvaddch(view->top, right, ACS_URCORNER);
    mvaddch(bottom, view->left, ACS_LLCORNER);
    mvaddch(bottom, right, ACS_LRCORNER);
}

static void draw_falling(const struct view *view)
{
    struct play_session *session = view->session;
    const struct om_game *game = &session->game;
    struct om_pose falling = game->falling, ghost;
    if (game->setup->rules->keys) {
        ghost = om_game_dropped(game, falling);
    } else { /* the piece waits at the top, over its place */
        falling = ghost = play_hint(session);
        falling.y = OM_MAX(ghost.y, view->lowest + view->rows - om_game_form(game, ghost)->height);
    }
    put_piece(view, ghost, A_NORMAL, view->style.unicode ? "░░" : "::");
    if (session->shows_hint)
        put_piece(view, play_hint(session), A_BOLD, "<>");
    put_piece(view, falling, A_NORMAL, block(view));
}

static void draw_board(const struct view *view)
{
    const struct play_session *session = view->session;
    const struct om_game *game = &session->game;
    draw_frame(view);
    for (int y = 0; y < game->board.height; y++)
        for (int x = 0; x < game->board.width; x++)
            if (om_board_cell(&game->board, x, y))
                put_cell(view, x, y, color_of(view, session->paint.cells[y][x] - 1), block(view));
            else
                put_cell(view, x, y, A_DIM, view->style.unicode ? " ·" : " .");
    if (game->phase == OMINO_PLAYING && !play_is_a_blur(session))
        draw_falling(view);
    const char *banner = game->phase != OMINO_PLAYING ? " GAME OVER "
                         : session->paused            ? " PAUSED "
                                                      : "";
    put(view->top + (view->rows + 1) / 2,
        OM_MAX(view->left + 1 + game->board.width - (int)strlen(banner) / 2, 0), A_REVERSE | A_BOLD,
        banner);
}

/* Two previews share a row, under one heading. */
static int preview_lines(const struct om_setup *setup)
{
    return setup->previews ? 1 + (setup->previews + 1) / 2 * 3 : 0;
}

static void draw_previews(const struct view *view, int line, int left)
{
    const struct om_game *game = &view->session->game;
    if (game->setup->previews)
        put(line, left, A_DIM, "Next");
    for (int i = 0; i < game->setup->previews; i++) {
        int piece = game->previews[i];
        struct om_pose pose = {.piece = piece, .turns = game->setup->start[piece][0].turns};
        struct om_point cells[OM_PIECE_CELLS];
        om_pose_cells(&game->setup->forms, pose, cells);
        for (int c = 0; c < OM_PIECE_CELLS; c++)
            put(line + 2 + i / 2 * 3 - cells[c].y, left + i % 2 * PREVIEW_WIDTH + CELL * cells[c].x,
                color_of(view, piece), block(view));
    }
}

static void put_field(int line, int left, const char *label, const char *value)
{
    enum { LABEL_WIDTH = 8 };
    char clipped[PANEL_WIDTH - LABEL_WIDTH + 1];
    snprintf(clipped, sizeof clipped, "%.*s", (int)sizeof clipped - 1, value);
    put(line, left, A_DIM, label);
    put(line, left + LABEL_WIDTH, A_BOLD, clipped);
}

static void draw_panel(const struct view *view, int left)
{
    const struct play_session *session = view->session;
    const struct om_game *game = &session->game;
    put_field(view->top, left, "omino", game->setup->rules->name);
    draw_previews(view, view->top + 2, left);
    int line = view->top + 2 + preview_lines(game->setup);
    put_field(line++, left, "Score", om_grouped(game->score).text);
    put_field(line++, left, "Lines", om_grouped(game->lines).text);
    put_field(line++, left, "Pieces", om_grouped(game->pieces).text);
    put_field(++line, left, "Player", session->agent_plays ? session->agent_name : "you");
    put_field(++line, left, "Speed", session->agent_plays ? play_speed_name(session) : "-");
    line += 2;
    if (game->phase != OMINO_PLAYING)
        put_field(line++, left, "n", "new game");
    else if (game->setup->rules->keys)
        put_field(line++, left, "a", session->agent_plays ? "take over" : "let agent play");
    put_field(line++, left, session->agent_plays ? "+ -" : "h",
              session->agent_plays ? "speed" : "hint");
    put_field(line++, left, "?", "help");
    put_field(line, left, "q", "quit");
}

static void draw_help(void)
{
    static const char *const keys[][2] = {
        {"Left Right", "move"},
        {"Up or x", "turn clockwise"},
        {"Down", "one row down"},
        {"Space", "drop"},
        {"a", "agent on or off"},
        {"h", "hint on or off"},
        {"+ -", "the agent's speed"},
        {"p", "pause"},
        {"n", "new game"},
        {"q", "quit"},
    };
    int count = (int)OM_LENGTH(keys), top = (LINES - HELP_LINES) / 2, left = (COLS - 30) / 2;
    put(top, left, A_BOLD, "Keys");
    for (int i = 0; i < count; i++) {
        put(top + 2 + i, left, A_BOLD, keys[i][0]);
        put(top + 2 + i, left + 12, A_NORMAL, keys[i][1]);
    }
    put(top + count + 3, left, A_DIM, "Any key goes back.");
}

/* A board that is taller than the terminal scrolls with the falling piece, or else the stack. */
static int lowest_shown(const struct play_session *session, int rows)
{
    const struct om_game *game = &session->game;
    bool follows_piece = game->setup->rules->keys && !play_is_a_blur(session);
    int focus = (follows_piece ? game->falling.y : om_stack_height(&game->board)) + OM_PIECE_CELLS;
    return OM_MAX(OM_MIN(focus, game->board.height) - rows, 0);
}

bool play_draw(struct play_session *session, struct play_style style)
{
    const struct om_board *board = &session->game.board;
    int frame_width = CELL * board->width + 2, columns = frame_width + GAP + PANEL_WIDTH;
    int lines = OM_MAX(PANEL_LINES + preview_lines(session->game.setup), HELP_LINES);
    bool fits = COLS >= columns && LINES >= lines;
    erase();
    if (!fits) {
        mvprintw(0, 0, "Paused: the game needs a terminal of %dx%d.", columns, lines);
    } else if (session->shows_help) {
        draw_help();
    } else {
        int rows = OM_MIN(board->height, LINES - 2);
        struct view view = {.session = session,
                            .style = style,
                            .left = (COLS - columns) / 2,
                            .top = (LINES - OM_MAX(rows + 2, lines)) / 2,
                            .rows = rows,
                            .lowest = lowest_shown(session, rows)};
        draw_board(&view);
        draw_panel(&view, view.left + frame_width + GAP);
    }
    refresh();
    return fits;
}
#endif
