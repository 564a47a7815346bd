"""Steps a second of the learning environments, beside Gymnasium's CartPole, and their memory.

    python benchmarks/learning.py [STEPS]

Actions are random among those allowed, and picking them is not timed.
"""

import sys
import time

import gymnasium
import psutil
from timing import header, row

import warroom.rl

GAMES, ROUNDS, WARROOM = 256, 7, "warroom.rl:Warroom-v0"


def rate(env, steps):
    seconds = 0.0
    for _ in range(steps):
        action = env.action_space.sample()
        start = time.perf_counter()
        _, _, terminated, truncated, _ = env.step(action)
        if terminated is True or truncated is True:
            env.reset()
        seconds += time.perf_counter() - start
    return steps * getattr(env, "num_envs", 1) / seconds


def self_play_rate(env, steps):
    seconds = 0.0
    for _ in range(steps):
        action = env.action_space(env.agent_selection).sample()
        start = time.perf_counter()
        env.step(action)
        if any(env.last()[2:4]):
            env.reset()
        seconds += time.perf_counter() - start
    return steps / seconds


def main(total="10_000_000"):
    batch = gymnasium.make_vec(WARROOM, GAMES, opponents=["greedy"] * 3)
    cart_pole = gymnasium.make_vec("CartPole-v1", GAMES, vectorization_mode="sync")
    works = {
        "CartPole, 256 in a sync vector": (rate, cart_pole, 100),
        "256 games against three `greedy`": (rate, batch, 600),
        "One game against three `greedy`": (rate, gymnasium.make(WARROOM), 5000),
        "Self-play": (self_play_rate, warroom.rl.env(), 5000),
    }
    for _, env, _ in works.values():
        env.reset(seed=1)
    rounds = [[time_it(*given) for time_it, *given in works.values()] for _ in range(ROUNDS)]
    rates = [sorted(column)[ROUNDS // 2] for column in zip(*rounds, strict=True)]
    header("Environment", "Steps a second", "Against CartPole")
    for name, own in zip(works, rates, strict=True):
        row(name, f"{own:,.0f}", f"{own / rates[0]:.1f}×")
    sizes = [psutil.Process().memory_info().rss]
    for _ in range(4):
        rate(batch, int(total) // GAMES // 4)
        sizes.append(psutil.Process().memory_info().rss)
    print(f"\nMB over {int(total):,} more steps:", ", ".join(f"{size / 1e6:.1f}" for size in sizes))


if __name__ == "__main__":
    main(*sys.argv[1:])
