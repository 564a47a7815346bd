"""The cost of going back in a long game, against the same in a short one.

python benchmarks/history.py
"""

from timing import header, slower

import warroom


def main() -> None:
    short, long = (warroom.Game(6, seed=1).run("random", turns) for turns in (30, 1500))
    print(f"The games have {len(long.history):,} and {len(short.history):,} moves.\n")
    header("Work", "Long game", "Short game", "Ratio")

    def scrub(game: warroom.Game) -> None:
        for tenth in range(1, 10):
            game.at(len(game.history) * tenth // 10)

    def search(game: warroom.Game) -> None:
        game.play(game.undo().move)

    slower("`at`, for nine points of the game", lambda: scrub(long), lambda: scrub(short))
    slower("`undo`, and the move again", lambda: search(long), lambda: search(short))


if __name__ == "__main__":
    main()
