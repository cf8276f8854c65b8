"""A stored sample of each format opens. Those in data/release and data/format never change."""

import json

from support.command import DATA, CommandTest

SAMPLES = DATA / "release"
GAMES = ("--rules", "simple", "--size", "6x6")


class StoredFiles(CommandTest):
    def test_tilings(self):
        saved = json.loads((DATA / "format" / "tiling.json").read_text())
        for ending in ("csv", "json", "py"):
            found = self.json("check", DATA / "format/target.txt", DATA / f"format/tiling.{ending}")
            self.assertEqual((found["valid"], found["used"]), (True, saved["used"]))

    def test_targets_and_a_file_of_pieces(self):
        pieces = "--pieces", SAMPLES / "pieces.txt"
        for ending in ("txt", "csv", "json", "py", "npy", "pbm", "pgm", "png"):
            with self.subTest(ending):
                files = SAMPLES / f"target.{ending}", SAMPLES / "solution.csv"
                found = self.json("check", *files, *pieces)
                self.assertEqual((found["valid"], found["pieces"], found["errors"]), (True, 5, 0))

    def test_an_inventory(self):
        files = DATA / "format/target.txt", DATA / "format/tiling.csv"
        found = self.json("check", *files, "--pieces", DATA / "format/inventory.txt")
        self.assertEqual((found["valid"], found["pieces"], found["errors"]), (True, 8, 0))

    def test_a_replay(self):
        pages = self.json("fumen", SAMPLES / "replay.txt")["pages"]
        self.assertEqual(pages[2]["rows"], [".........J", ".........J", "IIII....JJ"])

    def test_a_mosaic(self):
        picture, mosaic = DATA / "format" / "flag.png", DATA / "format" / "mosaic.json"
        found = self.json("check", picture, mosaic, "--colors", 2, "--pieces", "1x2")
        self.assertEqual(found["used"], json.loads(mosaic.read_text())["used"])

    def test_weights(self):
        found = self.json("eval", *GAMES, "--agent", SAMPLES / "weights.json", "--games", 20)
        self.assertEqual((found["lines"], found["pieces"]), (473, 841))

    def test_versus_weights(self):
        agent = "--rules", "guideline", "--agent", SAMPLES / "versus.json"
        found = self.json("eval", *agent, "--games", 1, "--max-pieces", 10)
        self.assertEqual((found["pieces"], found["lookahead"]), (10, True))

    def test_a_checkpoint_of_another_version(self):
        saved = json.loads((SAMPLES / "checkpoint.json").read_text()) | {"version": "0.0.1"}
        self.write("run.json", json.dumps(saved))
        resume = "tune", *GAMES, "--checkpoint", "run.json", "-o", "w.json"
        self.omino(*resume, "--generations", 2)
        expected = json.loads((SAMPLES / "weights.json").read_text())["weights"]
        self.assertEqual(json.loads(self.read("w.json"))["weights"], expected)
        self.omino(*resume, "--generations", 3)
        self.assertEqual(json.loads(self.read("run.json"))["curve"][:-1], saved["curve"])
