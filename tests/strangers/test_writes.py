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

    def shell(self, line, status=0):
        line = f'omino() {{ "$OMINO" "$@"; }}; {line}'
        result = subprocess.run(
            ["bash", "-c", line], cwd=self.folder, capture_output=True, text=True
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_no_output_replaces_an_input_that_is_named_another_way(self):
        for line in (
            "omino tile - -o in.txt < in.txt",
            "omino tile /dev/stdin -o in.txt < in.txt",
            "omino tile 4x4 --pieces T,-:2 --parts in.txt < in.txt",
            "omino tile in.txt --parts /dev/stdout >> in.txt",
            "omino tower --trace in.txt < in.txt",
            "omino eval --rules simple --agent - -o in.txt < in.txt",
            "omino tune --rules simple --from in.txt -o w.json --curve in.txt",
            "omino match 'python3 in.txt' --log in.txt",
            "omino match 'bot --weights=in.txt' -o in.txt",
        ):
            with self.subTest(line):
                self.write("in.txt", OLD)
                self.assertIn("is an input", self.shell(line, status=2).stderr)
                self.assertEqual(self.read("in.txt"), OLD)

    def test_two_outputs_may_not_meet_through_a_link(self):
        (self.folder / "sub").mkdir()
        os.symlink("b.csv", self.folder / "a.csv")
        os.symlink("../a.csv", self.folder / "sub/c.csv")
        for exists in False, True:
            if exists:
                self.write("b.csv", OLD)
            for tiling, parts in ("b.csv", "a.csv"), ("a.csv", "b.csv"), ("sub/c.csv", "b.csv"):
                self.assert_refused("two outputs", "tile", "8x8", "-o", tiling, "--parts", parts)
        result = self.shell("omino tile 8x8 -o b.csv --parts /dev/fd/3 3>> b.csv", status=2)
        self.assertIn("two outputs", result.stderr)
        self.assertEqual(self.read("b.csv"), OLD)

    def test_an_output_to_an_open_descriptor_overwrites_nothing(self):
        os.symlink("/dev/stdout", self.folder / "link")
        for path, redirection in (
            ("/dev/stdout", "> log"),
            ("/dev/stdout", ">> log"),
            ("/dev/stderr", "> log 2>&1"),
            ("/dev/fd/3", "> log 3>&1"),
            ("/proc/self/fd/1", "> log"),
            ("link", "> log"),
            ("log", "> log"),
            ("log", ">> log"),
        ):
            for flag, report in ("", "Result .*"), ("--json", '{"version".*}\n'):
                with self.subTest(path=path, redirection=redirection, flag=flag):
                    self.write("log", OLD)
                    command = f"omino tile 2x2 --parts {path} {flag}"
                    self.shell(f"{{ echo first; {command}; echo last; }} {redirection}")
                    kept = OLD if ">>" in redirection else ""
                    self.assertRegex(
                        self.read("log"),
                        rf"(?s)\A{kept}first\npiece,count\nO,1\n.*{report}last\n\Z",
                    )

    def test_other_descriptors_keep_their_offsets_too(self):
        for number, path in (2, "/dev/stderr"), (2, "log"), (5, "/dev/fd/5"):
            self.shell(f"{{ omino tile 2x2 --parts {path}; echo last >&{number}; }} {number}> log")
            self.assertEqual(self.read("log"), "piece,count\nO,1\nlast\n")
        self.assertIn(
            "cannot write", self.shell("omino tile 2x2 --parts /dev/fd/5 5< log", 2).stderr
        )
        tune = "omino tune --rules simple -o w.json --checkpoint log >> log"
        self.assertIn("a file of its own", self.shell(tune, status=2).stderr)

    def test_one_failed_write_costs_no_other_output(self):
        for command, outputs in (
            (("tile", "8x8"), {"-o": "a.csv", "--parts": "b.csv"}),
            (
                ("gen", "8x8", "--density", 0.5),
                {"-o": "a.txt", "--solution": "b.csv", "--inventory": "c.txt"},
            ),
            (("tune", *GAMES, "--generations", 1), {"-o": "a.json", "--curve": "b.csv"}),
            (("tower", "--jets", "<>>"), {"-o": "a.txt", "--trace": "b.csv"}),
        ):
            for full in outputs.values():
                with self.subTest(command=command, full=full):
                    for path in self.folder.iterdir():
                        path.unlink()
                    os.symlink("/dev/full", self.folder / full)
                    files = (word for pair in outputs.items() for word in pair)
                    result = self.omino(*command, *files, status=2)
                    self.assertIn(f"{full}: cannot write it: No space left", result.stderr)
                    self.assertTrue(result.stdout)
                    for name in set(outputs.values()) - {full}:
                        self.assertTrue(self.read(name))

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
