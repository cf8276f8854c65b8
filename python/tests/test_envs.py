import copy
import gc
import json
import pickle
import re
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import omino

PLACEMENT, KEYS = "omino/Placement-v0", "omino/Keys-v0"
RULES_WITH_KEYS = [rules for rules in omino.RULES if rules != "simple"]
EVERY_ENV = [(PLACEMENT, rules) for rules in omino.RULES] + [(KEYS, r) for r in RULES_WITH_KEYS]
DELLACHERIE = np.array([-1, 1, -1, -1, -4, -1, 0, 0, 0])

every_env = pytest.mark.parametrize(("name", "rules"), EVERY_ENV)
every_rule_set = pytest.mark.parametrize("rules", omino.RULES)


def best_action(observation):
    values = observation["features"] @ DELLACHERIE
    return np.where(observation["action_mask"], values, -np.inf).argmax(axis=-1)


def transitions(env, steps, seed=1):
    """Play that is good enough to clear lines, and bad enough to leave overhangs and to lose."""
    random = np.random.default_rng(seed)
    before, _ = env.reset(seed=seed)
    for _ in range(steps):
        if "action_mask" not in before:
            action = random.integers(env.action_space.n)
        elif random.random() < 0.8:
            action = best_action(before)
        else:
            action = random.choice(np.flatnonzero(before["action_mask"]))
        after, reward, terminated, truncated, info = env.step(action)
        yield before, action, after, reward, info
        before = env.reset()[0] if terminated or truncated else after


def drawing(cells):
    """The bottom of a board, from its highest block down."""
    rows = ["".join(".#"[cell] for cell in row) for row in cells]
    return "/".join(rows[cells.any(axis=1).argmax() :]) if cells.any() else ""


def press(env, *keys):
    return [env.step(env.unwrapped.keys.index(key)) for key in keys][-1]


@every_env
def test_gymnasium_accepts_it(name, rules):
    check_env(gymnasium.make(name, rules=rules).unwrapped)


# ---- What users of other environments have reported ----


@every_env
def test_a_seed_fixes_the_pieces(name, rules):
    def pieces(env, seed):
        return [step[2]["pieces"].tolist() for step in transitions(env, 200, seed)]

    one, other = (gymnasium.make(name, rules=rules, size="6x8") for _ in range(2))
    assert pieces(one, 5) == pieces(other, 5) == pieces(one, 5) != pieces(one, 6)
    assert pieces(one, 5)[:50] != pieces(one, 5)[150:]


@every_rule_set
def test_a_placement_does_what_it_says(rules):
    env = gymnasium.make(PLACEMENT, rules=rules, size="6x12")
    for before, action, after, reward, _ in transitions(env, 600):
        board, (rows, columns) = before["board"].copy(), before["cells"][action].T
        if rows.min() >= 0:
            assert not board[rows, columns].any()
            board[rows, columns] = 1
        kept = board[~board.all(axis=1)]
        assert reward == len(board) - len(kept) == before["lines"][action]
        assert drawing(kept) == drawing(after["board"]) == drawing(before["afterstates"][action])
        holes = (np.maximum.accumulate(kept) > kept).sum() if rows.min() >= 0 else 0
        assert before["features"][action, omino.FEATURES.index("holes")] == holes
        drops = (8 if "hold" in before else 4) * 6
        assert action >= drops or columns.min() == action % 6


@pytest.mark.parametrize("rules", RULES_WITH_KEYS)
def test_a_key_does_what_it_says(rules):
    env = gymnasium.make(KEYS, rules=rules, queue="TIO", gravity=0)
    start = env.reset()[0]["falling"]
    for key, shift in {"left": (0, -1), "right": (0, 1), "down": (1, 0), "wait": (0, 0)}.items():
        env.reset()
        assert np.array_equal(press(env, key)[0]["falling"], np.roll(start, shift, (0, 1))), key
    for key, landed in {"cw": "#./##/#.", "ccw": ".#/##/.#", "wait": ".#./###"}.items():
        if key in env.unwrapped.keys:
            env.reset()
            board = press(env, key, "drop")[0]["board"]
            assert drawing(board[:, board.any(axis=0)]) == landed


@every_env
def test_a_line_is_rewarded_once(name, rules):
    env = gymnasium.make(name, rules=rules, size="4x10")
    total, cleared, latest = 0, 0, None
    for before, _, after, reward, info in transitions(env, 1500):
        total = reward + (total if before is latest else 0)
        latest = after
        assert total == info["lines"] and reward == info["lines_cleared"]
        assert after["board"].sum() == 4 * info["pieces"] - 4 * total
        cleared += reward
    assert cleared > 0


def test_a_step_of_many_games_does_no_python_work_for_each():
    """The speed itself is for bench/suite_python.py to measure."""

    def calls_in_a_step(count):
        envs, calls = gymnasium.make_vec(PLACEMENT, count), []
        actions = best_action(envs.reset(seed=1)[0])
        sys.setprofile(lambda frame, event, _: calls.append(event))
        envs.step(actions)
        sys.setprofile(None)
        return len(calls)

    assert calls_in_a_step(1) == calls_in_a_step(500) < 200


@every_env
def test_info_gives_the_stack_height(name, rules):
    for *_, after, _, info in transitions(gymnasium.make(name, rules=rules), 300):
        assert info["stack_height"] == np.maximum.accumulate(after["board"].any(axis=1)).sum()


@every_env
@pytest.mark.parametrize("size", ["4x4", "16x60"])
def test_every_observation_is_in_its_space(name, rules, size):
    env = gymnasium.make(name, rules=rules, size=size)
    for before, _, after, *_ in transitions(env, 100):
        assert before in env.observation_space and after in env.observation_space


# ---- The rest ----


def test_the_episodes_of_a_seed_are_the_games_of_evaluate():
    env = gymnasium.make(PLACEMENT, size="6x8", max_episode_steps=300)
    lines = 0
    for number in range(3):
        (observation, _), has_ended = env.reset(seed=None if number else 7), False
        while not has_ended:
            observation, reward, terminated, truncated, _ = env.step(best_action(observation))
            lines, has_ended = lines + reward, terminated or truncated
    expected = omino.evaluate(DELLACHERIE, size="6x8", games=3, max_pieces=300, seed=7)
    assert lines == expected.lines


@pytest.mark.parametrize("rules", RULES_WITH_KEYS)
def test_every_placement_that_the_command_weighs_has_an_action(command, rules):
    board = "###....###/#........#/#..#######"
    expected = command("suggest", "--rules", rules, "--board", board, "--queue", "LT")
    offered = {}
    for tucks in (None, 1):
        env = gymnasium.make(PLACEMENT, rules=rules, board=board, queue="LT", tucks=tucks)
        observation, info = env.reset()
        offered[tucks] = observation["action_mask"].sum()
        assert offered[tucks] + info["left_out"] == expected["candidates"]
    assert offered[1] < offered[None] == expected["candidates"]


# Annealed to give a T, or a T and an L, as many placements as it could.
SIEVES = {
    "tetrix": (
        "#.......#./........../#.#......./.....#.#.#/#........./...#.....#/#.....#.../.........#/"
        "#.#.#...../.......#.#/#........./...#.#...#/#........./.......#.#/#.#.#...../.........#/"
        "#.....#.../...#...#.#/#........./.....#...."
    ),
    "guideline": (
        "........#./.##.#...../.....##.../........../#.......#./.#..#...../......#.../...#....../"
        "#.......#./...#....../.....#..../..#.....#./..#......./....#...../#.#....#../.......#../"
        "....##..../........../.#....#.##/...#....../........../#....#.#../..#......./.........#/"
        "....#.#.../##......../........#./..#..#..../........../....#..#../.#......../......#..#/"
        "...#....../#........./.....#.##./..#......./........../....#....."
    ),
}


@pytest.mark.parametrize(("rules", "drops", "tucks"), [("tetrix", 40, 174), ("guideline", 80, 659)])
def test_a_board_full_of_overhangs_leaves_nothing_out(command, rules, drops, tucks):
    options = {"rules": rules, "board": SIEVES[rules], "queue": "TL"}
    weighed = command("suggest", "--agent=dt10", *(f"--{k}={v}" for k, v in options.items()))
    observation, info = gymnasium.make(PLACEMENT, **options).reset()
    mask = observation["action_mask"]
    assert (info["left_out"], mask.sum(), mask[drops:].sum()) == (0, weighed["candidates"], tucks)

    fewer, info = gymnasium.make(PLACEMENT, tucks=drops, **options).reset()
    assert info["left_out"] == tucks - drops
    assert np.array_equal(fewer["cells"], observation["cells"][: 2 * drops])


@pytest.mark.parametrize("rules", RULES_WITH_KEYS)
@pytest.mark.parametrize(("width", "height"), [(4, 4), (4, 60), (5, 9), (16, 6), (16, 60)])
def test_no_size_leaves_anything_out(rules, width, height):
    random, most = np.random.default_rng(1), 0
    for _ in range(100):
        board = random.binomial(1, 0.15, (height - 2, width))
        board[board.all(axis=1)] = 0
        options = {"size": (width, height), "board": drawing(board), "afterstates": False}
        observation, info = gymnasium.make(PLACEMENT, rules=rules, queue="TL", **options).reset()
        assert info["left_out"] == 0
        most = max(
            most, observation["action_mask"][(4 if rules == "tetrix" else 8) * width :].sum()
        )
    assert most > 0 or height == 4


@pytest.mark.parametrize("copies", [True, False])
def test_a_spare_action_is_blank_and_illegal_once_its_placement_is_gone(copies):
    options = {"rules": "guideline", "board": SIEVES["guideline"], "queue": "TLOO", "copy": copies}
    envs = gymnasium.make_vec(PLACEMENT, 2, **options)
    last = np.flatnonzero(envs.reset()[0]["action_mask"][0])[-1]
    observation = envs.step([last, last - 1])[0]
    is_masked = observation["action_mask"] == 0
    for name in ("afterstates", "features", "cells", "lines", "attack"):
        assert not observation[name][is_masked].any(), name
    assert observation["afterstates"][~is_masked].any(axis=(1, 2)).all()
    assert envs.step([last, last])[4]["illegal"].all()


def test_the_seed_fixes_the_garbage_of_a_queue():
    env = gymnasium.make(PLACEMENT, rules="guideline", queue="TISZLJO" * 2, garbage=1)

    def waiting(seed):
        observation, _ = env.reset(seed=seed)
        for _ in range(10):
            observation = env.step(best_action(observation))[0]
            yield observation["waiting"][0]

    assert [*waiting(1)] == [*waiting(1)] != [*waiting(2)]


def test_threads_take_turns_at_one_environment():
    envs = gymnasium.make_vec(KEYS, 64, rules="tetrix", size="10x60", gravity=0)
    envs.reset(seed=1)
    drops = np.full(64, envs.keys.index("drop"))
    for _ in range(20):
        envs.reset()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(envs.step, [drops] * 11))
        assert envs.step(drops)[4]["pieces"].tolist() == [12] * 64


def test_a_move_that_sticks_out_is_offered_only_if_all_do():
    env = gymnasium.make(PLACEMENT, size="4x4", board="#.##/#.##/#.##/#.##", queue="IO")
    assert np.flatnonzero(env.reset()[0]["action_mask"]).tolist() == [1]
    env = gymnasium.make(PLACEMENT, size="4x4", board="#.##/#.##/#.##/#.##", queue="OI")
    assert np.flatnonzero(env.reset()[0]["action_mask"]).tolist() == [0, 1, 2]
    _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated, info["illegal"]) == (0, True, False)


def test_a_masked_action_loses_and_the_end_of_a_queue_truncates():
    env = gymnasium.make(PLACEMENT, queue="O")
    env.reset()
    assert env.unwrapped.action_masks().tolist() == [True] * 9 + [False] * 31
    *_, terminated, truncated, info = env.step(9)
    assert (terminated, truncated, info["illegal"]) == (True, False, True)
    with pytest.raises(ValueError, match="call reset"):
        env.step(0)
    env.reset()
    assert env.step(0)[2:4] == (False, True)


def test_half_turns_add_a_key():
    keys = {rules: gymnasium.make(KEYS, rules=rules).unwrapped.keys for rules in RULES_WITH_KEYS}
    assert keys["tetrio"] == keys["jstris"] == (*keys["guideline"][:-1], "half", "wait")


def test_a_bag_deals_its_content():
    env = gymnasium.make(PLACEMENT, randomizer="bag", deal="SZZ", preview=5)
    for seed in range(10):
        letters = [omino.PIECES[piece] for piece in env.reset(seed=seed)[0]["pieces"]]
        assert sorted(letters[:3]) == sorted(letters[3:]) == ["S", "Z", "Z"]


def test_rules_and_kicks_come_from_files(tmp_path):
    rules, kicks = tmp_path / "rules.json", tmp_path / "kicks.properties"
    rules.write_text('{"base": "tetrio", "hold": false}')
    turns = ("NE", "ES", "SW", "WN", "EN", "SE", "WS", "NW")
    kicks.write_text("".join(f"IJLOSTZ.{turn}=(0,0)\n" for turn in turns))
    env = gymnasium.make(KEYS, rules=rules, kicks=kicks).unwrapped
    assert env.keys == ("left", "right", "cw", "down", "drop", "ccw", "wait")
    env.reset(seed=1)
    saved = pickle.dumps(env)
    kicks.unlink()
    assert pickle.loads(saved).keys == env.keys
    kicks.write_text("T.NE=(0,0")
    with pytest.raises(ValueError, match=r"kicks\.properties:1: "):
        omino.evaluate("dt20", rules, kicks=kicks)


def test_hold_spins_and_attack_under_guideline():
    options = {"board": "####....../###...####/####.#####", "queue": "OTI", "reward": "attack"}
    env = gymnasium.make(PLACEMENT, rules="guideline", **options)
    observation, _ = env.reset()
    observation, reward, *_, info = env.step(observation["attack"].argmax())
    assert (reward, info["attack"], info["lines"]) == (4, 4, 2)
    assert omino.PIECES[observation["hold"][0]] == "O"
    assert (observation["back_to_back"][0], observation["combo"][0]) == (1, 1)

    env = gymnasium.make(KEYS, rules="guideline", queue="OTI", hold="S")
    env.reset()
    observation = press(env, "hold", "hold")[0]
    assert [omino.PIECES[observation[name][0]] for name in ("pieces", "hold")] == ["S", "O"]
    assert observation["can_hold"][0] == 0


def test_garbage_waits_and_rises():
    env = gymnasium.make(PLACEMENT, rules="guideline", garbage=1, reward="score")
    steps = list(transitions(env, 10))
    assert any(after["waiting"][0] for _, _, after, *_ in steps)
    assert steps[-1][2]["board"].sum() > 4 * 10
    assert sum(step[3] for step in steps) == steps[-1][4]["score"]


@pytest.mark.parametrize("rules", RULES_WITH_KEYS)
def test_gravity_pulls_and_locks(rules):
    env = gymnasium.make(KEYS, rules=rules, gravity=3, queue="OO")
    start = env.reset()[0]["falling"]
    assert np.array_equal(press(env, "wait", "wait")[0]["falling"], start)
    assert np.array_equal(press(env, "wait")[0]["falling"], np.roll(start, 1, 0))
    assert press(env, *["wait"] * 3 * 20)[4]["pieces"] == 1


@pytest.mark.parametrize("copies", [True, False])
def test_observations_are_kept_unless_copy_is_off(copies):
    envs = gymnasium.make_vec(PLACEMENT, 2, copy=copies, afterstates=False)
    first, _ = envs.reset(seed=1)
    envs.step(best_action(first))
    assert first["board"].any() != copies and "afterstates" not in first


def test_an_observation_that_is_no_copy_outlives_its_environment():
    envs = gymnasium.make_vec(PLACEMENT, 64, board="####....##", copy=False)
    observation, _ = envs.reset(seed=1)
    expected = copy.deepcopy(observation)
    del envs
    gc.collect()
    gymnasium.make_vec(PLACEMENT, 64).reset(seed=2)  # would take over freed memory
    assert data_equivalence(observation, expected, exact=True)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("queue", [None, "TISZLJO" * 3])
def test_a_copy_goes_on_alone_with_the_same_pieces(duplicate, queue):
    env = gymnasium.make(PLACEMENT, rules="guideline", queue=queue).unwrapped
    observation = list(transitions(env, 5))[-1][2]
    twin, actions, results = duplicate(env), [], []
    for _ in range(10):
        actions.append(best_action(results[-1][0] if results else observation))
        results.append(env.step(actions[-1]))
    del env
    for action, result in zip(actions, results, strict=True):
        assert data_equivalence(twin.step(action), result, exact=True)


@every_env
def test_frames_keep_their_size_and_show_the_game(name, rules):
    env = gymnasium.make(name, rules=rules, render_mode="rgb_array")
    frames = [env.render() for _ in transitions(env, 6)]
    assert len({frame.shape for frame in frames}) == 1
    assert len({frame.tobytes() for frame in frames}) > 1


def test_ansi_honours_no_color(monkeypatch):
    env = gymnasium.make(PLACEMENT, render_mode="ansi")
    env.reset()
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\033[" in env.render()
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\033[" not in env.render()


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        (KEYS, {"rules": "simple"}, "the simple rules have no keys"),
        (KEYS, {"gravity": 256}, "gravity must be 255 or less"),
        (PLACEMENT, {"size": (17, 20)}, "cannot be 17x20"),
        (PLACEMENT, {"reward": "fame"}, "no reward 'fame'"),
        (PLACEMENT, {"reward": "attack"}, "no attack"),
        (PLACEMENT, {"tucks": 10**6}, "too many"),
        (PLACEMENT, {"gravity": 1}, "no option 'gravity'"),
        (PLACEMENT, {"render_mode": "human"}, "no render_mode"),
        (PLACEMENT, {"afterstates": "no"}, "afterstates must be True or False"),
        (PLACEMENT, {"autoreset_mode": "same"}, "no autoreset_mode 'same'; they are NextStep"),
        (PLACEMENT, {"max_episode_steps": 0}, "max_episode_steps must be 1 or more"),
        (PLACEMENT, {"num_envs": 0}, "num_envs must be 1 or more"),
    ],
)
def test_bad_options_name_their_cause(name, options, words):
    with pytest.raises((ValueError, TypeError), match=re.escape(words)):
        gymnasium.make_vec(name, **options)


@every_env
def test_an_episode_may_start_from_its_own_position(name, rules):
    start = {"board": "#...#/##.##", "queue": "ITOSZ"}
    if "hold" in gymnasium.make(name, rules=rules).observation_space.spaces:
        start["hold"] = "L"
    env, twin = (gymnasium.make(name, rules=rules, size="5x10", **own) for own in ({}, start))
    usual = env.reset(seed=1)
    result = env.reset(seed=1, options=start)
    assert data_equivalence(result, twin.reset(seed=1), exact=True)
    has_ended = False
    while not has_ended:
        action = best_action(result[0]) if name == PLACEMENT else env.unwrapped.keys.index("drop")
        result = env.step(action)
        assert data_equivalence(result, twin.step(action), exact=True)
        has_ended = result[2] or result[3]
    assert data_equivalence(env.reset(seed=1), usual, exact=True)


def test_a_reset_keeps_what_its_options_leave_out():
    row = [[1, 1, 1, 1, 0, 0, 0, 0, 1, 1]]
    env = gymnasium.make(PLACEMENT, rules="guideline", board=row, queue="TI", hold="S")

    def position(**options):
        seen = env.reset(options=options)[0]
        return drawing(seen["board"]), seen["pieces"][0], seen["hold"][0]

    s, t, z, none = *map(omino.PIECES.index, "STZ"), 7
    assert position(queue="Z") == ("####....##", z, s)
    assert position(board="", hold="") == ("", t, none)
    assert position(board=np.eye(2, 10)) == ("#........./.#........", t, s)
    assert position(board=env.reset()[0]["board"]) == position() == ("####....##", t, s)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"options": {"bord": "#"}}, "no option 'bord'; they are board, queue, hold"),
        ({"options": ["board"]}, "options must be a dict"),
        ({"options": {"board": "#" * 11}}, "board"),
        ({"options": {"board": 5}}, "board must be rows like"),
        ({"options": {"board": "#.........", "queue": "TX"}}, "'X' is no piece"),
        ({"options": {"hold": "T"}}, "no hold"),
        ({"seed": -1}, "seed must be 0 or more"),
        ({"seed": 1.5}, "seed must be a whole number"),
    ],
)
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_refused_reset_names_its_cause_and_changes_nothing(make, arguments, words):
    env = make(PLACEMENT).unwrapped
    env.reset(seed=1)
    before = env.clone_state()
    with pytest.raises((ValueError, TypeError), match=re.escape(words)):
        env.reset(**{"seed": 2, **arguments})
    assert env.clone_state() == before


def test_a_reset_warns_once_of_what_it_skips():
    with pytest.warns(omino.InputWarning) as heard:
        gymnasium.make_vec(PLACEMENT, 3).reset(options={"board": "My board\n####....##"})
    assert [warning.filename for warning in heard] == [__file__]


def test_a_seed_may_have_any_size():
    env = gymnasium.make(PLACEMENT, preview=6)

    def pieces(seed):
        return tuple(env.reset(seed=seed)[0]["pieces"])

    seeds = [0, 1, 2**64 - 1, 2**64, 2**64 + 1, 2**128, 10**100]
    assert len({*map(pieces, seeds)}) == len({*map(pieces, seeds * 2)}) == len(seeds)
    assert env.unwrapped.np_random_seed == 10**100


@every_env
def test_a_restored_state_looks_as_it_did(name, rules):
    """So the arrays that steps only amend are also held to those that are written anew."""
    options = {"rules": rules, "size": "5x12", "garbage": 0.3 * (rules not in ("simple", "tetrix"))}
    env, other = (gymnasium.make(name, **options).unwrapped for _ in range(2))
    for _, _, after, _, info in transitions(env, 300):
        other.restore_state(env.clone_state())
        assert data_equivalence(other.observe(), (after, info), exact=True)


@pytest.mark.parametrize("start", [None, {"queue": "TISZLJOTI"}])
def test_a_restored_state_has_the_same_future(start):
    def future(env):
        steps = [env.step(best_action(env.observe()[0])) for _ in range(6)]
        return [*steps, env.reset()]

    env = gymnasium.make(PLACEMENT, rules="guideline", garbage=0.5).unwrapped
    env.step(best_action(env.reset(seed=1, options=start)[0]))
    state, expected = env.clone_state(), future(env)
    env.reset(seed=2, options={"queue": "O"})
    env.restore_state(state)
    assert data_equivalence(future(env), expected, exact=True)


def test_a_state_fits_only_its_like():
    env = gymnasium.make(PLACEMENT, rules="guideline").unwrapped
    env.reset(seed=1)
    state = env.clone_state()
    for other in (gymnasium.make(PLACEMENT), gymnasium.make(KEYS)):
        with pytest.raises(ValueError, match="other options"):
            other.unwrapped.restore_state(state)
    for damaged in (b"", state[:-1], state * 2, state[::-1]):
        with pytest.raises(ValueError, match="damaged"):
            env.restore_state(damaged)
    with pytest.raises(TypeError, match="state must be the bytes"):
        env.restore_state("state")


def test_a_pickle_leaves_out_the_space_unless_that_was_replaced():
    env = gymnasium.make(PLACEMENT, rules="guideline").unwrapped
    assert env.reset()[0] in env.observation_space
    assert len(pickle.dumps(env)) < 10_000
    env.observation_space = gymnasium.spaces.Discrete(3)
    assert copy.deepcopy(env).observation_space == gymnasium.spaces.Discrete(3)


def test_there_is_no_game_before_the_first_reset():
    envs = gymnasium.make_vec(PLACEMENT, 2, render_mode="ansi")
    for method in (lambda: envs.step([0, 0]), envs.render, envs.action_masks, envs.clone_state):
        with pytest.raises(ValueError, match="call reset"):
            method()


def test_refused_actions_change_no_game():
    envs = gymnasium.make_vec(PLACEMENT, 2)
    envs.reset(seed=1)
    for actions in ([0, 40], [0, -1], [0], [0.0, 0.5]):
        with pytest.raises(ValueError, match=r"no action|2 integers"):
            envs.step(actions)
    assert envs.step([0, 0])[4]["pieces"].tolist() == [1, 1]


def test_the_example_learns():
    example = runpy.run_path(Path(__file__).parents[2] / "examples" / "learn.py")
    weights = example["learn"](generations=2)
    assert omino.evaluate(weights, size="10x10", games=20).mean_lines > 10  # by chance: 0


def test_a_copy_does_not_depend_on_the_rules_file_or_dict():
    rules = omino.rules("tetrio")
    Path("mine.json").write_text(json.dumps(rules))
    envs = [gymnasium.make(KEYS, rules=given).unwrapped for given in (rules, "mine.json")]
    rules["preview"] = 1
    Path("mine.json").unlink()
    for env in envs:
        env.reset(seed=1)
        assert data_equivalence(pickle.loads(pickle.dumps(env)).step(0), env.step(0))
