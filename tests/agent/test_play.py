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

    def result(self, status, *keys):
        return json.loads(re.search("{.*}", self.assert_restored(status, *keys), re.S)[0])

    def test_a_person_plays(self):
        self.start("--rules tetrix --seed 1")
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
        self.start("--rules tetrix --size 10x4 --seed 1")
        self.wait_for("Pieces +[1-9]")

    def test_the_agent_takes_over_and_hands_back(self):
        self.start("--speed 3 --seed 1")
        self.wait_for("Player +you")
        self.wait_for("Pieces +[1-9].*Player +best", "a")
        self.wait_for(r"Lines +\d+,\d+.*flat out", *"++++")
        self.wait_for("Player +you", "a")
        self.assert_restored(130, "C-c")

    def watch_to_the_end(self, *arguments):
        self.start(" ".join(arguments) + " --seed 1 --watch --speed 3 --json")
        self.wait_for("Pieces +[1-9]")
        self.wait_for("GAME OVER", *"+++")
        seen = self.result(0, "q")
        expected = self.json("eval", *arguments, "--games", 1)
        self.assertEqual((seen["lines"], seen["pieces"]), (expected["lines"], expected["pieces"]))

    def test_a_watched_game_is_that_of_eval(self):
        self.watch_to_the_end("--rules", "simple", "--agent", "dt10", "--size", "10x8")

    def test_a_watched_game_with_keys_is_that_of_eval(self):
        self.watch_to_the_end("--rules", "tetrix", "--agent", "tetrix7", "--size", "6x12")

    def test_a_watched_game_with_hold_and_garbage_is_that_of_eval(self):
        self.watch_to_the_end("--rules", "guideline", "--garbage", "1")

    def test_the_default_game_has_a_hold_box_and_five_previews(self):
        self.start("--seed 1")
        screen = self.wait_for("guideline.*Hold.*Level +1 .*quit")
        self.assertEqual((screen.count("██"), screen.count("░░")), (24, 4))
        screen = self.wait_for(r"Hold[^\n]*\n[^\n]*\n *[│x] +██", "z", "c")
        self.assertEqual(screen.count("██"), 28)
        self.wait_for("turn anticlockwise.*hold", "?")

    def test_pieces_lock_by_themselves_at_a_high_level(self):
        self.start("--level 20")
        self.wait_for("Level +20.*Pieces +[1-9]")
        self.assert_refused("no levels", "play", "--rules", "tetrix", "--level", 2)

    def comments(self, fumen):
        return [page["comment"] for page in self.json("fumen", fumen)["pages"]]

    def test_a_sprint_on_a_given_board_with_undo_and_a_half_turn(self):
        self.start(
            "--rules tetrio --board XXX...XXXX/XXXX.XXXXX --queue OT --lines 2 -o out --json"
        )
        self.wait_for("MOVE TO START.*Lines +0 of 2.*Time +0:00.00")
        self.wait_for(r"Pieces +1\b", "Space")
        self.wait_for(r"Pieces +0\b", "u")
        self.wait_for("FINISHED.*Lines +2 of 2", "c", "v", "Space")
        result = self.result(0, "q")
        self.assertEqual((result["won"], result["undone"], result["pieces"]), (True, 1, 1))
        quiz, closing = self.comments("out")
        self.assertEqual(quiz, "#Q=[](O)T")
        self.assertRegex(closing, rf"sprint of 2 lines done in .*seed {result['seed']}, game 0")

    def test_a_quiz_is_played_to_the_end_of_its_queue(self):
        fumen = self.omino("fumen", "XX........", "--comment", "#Q=[T](I)O").stdout.strip()
        self.start(f"--board '{fumen}' --garbage 0.1 --json")
        self.wait_for("Garbage")
        self.wait_for(r"END OF QUEUE.*Pieces +3\b", *["Space"] * 4)
        self.assertEqual(self.result(0, "q")["garbage"], 0.1)

    def test_a_game_is_new_unless_its_seed_is_given(self):
        seeds = set()
        for _ in range(3):
            self.tmux("new-session", "-d", "-x", "80", "-y", "24", '"$OMINO" play')
            seeds.add(re.search(r"Seed +(\d+)", self.wait_for(r"Seed +\d+ game 0"))[1])
            self.addCleanup(self.tmux, "kill-server", check=False)
        self.assertGreater(len(seeds), 1)

    def test_every_game_is_saved_after_ctrl_c(self):
        self.start("--seed 3 --randomizer uniform --deal SZ -o out")
        self.wait_for("Seed +3 game 0")
        self.wait_for(r"game 1.*Pieces +2\b", "Space", "r", "Space", "n", "Space", "Space")
        self.assertIn("seed 3, game 1", self.assert_restored(130, "C-c"))
        first, closing, again, _, other, *rest = self.comments("out")
        self.assertRegex(first, r"\A#Q=\[]\([SZ]\)[SZ]{5}\Z")
        self.assertEqual((again, closing), (first, "score 0, lines 0, pieces 1; seed 3, game 0"))
        self.assertEqual((other != first, len(rest)), (True, 2))

    def test_a_game_is_saved_when_its_terminal_closes(self):
        self.start("-o out")
        self.wait_for("quit")
        self.wait_for(r"Pieces +1\b", "Space")
        self.tmux("kill-server")
        deadline = time.monotonic() + 30
        while not (self.folder / "out").exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertEqual(len(self.comments("out")), 2)

    def test_a_fumen_that_cannot_be_written_is_printed(self):
        self.start("-o /dev/full")
        self.wait_for("quit")
        screen = self.assert_restored(2, "Space", "q")
        self.assertIn("printed instead", screen)
        self.assertEqual(len(self.comments(re.search(r"v115@\S+", screen)[0])), 2)

    def test_a_game_without_a_piece_leaves_the_old_file(self):
        self.start("-o " + self.write("out", "kept"))
        self.wait_for("quit")
        self.assertIn("no fumen was written", self.assert_restored(0, "q"))
        self.assertEqual(self.read("out"), "kept")

    def test_what_could_not_be_saved_or_dealt_is_refused_at_once(self):
        self.assert_refused("missing/out", "play", "-o", "missing/out")
        self.assert_refused("a fumen has 10 columns", "play", "--size", "8x20", "-o", "out")
        self.assert_refused("would be lost", "play", "--board", self.write("in", "X."), "-o", "in")
        self.assert_refused("do not apply", "play", "--queue", "T", "--deal", "SZ")
        self.assert_refused("--lines", "play", "--lines", 0)

    def test_resizing_a_plain_terminal(self):
        self.start("--rules tetrix --size 16x60 --seed 1", "TERM=screen LC_ALL=C NO_COLOR=1")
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
