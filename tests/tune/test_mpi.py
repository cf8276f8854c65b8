"""omino-mpi with real ranks, all on loopback, against the single process."""

import json
import os
import signal
import subprocess
import time
import unittest

from support.command import CommandTest

LAUNCHER, PROGRAM = os.environ.get("MPIEXEC"), os.environ.get("OMINO_MPI")
LOOPBACK = ("-launcher", "fork", "-hosts", "127.0.0.1", "-iface", "lo")
ENVIRONMENT = {
    "UCX_TLS": "self,sm",
    "UCX_NET_DEVICES": "lo",
    "UCX_LOG_LEVEL": "error",
    "FI_TCP_IFACE": "lo",
    "FI_SOCKETS_IFACE": "lo",
    "ASAN_OPTIONS": "detect_leaks=0",  # the MPI library keeps memory until the end
}
TUNE = ("tune", "--rules", "simple", "--size", "8x6", "--population", 12)
ENDLESS = ("eval", "--rules", "simple", "--size", "10x40", "--max-pieces", "1e15", "--json")


def untimed(result):
    if isinstance(result, list):
        return [untimed(each) for each in result]
    if isinstance(result, dict):
        return {key: untimed(value) for key, value in result.items() if "second" not in key}
    return result


@unittest.skipUnless(PROGRAM, "this build has no omino-mpi")
class ClusterTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        if "HYDRA" not in subprocess.check_output([LAUNCHER, "--version"], text=True):
            raise unittest.SkipTest("the options that keep ranks on loopback are MPICH's")

    def start(self, *words):
        process = subprocess.Popen(
            [LAUNCHER, *LOOPBACK, *map(str, words)],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | ENVIRONMENT,
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def cluster(self, ranks, *arguments, status=0):
        process = self.start("-n", ranks, PROGRAM, *arguments)
        output, messages = process.communicate(timeout=300)
        self.assertEqual(process.returncode, status, messages)
        return output, messages

    def assert_same_games(self, ranks, threads, *arguments):
        expected = self.json("eval", *arguments, "-o", "one.csv")
        output, _ = self.cluster(
            ranks, "eval", *arguments, "--threads", threads, "-o", "many.csv", "--json"
        )
        self.assertEqual(untimed(json.loads(output)), untimed(expected))
        self.assertEqual(self.read("many.csv"), self.read("one.csv"))

    def test_any_rank_count_plays_the_same_games(self):
        self.write("w", "-1 1 -1 -1 -4 -1")
        games = ("--rules", "simple", "--size", "8x7", "--games", 300, "--seed", 5)
        for ranks, threads in ((1, 2), (2, 1), (5, 2)):
            self.assert_same_games(ranks, threads, *games, "--agent", "w", "--agent", "best")

    def test_rules_methods_and_queues_reach_the_other_ranks(self):
        self.write("q", "TISZOJL" * 400)
        agents = [word for name in ("best", "tetrix8", "tetrix7") for word in ("--agent", name)]
        self.assert_same_games(3, 1, "--rules", "tetrix", "--queue-file", "q", *agents * 2)
        garbage = ("--rules", "guideline", "--garbage", 1, "--preview", 2, "--agent", "dt20")
        self.assert_same_games(2, 1, *garbage, "--games", 100, "--max-pieces", 200)
        self.write("r.json", '{"base": "tetrio", "attack": {"lines": [1, 2, 3, 4]}}')
        changed = ("--rules", "r.json", "--deal", "SZTL", "--agent", "dt20")
        self.assert_same_games(2, 1, *changed, "--games", 40, "--max-pieces", 200)

    def test_a_cluster_resumes_one_process_and_finds_its_weights(self):
        options = (*TUNE, "--features", "rich", "--seed", 3)
        self.omino(*options, "--generations", 12, "-o", "one.json", "--curve", "one.csv")
        options += ("--checkpoint", "run", "-o", "many.json", "--curve", "many.csv")
        self.omino(*options, "--generations", 3)
        for ranks, generations in ((2, 8), (4, 12)):
            self.cluster(ranks, *options, "--generations", generations, "--threads", 1)
        self.assertEqual(self.read("many.json"), self.read("one.json"))
        self.assertEqual(self.read("many.csv"), self.read("one.csv"))

    def test_every_thread_of_every_rank_plays_until_the_time_is_up(self):
        output, _ = self.cluster(3, *ENDLESS, "--threads", 2, "--time", 1)
        result = json.loads(output)
        self.assertEqual((result["stopped"], result["games"], result["unfinished"]), ("time", 6, 6))

    def test_ctrl_c_writes_the_weights_so_far(self):
        self.assert_saves_at(signal.SIGINT, "Ctrl-C")

    def test_sigterm_writes_the_weights_so_far(self):
        self.assert_saves_at(signal.SIGTERM, "SIGTERM")

    def test_nohup_holds(self):
        command = ["nohup", PROGRAM, *map(str, TUNE), "--time=200", "--checkpoint=run", "-o", "w"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as process:
            while not (self.folder / "run").exists() and process.poll() is None:
                time.sleep(0.01)
            process.send_signal(signal.SIGHUP)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)

    def assert_saves_at(self, number, name):
        process = self.start(
            *("-n", 2, PROGRAM, *TUNE, "--time", 200, "--threads", 1),
            *("--checkpoint", "run", "-o", "w.json"),
        )
        while not (self.folder / "run").exists():
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        process.send_signal(number)
        self.assertIn(f"{name} ended the run", process.communicate(timeout=300)[1])
        self.assertGreater(json.loads(self.read("w.json"))["tuned"]["generations"], 0)

    def test_bad_usage_is_refused_once(self):
        output, messages = self.cluster(3, "eval", "--rules", "simple", "--agent", "x", status=2)
        self.assertEqual(output, "")
        self.assertRegex(messages, r"\Aomino: there is no agent .*\n\Z")
