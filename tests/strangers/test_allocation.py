"""Fails an allocation at each site that small runs reach, one site a run."""

import itertools
import json
import os
import random
import re
import shlex
import subprocess

from support.command import DATA, OMINO, CommandTest

OLD = "what was there before\n"
ONE = ("--threads", 1)
GAMES = ("--rules", "simple", "--size", "6x6")


def without_times(content):
    return re.sub(rb'"seconds": [-+.e\d]+', b"", content)


def content_of(path):
    return without_times(path.read_bytes())


class Allocation(CommandTest):
    def starve(self, site, arguments, stdin=b""):
        return subprocess.run(
            [f"{OMINO}-starved", *map(str, arguments)],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            # An error ends the command at once, and leaves its memory to the system.
            env=os.environ | {"STARVED_SITE": str(site), "ASAN_OPTIONS": "detect_leaks=0"},
        )

    def assert_survives(self, *arguments, output=None, stdin=b""):
        """Each run gets by or says that memory ran out. Its file is the old or the right one.
        Gives what the runs that got by printed, the one that lacked nothing first."""
        arguments += ("-o", output) if output else ()
        path = self.folder / (output or "unused")
        path.write_text(OLD)
        result = self.starve(0, arguments, stdin)
        self.assertEqual(result.returncode, 0)
        printed = [result.stdout]
        right, names = content_of(path), sorted(os.listdir(self.folder))
        for site in itertools.count(1):
            path.write_text(OLD)
            result = self.starve(site, arguments, stdin)
            said = f"site {site} of {arguments}: {result.stderr.decode()}"
            if b"[starved]" not in result.stderr:
                self.assertEqual(result.returncode, 0, said)
                self.assertGreater(site, 3)
                return printed
            self.assertIn(result.returncode, (0, 2, 3), said)
            if result.returncode:
                self.assertIn(b"memory", result.stderr, said)
            else:
                printed.append(result.stdout)
            self.assertIn(
                content_of(path), (right, OLD.encode() if result.returncode else right), said
            )
            self.assertEqual(sorted(os.listdir(self.folder)), names, said)

    def test_labels_and_instructions(self):
        self.assert_survives("tile", "18x2", *ONE, output="out.html")
        for output in "out.png", "out.svg":
            self.assert_survives("count", "4x2", "--list", 2, "--labels", *ONE, output=output)

    def test_tile_with_repairs_and_a_stock(self):
        self.omino("gen", "40x40", "--density", 0.62, "-o", "t.txt", "--inventory", "i.txt")
        self.assert_survives("tile", "t.txt", "--pieces", "i.txt", *ONE, output="out.png")

    def test_check_converts_a_saved_mosaic(self):
        self.omino("mosaic", DATA / "format" / "flag.png", "--resize", "6x4", "-o", "m.json")
        self.assert_survives("check", "6x4", "m.json", output="out.json")
        self.write("parts.xml", OLD)
        for parts in ("-", "parts.xml"):
            self.assert_survives("check", "6x4", "m.json", "--parts", parts)

    def test_tile_with_bounds(self):
        draw = random.Random(1).random
        noise = "\n".join("".join("01"[draw() < 0.5] for _ in range(30)) for _ in range(30))
        self.write("t.txt", noise.encode("utf-16"))
        self.assert_survives("tile", "t.txt", "--work", 9000, *ONE, output="out.svg")

    def test_mosaics_and_the_classic_methods(self):
        mosaic = (
            DATA / "format" / "flag.png",
            "--colors",
            2,
            "--resize",
            6,
            "--pieces",
            "1x1,1x2:3",
        )
        self.assert_survives("tile", *mosaic, *ONE, output="out.json")
        self.assert_survives(
            "tile", DATA / "format" / "corner.jpg", "--method", "classic", *ONE, output="out.txt"
        )

    def test_a_mosaic_from_a_stock(self):
        stock = self.write("s.csv", "color,piece,count\nred,1x1,\nblue,#,\nwhite,1x2,3\n")
        options = ("--stock", stock, "--max-colors", 2, "--dither", "--work", 2000, *ONE)
        self.assert_survives("mosaic", DATA / "format" / "flag.png", *options, output="out.csv")

    def test_gen_and_check(self):
        self.assert_survives("gen", "9x9", "--density", 0.5, output="out.npy")
        for ending in ("csv", "json", "py"):
            self.assert_survives(
                "check", DATA / "format" / "target.txt", DATA / "format" / f"tiling.{ending}"
            )

    def test_count(self):
        self.assert_survives("count", "4x4", "--unique", "--list", 2, *ONE)
        self.assert_survives("count", "4x4", "--list", 3, *ONE, output="out.py")
        self.assert_survives("count", "5x3", "--pieces", "pentominoes:1", *ONE, output="out.csv")

    def test_tower(self):
        self.assert_survives("tower", "--jets", "<<>><><><>>>", "--rocks", "10^30")
        rocks = (
            "--pieces",
            DATA / "tower" / "rocks-seven.txt",
            "--rocks",
            99,
            "--trace",
            "trace.csv",
        )
        self.assert_survives("tower", "--jets", "<>>", *rocks, output="out.png")

    def test_games(self):
        weights = self.write("w.json", '{"weights": {"holes": -4}}')
        self.assert_survives(
            "eval", *GAMES, "--agent", weights, "--games", 2, *ONE, output="out.csv"
        )
        self.assert_survives("tune", *GAMES, "--generations", 1, *ONE, output="out.json")
        versus = ("--rules", "guideline", "--games", 1, "--max-pieces", 3)
        self.assert_survives("eval", *versus, *ONE, output="out.csv")
        self.assert_survives("perft", "TI", *ONE)
        self.write("rules.json", '{"base": "jstris", "kicks": {"T.NE": "&L.NE"}}')
        self.assert_survives("rules", "rules.json")
        self.assert_survives(
            "pc",
            "....######/....######",
            "--lines",
            2,
            "--queue",
            "*p2,*p2",
            "--list",
            1,
            "--fumen",
            *ONE,
        )

    def test_solutions_and_covers(self):
        stack = ("XXX____XXX/XXX____XXX/XX____XXXX/XXX____XXX", "--queue", "[IJLT]!,[OS]", *ONE)
        self.assert_survives("pc", *stack, "--minimal", output="out.csv")
        self.assert_survives("pc", *stack, "--preview", 1)
        drawing = self.omino("fumen", "OO......../OOIIII....").stdout.strip()
        setups = f"v115@vhBVQJJkB {drawing}"
        self.assert_survives("cover", setups, "--queue", "*p3", "--mirror", *ONE, output="out.csv")

    def test_a_starved_search_changes_no_result(self):
        position = ("--queue", "TIOLJ", "--board", "v115@bhD8CeC8JeAgH", "--fumen")
        printed = self.assert_survives("suggest", "--rules", "guideline", *position, "--json")
        self.assertEqual(len(set(map(without_times, printed))), 1)
        self.assert_survives(
            *("tune", "--rules", "guideline", "--objective", "attack", "--nodes", 200, *ONE),
            *("--max-pieces", 16, "--population", 8, "--generations", 1),
            output="out.json",
        )

    def test_a_bot_that_gets_by_has_a_move(self):
        start = {"type": "start", "queue": [*"TIOLJ"], "board": []}
        stdin = f'{json.dumps(start)}\n{{"type": "suggest"}}\n'.encode()
        for printed in self.assert_survives("bot", "--nodes", 2000, *ONE, stdin=stdin):
            self.assertTrue(json.loads(printed.splitlines()[1])["moves"])

    def test_a_bot_that_gets_by_takes_the_stated_rules(self):
        stdin = b'{"type": "rules", "rule_set": {"base": "tetrio", "preview": 3}}\n'
        for printed in self.assert_survives("bot", "--nodes", 99, *ONE, stdin=stdin):
            self.assertEqual(json.loads(printed.splitlines()[1]), {"type": "ready"})

    def test_match(self):
        """The second bot exits at once, which makes an incident in each game."""
        bots = (shlex.join([OMINO, "bot", "--nodes", "99"]), shlex.join([OMINO, "--version"]))
        limits = ("--games", 2, "--max-pieces", 2, "--think", 0, "--timeout", 60000)
        self.assert_survives("match", *bots, *limits, "--log", "log", output="out.txt")
        self.assert_survives("match", bots[0], *limits, "--log", "log", output="out.txt")
