"""What `evaluator_features=True` adds to the CPU time of a step in each learning environment.

    python benchmarks/learning_features.py

Both forms replay the same random actions, in turns, and each figure is the least of seven runs.
"""

import time
from functools import partial

import gymnasium
from timing import header, row

import warroom.rl

GAMES, ROUNDS, WARROOM = 256, 7, "warroom.rl:Warroom-v0"


def step(env, action):
    _, _, terminated, truncated, _ = env.step(action)
    if terminated is True or truncated is True:
        env.reset()


def self_play_step(env, action):
    env.step(action)
    if any(env.last()[2:4]):
        env.reset()


def random_actions(env, take_step, steps):
    env.reset(seed=1)
    actions = []
    for seed in range(steps):
        space = env.action_space
        space = space(env.agent_selection) if callable(space) else space
        space.seed(seed)
        actions.append(space.sample())
        take_step(env, actions[-1])
    return actions


def microseconds(env, take_step, actions):
    env.reset(seed=1)
    start = time.process_time()
    for action in actions:
        take_step(env, action)
    return 1e6 * (time.process_time() - start) / len(actions) / getattr(env, "num_envs", 1)


def main():
    works = {
        "A batch of 256 games": (partial(gymnasium.make_vec, WARROOM, GAMES), step, 400),
        "One game": (partial(gymnasium.make, WARROOM), step, 5000),
        "Self-play": (warroom.rl.env, self_play_step, 5000),
    }
    header("Environment", "µs a step", "With the features", "Ratio")
    for name, (make, take_step, steps) in works.items():
        envs = make(), make(evaluator_features=True)
        actions = random_actions(envs[0], take_step, steps)
        rounds = [[microseconds(env, take_step, actions) for env in envs] for _ in range(ROUNDS)]
        plain, full = map(min, zip(*rounds, strict=True))
        row(name, f"{plain:.1f}", f"{full:.1f}", f"{full / plain:.1f}×")


if __name__ == "__main__":
    main()
