"""How much `greedy` and `marshal` gain by helping their teammates, and how good teams' chances are.

    python benchmarks/teams.py [greedy|marshal|chances [GAMES [SEED]]]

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
"""The bots were tuned, and the chances fitted, on lower seeds."""
PLAYOUTS = 40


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


def positions(count, seed):
    """From the second to the fifth round of games among marshals."""
    for number in range(count):
        rules, size = TABLES[number % len(TABLES)]
        game = warroom.Game(2 * size, rules=rules, seed=seed + number)
        if not game.run("marshal", turns=2 * size + number * 5 % (8 * size)).over:
            yield game.position().seen_by(None)


def chances(count, seed):
    """The root of the mean squared error, with the playouts' own noise taken off."""
    errors = {"Even chances": [], "The first guess": [], "An effort of 1": []}
    for position in positions(count, seed):
        games = [position.game(seed=seed + n).run("marshal") for n in range(PLAYOUTS)]
        truth = fmean(game.winner == 0 for game in games)
        noise = truth * (1 - truth) / (PLAYOUTS - 1)
        guesses = [0.5, *[warroom.win_chances(position, effort=effort)[0] for effort in (0, 1)]]
        for found, guess in zip(errors.values(), guesses, strict=True):
            found.append((guess - truth) ** 2 - noise)
    header("Estimate", "Positions", "Error, in points")
    for name, found in errors.items():
        row(name, len(found), f"{100 * sqrt(max(fmean(found), 0)):.1f}")


def main(only: str = "", count: str = "", seed: str = "") -> None:
    first = int(seed or SEED)
    if only in ("", "greedy"):
        contest("greedy", LoneGreedy, int(count or 4_000), first)
    if only in ("", "marshal"):
        contest("marshal", LoneMarshal, int(count or 200), first)
    if only in ("", "chances"):
        chances(int(count or 36), first)


if __name__ == "__main__":
    main(*sys.argv[1:])
