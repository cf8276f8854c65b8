"""Ctrl-C, SIGTERM and SIGHUP: the command saves what was asked for, and ends by the signal."""

import json
import os
import signal
import subprocess
import time

from support.command import OMINO, CommandTest

SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
OLD = "what was there before\n"
GAME = "--rules=simple", "--size=10x10"
TUNE = "tune", *GAME, "--time=600", "--threads=1", "--checkpoint=run", "-o", "w.json"


class Signals(CommandTest):
    def start(self, *command, **options):
        process = subprocess.Popen(
            command,
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **options,
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, process, condition):
        while not condition():
            self.assertIsNone(process.poll())
            time.sleep(0.001)

    def generations(self):
        return len(json.loads(self.read("run"))["curve"]) if "run" in self.names() else 0

    def names(self):
        return sorted(os.listdir(self.folder))

    def interrupt(self, number, *arguments):
        """Signals the command once its progress bar shows, and gives its screen."""
        process, screen = self.start_on_terminal(*arguments)
        shown = b""
        while b" s  " not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(number)
        shown = self.read_screen(screen)
        self.assertEqual(process.wait(), -number, shown)
        return shown

    def test_each_signal_saves_and_then_ends_the_command(self):
        self.omino(*TUNE, "--generations", 1)
        for number, name in zip(SIGNALS, ("Ctrl-C", "SIGTERM", "SIGHUP"), strict=True):
            self.write("w.json", OLD)
            self.assertIn(f"{name} ended the run", self.interrupt(number, *TUNE))
            self.assertGreater(json.loads(self.read("w.json"))["tuned"]["generations"], 0)
            self.assertEqual(self.names(), ["run", "w.json"])

    def test_ctrl_c_stops_a_shells_loop(self):
        loop = 'for turn in 1 2; do "$0" "$@"; touch went-on; done'
        shell = self.start("bash", "-c", loop, OMINO, *TUNE, start_new_session=True)
        self.wait_until(shell, self.generations)
        os.killpg(shell.pid, signal.SIGINT)
        self.assertEqual(shell.wait(), -signal.SIGINT)
        self.assertEqual(self.names(), ["run", "w.json"])

    def test_an_ignored_signal_stays_ignored(self):
        process = self.start("sh", "-c", 'trap "" INT HUP; exec "$0" "$@"', OMINO, *TUNE)
        self.wait_until(process, self.generations)
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGHUP)
        reached = self.generations()
        self.wait_until(process, lambda: self.generations() > reached)
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)

    def test_an_interrupted_gen_writes_nothing(self):
        self.write("old.txt", OLD)
        outputs = "-o", "old.txt", "--inventory", "new.txt"
        shown = self.interrupt(signal.SIGINT, "gen", "8000x8000", "--density=1", *outputs)
        self.assertIn("nothing was written", shown)
        self.assertEqual((self.names(), self.read("old.txt")), (["old.txt"], OLD))

    def test_an_interrupted_exact_search_replaces_no_file(self):
        self.write("old.csv", OLD)
        hopeless = "tile", "30x30", "--pieces=T,S,Z", "--method=backtrack", "--exact", "--time=600"
        shown = self.interrupt(signal.SIGTERM, *hopeless, "-o", "old.csv", "-o", "new.csv")
        self.assertIn("old.csv is left as it was", shown)
        self.assertEqual(self.read("old.csv"), OLD)
        self.assertGreater(self.json("check", "30x30", "new.csv")["pieces"], 0)

    def test_a_signal_in_the_middle_of_a_write_leaves_no_temporary_file(self):
        self.write("old.csv", OLD)
        trace = "tower", "--jets", "<>>", "--trace", "old.csv", "--trace-rocks", "10^9"
        for number in SIGNALS:
            process = self.start(OMINO, *trace)
            self.wait_until(process, self.is_writing)
            process.send_signal(number)
            self.assertEqual(process.wait(), -number)
            self.assertEqual((self.names(), self.read("old.csv")), (["old.csv"], OLD))

    def test_a_second_signal_kills_and_still_leaves_no_temporary_file(self):
        self.write("old.png", OLD)
        process = self.start(OMINO, "gen", "2000x2000", "--density=0.5", "--solution", "old.png")
        self.wait_until(process, self.is_writing)
        while process.poll() is None:
            process.terminate()
            time.sleep(0.01)
        self.assertEqual((process.returncode, self.names()), (-signal.SIGTERM, ["old.png"]))

    def is_writing(self):
        try:
            return any(path.stat().st_size for path in self.folder.glob(".omino-*"))
        except FileNotFoundError:
            return False
