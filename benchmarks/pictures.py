"""The CPU time of the board's pictures, of the environments' frames, and of a game's rows.

python benchmarks/pictures.py
"""

import io
import time

import gymnasium
from timing import duration, header, row

import warroom

STEPS = 200


def seconds(work, *given):
    start = time.process_time()
    work(*given)
    return time.process_time() - start


def as_png(position):
    position.plot().savefig(io.BytesIO(), format="png")


def record(env):
    for _ in range(STEPS):
        if any(env.step(env.action_space.sample())[2:4]):
            env.reset()
        env.render()


def main():
    as_png(warroom.Game(4, map=warroom.generate_map(12, seed=1)).position())  # loads Matplotlib
    header("Territories", "The first SVG", "A later one", "PNG", "Frames a second")
    for map in warroom.load_map("classic"), *(warroom.generate_map(n, seed=7) for n in (200, 1000)):
        position = warroom.Game(4, map=map, seed=1).run("greedy", 2).position()
        times = [seconds(position._repr_svg_) for _ in range(2)] + [seconds(as_png, position)]
        env = gymnasium.make("warroom.rl:Warroom-v0", position=position, render_mode="rgb_array")
        env.reset(seed=1)
        env.action_space.seed(1)
        row(
            f"{len(map.territories):,}",
            *[duration(t) for t in times],
            f"{STEPS / seconds(record, env):.0f}",
        )
    game = warroom.Game(6, seed=1).run("random", 1500)
    print(f"\nby_turn, {game.turns:,} turns: {duration(seconds(game.by_turn))}")


if __name__ == "__main__":
    main()
