"""How much `greedy` and `marshal` gain by helping their teammates.

    python benchmarks/teams.py [greedy|marshal [GAMES [SEED]]]

A team plays as many copies of itself that play as if alone, so an even share is 50%.
"""

import sys
from dataclasses import replace
from math import sqrt
from operator import attrgetter
from statistics import fmean
from unittest.mock import patch

from timing import header, row

import warroom
from warroom.bots import tactics
from warroom.bots.chase import ChasingPilot
from warroom.bots.marshal import opening
from warroom.bots.marshal.bot import Marshal
from warroom.evaluate.network import NetworkEvaluator
from warroom.game.pilot import board_of
from warroom.search.turn_search import TurnSearch

TABLES = ((["doubles"], 2), (["doubles", "conquer-club"], 2), (["triples"], 3))
SEED = 1_000_000
"""The bots were tuned on lower seeds."""


class LoneGreedy(warroom.Bot):
    _pilot = ChasingPilot


class LoneMarshal(Marshal):
    """It judges positions as if there were no teams. Only its attacks spare its teammates."""

    _pilot = ChasingPilot

    def claim(self, view):
        with patch.object(opening, "own_side", lambda view: (view.me,)):
            return super().claim(view)

    def fortify(self, view):
        own_fronts = attrgetter("fronts")
        with (
            patch("warroom.bots.marshal.bot.team_fronts", own_fronts),
            patch.object(tactics, "team_fronts", own_fronts),
        ):
            return super().fortify(view)

    def _sit(self, view):
        is_new = board_of(view) is not self._board
        super()._sit(view)
        if is_new:
            rules = replace(view.rules, game=replace(view.rules.game, team_size=1))
            alone = board_of(warroom.Game(len(view.players), rules=rules, map=view.map).view(0))
            self._evaluator = NetworkEvaluator(alone, self._network(), choosing=True)
            self._search = TurnSearch(self._board, self._evaluator, self.effort)


def team_won(bot, lone, rules, size, number):
    """Each deal is played twice, with the sides swapped. None if the game found no winner."""
    deal, side = divmod(number, 2)
    game = warroom.Game(2 * size, rules=rules, seed=deal)
    game.run([bot if seat % 2 == side else lone for seat in range(2 * size)])
    if game.faults:
        sys.exit(f"A bot forfeited: {game.faults[0]}")
    return None if game.winner is None else game.winner == side


def interval(wins):
    """The share of the wins, and half of its 95% interval, with the deals as the samples."""
    points = [0.5 if won is None else won for won in wins]
    deals = [fmean(points[first : first + 2]) for first in range(0, len(points), 2)]
    share = fmean(deals)
    return share, 1.96 * sqrt(fmean((deal - share) ** 2 for deal in deals) / (len(deals) - 1))


def contest(bot, lone, games, seed):
    header("Bot", "Rules", "Games", "Share", "95% interval")
    for rules, size in TABLES:
        numbers = range(2 * seed, 2 * seed + games)
        share, half = interval([team_won(bot, lone, rules, size, number) for number in numbers])
        ends = f"{share - half:.1%} to {share + half:.1%}"
        row(bot, " ".join(rules), f"{games:,}", f"{share:.1%}", ends)


def main(only: str = "", count: str = "", seed: str = "") -> None:
    first = int(seed or SEED)
    if only in ("", "greedy"):
        contest("greedy", LoneGreedy, int(count or 4_000), first)
    if only in ("", "marshal"):
        contest("marshal", LoneMarshal, int(count or 200), first)


if __name__ == "__main__":
    main(*sys.argv[1:])
