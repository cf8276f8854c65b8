"""Each call here would run for seconds or minutes if nothing ended it."""

import os
import pickle
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import omino
from omino import _native

NOISE = np.random.default_rng(1).random((300, 300)) < 0.8
CALLS = {
    "omino_tile": lambda: omino.tile(NOISE, "pentominoes", time=600),
    "omino_count": lambda: omino.count("10x10", "hexominoes,pentominoes:1", time=600),
    "omino_compare": lambda: omino.evaluate("dt20", games=10**5, max_pieces=10**9),
    "omino_perft": lambda: omino.perft("IOLJSZTIOL"),
    "omino_suggest": lambda: omino.suggest("TIOLJS", nodes=10**9),
    "omino_tune": lambda: omino.tune(size="6x6", time=600),
    "omino_mosaic": lambda: omino.mosaic(NOISE * 255, resize=60, poster=True, time=600),
    "omino_report_pack": lambda: omino.pack("302x300", "T4:22650", time=600),
    "omino_report_puzzle": lambda: omino.gen("302x300", "T4", puzzle=True),
    "omino_perfect_clears": lambda: omino.perfect_clears("." * 10, "*p7,*p4"),
    "omino_tower_big_height": lambda: omino.tower(
        ">><<<><<", 10**30, width=8, pieces=["#.#", "#"], spawn=(0, 4), time=600
    ),
}


def send_signal_during(monkeypatch, name, number):
    """The signal comes from a Python thread, which can only run if the call releases the GIL."""
    function = getattr(_native.lib, name)

    def send():
        started = time.process_time()
        while time.process_time() < started + 0.05:  # until the call has done some work
            time.sleep(0.01)
        os.kill(os.getpid(), number)

    def watched(*arguments):
        threading.Thread(target=send).start()
        return function(*arguments)

    monkeypatch.setattr(_native.lib, name, watched)


@pytest.fixture
def handle_signal():
    """A shell may have started the tests with Ctrl-C ignored."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGUSR1)}
    yield signal.signal
    for number, handler in before.items():
        signal.signal(number, handler)


@pytest.fixture
def interrupt(monkeypatch, handle_signal):
    """Presses Ctrl-C during a call, and gives what that raises."""

    def run(name, call=None):
        handle_signal(signal.SIGINT, signal.default_int_handler)
        send_signal_during(monkeypatch, name, signal.SIGINT)
        with pytest.raises(KeyboardInterrupt) as caught:
            (call or CALLS[name])()
        assert "_watch" in [entry.name for entry in caught.traceback]
        return caught.value

    return run


@pytest.mark.parametrize(
    "name", ["omino_count", "omino_tower_big_height", "omino_report_puzzle", "omino_perfect_clears"]
)
def test_ctrl_c_ends_a_call_that_has_no_result_so_far(interrupt, name):
    assert interrupt(name).result is None


def test_ctrl_c_keeps_the_best_tiling(interrupt, command):
    raised = interrupt("omino_tile")
    tiling = raised.result
    assert type(raised) is KeyboardInterrupt and tiling.stopped == "interrupt"
    np.save("noise.npy", NOISE)
    tiling.save("kept.csv")
    checked = command("check", "noise.npy", "kept.csv", "--pieces", "pentominoes")
    assert checked["valid"] and checked["errors"] == tiling.errors < NOISE.sum() / 2
    assert pickle.loads(pickle.dumps(raised)).result.errors == tiling.errors


def test_ctrl_c_keeps_it_when_only_a_perfect_one_would_do(interrupt):
    floor = np.ones((300, 302))  # T tetrominoes cannot tile it, and no quick argument says so
    raised = interrupt("omino_tile", lambda: omino.tile(floor, "T4", time=600, exact=True))
    assert raised.result.pieces > 0


def test_ctrl_c_keeps_the_mosaic_and_tells_of_a_packing(interrupt):
    assert interrupt("omino_mosaic").result.stopped == "interrupt"
    packing = interrupt("omino_report_pack").result
    assert (packing.fits, packing.stopped) == (None, "interrupt")


def test_ctrl_c_ends_the_search_for_a_tiling_and_not_the_list(interrupt, monkeypatch):
    listed = omino.tilings("40x40", "Y5", time=0.5)
    interrupt("omino_listing_next", lambda: next(listed))
    monkeypatch.undo()
    with pytest.raises(omino.LimitError, match=r"within 0\.5 s"):
        next(listed)


def test_ctrl_c_keeps_the_games_so_far(interrupt):
    result = interrupt("omino_compare").result
    assert 0 < result.unfinished <= result.games < 10**5 and result.lines > 0


def test_ctrl_c_ends_perft_and_a_suggestion(interrupt):
    assert interrupt("omino_perft").result is None
    assert interrupt("omino_suggest").result is None


def test_ctrl_c_ends_a_suggestion_by_the_clock(interrupt):
    assert interrupt("omino_suggest", lambda: omino.suggest("TIOLJS", think=600000)).result is None


def test_ctrl_c_keeps_the_weights_so_far(interrupt):
    result = interrupt("omino_tune").result
    assert result.stopped == "interrupt" and result.generations > 0


def test_ctrl_c_keeps_the_games_of_a_function(interrupt):
    weights = list(omino.weights("dt20").values())
    raised = interrupt("omino_compare", lambda: omino.evaluate(lambda m: m.rich_features @ weights))
    assert raised.result.stopped == "interrupt" and raised.result.pieces > 0


def test_ctrl_c_while_the_input_is_read_has_no_result():
    class Slow:
        def __fspath__(self):
            raise KeyboardInterrupt

    for function in (omino.tile, omino.count, omino.tower, omino.evaluate):
        with pytest.raises(KeyboardInterrupt) as caught:
            function(Slow())
        assert caught.value.result is None


def test_a_handler_that_does_not_raise_lets_the_call_go_on(monkeypatch, handle_signal):
    heard = []

    def raise_the_second_time(*_):
        heard.append(True)
        if len(heard) == 2:
            raise TimeoutError
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGUSR1)).start()

    handle_signal(signal.SIGUSR1, raise_the_second_time)
    send_signal_during(monkeypatch, "omino_compare", signal.SIGUSR1)
    with pytest.raises(TimeoutError):
        CALLS["omino_compare"]()


def test_threads_get_the_same_results():
    target = np.random.default_rng(1).random((20, 20)) < 0.6
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: omino.tile(target, work=1e5).numbers.tolist(), range(8)))
    assert results == [omino.tile(target, work=1e5).numbers.tolist()] * 8


def test_releasing_a_result_runs_no_python_that_could_swallow_ctrl_c():
    freed, events = [], []
    handle = _native.Handle(freed.append)
    sys.setprofile(lambda frame, event, _: events.append(event))
    del handle
    sys.setprofile(None)
    assert len(freed) == 1 and "call" not in events
