"""Input past a limit is refused before anything large is allocated."""

import resource
import struct
import subprocess
import zlib

from support.command import DATA, OMINO, CommandTest

HUGE = 900_000
CAP = 2 << 30


def cap_memory(size=CAP):
    resource.setrlimit(resource.RLIMIT_AS, (size, size))


# The sanitizers reserve terabytes of addresses, so their builds run without the cap.
CAN_CAP = not subprocess.run(
    [OMINO, "--version"], preexec_fn=cap_memory, capture_output=True
).returncode


def png_header(side):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    start = struct.pack(">I", 13) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return b"\x89PNG\r\n\x1a\n" + start + struct.pack(">I", 9) + b"IDAT"


def jpeg_header(side):
    picture = (DATA / "format" / "corner.jpg").read_bytes()
    size = picture.index(b"\xff\xc0") + 5
    return picture[:size] + struct.pack(">HH", side, side) + picture[size + 4 :]


def npy_header(side):
    header = f"{{'descr': '|u1', 'fortran_order': False, 'shape': ({side}, {side}), }}\n"
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header.encode()


class Limits(CommandTest):
    def refused(self, words, *arguments):
        with self.subTest(arguments=arguments, words=words):
            self.assert_refused(words, *arguments, prepare=cap_memory if CAN_CAP else None)

    def test_headers_that_claim_too_much(self):
        pnm = (f"{kind} {HUGE} {HUGE} 255\n0" for kind in ("P2", "P5", "P6"))
        for content in (png_header(HUGE), jpeg_header(65000), npy_header(HUGE), *pnm):
            self.refused("too large", "tile", self.write("input", content))

    def test_headers_that_claim_more_than_follows(self):
        for content in (png_header(11000), npy_header(11000), "P5 11000 11000 255\n0"):
            self.refused("input: ", "tile", self.write("input", content))

    def test_sizes(self):
        for command in ("tile", "count"):
            self.refused("too large", command, f"{HUGE}x{HUGE}")
        self.refused("too large", "gen", f"{HUGE}x{HUGE}", "--density", 0.5)
        self.refused("too large", "tile", "4x4", "--resize", HUGE)
        self.refused("256 cells", "tile", "4x4", "--pieces", f"{HUGE}x{HUGE}")
        self.refused("64", "tower", "--jets", "<>", "--width", HUGE)
        self.refused("10^", "tower", "--jets", "<>", "--rocks", "10^10000000000")
        self.refused("60", "eval", "--rules", "simple", "--size", f"10x{HUGE}")

    def test_a_saved_tiling_that_claims_too_much(self):
        saved = (DATA / "format" / "tiling.json").read_text()
        self.assertRegex(saved, r'"width": ?\d+, ?"height": ?\d+')
        claim = saved.replace('"width": ', '"width": 90000').replace(
            '"height": ', '"height": 90000'
        )
        self.refused("too large", "check", "4x4", self.write("input", claim))

    def test_a_million_nested_brackets(self):
        for content in ("[" * 10**6, '{"a":' * 10**6, '{"weights":' + "[" * 10**6):
            name = self.write("input", content)
            self.refused("input:1", "tile", name)
            self.refused("input:1", "tile", "4x4", "--pieces", name)
            self.refused("input:1", "check", "4x4", name)
            self.refused("input:1", "tower", name)
            self.refused("input:1", "eval", "--rules", "simple", "--agent", name)
            self.refused("input:1", "eval", "--rules", "simple", "--queue-file", name)
            self.refused("input:1", "suggest", "--rules", "simple", "--queue", "T", "--board", name)

    def within(self, megabytes, *arguments):
        """Only what the command allocates counts, and not its code."""
        limits = (megabytes << 20,) * 2
        cap = (lambda: resource.setrlimit(resource.RLIMIT_DATA, limits)) if CAN_CAP else None
        return self.json(*arguments, prepare=cap)

    def test_a_saved_tiling_is_checked_without_a_tree_of_its_pieces(self):
        self.omino("tile", "600x600", "--pieces=1x1", "--method=greedy", "-o", "tiling.json")
        result = self.within(40, "check", "600x600", "tiling.json", "--pieces=1x1")
        self.assertEqual(result["pieces"], 360000)

    def test_games_that_are_never_played_take_no_memory(self):
        run = ("--rules=simple", "--games=1e7", "--time=0.05", "--threads=1")
        self.assertEqual(self.within(40, "eval", *run)["stopped"], "time")

    def test_a_file_that_is_too_large(self):
        with open(self.folder / "input", "wb") as sparse:
            sparse.truncate(3 << 30)
        for command in ("tile", "tower"):
            self.refused("too large", command, "input")

    def test_too_many_lines_are_refused_before_they_are_held(self):
        self.write("input", "1\n" * (2**25 + 1))
        for command in ("tile", "check 4x4", "tile 4x4 --pieces"):
            self.assert_refused(
                "too many lines",
                *command.split(),
                "input",
                prepare=(lambda: cap_memory(60 << 20)) if CAN_CAP else None,
            )
