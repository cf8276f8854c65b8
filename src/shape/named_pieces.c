#include "shape/named_pieces.h"

#include "base/error.h"
#include "shape/tetrominoes.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* With Golomb's letters. */
static const struct {
    const char *family, *name, *drawing;
} lettered[] = {
    {"dominoes", "I2", "##"},
    {"trominoes", "I3", "###"},
    {"trominoes", "L3", "#./##"},
    {"pentominoes", "F5", ".##/##./.#."},
    {"pentominoes", "I5", "#####"},
    {"pentominoes", "L5", "...#/####"},
    {"pentominoes", "N5", "##../.###"},
    {"pentominoes", "P5", "##/##/#."},
    {"pentominoes", "T5", "###/.#./.#."},
    {"pentominoes", "U5", "#.#/###"},
    {"pentominoes", "V5", "#../#../###"},
    {"pentominoes", "W5", "#../##./.##"},
    {"pentominoes", "X5", ".#./###/.#."},
    {"pentominoes", "Y5", "..#./####"},
    {"pentominoes", "Z5", "##./.#./.##"},
};

/* These have no agreed letters, so they are hex1 to hex35 in this order. */
static const char *const hexominoes[] = {
    "######",         "#####/#....",    "#####/.#...",    "#####/..#..",    "####./...##",
    "###../..###",    "####/##..",      "####/#.#.",      "####/#..#",      "####/.##.",
    "###./#.##",      "###./.###",      "###/###",        "####/#.../#...", "####/.#../.#..",
    "###./..##/..#.", "###./..##/...#", "###./..#./..##", "##../.###/.#..", "##../.###/..#.",
    "##../.###/...#", "##../.##./..##", "#.../####/#...", "#.../####/.#..", "#.../####/..#.",
    "#.../####/...#", ".#../####/.#..", ".#../####/..#.", "###/##./#..",    "###/##./.#.",
    "###/#.#/#..",    "###/.#./##.",    "##./###/.#.",    "##./###/..#",    "##./.##/##.",
};

/* J and Z are L and S flipped. */
static const char free_tetrominoes[] = "IOTLS";

static struct om_shape tetromino_with_letter(char letter)
{
    int index = 0;
    while (om_tetromino(index)->name[0] != letter)
        index++;
    return om_shape_from_drawing(om_tetromino(index)->drawing);
}

/* Is `*index` among the next `count`? If not, it moves past them. */
static bool is_among(int *index, size_t count)
{
    bool among = *index < (int)count;
    *index -= among ? 0 : (int)count;
    return among;
}

bool om_named_piece(int index, struct om_named_piece *piece)
{
    *piece = (struct om_named_piece){.moves = OM_FREE};
    if (is_among(&index, OM_TETROMINOES)) {
        snprintf(piece->name, sizeof piece->name, "%s", om_tetromino(index)->name);
        piece->family = "tetrominoes";
        piece->moves = OM_TURNS;
        piece->shape = om_shape_from_drawing(om_tetromino(index)->drawing);
    } else if (is_among(&index, OM_COURSEWORK_SHAPES)) {
        snprintf(piece->name, sizeof piece->name, "%d", index + 1);
        piece->moves = OM_FIXED;
        piece->shape = om_coursework_shape(index + 1);
    } else if (is_among(&index, strlen(free_tetrominoes))) {
        snprintf(piece->name, sizeof piece->name, "%c4", free_tetrominoes[index]);
        piece->shape = tetromino_with_letter(free_tetrominoes[index]);
    } else if (is_among(&index, OM_LENGTH(lettered))) {
        snprintf(piece->name, sizeof piece->name, "%s", lettered[index].name);
        piece->family = lettered[index].family;
        piece->shape = om_shape_from_drawing(lettered[index].drawing);
    } else if (is_among(&index, OM_LENGTH(hexominoes))) {
        snprintf(piece->name, sizeof piece->name, "hex%d", index + 1);
        piece->family = "hexominoes";
        piece->shape = om_shape_from_drawing(hexominoes[index]);
    }
    return piece->name[0];
}

int om_large_family_for(const char *name, struct om_large_family *family)
{
    static const struct {
        const char *name, *prefix;
        int size;
    } families[] = {{"heptominoes", "hept", 7}, {"octominoes", "oct", 8}};
    for (size_t i = 0; i < OM_LENGTH(families); i++)
        if (strncasecmp(name, families[i].prefix, strlen(families[i].prefix)) == 0) {
            family->name = families[i].name;
            family->prefix = families[i].prefix;
            return om_list_polyominoes(families[i].size, family->members);
        }
    return 0;
}

struct om_named_piece om_large_family_member(const struct om_large_family *family, int index)
{
    struct om_named_piece piece = {"", family->name, OM_FREE,
                                   om_shape_of_polyomino(family->members[index])};
    snprintf(piece.name, sizeof piece.name, "%s%d", family->prefix, index + 1);
    return piece;
}
