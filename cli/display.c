#include "display.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool cli_terminal_size(FILE *file, int *columns, int *rows)
{
    if (!isatty(fileno(file)))
        return false;
    struct winsize size = {0};
    ioctl(fileno(file), TIOCGWINSZ, &size);
    *columns = size.ws_col ? size.ws_col : 80;
    *rows = size.ws_row ? size.ws_row : 24;
    return true;
}

enum { UNKNOWN_TERMINAL = -1 };

#if OM_HAVE_NCURSES
#include <term.h> /* not before this point: it makes a macro of `columns` */

static int count_colors(void)
{
    int found;
    if (setupterm(NULL, STDOUT_FILENO, &found) != 0)
        return UNKNOWN_TERMINAL;
    int colors = tigetnum("colors");
    del_curterm(cur_term);
    return colors > 0 ? colors : 0;
}
#else
static int count_colors(void)
{
    return UNKNOWN_TERMINAL;
}
#endif

static bool is_set_to(const char *variable, const char *value)
{
    const char *found = getenv(variable);
    return strcmp(found ? found : "", value) == 0;
}

/* The program's own locale stays "C", so that it reads files the same everywhere. */
static bool locale_is_utf8(void)
{
    locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (!locale)
        return false;
    bool is_utf8 = strcmp(nl_langinfo_l(CODESET, locale), "UTF-8") == 0;
    freelocale(locale);
    return is_utf8;
}

static struct om_text_style find_style(void)
{
    /* Docker and PuTTY say plain "xterm", whose entry has only 8 of the colours that they show. */
    int colors = is_set_to("TERM", "xterm") ? 256 : count_colors();
    bool claims_true_color = is_set_to("COLORTERM", "truecolor") || is_set_to("COLORTERM", "24bit");

    /* A terminal without colours, such as a VT100, is older than Unicode too. */
    struct om_text_style style = {.ascii = colors == 0 || !locale_is_utf8()};
    if (!is_set_to("NO_COLOR", ""))
        return style;
    if (colors >= 256)
        style.colors = claims_true_color ? OM_TRUE_COLORS : OM_256_COLORS;
    else if (colors >= 8)
        style.colors = OM_8_COLORS;
    return style;
}

struct om_text_style cli_text_style(void)
{
    return isatty(STDOUT_FILENO) ? find_style() : (struct om_text_style){0};
}
