"""Trains sb3-contrib's MaskablePPO, and compares its play before and after.

    pip install sb3-contrib
    python examples/masked_ppo.py [STEPS]

The network sees the nine features of each action. Games on a narrow board clear their first lines
by chance, so there is a reward to learn from at once.
"""

import argparse

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import FilterObservation, FlattenObservation, TransformObservation
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env

import omino  # noqa: F401 (it registers the environments)

GAMES_AT_ONCE = 16
TEST_GAMES = 48


def make_env() -> gymnasium.Env:
    env = gymnasium.make(
        "omino/Placement-v0", size="6x10", afterstates=False, max_episode_steps=500
    )
    env = FlattenObservation(FilterObservation(env, ["features"]))
    return TransformObservation(env, lambda features: features / np.float32(5), None)


def mean_lines(model: MaskablePPO) -> float:
    """On the same pieces every time, which training does not see."""
    games = make_vec_env(make_env, GAMES_AT_ONCE, seed=1000)
    return evaluate_policy(model, games, TEST_GAMES)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("steps", type=int, nargs="?", default=20_000)
    steps = parser.parse_args().steps
    torch.set_num_threads(1)  # the network is too small to share out
    games = make_vec_env(make_env, GAMES_AT_ONCE)
    model = MaskablePPO(  # it finds the masks by itself, through action_masks()
        "MlpPolicy",
        games,
        learning_rate=2e-3,
        n_steps=64,
        batch_size=256,
        n_epochs=4,
        gamma=0.9,
        seed=1,
    )
    before = mean_lines(model)
    after = mean_lines(model.learn(steps))
    print(f"lines a game on 6x10: {before:.1f} at first, and {after:.1f} after {steps:,} steps")
    if after <= before:
        raise SystemExit("it has learned nothing; try more steps")


if __name__ == "__main__":
    main()
