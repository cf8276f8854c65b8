"""A full disk, a closed pipe or a kill ends the command cleanly and damages no file."""

import os
import resource
import signal
import subprocess

from support.command import OMINO, CommandTest

OLD = "what was there before\n"
GAMES = ("--rules", "simple", "--size", "6x6")

# Each writes the file that is its last argument.
WRITERS = [
    *(
        ("tile", "8x8", "-o", f"out.{ending}")
        for ending in ("csv", "json", "py", "txt", "png", "svg")
    ),
    ("tile", "8x8", "--parts", "out.csv"),
    ("gen", "8x8", "--density", "0.5", "-o", "out.txt"),
    ("gen", "8x8", "--density", "0.5", "--inventory", "out.txt"),
    ("count", "4x4", "-o", "out.json"),
    ("tower", "--jets", "<>>", "--trace", "out.csv"),
    ("tower", "--jets", "<>>", "-o", "out.svg"),
    ("eval", *GAMES, "--games", "2", "-o", "out.csv"),
    ("tune", *GAMES, "--generations", "1", "-o", "out.json"),
]


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))


class Writes(CommandTest):
    def run_into(self, stdout, arguments):
        return subprocess.run(
            [OMINO, *arguments], cwd=self.folder, stdout=stdout, stderr=subprocess.PIPE, text=True
        )

    def test_a_full_disk_leaves_the_old_file(self):
        for arguments in WRITERS:
            with self.subTest(arguments):
                name = self.write(arguments[-1], OLD)
                result = self.omino(*arguments, status=2, prepare=fill_the_disk)
                self.assertIn(f"{name}: cannot write it", result.stderr)
                self.assertEqual(self.read(name), OLD)
                self.assertEqual(os.listdir(self.folder), [name])
                (self.folder / name).unlink()

    def test_no_output_replaces_an_input_or_another_output(self):
        for words, command in (
            ("is an input", "count in.txt -o in.txt"),
            ("is an input", "tile 4x4 --pieces T,in.txt:2 -o ./in.txt"),
            ("is an input", "tower in.txt --trace in.txt"),
            ("is an input", "eval --rules simple --queue-file in.txt -o in.txt"),
            ("two outputs", "tile 4x4 -o new.csv --parts ./new.csv"),
            ("two outputs", "gen 4x4 --density 1 -o in.txt --solution ./in.txt"),
        ):
            with self.subTest(command):
                self.write("in.txt", OLD)
                self.assert_refused(words, *command.split())
                self.assertEqual(self.read("in.txt"), OLD)

    def test_a_full_stdout_is_reported(self):
        for arguments in (*WRITERS, ("tile", "--help")):
            with self.subTest(arguments), open("/dev/full", "w") as full:
                result = self.run_into(full, (*arguments, "--json"))
                self.assertEqual(result.returncode, 2)
                self.assertIn("No space left", result.stderr)

    def test_a_closed_pipe_is_no_crash_and_the_files_are_still_saved(self):
        for arguments in WRITERS:
            with self.subTest(arguments):
                name = self.write(arguments[-1], OLD)
                reader, writer = os.pipe()
                os.close(reader)
                result = self.run_into(writer, (*arguments, "--json"))
                os.close(writer)
                self.assertEqual(result.returncode, 2)
                self.assertNotEqual((self.folder / name).read_bytes(), OLD.encode())

    def test_a_kill_in_the_middle_of_a_write_leaves_the_old_file(self):
        name = self.write("out.svg", OLD)
        command = [OMINO, "tile", "600x600", "-o", name]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not self.is_writing():
                pass
            process.send_signal(signal.SIGKILL)
        self.assertTrue(self.read(name) == OLD or self.read(name).endswith("</svg>\n"))

    def is_writing(self):
        try:
            return any(path.stat().st_size > len(OLD) for path in self.folder.iterdir())
        except FileNotFoundError:
            return False
