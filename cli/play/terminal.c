#include "play/terminal.h"

#include "base/error.h"

#if OM_HAVE_NCURSES
#include "display.h"
#include "interrupt.h"

#include "base/run.h"
#include "format/report/play_report.h"

#include <curses.h>
#include <locale.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* A signal that comes just before a wait is noticed when the wait ends. */
enum { SHORTEST_WAIT_MS = 10, LONGEST_WAIT_MS = 200, ESCAPE_MS = 50 };

enum { STEPS_BETWEEN_CLOCKS = 16 };

static void on_crash(int signal_number)
{
    endwin(); /* not safe in a handler, but nothing is left to lose */
    raise(signal_number);
}

/* Curses itself handles Ctrl-Z and resizing. */
static void catch_signals(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    cli_watch_signal(SIGQUIT);
    cli_catch_interrupt();
    for (size_t i = 0; i < OM_LENGTH(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_RESETHAND},
                  NULL);
}

static void leave_game(struct play_state *state, double now)
{
    om_session_pause(&state->session, true, now);
    if (state->replay)
        om_replay_add_session(state->replay, &state->session);
}

static void obey(struct play_state *state, int key, double now)
{
    static const struct {
        int typed;
        omino_key key;
    } moves[] = {{KEY_LEFT, OMINO_KEY_LEFT}, {KEY_RIGHT, OMINO_KEY_RIGHT}, {KEY_UP, OMINO_KEY_CW},
                 {'x', OMINO_KEY_CW},        {KEY_DOWN, OMINO_KEY_DOWN},   {' ', OMINO_KEY_DROP},
                 {'z', OMINO_KEY_CCW},       {'c', OMINO_KEY_HOLD},        {'v', OMINO_KEY_HALF}};
    struct om_session *session = &state->session;
    for (size_t i = 0; i < OM_LENGTH(moves); i++)
        if (key == moves[i].typed)
            om_session_press(session, moves[i].key, now);
    state->shows_hint ^= key == 'h';
    state->asked_to_pause ^= key == 'p';
    state->shows_help = key == '?' || key == KEY_F(1);
    if (key == 'a')
        om_session_hand_over(session, now);
    if (key == '+' || key == '=' || key == '-')
        om_session_change_speed(session, key == '-' ? -1 : 1, now);
    if (key == 'u' || key == KEY_BACKSPACE)
        om_session_undo(session, now);
    if (key == 'n' || key == 'r') {
        leave_game(state, now);
        session->game_number += key == 'n';
        state->asked_to_pause = false;
        om_session_start(session, now);
    }
}

static void pause_if_due(struct play_state *state, double now)
{
    om_session_pause(&state->session,
                     state->asked_to_pause || state->shows_help || state->lacks_room, now);
}

/* False to quit. */
static bool read_keys(struct play_state *state)
{
    for (int key; (key = getch()) != ERR;) {
        key = key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
        if (key == KEY_RESIZE)
            continue;
        double now = om_clock();
        if (state->shows_help)
            state->shows_help = false;
        else if (key == 'q')
            return false;
        else
            obey(state, key, now);
        pause_if_due(state, now);
    }
    return true;
}

/* Until a key, the next step or the next tick of a sprint's clock. False if the terminal has gone.
 */
static bool wait_for_input(const struct om_session *session)
{
    bool running = om_session_is_running(session);
    double due_ms = running ? ceil(1000 * (session->next_step - om_clock())) : LONGEST_WAIT_MS;
    if (running && session->goal)
        due_ms = fmin(due_ms, 1000 * OM_FRAME_SECONDS);
    bool flat_out = running && session->agent_plays && session->speed == OM_SPEEDS;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    poll(&input, 1, flat_out ? 0 : (int)fmax(SHORTEST_WAIT_MS, fmin(due_ms, LONGEST_WAIT_MS)));
    return !(input.revents & (POLLHUP | POLLERR | POLLNVAL));
}

/* Does what is due by now, for a frame's time at most. */
static void catch_up(struct om_session *session)
{
    double now = om_clock();
    for (int steps = 1; om_session_step(session, now); steps++)
        if (steps % STEPS_BETWEEN_CLOCKS == 0 && om_clock() > now + OM_FRAME_SECONDS)
            return;
}

static void run_session(struct play_state *state, struct play_style style)
{
    struct om_session *session = &state->session;
    while (!cli_interrupted() && read_keys(state)) {
        state->lacks_room = !play_draw(state, style);
        pause_if_due(state, om_clock());
        if (!wait_for_input(session))
            return;
        catch_up(session);
    }
}

omino_status play_on_terminal(struct play_state *state, omino_error *error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return om_bad_input(error,
                            "play needs a terminal; for games without one, use 'omino eval'");
    struct om_text_style style = cli_text_style();
    if (!style.ascii)
        setlocale(LC_CTYPE, "");
    catch_signals();
    SCREEN *screen = newterm(NULL, stdout, stdin);
    if (!screen || !tigetstr("cup")) {
        if (screen)
            endwin();
        return om_bad_input(error, "the terminal '%.40s' cannot show a game; try TERM=xterm",
                            getenv("TERM") ? getenv("TERM") : "");
    }
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_MS);
    run_session(state, play_prepare_style(style));
    leave_game(state, om_clock());
    flushinp(); /* or keys meant for the game reach the shell */
    endwin();
    delscreen(screen);
    return OMINO_OK;
}
#else
omino_status play_on_terminal(struct play_state *state, omino_error *error)
{
    (void)state;
    return om_missing_library(error, "play", "libncurses-dev");
}
#endif
