"""Whatever a reader notes becomes a warning."""

import copy
import ctypes
import warnings
from pathlib import Path

import gymnasium
import pytest

import omino
from omino import _native, _structs

Take = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_void_p)
NOTE = "é.txt:1: skipped as a title: 'Heart'"

CALLS = [
    ("grid_read", lambda: omino.tile("##/##")),
    ("grid_read", lambda: omino.count("##/##", resize=4)),
    ("grid_parse", lambda: omino.tile(["##", "##"])),
    ("grid_parse", lambda: omino.tetriling.Tetris(["##", "##"])),
    ("pieces_read", lambda: omino.count("2x2", "O")),
    ("pieces_read", lambda: omino.tile("2x2", forbid="T")),
    ("tower_new", lambda: omino.tower("<>")),
    ("agent_read_noting", lambda: omino.evaluate(Path("weights.txt"), queue="T")),
    ("game_new", lambda: omino.evaluate("dt10", queue="T")),
    ("game_new", lambda: gymnasium.make("omino/Keys-v0", queue="T")),
    ("game_new", lambda: gymnasium.make_vec("omino/Placement-v0", 3, queue="T")),
]


def make_it_note(monkeypatch, name):
    Path("weights.txt").write_text("-1 1 -1 -1 -4 -1")
    function = getattr(_native.lib, f"omino_{name}")

    def noting(*arguments):
        options = [one for one in arguments if isinstance(one, _structs.Sized)]
        notes = _structs.Notes.from_address(options[0].notes if options else arguments[1])
        Take(notes.take)(NOTE.encode().ljust(_native._MESSAGE_BYTES, b"\0"), notes.context)
        return function(*arguments)

    monkeypatch.setattr(_native.lib, f"omino_{name}", noting)


@pytest.mark.parametrize(("name", "call"), CALLS)
def test_a_note_is_one_warning_at_the_callers_line(monkeypatch, name, call):
    make_it_note(monkeypatch, name)
    with pytest.warns(omino.InputWarning) as heard:
        call()
    assert [(str(one.message), one.filename, one.lineno) for one in heard] == [
        (NOTE, __file__, call.__code__.co_firstlineno)
    ]


@pytest.mark.parametrize(("name", "call"), CALLS)
def test_a_warning_that_is_an_error_comes_before_the_work(monkeypatch, name, call):
    make_it_note(monkeypatch, name)
    for work in ("tile", "count", "tower_big_height", "evaluate", "env_new"):
        monkeypatch.setattr(_native.lib, f"omino_{work}", None)
    with warnings.catch_warnings(), pytest.raises(omino.InputWarning, match="Heart"):
        warnings.simplefilter("error")
        call()


def test_the_library_itself_is_heard():
    with pytest.warns(omino.InputWarning, match="2x2 to 4x2 changes its proportions"):
        assert omino.count([[1, 1], [1, 1]], "O", resize="4x2") == 1


def test_a_warning_does_not_hide_a_refusal(monkeypatch):
    make_it_note(monkeypatch, "pieces_read")
    with pytest.raises(ValueError, match="takes out nothing"):
        omino.tile("2x2", "O", forbid="T")


def test_an_environment_warns_once(monkeypatch):
    make_it_note(monkeypatch, "game_new")
    with pytest.warns(omino.InputWarning) as heard:
        env = gymnasium.make("omino/Placement-v0", queue="T")
        env.reset()
        copy.deepcopy(env).reset()
    assert len(heard) == 1


def test_messages_name_options_by_their_keywords():
    with pytest.warns(omino.InputWarning, match="; forbid takes a piece out"):
        omino.count("4x4", "T:2,T:2")
    with pytest.raises(ValueError, match=r"^forbid T takes out every piece"):
        omino.tile("4x4", "T", forbid="T")
    Path("--invert.pbm").write_text("P1 2 2 0 0 0 0")
    with pytest.raises(ValueError, match=r"^--invert\.pbm: .*; try invert, or a higher threshold$"):
        omino.tile("--invert.pbm")
