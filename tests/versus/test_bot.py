import json

from support.command import CommandTest

SUGGEST = {"type": "suggest"}
SLOT = ["##........", "#...######", "##.#######"]
SPIN = {"location": {"type": "T", "orientation": "south", "x": 2, "y": 1}, "spin": "full"}
GUIDELINE = ("--rules", "guideline")


def start(queue, rows=(), **fields):
    board = [["G" if cell == "#" else None for cell in row] for row in reversed(rows)]
    board += [[None] * 10] * (40 - len(board))
    message = {"type": "start", "hold": None, "queue": [*queue], "combo": 0, "board": board}
    return message | {"back_to_back": False} | fields


class Protocol(CommandTest):
    def talk(self, *messages, flags=("--nodes", 5000), ending="\n"):
        lines = (each if isinstance(each, str) else json.dumps(each) for each in messages)
        self.result = self.omino("bot", *flags, stdin=ending.join(lines))
        return [json.loads(line) for line in self.result.stdout.splitlines()]

    def test_it_greets_agrees_and_ends_with_its_input(self):
        (info,) = self.talk()
        self.assertEqual((info["type"], info["name"]), ("info", "omino"))
        self.assertEqual(info["features"], ["randomizer", "move_info"])
        replies = self.talk({"type": "rules", "randomizer": "new"}, {"type": "quit"}, SUGGEST)
        self.assertEqual(replies[1:], [{"type": "ready"}])

    def test_it_declines_rules_that_it_cannot_play_unless_it_has_its_own(self):
        for rule_set in {"base": "simple"}, {"spins": 3}, 5:
            rules = {"type": "rules", "rule_set": rule_set}
            self.assertEqual(self.talk(rules)[1], {"type": "error", "reason": "unsupported_rules"})
            self.assertIn("rule_set", self.result.stderr)
            self.assertEqual(self.talk(rules, flags=GUIDELINE)[1], {"type": "ready"})

    def test_it_knows_the_length_of_a_chain(self):
        def value(chain):
            position = start("T", ["###...####"], back_to_back=True, back_to_back_chain=chain)
            return self.talk(position, SUGGEST, flags=("--rules", "tetrio", "--nodes", 1))[1]

        self.assertNotEqual(value(30)["move_info"]["extra"], value(1)["move_info"]["extra"])

    def test_it_has_a_move_right_after_start_under_any_budget(self):
        for flags in ([], ["--think", 0], ["--nodes", 1], ["--nodes", 99, "--think", 5]):
            reply = self.talk(start("T", SLOT), SUGGEST, flags=flags)[1]
            self.assertEqual(reply["moves"][0], SPIN)
            self.assertGreater(reply["move_info"]["nodes"], 0)

    def test_it_plays_from_hold_and_follows_a_move_that_it_did_not_suggest(self):
        flat = {"location": {"type": "I", "orientation": "south", "x": 8, "y": 2}, "spin": "none"}
        replies = self.talk(
            start("IT", SLOT),
            SUGGEST,
            {"type": "play", "move": flat},
            SUGGEST,
            start("O", SLOT, hold="T"),
            SUGGEST,
            flags=("--nodes", 1),
        )
        self.assertEqual([reply["moves"][0] for reply in replies[2:]], [SPIN, SPIN])

    def test_it_reuses_its_search(self):
        opening = start("LJSZOI", randomizer={"type": "seven_bag", "bag_state": ["T"]})
        first = self.talk(opening, SUGGEST)[1]
        play = {"type": "play", "move": first["moves"][0]}
        replies = self.talk(opening, SUGGEST, play, {"type": "new_piece", "piece": "T"}, SUGGEST)
        self.assertEqual(replies[1]["moves"], first["moves"])
        self.assertEqual(first["move_info"]["depth"], 8)
        self.assertIn("; 0 nodes reused", first["move_info"]["extra"])
        self.assertRegex(replies[2]["move_info"]["extra"], r"; [1-9]\d+ nodes reused")

    def test_every_vector_path_gives_the_same_moves(self):
        stdin = f"{json.dumps(start('SZLOJI', SLOT))}\n{json.dumps(SUGGEST)}\n"
        seen = set()
        for cpu in ("portable", "avx2", "avx512"):
            output = self.omino("bot", "--nodes", 9000, stdin=stdin, env={"OMINO_CPU": cpu}).stdout
            reply = json.loads(output.splitlines()[1])
            seen.add(json.dumps([reply["moves"], reply["move_info"]["extra"]]))
        self.assertEqual(len(seen), 1)

    def test_faulty_lines_are_reported_and_leave_no_move_until_the_next_start(self):
        def play(**location):
            return {"type": "play", "move": SPIN | {"location": SPIN["location"] | location}}

        faults = [
            ("not JSON", "{"),
            ("not JSON", "[" * 100_000),
            ("longer than 1 MiB", " " * 3_000_000 + "{}"),
            ("not JSON", "\0"),
            ("an object", "[]"),
            ("queue", {"type": "start"}),
            ("entry 1", start("TX")),
            ("hold", start("T", hold=3)),
            ("combo", start("T", combo="1")),
            ("back_to_back", start("T", back_to_back=1)),
            ("10 cells", start("T", ["###"])),
            ("location", {"type": "play"}),
            ("whole", play(x=1.5)),
            ("does not fit", play(y=1e300)),
            ("does not fit", play(x=5)),
            ("neither the falling", play(type="O")),
            ("not a piece", {"type": "new_piece", "piece": "TT"}),
        ]
        rounds = [(start("T", SLOT), "", {"type": "news"}, SUGGEST, f, SUGGEST) for _, f in faults]
        replies = self.talk(*(line for lines in rounds for line in lines))
        self.assertEqual([reply["moves"][:1] for reply in replies[1:]], [[SPIN], []] * len(faults))
        remarks = self.result.stderr.splitlines()
        for index, (remark, (words, _)) in enumerate(zip(remarks, faults, strict=True)):
            self.assertIn(f"line {6 * index + 5} is refused", remark)
            self.assertIn(words, remark)

    def test_full_rows_stay_until_a_piece_locks(self):
        for flags in ("--nodes", 5000), ("--agent", "omino1"), ("--agent", "dt20"):
            for full in 1, 6, 18:
                board = start("LSZ", ["#" * 10] * full + ["#########."])
                move = self.talk(start("TIO"), board, SUGGEST, flags=flags)[1]["moves"][0]
                self.assertIn(move["location"]["type"], "LS")
                self.assertIn(move["location"]["y"] - full, (1, 2))
                reply = self.talk(board, {"type": "play", "move": move}, SUGGEST, flags=flags)[1]
                self.assertLess(reply["moves"][0]["location"]["y"], 5)
                self.assertEqual(self.result.stderr, "")

    def test_it_plays_a_held_piece_before_the_queue_is_known(self):
        play, deal = {"type": "play", "move": SPIN}, {"type": "new_piece", "piece": "O"}
        for flags in ("--nodes", 5000), ("--agent", "dt20"):
            messages = start("", SLOT, hold="T"), SUGGEST, play, SUGGEST, deal, SUGGEST
            first, second, third = (
                reply["moves"] for reply in self.talk(*messages, flags=flags)[1:]
            )
            self.assertEqual((first[0], second, third[0]["location"]["type"]), (SPIN, [], "O"))

    def test_any_string_may_stand_in_a_field_that_it_ignores(self):
        for odd in "a\0b", "\ud83d", "\udc00\ud83d", "\\u0000\\", "é🎉":
            message = start("T", SLOT, note=odd) | {odd: 1}
            self.assertEqual(self.talk(message, SUGGEST | {"id": odd})[1]["moves"][0], SPIN)
        self.assertEqual(self.talk(start(["T\0"]), SUGGEST)[1]["moves"], [])

    def test_it_reads_what_other_front_ends_write(self):
        bag = {"type": "general_bag", "current_bag": {"T": 1}, "filled_bag": {"T": 1}}
        loose = start("", SLOT, combo=1e9, randomizer=bag, extra=[1])
        loose["board"] = loose["board"][:20]
        messages = ("\ufeff" + json.dumps(loose), {"type": "new_piece", "piece": "T"}, SUGGEST)
        self.assertEqual(self.talk(*messages, ending="\r\n")[1]["moves"][0], SPIN)
        self.assertEqual(self.result.stderr, "")

    def test_without_a_piece_to_play_it_still_answers(self):
        stop, buried = {"type": "stop"}, start("TI", ["#########."] * 39)
        replies = self.talk(SUGGEST, start(""), SUGGEST, buried, SUGGEST, start("T"), stop, SUGGEST)
        self.assertEqual([reply["moves"] for reply in replies[1:]], [[]] * 4)

    def test_it_plays_beside_a_tower_and_with_a_long_queue(self):
        replies = self.talk(start("IJLOSTZ" * 500, ["##.......#"] * 40), SUGGEST)
        self.assertTrue(replies[1]["moves"])


class Weights(CommandTest):
    def tune(self, *flags):
        small = ("--nodes", 200, "--max-pieces", 20, "--population", 8, "--generations", 2)
        return self.json("tune", *GUIDELINE, "--objective", "attack", *small, *flags)

    def test_tuned_weights_play_everywhere_and_do_not_depend_on_threads(self):
        one = self.tune("--threads", 1, "-o", "one.json")
        self.assertEqual(one["weights"], self.tune("--threads", 3, "-o", "three.json")["weights"])
        self.tune("--from", "one.json", "-o", "more.json")
        result = self.json(
            "eval", *GUIDELINE, "--agent", "more.json", "--games", 1, "--max-pieces", 40
        )
        self.assertGreater(result["attack_per_piece"], 0.3)
        stdin = f"{json.dumps(start('T', SLOT))}\n{json.dumps(SUGGEST)}\n"
        output = self.omino("bot", "--agent", "one.json", "--nodes", 1, stdin=stdin).stdout
        self.assertEqual(json.loads(output.splitlines()[1])["moves"][0], SPIN)

    def test_best_is_the_versus_agent(self):
        result = self.json("eval", *GUIDELINE, "--games", 1, "--max-pieces", 200)
        self.assertGreater(result["attack_per_piece"], 0.7)
        advice = self.json("suggest", *GUIDELINE, "--board", "/".join(SLOT), "--queue", "T")
        self.assertEqual(advice["spin"], "full")

    def test_what_does_not_fit_is_refused(self):
        attack = ("tune", "--objective", "attack", "-o", "w.json")
        self.assert_refused("guideline", *attack, "--rules", "simple")
        self.assert_refused("10x40", *attack, *GUIDELINE, "--size", "8x40")
        self.assert_refused("--rows", *attack, *GUIDELINE, "--rows", 10)
        self.assert_refused("--search", *attack, *GUIDELINE, "--search", 2)
        self.assert_refused("--from", *attack, *GUIDELINE, "--from", "dt20")
        self.assert_refused("add --objective", "tune", *GUIDELINE, "--from", "best", "-o", "w.json")
        self.assert_refused("--nodes", "tune", "--rules", "simple", "--nodes", 9, "-o", "w.json")
        for words, content in {
            "no term 'wells'": {"nodes": 9, "weights": {"wells": 1}},
            "from -30 to 30": {"nodes": 9, "weights": {"holes": 31}},
            "holes must be a number": {"nodes": 9, "weights": {"holes": "1"}},
            '"nodes"': {"nodes": 0.5, "weights": {"holes": 1}},
        }.items():
            self.assert_refused(words, "bot", "--agent", self.write("a.json", json.dumps(content)))
        path = self.write("a.json", '{"nodes": 9, "weights": {"holes": -1}}')
        self.assert_refused("guideline", "eval", "--rules", "simple", "--agent", path)
        self.assert_refused("10x40", "eval", *GUIDELINE, "--size", "6x40", "--agent", path)
        self.assert_refused("tetrix", "bot", "--agent", "tetrix7")
        self.assert_refused("--nodes applies only", "bot", "--agent", "dt20", "--nodes", 9)
        self.assert_refused("--json does not apply", "bot", "--json")
