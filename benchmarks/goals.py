"""How much `greedy` and `marshal` gain by playing for the goal.

    python benchmarks/goals.py [BOT [GAMES [SEED]]]

Each plays three copies of itself that ignore the goal, so an even share is 25%.
"""

import sys

from timing import header, row

import warroom
from warroom.bots.greedy import GreedyPilot
from warroom.bots.marshal.bot import Marshal

MODES = (
    ["missions"],
    ["risiko-game"],
    ["capitals"],
    ["global-domination", "capital-conquest"],
    ["global-domination", "seventy-percent"],
    ["global-domination", "five-rounds"],
)
SEED = 1000
"""The bots were tuned on lower seeds."""


class AimlessGreedy(warroom.Bot):
    _pilot = GreedyPilot


class AimlessMarshal(Marshal):
    _pilot = GreedyPilot

    def _sit(self, view):
        super()._sit(view)
        self._evaluator.features.goal.ignored = self._search.goal.ignored = True
        self._search.simulator.guard.ignored, self._guarding = True, False


TABLES = {"greedy": (AimlessGreedy, 20_000), "marshal": (AimlessMarshal, 400)}


def main(only: str = "", games: str = "", seed: str = "") -> None:
    header("Bot", "Rules", "Games", "Share", "95% interval")
    for name in [only] if only else TABLES:
        aimless, usual = TABLES[name]
        for rules in MODES:
            result = warroom.tournament(
                [name, *[aimless] * 3],
                games=games or usual,
                seed=seed or SEED,
                rules=rules,
                hang_limit=None,
            )
            if result.faults:
                sys.exit(f"A bot forfeited: {result.faults[0]}")
            _, _, share, low, high, _ = result.players[0]
            interval = f"{low:.1%} to {high:.1%}"
            row(name, " ".join(rules), f"{result.games:,}", f"{share:.1%}", interval)


if __name__ == "__main__":
    main(*sys.argv[1:])
