"""omino1 must never change, and the manual's commands must go on giving its weights."""

from pathlib import Path

from support.command import CommandTest

WEIGHTS = Path(__file__).resolve().parents[2] / "examples/weights"


class ShippedTest(CommandTest):
    def test_omino1_plays_the_same_games_for_good_on_every_vector_path(self):
        for path, rules, size, most, expected in (
            ("avx512", "simple", "10x8", 2000, (2007, 5044)),
            ("portable", "simple", "6x16", 2000, (1480, 2277)),
            ("avx2", "tetrix", "10x9", 1000, (943, 2370)),
        ):
            result = self.json(
                *("eval", "--rules", rules, "--size", size, "--games", 3, "--max-pieces", most),
                *("--agent", "omino1", "--agent", WEIGHTS / "omino1.json"),
                env={"OMINO_CPU": path},
            )
            for agent in (result, *result["versus"]):
                self.assertEqual((agent["lines"], agent["pieces"]), expected)

    def test_the_first_command_starts_as_it_did(self):
        curve = self.omino(
            *("tune", "--rules", "simple", "--size", "10x10", "--features", "rich"),
            *("--generations", 3, "-o", "w.json", "--curve", "-"),
        ).stdout
        self.assertEqual(curve.splitlines()[-1], "3,6,1026,83.18,30.78")

    def test_the_one_move_agent_beats_dt10(self):
        versus = self.json(
            *("eval", "--rules", "simple", "--size", "10x7", "--games", 300),
            *("--agent", "dt10", "--agent", WEIGHTS / "one-move.json"),
        )["versus"][0]
        self.assertFalse(versus["lookahead"])
        self.assertGreater(versus["difference"], versus["difference_ci95"])
