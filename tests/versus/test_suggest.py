"""The versus agent's line, in omino suggest."""

import itertools

from support.command import CommandTest

SLOT = ("--board", "XX......../X...XXXXXX/XX.XXXXXXX")


class Suggest(CommandTest):
    def test_the_line_starts_with_the_move_and_has_only_pieces_of_the_queue(self):
        for rules, nodes, (queue, hold) in itertools.product(
            ("guideline", "tetrio"), (1, 150, 3000), (("T", ""), ("O", "T"), ("SZLOIJ", "T"))
        ):
            options = ("--rules", rules, "--nodes", nodes, "--queue", queue, "--hold", hold)
            result = self.json("suggest", *SLOT, *options)
            first, left = result["line"][0], [*hold, *queue]
            for field in "cells", "piece", "spin", "keys":
                self.assertEqual(first[field], result[field])
            for move in result["line"]:
                self.assertIn(move["piece"], left[:2])
                self.assertEqual(move["keys"][-1], "drop")
                left.remove(move["piece"])
            self.assertEqual(result["nodes"], nodes)
        self.assertEqual(len(result["line"]), 6)

    def test_the_line_reaches_an_all_clear_and_its_fumen_shows_it(self):
        position = ("--board", "XXXX....../XXXX......", "--queue", "OOOI")
        result = self.json("suggest", *position, "--fumen")
        self.assertEqual([move["lines"] for move in result["line"]], [0, 0, 2])
        self.assertEqual(result["line"][-1]["attack"], 11)
        pages = self.json("fumen", result["fumen"])["pages"]
        self.assertEqual([page["comment"] for page in pages[:2]], ["#Q=[](O)OOI", "#Q=[](O)OI"])
        self.assertEqual((len(pages), pages[-1]["rows"]), (4, []))
        self.assertIn(result["fumen"], self.omino("suggest", *position, "--fumen").stdout)
        self.assertEqual(self.json("suggest", "--board", result["fumen"])["queue"], "#Q=[](O)OI")

    def test_streaks_add_to_the_attack(self):
        def attack(*options):
            return self.json("suggest", *options, "--queue", "T")["line"][0]["attack"]

        self.assertEqual(attack(*SLOT), 4)
        self.assertEqual(attack(*SLOT, "--back-to-back"), 5)
        self.assertEqual(attack(*SLOT, "--combo", 4, "--chain", 9), 7)
        single = ("--rules", "tetrio", "--board", "XXX...XXXX", "--agent", "dt20")
        self.assertEqual(attack(*single, "--chain", 9) - attack(*single, "--chain", 7), 2)

    def test_nodes_can_end_the_time_to_think(self):
        result = self.json("suggest", "--queue", "TIOLJS", "--think", 60000, "--nodes", 5000)
        self.assertEqual((result["think"], len(result["line"])), (60000, 5))
        self.assertAlmostEqual(result["nodes"], 5000, delta=500)
        self.assertTrue(self.json("suggest", "--queue", "TIOLJS", "--think", 1)["line"])

    def test_without_previews_it_looks_past_the_falling_piece_but_plans_only_that(self):
        result = self.json("suggest", "--queue", "S", "--preview", 0)
        self.assertEqual([move["piece"] for move in result["line"]], ["S"])
        self.assertEqual({move["piece"] for move in result["ranking"]}, {"S"})
        self.assertNotEqual(result["ranking"][0]["value_ahead"], result["ranking"][0]["value"])

    def test_another_agent_plans_one_move(self):
        result = self.json(
            "suggest", "--agent", "dellacherie", "--board", "XXXXXX....", "--queue", "I"
        )
        self.assertEqual([(move["piece"], move["lines"]) for move in result["line"]], [("I", 1)])

    def test_what_does_not_apply_is_refused(self):
        simple = ("suggest", "--rules", "simple", "--queue", "T")
        self.assert_refused("only to the versus agent", *simple, "--nodes", 9)
        self.assert_refused("only to the versus agent", *simple, "--think", 9)
        self.assert_refused("no combos", *simple, "--combo", 1)
        self.assert_refused("a fumen has 10 columns", *simple, "--size", "6x9", "--fumen")
