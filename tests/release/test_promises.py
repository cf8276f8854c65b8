"""What a release promises. The files of data/release and data/format are never rewritten."""

import json
import re
import subprocess
from pathlib import Path

from support.command import DATA, OMINO, CommandTest

SAMPLES = DATA / "release"
HEADERS = Path(__file__).resolve().parents[2] / "include" / "omino"
GAMES = ("--rules", "simple", "--size", "6x6")


class Symbols(CommandTest):
    def test_the_library_exports_what_is_pinned_and_declared(self):
        library = Path(OMINO).with_name("libomino.so")
        listing = subprocess.check_output(["nm", "--dynamic", "--defined-only", library], text=True)
        exported = re.findall(r" T (?!_)(\w+)", listing)
        self.assertCountEqual(exported, (SAMPLES / "symbols.txt").read_text().split())
        text = "".join(path.read_text() for path in HEADERS.glob("*.h"))
        self.assertCountEqual(
            exported, re.findall(r"^OMINO_API [^(;]*?(\w+)\(", text, re.MULTILINE)
        )

    def test_one_header_includes_them_all(self):
        included = re.findall(r'"omino/(.*)"', (HEADERS / "omino.h").read_text())
        self.assertCountEqual([*included, "omino.h"], [path.name for path in HEADERS.iterdir()])


class StoredFiles(CommandTest):
    def test_tilings(self):
        saved = json.loads((DATA / "format" / "tiling.json").read_text())
        for ending in ("csv", "json", "py"):
            found = self.json("check", DATA / "format/target.txt", DATA / f"format/tiling.{ending}")
            self.assertEqual((found["valid"], found["used"]), (True, saved["used"]))

    def test_a_mosaic(self):
        picture, mosaic = DATA / "format" / "flag.png", DATA / "format" / "mosaic.json"
        found = self.json("check", picture, mosaic, "--colors", 2, "--pieces", "1x2")
        self.assertEqual(found["used"], json.loads(mosaic.read_text())["used"])

    def test_weights(self):
        found = self.json("eval", *GAMES, "--agent", SAMPLES / "weights.json", "--games", 20)
        self.assertEqual((found["lines"], found["pieces"]), (473, 841))

    def test_versus_weights(self):
        found = self.json(
            "eval",
            "--rules",
            "guideline",
            "--agent",
            SAMPLES / "versus.json",
            "--games",
            1,
            "--max-pieces",
            10,
        )
        self.assertEqual((found["pieces"], found["lookahead"]), (10, True))

    def test_a_checkpoint_of_another_version(self):
        saved = json.loads((SAMPLES / "checkpoint.json").read_text()) | {"version": "0.0.1"}
        resume = (
            "tune",
            *GAMES,
            "--checkpoint",
            self.write("run.json", json.dumps(saved)),
            "-o",
            "w.json",
        )
        self.omino(*resume, "--generations", 2)
        expected = json.loads((SAMPLES / "weights.json").read_text())["weights"]
        self.assertEqual(json.loads(self.read("w.json"))["weights"], expected)
        self.omino(*resume, "--generations", 3)
        self.assertEqual(json.loads(self.read("run.json"))["curve"][:-1], saved["curve"])
