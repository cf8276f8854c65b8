"""`make_vec` against Gymnasium's own `SyncVectorEnv` of single environments."""

import copy
import pickle
import re

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers
from test_envs import KEYS, PLACEMENT, best_action, every_env

COUNT = 4
every_mode = pytest.mark.parametrize("mode", AutoresetMode)


def assert_same(one, other):
    assert data_equivalence(one, other, exact=True)


def native_and_naive(name, mode=AutoresetMode.NEXT_STEP, count=COUNT, **options):
    options = {"size": "5x8", "max_episode_steps": 9, **options}
    return (
        gymnasium.make_vec(name, count, autoreset_mode=mode, **options),
        gymnasium.make_vec(name, count, "sync", {"autoreset_mode": mode}, **options),
    )


def play(envs, steps, **start):
    """All that resets and steps give. Actions are legal but for a few, if there is a mask."""
    random = np.random.default_rng(1)
    results = [envs.reset(**copy.deepcopy(start))]
    for _ in range(steps):
        draws = random.random((envs.num_envs, envs.unwrapped.single_action_space.n))
        if "action_mask" in envs.unwrapped.single_observation_space.spaces:
            draws += np.array(envs.unwrapped.call("action_masks")) * (random.random() < 0.95)
        results.append(envs.step(draws.argmax(axis=1)))
        has_ended = results[-1][2] | results[-1][3]
        if envs.metadata["autoreset_mode"] is AutoresetMode.DISABLED and has_ended.any():
            results.append(envs.reset(options={"reset_mask": has_ended}))
    return results


@every_env
@every_mode
def test_it_plays_the_episodes_of_single_ones(name, rules, mode):
    native, naive = native_and_naive(name, mode, rules=rules, render_mode="ansi")
    assert native.metadata == naive.metadata
    assert native.observation_space == naive.observation_space
    assert native.action_space == naive.action_space
    for start in (
        {"seed": 2**64 - 2},
        {"options": {"board": "##.##", "queue": "TIO"}},
        {"seed": [9, 9, None, 10**30]},
        {"seed": 5, "options": {"reset_mask": np.arange(COUNT) % 2 == 0, "board": "#...#"}},
    ):
        assert_same(play(native, 12, **start), play(naive, 12, **start))
        assert native.render() == naive.render()


def test_hundreds_of_games_each_get_their_own_key():
    native, naive = native_and_naive(KEYS, count=260)
    assert_same(play(native, 4, seed=1), play(naive, 4, seed=1))


def boards(envs):
    space = envs.single_observation_space["board"]
    return wrappers.TransformObservation(
        envs, lambda seen: seen["board"], single_observation_space=space
    )


WRAPPERS = {
    "list": wrappers.DictInfoToList,
    "filter": lambda envs: wrappers.FilterObservation(envs, ["board", "pieces"]),
    "flatten": wrappers.FlattenObservation,
    "transform": boards,
    "dtype": lambda envs: wrappers.DtypeObservation(boards(envs), np.float32),
    "reshape": lambda envs: wrappers.ReshapeObservation(boards(envs), (8, 5, 1)),
    "normalize": lambda envs: wrappers.NormalizeObservation(wrappers.FlattenObservation(envs)),
    "action": lambda envs: wrappers.TransformAction(envs, lambda actions: actions // 2),
    "reward": lambda envs: wrappers.TransformReward(envs, lambda rewards: rewards + 1),
    "clip reward": lambda envs: wrappers.ClipReward(envs, 0.25, 0.5),
    "normalize reward": wrappers.NormalizeReward,
}
# Gymnasium refuses these for any environment.
REFUSED = {
    AutoresetMode.NEXT_STEP: (),
    AutoresetMode.SAME_STEP: ("filter", "flatten", "transform", "dtype", "reshape", "normalize"),
    AutoresetMode.DISABLED: ("normalize",),
}


@pytest.mark.parametrize(
    ("mode", "wrapper"), [(m, w) for m in AutoresetMode for w in WRAPPERS if w not in REFUSED[m]]
)
def test_a_wrapper_gives_what_it_does_over_single_ones(mode, wrapper):
    native, naive = map(WRAPPERS[wrapper], native_and_naive(PLACEMENT, mode))
    assert_same(play(native, 12, seed=1), play(naive, 12, seed=1))


@every_mode
def test_the_recorded_statistics_are_those_of_the_episodes(mode):
    envs = gymnasium.make_vec(PLACEMENT, 16, size="4x8", autoreset_mode=mode.value)
    lines = 0
    for *step, info in play(wrappers.RecordEpisodeStatistics(envs), 30, seed=1):
        if "episode" in info:
            ended, last = step[2], info.get("final_info", info)
            assert np.array_equal(info["episode"]["r"][ended], last["lines"][ended])
            assert np.array_equal(info["episode"]["l"][ended], last["pieces"][ended] + 1)
            lines += last["lines"][ended].sum()
    assert lines > 0


@every_mode
@pytest.mark.parametrize("name", [PLACEMENT, KEYS])
def test_what_it_returns_is_the_callers_own(name, mode):
    def kept_and_spoiled(method):
        def wrapped(*arguments, **keywords):
            result = method(*arguments, **keywords)
            kept = copy.deepcopy(result)
            for array in (*result[0].values(), *result[1:-1], *result[-1].values()):
                if isinstance(array, np.ndarray):
                    array.fill(1)
            return kept

        return wrapped

    expected = play(native_and_naive(name, mode)[0], 12, seed=1)
    for copies in (True, False):
        envs = gymnasium.make_vec(
            name, COUNT, size="5x8", max_episode_steps=9, autoreset_mode=mode, copy=copies
        )
        envs.reset, envs.step = kept_and_spoiled(envs.reset), kept_and_spoiled(envs.step)
        assert_same(play(envs, 12, seed=1), expected)


def test_each_game_answers_calls_as_a_single_one_does():
    native, naive = native_and_naive(PLACEMENT, render_mode="ansi")
    for envs in (native, naive):
        envs.reset(seed=7)
        envs.set_attr("label", list("abcd"))
        with pytest.raises(AttributeError, match="colour"):
            envs.get_attr("colour")
    for name in ("label", "np_random_seed", "metadata", "action_space", "observation_space"):
        assert native.get_attr(name) == naive.get_attr(name)
    for name in ("action_masks", "render", "clone_state"):
        assert_same(native.call(name), naive.call(name))
    assert native.get_attr("spec")[0].id == PLACEMENT
    assert len({envs.get_attr("keys") for envs in native_and_naive(KEYS)}) == 1


def test_it_takes_what_gymnasium_make_does():
    envs = gymnasium.make_vec(PLACEMENT, 2, max_episode_steps=-1, disable_env_checker=True)
    twin = gymnasium.make_vec(envs.spec)
    observation, _ = envs.reset(seed=1)
    assert_same(observation, twin.reset(seed=1)[0])
    for _ in range(50):
        observation, _, _, truncated, _ = envs.step(best_action(observation))
        assert not truncated.any()


def test_a_game_that_has_ended_ignores_its_action_or_waits_for_a_reset():
    envs = gymnasium.make_vec(PLACEMENT, 2)
    waiting = gymnasium.make_vec(PLACEMENT, 2, autoreset_mode="Disabled")
    for each in (envs, waiting):
        each.reset(options={"queue": "OO"})
        assert each.step([0, 39])[2].tolist() == [False, True]
    assert envs.step([0, -1])[4]["pieces"].tolist() == [2, 0]
    with pytest.raises(ValueError, match="game 1 has ended"):
        waiting.step([0, 0])


@pytest.mark.parametrize(
    ("mask", "words"),
    [
        ([True, False], "reset_mask must be a numpy array"),
        (np.ones(2), "reset_mask must have the dtype bool"),
        (np.ones(3, bool), "reset_mask must have the shape (2,)"),
        (np.zeros(2, bool), "reset_mask must choose at least one game"),
        (np.array([True, False]), "the first reset() must start every game"),
    ],
)
def test_a_bad_reset_mask_names_its_cause(mask, words):
    with pytest.raises((ValueError, TypeError), match=re.escape(words)):
        gymnasium.make_vec(PLACEMENT, 2).reset(options={"reset_mask": mask})


def test_one_state_fans_out_over_every_action():
    env = gymnasium.make(PLACEMENT, size="4x8").unwrapped
    env.reset(seed=1, options={"board": "##..", "queue": "OIT"})
    state, envs = env.clone_state(), gymnasium.make_vec(PLACEMENT, 16, size="4x8")
    envs.restore_state(state)
    rewards = envs.step(np.arange(16))[1]
    assert rewards.tolist() == [0, 0, 1] + [0] * 13
    for action, child in enumerate(envs.clone_state()):
        env.restore_state(state)
        env.step(action)
        assert env.clone_state() == child


def test_a_list_of_states_restores_some_games_or_none():
    envs = gymnasium.make_vec(KEYS, 3)
    envs.reset(seed=1)
    first, second, third = envs.clone_state()
    envs.restore_state([third, None, first])
    with pytest.raises(ValueError, match="damaged"):
        envs.restore_state([first, first, b"?"])
    with pytest.raises(ValueError, match="2 states for 3 games"):
        envs.restore_state([first, first])
    assert envs.clone_state() == (third, second, first)


@every_mode
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alone(duplicate, mode):
    envs = native_and_naive(PLACEMENT, mode)[0]
    play(envs, 2, seed=1, options={"queue": "TISZLJO"})
    twin, start = duplicate(envs), {"options": {"reset_mask": np.arange(COUNT) == 0}}
    assert_same(play(envs, 12, **start), play(twin, 12, **start))
