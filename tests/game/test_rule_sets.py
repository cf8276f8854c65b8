"""Rule sets by name and as files, kick tables, and randomizers."""

import json

from support.command import CommandTest, read_cases

NAMES = ("guideline", "tetrio", "jstris", "simple", "tetrix")
S_SLOT = "XXX..XXXXX/XX..XXXXXX"
SHORT = ("--games", 4, "--max-pieces", 300, "--agent", "dt10")


class RulesTest(CommandTest):
    def rules(self, *arguments):
        return json.loads(self.omino("rules", *arguments).stdout)

    def table(self, name):
        """The kicks of built-in rules, as solution-finder has them: a line for each turn."""
        return [
            f"{piece}.{key[-2:]}={kicks}"
            for key, kicks in self.rules(name)["kicks"].items()
            for piece in key[:-3]
        ]


class BuiltInTest(RulesTest):
    def test_the_counts_of_cobra_under_tetrio(self):
        for case in read_cases("game/perft-tetrio.tsv"):
            if int(case["nodes"]) < 10**7:
                result = self.json("perft", case["queue"], "--rules", "tetrio")
                self.assertEqual((result["nodes"], result["rules"]), (case["nodes"], "tetrio"))

    def test_only_tetrio_counts_the_spin_of_an_s(self):
        for name, spin in (("guideline", "none"), ("jstris", "none"), ("tetrio", "mini")):
            result = self.json(
                "suggest", "--rules", name, "--board", S_SLOT, "--queue", "S", "--agent", "dt20"
            )
            self.assertEqual(result["cells"], [[2, 0], [3, 0], [3, 1], [4, 1]])
            self.assertEqual(result["spin"], spin)

    def test_the_bot_plays_by_the_attack_table(self):
        """Only triples pay here, and under the guideline they are a waste."""
        nothing = {key: [0, 0, 0, 0] for key in ("mini", "full")} | {"all_clear": 0, "combo": []}
        attack = nothing | {"lines": [0, 0, 30, 0], "back_to_back": 0}
        self.write("triples.json", json.dumps({"attack": attack}))
        result = self.json("eval", "--rules", "triples.json", "--games", 1, "--max-pieces", 60)
        triples = result["attack_per_piece"] * result["pieces"] / 30
        self.assertGreater(3 * triples, result["lines"] * 2 / 3)

    def test_rules_without_kicks_are_refused_where_kicks_count(self):
        self.assert_refused("--rules: the simple rules have no", "perft", "I", "--rules", "simple")
        self.assert_refused("tetrio, jstris, or name a rules file", "perft", "I", "--rules", "srs")


class RulesFileTest(RulesTest):
    def test_built_in_rules_read_back_as_themselves(self):
        for name in NAMES:
            self.omino("rules", name, "-o", "saved.json")
            self.assertEqual(self.omino("rules", "saved.json").stdout, self.read("saved.json"))
            results = [self.json("eval", "--rules", each, *SHORT) for each in (name, "saved.json")]
            self.assertNotIn("rule_set", results[1])
            self.assertEqual(*((each["rules"], each["lines"], each["pieces"]) for each in results))

    def test_a_file_changes_only_what_it_names(self):
        changes = {"spins": "all", "hold": False, "preview": 2, "deal": "ST"}
        self.write("r.json", json.dumps({"base": "jstris", "attack": {"combo": [3]}, **changes}))
        expected = self.rules("jstris") | changes | {"name": "custom"}
        expected["attack"]["combo"] = [3]
        self.assertEqual(self.rules("r.json"), expected)
        self.assertEqual(self.json("perft", "I", "--rules", "r.json")["rule_set"], expected)

    def test_without_half_turns_jstris_moves_as_the_guideline_does(self):
        self.write("r.json", '{"base": "jstris", "half_turns": false}')
        self.assertEqual(self.json("perft", "IOLJ", "--rules", "r.json")["nodes"], "188374")

    def test_without_hold_a_game_never_holds(self):
        self.write("r.json", '{"hold": false}')
        arguments = ("suggest", "--board", S_SLOT, "--queue", "OS", "--agent", "dt20", "--rules")
        self.assertEqual(self.json(*arguments, "guideline")["piece"], "S")
        self.assertEqual(self.json(*arguments, "r.json")["piece"], "O")

    def test_a_wrong_file_is_refused_with_its_line_and_the_cause(self):
        for fields, words in {
            '"spin": "t"': ':3: "spin": a rules file has no such field',
            '"spins": "many"': "3: \"spins\": there are no spins 'many'",
            '"spins": 1': ':3: "spins": give a text',
            '"preview": 7': ':3: "preview": give a whole number from 0 to 6',
            '"deal": "SQ"': ":3: \"deal\": 'Q' is no piece",
            '"base": "tgm"': ":3: \"base\": there are no rules 'tgm'",
            '"base": "simple",\n"hold": true': ':4: "hold": it does not apply',
            '"format_version": 2': ':3: "format_version": this omino reads only version 1',
            '"half_turns": true': ':3: "half_turns": "kicks" has none',
            '"attack": {\n"lines": [1, 2]}': ':4: "lines": give a list of four',
            '"attack": {\n"combo": [1, -2]}': ':4: "combo": item 2 is no whole number',
            '"attack": {\n"name": 1}': ':4: "name": "attack" has no such field',
            '"kicks": {\n"T.NE": [[0, 0]]}': ':4: "T.NE": give the kicks in quotes',
            '"kicks": {\n"T.NE": "(0;0)"}': ":4: '(0;0)' is no kick",
            '"kicks": {\n"T.NS": "(0,0)"}': ":4: T.NS is a half turn, but I.NS is missing",
            '"hold": true,': ":4:1: this is not sound JSON",
        }.items():
            self.write("r.json", f'{{\n"name": "mine",\n{fields}\n}}')
            self.assert_refused(words, "rules", "r.json")


class KickTableTest(RulesTest):
    def test_a_table_brings_or_takes_away_half_turns(self):
        for base, kicks in (("guideline", "tetrio"), ("tetrio", "guideline")):
            self.write("k.properties", "\n".join(self.table(kicks)))
            given = ("perft", "IOLJ", "--rules", base, "--kicks", "k.properties")
            expected = self.json("perft", "IOLJ", "--rules", kicks)["nodes"]
            self.assertEqual(self.json(*given)["nodes"], expected)

    def test_references_comments_and_other_spellings(self):
        lines = [
            line for line in self.table("guideline") if line[:4] not in ("J.NE", "S.NE", "T.NW")
        ]
        lines += ["# a comment", "! another", "", "s.0r : & J.NE", "J.NE &L.NE"]
        lines += ["  T.0L = (0,0) (+1, 0), ( 1,+1)(0,-2)(@ +1,-2)  # the last is a triple's"]
        self.write("k.properties", "\r\n".join(lines))
        self.assertEqual(
            self.rules("guideline", "--kicks", "k.properties"), self.rules("guideline")
        )

    def test_a_backslash_continues_a_turn_but_no_comment(self):
        table = "\n".join(self.table("tetrio")).replace(")(", ") \\\n\t(").replace("=", "=\\\n")
        self.write("k.properties", f"# from C:\\kicks\\\n{table}\\")
        self.assertEqual(self.rules("tetrio", "--kicks", "k.properties"), self.rules("tetrio"))

    def test_a_wrong_table_is_refused_with_its_line_and_the_cause(self):
        others = [line for line in self.table("guideline") if not line.startswith("T.NE")]
        for line, words in {
            "# T.NE=(0,0)": ":56: the table ends without T.NE",
            "T.NN=(0,0)": ":1: 'T.NN' names no turn",
            "X.NE=(0,0)": ":1: 'X.NE' names no turn",
            "T.NE=": ":1: a turn needs a kick",
            "T.NE=(0,0)(1,": ":1: '(1,' is no kick",
            "T.NE=(0,99999999999)": ":1: the kick (0,99999999999) goes too far",
            "T.NE=" + "(0,0)" * 25: ":1: a turn can have at most 24 kicks",
            "T.NE=&T.NE": ":1: the references from T.NE go round in a circle",
            "T.NE=&L.NS": ":1: it refers to L.NS, which is not given",
            "I.NE=(0,0)": ":2: I.NE is already given in line 1",
            "T.NE=(0,0)\nT.EW=(0,0)": ":2: T.EW is a half turn, but I.NS is missing",
        }.items():
            self.write("k.properties", "\n".join([line, *others]))
            self.assert_refused("k.properties" + words, "perft", "T", "--kicks", "k.properties")


class RandomizerTest(RulesTest):
    def test_a_deal_of_one_piece_plays_as_a_queue_of_it(self):
        self.write("queue.txt", "S" * 1000)
        arguments = ("eval", "--rules", "simple", "--size", "5x10", "--agent", "dt10")
        dealt = self.json(*arguments, "--deal", "s", "--games", 1)
        queued = self.json(*arguments, "--queue-file", "queue.txt")
        self.assertEqual((dealt["deal"], dealt["unfinished"]), ("S", 0))
        self.assertEqual(dealt["pieces"], queued["pieces"])

    def test_a_bag_is_kinder_than_uniform_draws(self):
        arguments = ("eval", "--rules", "simple", "--size", "10x6", "--agent", "dt10")
        bag = self.json(*arguments, "--randomizer", "bag")
        self.assertEqual(bag["randomizer"], "bag")
        self.assertGreater(bag["mean_lines"], 1.5 * self.json(*arguments)["mean_lines"])

    def test_a_lookahead_expects_only_the_pieces_that_are_dealt(self):
        """With one piece to deal, guessing the next is as good as seeing it."""
        self.write("r.json", '{"base": "simple", "deal": "L"}')
        arguments = ("suggest", "--rules", "r.json", "--board", "##..#/###.#", "--size", "5x6")
        blind, seeing = (
            self.json(*arguments, "--queue", "TL", "--preview", count)["ranking"][0]
            for count in (0, 1)
        )
        self.assertIsNotNone(blind["value_ahead"])
        self.assertEqual(blind, seeing)

    def test_a_checkpoint_remembers_the_rules(self):
        self.write("r.json", '{"name": "simple", "base": "simple", "preview": 1}')
        tune = ("tune", "--size", "6x6", "--preview", 0, "--generations", 1, "-o", "w.json")
        for number, (field, options) in enumerate(
            {
                "deal": ("--rules", "simple", "--deal", "SZ"),
                "randomizer": ("--rules", "simple", "--randomizer", "bag"),
                "rule_set": ("--rules", "r.json"),
            }.items()
        ):
            changed, plain = (("--checkpoint", f"{kind}{number}.json") for kind in "cp")
            for _ in range(2):
                self.omino(*tune, *changed, *options)
            self.assert_refused(f'another "{field}"', *tune, *changed, "--rules", "simple")
            self.omino(*tune, *plain, "--rules", "simple")
            self.assert_refused(f'another "{field}"', *tune, *plain, *options)

    def test_bad_input(self):
        for option, value, words in (
            ("--deal", "SX", "--deal: 'X' is no piece"),
            ("--deal", "", "--deal: give 1 to 63 pieces, not 0"),
            ("--deal", "S" * 64, "--deal: give 1 to 63 pieces, not 64"),
            ("--randomizer", "7bag", "--randomizer: there is no randomizer '7bag'"),
            ("--kicks", "srs.properties", "--kicks: the simple rules have no kicks"),
        ):
            self.assert_refused(words, "eval", "--rules", "simple", option, value)
