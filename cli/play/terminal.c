#include "play/terminal.h"

#include "base/error.h"

#if OM_HAVE_NCURSES
#include "display.h"
#include "interrupt.h"
#include "play/screen.h"

#include "base/run.h"

#include <curses.h>
#include <locale.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* A signal that comes just before a wait is noticed when the wait ends. */
enum { SHORTEST_WAIT_MS = 10, LONGEST_WAIT_MS = 200, ESCAPE_MS = 50 };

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

static void obey(struct play_session *session, int key)
{
    static const struct {
        int typed;
        omino_key key;
    } moves[] = {{KEY_LEFT, OMINO_KEY_LEFT}, {KEY_RIGHT, OMINO_KEY_RIGHT}, {KEY_UP, OMINO_KEY_CW},
                 {'x', OMINO_KEY_CW},        {KEY_DOWN, OMINO_KEY_DOWN},   {' ', OMINO_KEY_DROP},
                 {'z', OMINO_KEY_CCW},       {'c', OMINO_KEY_HOLD}};
    for (size_t i = 0; i < OM_LENGTH(moves); i++)
        if (key == moves[i].typed)
            play_press(session, moves[i].key);
    session->shows_hint ^= key == 'h';
    session->paused ^= key == 'p';
    session->shows_help = key == '?' || key == KEY_F(1);
    if (key == 'a')
        play_hand_over(session);
    if (key == '+' || key == '=' || key == '-')
        play_change_speed(session, key == '-' ? -1 : 1);
    if (key == 'n') {
        session->game_number++;
        play_start(session);
    }
}

/* False to quit. */
static bool read_keys(struct play_session *session)
{
    for (int key; (key = getch()) != ERR;) {
        key = key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
        if (key == KEY_RESIZE)
            continue;
        if (session->shows_help)
            session->shows_help = false;
        else if (key == 'q')
            return false;
        else
            obey(session, key);
    }
    return true;
}

/* Until a key or the next step. False if the terminal has gone. */
static bool wait_for_input(const struct play_session *session, bool running)
{
    double due_ms = running ? ceil(1000 * (session->next_step - om_clock())) : LONGEST_WAIT_MS;
    bool flat_out = running && session->agent_plays && session->speed == PLAY_SPEEDS;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    poll(&input, 1, flat_out ? 0 : (int)fmax(SHORTEST_WAIT_MS, fmin(due_ms, LONGEST_WAIT_MS)));
    return !(input.revents & (POLLHUP | POLLERR | POLLNVAL));
}

static void run_session(struct play_session *session, struct play_style style)
{
    while (!cli_interrupted() && read_keys(session)) {
        bool visible = play_draw(session, style);
        if (!wait_for_input(session, visible && play_is_running(session)))
            return;
        if (visible)
            play_advance(session);
    }
}

omino_status play_on_terminal(struct play_session *session, omino_error *error)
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
    run_session(session, play_prepare_style(style));
    flushinp(); /* or keys meant for the game reach the shell */
    endwin();
    delscreen(screen);
    return OMINO_OK;
}
#else
omino_status play_on_terminal(struct play_session *session, omino_error *error)
{
    (void)session;
    return om_missing_library(error, "play", "libncurses-dev");
}
#endif
