"""The commands under the guideline rules."""

from support.command import CommandTest, read_cases

SLOT = "XX......../X...XXXXXX/XX.XXXXXXX"


class PerftTest(CommandTest):
    def test_the_counts_of_cobra(self):
        """The benchmark checks the last and longest."""
        for case in read_cases("game/perft.tsv"):
            if int(case["nodes"]) < 10**8:
                self.assertEqual(self.json("perft", case["queue"])["nodes"], case["nodes"])

    def test_any_path_and_thread_count(self):
        for path, threads in (("portable", 1), ("avx2", 3)):
            result = self.omino("perft", "iolJS", "--threads", threads, env={"OMINO_CPU": path})
            self.assertEqual(result.stdout, "3497187\n")

    def test_a_board_as_rows_or_as_a_page_with_its_piece(self):
        rows = self.json("perft", "LT", "--board", "#........./" * 2 + "#...#...../#..###....")
        page = self.json("perft", "LT", "--board", "v115@vhBVQJJkB", "--page", 2)
        self.assertEqual((page["nodes"], page["page"]), (rows["nodes"], 2))
        self.assertEqual(
            self.json("perft", "T", "--board", "/".join(["#########."] * 21))["nodes"], "0"
        )

    def test_bad_input(self):
        self.assert_refused("'X' is no piece", "perft", "IX")
        self.assert_refused("1 to 24 pieces", "perft", "I" * 25)
        self.assert_refused("no page 2", "perft", "I", "--board", SLOT, "--page", 2)


class AgentTest(CommandTest):
    def test_suggest_holds_and_spins(self):
        arguments = ("suggest", "--rules", "guideline", "--board", SLOT, "--agent", "dt20")
        result = self.json(*arguments, "--queue", "O", "--hold", "T")
        self.assertEqual((result["piece"], result["spin"]), ("T", "full"))
        self.assertEqual(result["cells"], [[1, 1], [2, 0], [2, 1], [3, 1]])
        self.assertEqual((result["keys"][0], result["keys"][-1]), ("hold", "drop"))
        self.assertIn(result["keys"][-2], ("cw", "ccw"))
        self.assertIn("full T-spin", self.omino(*arguments, "--queue", "OT").stdout)

    def test_eval_counts_attack_and_survives_until_garbage_buries_it(self):
        arguments = ("eval", "--rules", "guideline", "--games", 4, "--max-pieces")
        calm = self.json(*arguments, 100)
        self.assertEqual((calm["unfinished"], calm["height"], calm["preview"]), (4, 40, 5))
        self.assertGreater(calm["attack_per_piece"], 0)
        buried = [self.json(*arguments, 1000, "--garbage", 2, "--threads", n) for n in (1, 3)]
        self.assertEqual(buried[0]["unfinished"], 0)
        self.assertEqual(buried[0]["pieces"], buried[1]["pieces"])

    def test_what_other_rules_lack_is_refused(self):
        self.assert_refused("no garbage", "eval", "--rules", "simple", "--garbage", 1)
        self.assert_refused(
            "only under the tetrix", "eval", "--rules", "guideline", "--agent", "tetrix8"
        )
