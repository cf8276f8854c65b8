"""Learns to play from nothing, by the cross-entropy method on the nine features.

Each generation draws weights from a Gaussian, plays one game with each in a vector environment, and
fits the Gaussian to the best tenth. Games on a low board end soon, and teach the same lessons.
"""

import gymnasium
import numpy as np
from numpy.typing import NDArray

import omino

PLAYERS = 200
GENERATIONS = 12
MOST_PIECES = 3000


def play(envs: gymnasium.vector.VectorEnv, weights: NDArray[np.float32]) -> NDArray[np.float64]:
    """The lines that each row of weights clears in one game."""
    observation, _ = envs.reset()
    lines, playing = np.zeros(PLAYERS), np.ones(PLAYERS, bool)
    while playing.any():
        values = (observation["features"] @ weights[:, :, None])[:, :, 0]
        actions = np.where(observation["action_mask"], values, -np.inf).argmax(axis=1)
        observation, reward, terminated, truncated, _ = envs.step(actions)
        lines += reward * playing
        playing &= ~(terminated | truncated)
    return lines


def learn(seed: int = 1, generations: int = GENERATIONS) -> NDArray[np.float64]:
    envs = gymnasium.make_vec(
        "omino/Placement-v0",
        PLAYERS,
        size="10x8",
        afterstates=False,
        max_episode_steps=MOST_PIECES,
    )
    envs.reset(seed=seed)
    random = np.random.default_rng(seed)
    mean, spread = np.zeros(len(omino.FEATURES)), np.full(len(omino.FEATURES), 10.0)
    for generation in range(1, generations + 1):
        weights = random.normal(mean, spread, (PLAYERS, len(mean))).astype(np.float32)
        lines = play(envs, weights)
        best = weights[lines.argsort()[-PLAYERS // 10 :]]
        mean, spread = best.mean(axis=0), np.sqrt(best.var(axis=0) + 1)  # noise keeps it exploring
        print(f"generation {generation:2}: {lines.mean():6.1f} lines a game on 10x8")
    return mean


if __name__ == "__main__":
    learned = learn()
    for name, weight in zip(omino.FEATURES, learned, strict=True):
        print(f"{name:>20} {weight:6.1f}")
    for name, agent in (("learned", learned), ("dellacherie", "dellacherie")):
        result = omino.evaluate(agent, size="10x10", games=500)
        print(f"{name}: {result.mean_lines:,.0f} ± {result.ci95:,.0f} lines a game on 10x10")
