"""omino play, in a real terminal."""

import json
import os
import re
import signal
import subprocess
import time

from support.command import CommandTest

# The inner shell leaves its process id behind and becomes the game. LeakSanitizer is off because
# it spins for ever if the terminal hangs up on it.
SCRIPT = """
trap : INT
export ASAN_OPTIONS=detect_leaks=0
unset LINES COLUMNS
stty -g > before
{environment} sh -c 'echo $$ > pid; exec "$0" play "$@"' "$OMINO" {arguments}
status=$?
stty -g > after
echo "status $status"
read -r line
"""


class PlayTest(CommandTest):
    def tmux(self, *arguments, check=True):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self.folder / "socket", *arguments]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, encoding="utf-8", check=check
        ).stdout

    def start(self, arguments="", environment="TERM=screen-256color LC_ALL=C.UTF-8 NO_COLOR="):
        self.write("script", SCRIPT.format(arguments=arguments, environment=environment))
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh script")
        self.addCleanup(self.tmux, "kill-server", check=False)

    def wait_for(self, pattern, *keys):
        if keys:
            self.tmux("send-keys", *keys)
        deadline = time.monotonic() + 30
        while not re.search(pattern, screen := self.tmux("capture-pane", "-p", "-J"), re.S):
            self.assertLess(time.monotonic(), deadline, f"no {pattern} in\n{screen}")
            time.sleep(0.01)
        return screen

    def assert_restored(self, status, *keys):
        screen = self.wait_for(f"status {status}\n", *keys)
        self.assertEqual(self.read("before"), self.read("after"))
        self.assertEqual(self.tmux("display", "-p", "#{alternate_on} #{cursor_flag}"), "0 1\n")
        return screen

    def test_a_person_plays(self):
        self.start("--rules tetrix")
        screen = self.wait_for("quit")
        self.assertEqual((screen.count("██"), screen.count("░░")), (8, 4))  # with the preview
        self.assertIn("38;5;", self.tmux("capture-pane", "-p", "-e"))
        self.wait_for("(<>.*){4}", "h")
        self.wait_for("Pieces +1 *\n", "Down", "Up", *["Left"] * 6, "Space")
        self.wait_for("[│x]██")
        self.wait_for("PAUSED", "p")
        self.wait_for("turn clockwise", "Space", "?")
        self.assertRegex(self.wait_for("PAUSED", "Space"), "Pieces +1 *\n")
        self.wait_for("GAME OVER", "p", *["Space"] * 30)
        self.wait_for("Pieces +0 *\n", "n")
        self.assertIn("score 0, lines 0, pieces 0", self.assert_restored(0, "q"))

    def test_gravity_locks_pieces(self):
        self.start("--rules tetrix --size 10x4")
        self.wait_for("Pieces +[1-9]")

    def test_the_agent_takes_over_and_hands_back(self):
        self.start("--speed 3")
        self.wait_for("Player +you")
        self.wait_for("Pieces +[1-9].*Player +best", "a")
        self.wait_for(r"Lines +\d+,\d+.*flat out", *"++++")
        self.wait_for("Player +you", "a")
        self.assert_restored(130, "C-c")

    def watch_to_the_end(self, *arguments):
        self.start(" ".join(arguments) + " --watch --speed 3 --json")
        self.wait_for("Pieces +[1-9]")
        self.wait_for("GAME OVER", *"+++")
        seen = json.loads(re.search("{.*}", self.assert_restored(0, "q"), re.S)[0])
        expected = self.json("eval", *arguments, "--games", 1)
        self.assertEqual((seen["lines"], seen["pieces"]), (expected["lines"], expected["pieces"]))

    def test_a_watched_game_is_that_of_eval(self):
        self.watch_to_the_end("--rules", "simple", "--agent", "dt10", "--size", "10x8")

    def test_a_watched_game_with_keys_is_that_of_eval(self):
        self.watch_to_the_end("--rules", "tetrix", "--agent", "tetrix7", "--size", "6x12")

    def test_a_watched_game_with_hold_and_garbage_is_that_of_eval(self):
        self.watch_to_the_end("--rules", "guideline", "--garbage", "1")

    def test_the_default_game_has_a_hold_box_and_five_previews(self):
        self.start()
        screen = self.wait_for("guideline.*Hold.*Level +1 .*quit")
        self.assertEqual((screen.count("██"), screen.count("░░")), (24, 4))
        screen = self.wait_for(r"Hold[^\n]*\n[^\n]*\n *[│x] +██", "z", "c")
        self.assertEqual(screen.count("██"), 28)
        self.wait_for("turn anticlockwise.*hold", "?")

    def test_pieces_lock_by_themselves_at_a_high_level(self):
        self.start("--level 20")
        self.wait_for("Level +20.*Pieces +[1-9]")
        self.assert_refused("no levels", "play", "--rules", "tetrix", "--level", 2)

    def test_resizing_a_plain_terminal(self):
        self.start("--rules tetrix --size 16x60", "TERM=screen LC_ALL=C NO_COLOR=1")
        screen = self.wait_for("vvvv")
        self.assertEqual(screen.count("[]"), 8)
        self.assertNotRegex(self.tmux("capture-pane", "-p", "-e"), r"\[3[1-8]")
        self.tmux("resize-window", "-x", "50", "-y", "10")
        self.wait_for("needs a terminal of 61x17")
        self.tmux("resize-window", "-x", "100", "-y", "70")
        self.wait_for("(::.*){4}")
        os.kill(int(self.read("pid")), signal.SIGTERM)
        self.assert_restored(143)

    def test_a_vt100_gets_neither_colour_nor_unicode_and_sighup_restores_it(self):
        self.start(environment="TERM=vt100 LC_ALL=C.UTF-8")
        self.assertNotRegex(self.wait_for(r"\[\].*quit"), "[█░·]")
        self.assertNotRegex(self.tmux("capture-pane", "-p", "-e"), r"\[3[1-8]")
        os.kill(int(self.read("pid")), signal.SIGHUP)
        self.assertIn("score 0", self.assert_restored(129))

    def test_a_crash_restores_the_terminal(self):
        self.start(environment="ulimit -c 0; TERM=screen")
        self.wait_for("quit")
        os.kill(int(self.read("pid")), signal.SIGABRT)
        self.assert_restored(134)

    def test_needs_a_terminal_that_can_draw(self):
        self.assert_refused("needs a terminal", "play")
        self.start(environment="TERM=dumb")
        self.assertIn("cannot show a game", self.assert_restored(2))
