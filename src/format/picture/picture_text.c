/* Pictures for terminals and .txt files. In colour a cell is two characters, and borders are drawn
 * inside it: an underline below, a thin bar to the right. Without colour they take lines of their
 * own. */
#include "format/picture/picture_parts.h"

#include "base/bits.h"
#include "base/utf8.h"

#include <limits.h>
#include <string.h>

enum { UP = 1, RIGHT = 2, DOWN = 4, LEFT = 8, BRACKET_COLUMNS = 3, NO_COLOR = -1 };

/* Where lines meet, by the directions of their arms. */
static const char *junction(const struct om_picture *picture, int arms)
{
    static const char *const boxes[16] = {" ", "╵", "╶", "└", "╷", "│", "┌", "├",
                                          "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"};
    if (!picture->style.ascii || !arms)
        return boxes[arms];
    return arms == (UP | DOWN) ? "|" : arms == (LEFT | RIGHT) ? "-" : "+";
}

const char *om_picture_symbol(enum om_mark mark, struct om_text_style style)
{
    static const char *const symbols[] = {[OM_MARK_NONE] = "·",
                                          [OM_MARK_MISSING] = "o",
                                          [OM_MARK_EXCESS] = "x",
                                          [OM_MARK_ACCENT] = "*",
                                          [OM_MARK_OUTSIDE] = " "};
    if (style.colors && mark == OM_MARK_MISSING)
        return style.ascii ? "::" : "░░";
    return style.ascii && mark == OM_MARK_NONE ? "." : symbols[mark];
}

/* Holds spaces back until something follows them, so that no line ends in one. */
struct pen {
    FILE *file;
    int spaces;
};

static void put(struct pen *pen, const char *text)
{
    for (; *text; text++) {
        for (; *text != ' ' && pen->spaces; pen->spaces--)
            putc_unlocked(' ', pen->file);
        if (*text == ' ')
            pen->spaces++;
        else
            putc_unlocked(*text, pen->file);
    }
}

static void end_line(struct pen *pen)
{
    pen->spaces = 0;
    putc_unlocked('\n', pen->file);
}

static void put_words(struct pen *pen, const char *words)
{
    for (int length; *words; words += OM_MAX(length, 1)) {
        char character[5] = "?";
        length = om_utf8_length(words);
        if (length && (unsigned char)*words >= ' ' && *words != '\x7f')
            memcpy(character, words, length);
        put(pen, character);
    }
}

static void put_bracket(struct pen *pen, const struct om_picture *picture, int line, int first,
                        int last)
{
    if (line < first || line > last)
        return;
    int arms = line == first ? LEFT | DOWN : line == last ? LEFT | UP : UP | DOWN;
    put(pen, " ");
    put(pen, first == last ? "]" : junction(picture, arms));
    const char *caption = picture->band.caption;
    if (caption && line == first + (last - first) / 2) {
        put(pen, " ");
        put_words(pen, caption);
    }
}

static bool differ(const struct om_picture *picture, int x, int y, int dx, int dy)
{
    return om_picture_number(picture, x, y) != om_picture_number(picture, x + dx, y + dy);
}

static void put_border_line(struct pen *pen, const struct om_picture *picture, int y)
{
    const char *edge = picture->style.ascii ? "---" : "───";
    for (int x = 0; x <= picture->width; x++) {
        int arms = differ(picture, x, y - 1, -1, 0) * UP | differ(picture, x, y, 0, -1) * RIGHT |
                   differ(picture, x, y, -1, 0) * DOWN | differ(picture, x - 1, y, 0, -1) * LEFT;
        put(pen, junction(picture, arms));
        if (x < picture->width)
            put(pen, arms & RIGHT ? edge : "   ");
    }
}

static void put_cell_line(struct pen *pen, const struct om_picture *picture, int y)
{
    for (int x = 0; x <= picture->width; x++) {
        put(pen, differ(picture, x, y, -1, 0) ? junction(picture, UP | DOWN) : " ");
        if (x == picture->width)
            break;
        enum om_mark mark = om_picture_mark(picture, x, y);
        uint32_t number = om_picture_number(picture, x, y);
        char letter[2] = {(char)(picture->letters ? picture->letters[number] : ' ')};
        put(pen, " ");
        put(pen, !mark && number ? letter : om_picture_symbol(mark, picture->style));
        put(pen, " ");
    }
}

/* From index 16 on, every colour terminal has the same 6x6x6 colours and 24 greys. */
static int terminal_level(int index, int channel)
{
    enum { FIRST_OF_CUBE = 16, FIRST_GREY = 232 };
    static const int places[3] = {1, 6, 36};
    int step = (index - FIRST_OF_CUBE) / places[channel] % 6;
    return index >= FIRST_GREY ? 8 + 10 * (index - FIRST_GREY) : step ? 55 + 40 * step : 0;
}

/* The nearest of those. A wrong hue counts for more than a wrong brightness. */
static int terminal_color(uint32_t color)
{
    int nearest = 0, least = INT_MAX;
    for (int index = 16; index < 256; index++) {
        int off[3], distance = 0;
        for (int i = 0; i < 3; i++)
            off[i] = terminal_level(index, i) - (int)(color >> 8 * i & 255);
        for (int i = 0; i < 3; i++)
            distance += off[i] * off[i] + (off[i] - off[(i + 1) % 3]) * (off[i] - off[(i + 1) % 3]);
        nearest = distance < least ? index : nearest;
        least = OM_MIN(least, distance);
    }
    return nearest;
}

/* Of the 8 basic colours, whose bits are red, green and blue. It keeps the hue, if there is one. */
static int basic_color(uint32_t color)
{
    enum { LEAST_CHROMA = 40, MID_GREY = 96 };
    int red = (int)(color >> 16), green = (int)(color >> 8 & 255), blue = (int)(color & 255);
    int most = OM_MAX(red, OM_MAX(green, blue)), least = OM_MIN(red, OM_MIN(green, blue));
    if (most - least < LEAST_CHROMA)
        return most > MID_GREY ? 7 : 0;
    int middle = (most + least) / 2;
    return (red > middle) | (green > middle) << 1 | (blue > middle) << 2;
}

void om_set_ground(FILE *file, uint32_t color, enum om_text_colors colors)
{
    if (colors == OM_TRUE_COLORS)
        fprintf(file, "\033[48;2;%u;%u;%um", color >> 16, color >> 8 & 255, color & 255);
    else if (colors == OM_256_COLORS)
        fprintf(file, "\033[48;5;%dm", terminal_color(color));
    else
        fprintf(file, "\033[4%dm", basic_color(color));
}

struct look {
    int ink, ground; /* 0xRRGGBB */
    bool underlined;
};

static void change_look(FILE *file, enum om_text_colors colors, struct look *look,
                        struct look wanted)
{
    if (look->ink == wanted.ink && look->ground == wanted.ground &&
        look->underlined == wanted.underlined)
        return;
    const char *underline = wanted.underlined ? ";4" : "";
    if (colors == OM_8_COLORS)
        fprintf(file, "\033[0;3%d%sm", basic_color(wanted.ink), underline);
    else
        fprintf(file, "\033[0;38;5;%d%sm", terminal_color(wanted.ink), underline);
    if (wanted.ground != NO_COLOR)
        om_set_ground(file, wanted.ground, colors);
    *look = wanted;
}

static void put_color_line(FILE *file, const struct om_picture *picture, int y)
{
    enum { GREY = 0x6c6c6c, BLACK = 0 };
    struct om_text_style style = picture->style;
    /* The fonts of consoles with 8 colours lack the thin bar. */
    const char *bar = style.ascii || style.colors == OM_8_COLORS ? "|" : "▕";
    struct look look = {NO_COLOR, NO_COLOR};
    for (int x = 0; x < picture->width; x++) {
        uint32_t number = om_picture_number(picture, x, y);
        enum om_mark mark = om_picture_mark(picture, x, y);
        if (number) {
            uint32_t color = picture->colors[number];
            int ink = om_color_contrast(color) == OM_INK_BOARD ? BLACK : OM_INK_WHITE;
            change_look(file, style.colors, &look,
                        (struct look){ink, (int)color, differ(picture, x, y, 0, 1)});
            fputs(mark ? om_picture_symbol(mark, (struct om_text_style){0}) : " ", file);
            fputs(differ(picture, x, y, 1, 0) ? bar : " ", file);
        } else {
            bool missing = mark == OM_MARK_MISSING;
            int ink = missing ? OM_INK_MISSING : GREY;
            change_look(file, style.colors, &look, (struct look){ink, NO_COLOR});
            fprintf(file, missing ? "%s" : "%s ", om_picture_symbol(mark, style));
        }
    }
    fputs("\033[0m", file);
}

void om_picture_print(const struct om_picture *picture, FILE *file)
{
    bool in_color = picture->style.colors != OM_NO_COLORS;
    struct pen pen = {file};
    struct om_band band = picture->band;
    int first = in_color ? band.top : 2 * band.top;
    int last = in_color ? first + band.rows - 1 : first + 2 * band.rows;
    flockfile(file);
    if (picture->title) {
        put_words(&pen, picture->title);
        end_line(&pen);
    }
    for (int line = 0; line < (in_color ? picture->height : 2 * picture->height + 1); line++) {
        if (in_color)
            put_color_line(file, picture, line);
        else if (line % 2)
            put_cell_line(&pen, picture, line / 2);
        else
            put_border_line(&pen, picture, line / 2);
        if (band.rows)
            put_bracket(&pen, picture, line, first, last);
        end_line(&pen);
    }
    funlockfile(file);
}

/* A bare cell keeps the terminal's own ground, so the block is drawn in the half that is covered.
 */
static void put_two_cells(FILE *file, const struct om_picture *picture, int x, int y)
{
    uint32_t upper = om_picture_number(picture, x, y), lower = om_picture_number(picture, x, y + 1);
    if (!upper && !lower) {
        fputs("\033[0m ", file);
        return;
    }
    uint32_t ink = picture->colors[upper ? upper : lower];
    if (picture->style.colors == OM_TRUE_COLORS)
        fprintf(file, "\033[0;38;2;%u;%u;%um", ink >> 16, ink >> 8 & 255, ink & 255);
    else
        fprintf(file, "\033[0;38;5;%dm", terminal_color(ink));
    if (upper && lower)
        om_set_ground(file, picture->colors[lower], picture->style.colors);
    fputs(upper ? "▀" : "▄", file);
}

void om_picture_print_small(const struct om_picture *picture, FILE *file)
{
    for (int y = 0; y < picture->height; y += 2) {
        for (int x = 0; x < picture->width; x++)
            put_two_cells(file, picture, x, y);
        fputs("\033[0m\n", file);
    }
}

void om_picture_text_size(const struct om_picture *picture, int *columns, int *rows)
{
    bool in_color = picture->style.colors != OM_NO_COLORS;
    const struct om_band *band = &picture->band;
    *columns = in_color ? 2 * picture->width : 4 * picture->width + 1;
    if (band->rows)
        *columns += BRACKET_COLUMNS + (band->caption ? (int)strlen(band->caption) : 0);
    *rows = (in_color ? picture->height : 2 * picture->height + 1) + (picture->title != NULL);
}
