#include "support/check.h"

#include "base/error.h"
#include "omino/format.h"
#include "shape/pieces.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define ANY_MOVES ((omino_pieces_options)OMINO_PIECES_DEFAULTS)

/* `expected` has NAME/SHAPES or NAME/SHAPES:COUNT for each piece, and then a space. */
static void assert_pieces(const char *list, omino_pieces_options options, const char *expected)
{
    omino_pieces *pieces;
    omino_error error;
    if (omino_pieces_read(list, &options, &pieces, &error) != OMINO_OK)
        fail_msg("%s, for %s", error.message, expected);
    require(pieces);
    char found[1000] = "", *end = found;
    for (const struct om_kind *kind = pieces->kinds; kind < pieces->kinds + pieces->kind_count;
         kind++)
        end += sprintf(end, kind->stock == OM_UNLIMITED ? "%s/%d " : "%s/%d:%d ", kind->name,
                       pieces->pieces[kind->piece].shape_count, (int)kind->stock);
    omino_pieces_free(pieces);
    assert_string_equal(found, expected);
}

static void assert_list_refused(const char *list, const char *forbid, const char *words)
{
    omino_pieces_options options = OMINO_PIECES_DEFAULTS;
    options.forbid = forbid;
    omino_pieces *pieces;
    omino_error error;
    assert_refused(omino_pieces_read(list, &options, &pieces, &error), &error, words);
    assert_null(pieces);
}

static void items_name_their_pieces(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {NULL, "I/2 J/4 L/4 O/1 S/2 T/4 Z/2 "},
        {"t:2, l4", "T/4:2 L4/8 "},
        {"F5,X5:1e3", "F5/8 X5/1:1000 "},
        {"2x4,3x3:0", "2x4/2 3x3/1:0 "},
        {"1,19:1_000", "1/1 19/1:1000 "},
        {"T:2,T:3", "T/4:5 "},
        {"2x4:1,4x2:1", "2x4/2:2 "},
        {"trominoes:2", "I3/2:2 L3/4:2 "},
        {"{1: 2, 13: 0},T5", "1/1:2 13/1:0 T5/4 "},
        {"###/#.#:2", "piece1/4:2 "},
    };
    for (size_t i = 0; i < OM_LENGTH(cases); i++)
        assert_pieces(cases[i][0], ANY_MOVES, cases[i][1]);
}

static void moves_can_be_taken_away(void **state)
{
    (void)state;
    omino_pieces_options options = OMINO_PIECES_DEFAULTS;
    options.flip = false;
    assert_pieces("F5,T,1x2", options, "F5/4 T/4 1x2/2 ");
    options.rotate = false;
    assert_pieces("F5,T,1x2", options, "F5/1 T/1 1x2/1 ");
    options.flip = true;
    assert_pieces("F5,L,1x2", options, "F5/2 L/1 1x2/1 ");
}

static void pieces_and_shapes_can_be_forbidden(void **state)
{
    (void)state;
    omino_pieces_options options = OMINO_PIECES_DEFAULTS;
    options.forbid = "O,I";
    assert_pieces(NULL, options, "J/4 L/4 S/2 T/4 Z/2 ");
    options.forbid = "1,2,3";
    assert_pieces(NULL, options, "J/4 L/4 S/2 T/4 Z/2 ");
    options.forbid = "J,13";
    assert_pieces("L4,T", options, "L4/4 T/3 ");
}

static void mistakes_in_a_list_are_named(void **state)
{
    (void)state;
    assert_list_refused("T,T", NULL, "write T:2");
    assert_list_refused("L4,L", NULL, "overlaps");
    assert_list_refused("tetrominoes,13", NULL, "overlaps");
    assert_list_refused("T,,L", NULL, "empty item");
    assert_list_refused("T:-1", NULL, "T:-1");
    assert_list_refused("F", NULL, "did you mean F5?");
    assert_list_refused("pentominos", NULL, "did you mean pentominoes?");
    assert_list_refused("20", NULL, "1 to 19");
    assert_list_refused("65x1", NULL, "at most 64");
    assert_list_refused("T", "O", "takes out nothing");
    assert_list_refused("T", "T", "every piece");
    assert_list_refused(NULL, "T:1", "cannot have a count");
}

/* If the file is to be refused, `expected` has words of the message. */
static void assert_file(const char *content, bool is_sound, const char *expected)
{
    char path[] = "./pieces-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    require(file);
    fputs(content, file);
    fclose(file);
    if (is_sound)
        assert_pieces(path, ANY_MOVES, expected);
    else
        assert_list_refused(path, NULL, expected);
    unlink(path);
}

static void piece_files_are_read_as_people_save_them(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "hook:2\n##\n#.\n\nbar:\n###\n",
        "\xef\xbb\xbfhook: 2\r\n##\r\n#\r\n\r\n\r\nbar :\r\n### \r\n\r\n",
        "My pieces\n\nhook:2\nXX\nX_\nbar:\nxxx",
        "# a comment\nhook:2\n1,1\n1,0\n\nbar:\n0,0,0\n1,1,1\n",
        "hook:1\n##\n#.\n\nbar:\n###\n\nhook:1\n.#\n##\n",
    };
    for (size_t i = 0; i < OM_LENGTH(forms); i++)
        assert_file(forms[i], true, "hook/4:2 bar/2 ");
    assert_file("##\n\n#\n", true, "piece1/2 piece2/1 ");
    assert_file("a:\n##\n\na:\n#\n", true, "a/2 a-2/1 ");
    assert_file("a:\n#.#\n", false, ":1: this piece falls apart");
    assert_file("a:\n##\n\nb:\n", false, ":4: there is no drawing");
    assert_file("a:1.5\n##\n", false, ":1:3:");
    assert_file("hook 2\n##\n", false, "NAME:COUNT");
    assert_file("a:\n..\n", false, "no filled cell");
}

static void inventories_are_read_as_people_save_them(void **state)
{
    (void)state;
    assert_file("limit_tetris = {1: 4,\r\n 2: 0, 19: 7,}\r\n", true, "1/1:4 2/1:0 19/1:7 ");
    assert_file("{\"1\": 4, \"2\": 0, \"19\": 7}", true, "1/1:4 2/1:0 19/1:7 ");
    static const char *const forms[][3] = {
        {"", " ", "\n"}, {"[", ", ", "]"}, {"counts\n", "\r\n", ""}, {"", ";", ""}};
    for (size_t i = 0; i < OM_LENGTH(forms); i++) {
        char content[200], expected[200], *at = content, *end = expected;
        for (int id = 1; id <= 19; id++) {
            at += sprintf(at, "%s%d%s", forms[i][id > 1], id % 5, id == 19 ? forms[i][2] : "");
            end += sprintf(end, "%d/1:%d ", id, id % 5);
        }
        assert_file(content, true, expected);
    }
    assert_file("3 4 5\n", false, "19");
    assert_file("{1: 2, 1: 3}", false, "twice");
    assert_file("{20: 1}", false, ":1:2:");
    assert_file("{1: -1}", false, ":1:5:");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_name_their_pieces),
        cmocka_unit_test(moves_can_be_taken_away),
        cmocka_unit_test(pieces_and_shapes_can_be_forbidden),
        cmocka_unit_test(mistakes_in_a_list_are_named),
        cmocka_unit_test(piece_files_are_read_as_people_save_them),
        cmocka_unit_test(inventories_are_read_as_people_save_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
