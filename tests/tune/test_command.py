"""omino tune, as a user runs it."""

import csv
import json
import signal
import subprocess
import time
from xml.etree import ElementTree

from support.command import OMINO, CommandTest

GAME = ("--rules", "simple", "--size", "8x7")
TUNE = ("tune", *GAME, "--population", 16)
FILES = ("-o", "w.json", "--curve", "c.csv")


class TuneTest(CommandTest):
    def results(self):
        return self.read("w.json"), self.read("c.csv")

    def test_a_beam_that_is_not_kept_is_remarked_on(self):
        start = self.write("start.json", '{"beam": 20, "weights": {"holes": -1}}')
        result = self.omino(*TUNE, "--from", start, "--generations", 1, *FILES)
        self.assertIn("a beam of 20", result.stderr)

    def start(self, *arguments):
        command = [OMINO, *map(str, arguments), "--quiet"]
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def wait_for_generations(self, process, least):
        """Every look at the checkpoint, at whatever moment, must find it whole."""
        while process.poll() is None:
            if (self.folder / "run").exists() and len(
                json.loads(self.read("run"))["curve"]
            ) >= least:
                return
            time.sleep(0.002)

    def test_weights_from_zero_beat_dellacheries_on_other_seeds(self):
        self.omino("tune", *GAME, "--generations", 30, "-o", "w.json")
        agents = ("--agent", "dellacherie", "--agent", "w.json")
        versus = self.json("eval", *GAME, *agents, "--games", 1000, "--seed", 2)["versus"][0]
        self.assertGreater(versus["difference"], versus["difference_ci95"])
        self.assertFalse(versus["lookahead"])

    def test_the_seed_alone_fixes_the_result(self):
        self.omino(*TUNE, *FILES, "--generations", 6, "--threads", 1)
        expected = self.results()
        self.omino(*TUNE, *FILES, "--generations", 6, "--threads", 5, env={"OMINO_CPU": "portable"})
        self.assertEqual(self.results(), expected)
        self.omino(*TUNE, *FILES, "--generations", 6, "--seed", 2)
        self.assertNotEqual(self.read("c.csv"), expected[1])

    def test_a_killed_run_resumes_to_the_same_result(self):
        run = (*TUNE, *FILES, "--games", 6, "--threads", 1)
        process = self.start(*run, "--generations", 100000, "--checkpoint", "run")
        self.wait_for_generations(process, 1)
        process.kill()
        self.assertEqual(process.wait(), -signal.SIGKILL)
        reached = len(json.loads(self.read("run"))["curve"])
        run += ("--generations", reached + 20)
        self.assertEqual(self.json(*run, "--checkpoint", "run")["resumed_at"], reached)
        resumed = self.results()
        self.omino(*run)
        self.assertEqual(self.results(), resumed)

    def test_a_run_resumes_from_any_generation_and_after_its_end(self):
        run = (*TUNE, *FILES, "--features", "holes,wells")  # whose stages last 12 generations
        self.omino(*run, "--generations", 26)
        expected = self.results()
        for generations in (1, 11, 12, 13, 24, 26, 26):
            self.omino(*run, "--generations", generations, "--checkpoint", "run")
        self.assertEqual(self.results(), expected)

    def test_time_and_ctrl_c_write_the_weights_so_far(self):
        self.omino(*TUNE, "-o", "first.json", "--generations", 1, "--checkpoint", "first")
        timed = self.json(*TUNE, *FILES, "--time", 0.05, "--checkpoint", "first")
        self.assertEqual(timed["stopped"], "time")
        self.omino("eval", *GAME, "--agent", "w.json", "--games", 1)
        process = self.start(*TUNE, "-o", "x.json", "--time", 500, "--checkpoint", "run")
        self.wait_for_generations(process, 1)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertEqual(
            json.loads(self.read("x.json"))["tuned"]["generations"],
            len(json.loads(self.read("run"))["curve"]),
        )

    def test_a_run_without_a_whole_generation_keeps_the_old_files(self):
        self.write("w.json", "kept")
        result = self.omino(*TUNE, *FILES, "--games", 4000, "--time", 1e-6, status=3)
        self.assertIn("nothing was written", result.stderr)
        self.assertEqual(self.read("w.json"), "kept")
        self.assertFalse((self.folder / "c.csv").exists())

    def test_the_curve_has_every_generation_and_climbs_the_heights(self):
        result = self.json(*TUNE, *FILES, "--generations", 21, "--checkpoint", "run")
        rows = list(csv.DictReader(self.read("c.csv").splitlines()))
        self.assertEqual([row["rows"] for row in rows], ["6"] * 19 + ["7"] * 2)
        self.assertEqual((int(rows[0]["games"]), int(rows[-1]["games"])), (72, result["games"]))
        self.assertGreater(float(rows[-1]["score"]), 3 * float(rows[0]["population_score"]))
        self.omino(
            *TUNE, "-o", "w.json", "--generations", 21, "--checkpoint", "run", "--curve", "c.svg"
        )
        chart = ElementTree.fromstring(self.read("c.svg"))
        lines = chart.findall("{*}polyline")
        self.assertEqual([len(line.get("points").split()) for line in lines], [21, 21])
        self.assertIn("8x7", [text.text for text in chart.findall("{*}text")])

    def test_features_and_search_come_from_the_options_or_the_first_agent(self):
        def tuned(*options):
            self.omino(*TUNE, "--generations", 1, "--rows", 4, "-o", "w.json", *options)
            written = json.loads(self.read("w.json"))
            played = self.json("eval", *GAME, "--agent", "w.json", "--games", 1)
            self.assertEqual(played["lookahead"], written["search"] > 1)
            return len(written["weights"]), written["search"]

        self.assertEqual(tuned(), (9, 1))
        self.assertEqual(tuned("--features", "dellacherie, PITS,holes", "--search", 2), (7, 2))
        self.assertEqual(tuned("--from", "omino1"), (23, 3))
        self.assertEqual(tuned("--from", "w.json", "--features", "bcts", "--search", 1), (8, 1))

    def test_it_starts_from_the_given_agent(self):
        result = self.json(
            *TUNE, *FILES, "--from", "dellacherie", "--step", 0.001, "--generations", 1
        )
        weights = [round(weight, 1) for weight in result["weights"].values()]
        self.assertEqual(weights, [-2.5, 2.5, -2.5, -2.5, -10, -2.5, 0, 0, 0])

    def test_it_says_when_no_game_is_lost(self):
        run = ("tune", "--rules", "simple", *FILES, "--from", "dt10", "--generations", 1)
        run += ("--max-pieces", 300)
        self.assertIn("most games reach --max-pieces", self.omino(*run, "--rows", 20).stderr)
        self.assertEqual(self.omino(*run, "--rows", 5).stderr, "")

    def test_other_rules_can_be_tuned(self):
        for rules in ("tetrix", "guideline"):
            result = self.json(
                *("tune", "--rules", rules, "--objective", "lines", "--population", 8),
                *("--from", "dt10", "--generations", 1, "--max-pieces", 50, *FILES),
            )
            self.assertEqual(result["rules"], rules)
            self.assertGreater(result["score"], 1)

    def test_a_checkpoint_that_does_not_fit_is_refused_and_kept(self):
        run = (*TUNE, "-o", "w.json", "--checkpoint", "run")
        self.omino(*run, "--generations", 2)
        saved = self.read("run")
        self.assert_refused("at generation 2 already", *run, "--generations", 1)
        for key, *options in (
            ("seed", "--seed", 2),
            ("features", "--features", "bcts"),
            ("from", "--from", "dt10"),
            ("search", "--search", 2),
            ("step", "--step", 0.2),
            ("first_rows", "--rows", 7),
        ):
            self.assert_refused(f'another "{key}"', *run, *options)
        self.assertEqual(self.read("run"), saved)
        state = json.loads(saved)
        for words, content in (
            ("not sound JSON", saved[:-200]),
            ("not a checkpoint", self.read("w.json")),
            ("checkpoint_version", json.dumps(state | {"checkpoint_version": 2})),
            ("damaged", json.dumps(state | {"mean": [1, 2]})),
            ("damaged", json.dumps(state | {"mean": [1e300] * 9})),
            ("damaged", json.dumps(state | {"curve": [[99, 2, 0, 0]]})),
        ):
            self.write("run", content)
            self.assert_refused(words, *run)
            self.assertEqual(self.read("run"), content)

    def test_bad_usage_is_refused_before_the_work(self):
        self.assert_refused("-o weights.json", *TUNE)
        self.assert_refused("folder does not exist", *TUNE, "-o", "no/w.json")
        for words, *options in (
            ("folder does not exist", "--checkpoint", "no/run"),
            ("two outputs", "--checkpoint", "./w.json"),
            ("needs a file", "--checkpoint", "-"),
            (".csv or .svg", "--curve", "c.png"),
            ("no feature or set 'hole'", "--features", "nine,hole"),
            ("no feature or set ''", "--features", "nine,"),
            ("--search", "--search", 4),
            ("--rows", "--rows", 8),
            ("--objective", "--objective", "style"),
        ):
            self.assert_refused(words, *TUNE, "-o", "w.json", *options)
        self.assert_refused("no weights", "tune", "--rules", "tetrix", "--from", "tetrix8", *FILES)
        self.assertEqual(list(self.folder.iterdir()), [])
