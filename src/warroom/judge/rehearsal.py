"""What a turn plan does in its own turn, over many quick throws of its dice."""

from collections import Counter
from math import fsum
from statistics import fmean, mode
from typing import NamedTuple

from warroom.game.game import Game
from warroom.game.moves import Attack, Fortify, Move, Occupy, Place, Trade
from warroom.game.pieces import Continent
from warroom.game.view import View
from warroom.judge.following import Follower
from warroom.judge.look_ahead import LookAhead
from warroom.judge.teams import has_won
from warroom.judge.turn_plans import TurnPlan, attacks_in

_RUN_WORK, _ORDER_WORK = 22, 3
_FIRST_SEED = 2**32
"""Trials that look ahead use lower seeds, so their dice are others."""


class Run(NamedTuple):
    """One throw of a plan's dice, up to where its orders end."""

    guess: float
    """The network's guess at the mover's chance."""
    view: View
    """The mover's, at the end."""
    taken: frozenset[str]
    out: frozenset[int]
    won: bool
    plays_on: bool
    odds: float
    """The chances of its battles, multiplied."""
    start: View
    """The board that it began on, which in fog is one fill."""


class _Odds:
    """Multiplies the chances of a run's battles as they come."""

    def __init__(self, game: Game) -> None:
        self.view, self.product = game.view(game.mover), 1.0

    def note(self, place: int, move: Move) -> None:
        if isinstance(move, Attack):
            self.product *= self.view.odds(move.source, move.target)


class Rehearsal:
    """The `runs` of a plan. `add` makes more, with the same dice as for any other plan."""

    def __init__(self, plan: TurnPlan, ahead: LookAhead, runs: int) -> None:
        self.plan, self._ahead = plan, ahead
        self.start = ahead.view
        self.targets = tuple(dict.fromkeys(str(order.attack.target) for order in attacks_in(plan)))
        self.runs: list[Run] = []
        self.fog = ahead.samples.fog
        """The mover's position, if it has fog on it. `start` is then the best guess."""
        self.add(runs)

    def add(self, runs: int) -> None:
        """Make runs until there are so many."""
        for number in range(len(self.runs), runs):
            self._ahead.count(_RUN_WORK + _ORDER_WORK * len(self.plan))
            odds = _Odds(game := self._ahead.samples.game(_FIRST_SEED + number))
            follower = Follower(game, odds.note)
            if not (plays_on := follower.follow(self.plan)):
                follower.end_turn()
            view = follower.view
            self.runs.append(
                Run(
                    self._ahead.estimator.now(view)[view.me],
                    view,
                    frozenset(name for name in self.targets if view[name].owner == view.me),
                    frozenset(p.seat for p in self.start.rivals if not view.players[p.seat].alive),
                    has_won(follower.game, view),
                    plays_on,
                    odds.product,
                    self._ahead.samples.start(_FIRST_SEED + number),
                )
            )

    @property
    def guess(self) -> float:
        return fmean(run.guess for run in self.runs)

    @property
    def wins(self) -> float:
        """The part of the runs in which it won the game at once."""
        return fmean(run.won for run in self.runs)

    @property
    def card(self) -> float:
        """The part of the runs in which it earned a card that was still to be earned."""
        if self.start.conquered or self.start.rules.game.cards == "none":
            return 0.0
        return fmean(bool(run.taken) for run in self.runs)

    @property
    def sureness(self) -> float:
        """Tells apart two plans that both succeeded in every run."""
        return fmean(run.odds for run in self.runs)

    @property
    def fog_variance(self) -> float:
        return self._ahead.fog_variance

    def shows(self, continent: Continent) -> bool:
        """Whether the mover can see who holds each of its territories."""
        hidden = self.fog.hidden_owners if self.fog else ()
        return not any(territory.number in hidden for territory in continent.territories)

    def hoped_for(self) -> Run:
        """A middling run among those that did most of what the plan is after."""
        ends = [(run.won, len(run.out), len(run.taken)) for run in self.runs]
        most = max(ends)
        if self.fog and self.fog.hidden_owners:  # a kill that needs a lucky fill is not its aim
            furthest = max(taken for _, _, taken in ends)
            most = mode(end for end in ends if end[2] == furthest)
        best = [run for run in self.runs if (run.won, len(run.out), len(run.taken)) == most]
        return sorted(best, key=lambda run: run.guess)[len(best) // 2]

    @property
    def success(self) -> float:
        """How often it wins, or else puts its players out, or else makes all of its conquests."""
        hoped = self.hoped_for()
        if hoped.won:
            return self.wins
        if hoped.out:
            return fmean(run.out >= hoped.out for run in self.runs)
        return fmean(len(run.taken) == len(self.targets) for run in self.runs)


class StepFigures(NamedTuple):
    """By order: its usual armies, the usual move-in, and what the network makes of it."""

    armies: list[int]
    move_ins: list[int | None]
    gains: list[float]


def step_figures(plan: TurnPlan, ahead: LookAhead, runs: int) -> StepFigures:
    """The gains start from the board as it stands, with no armies placed."""
    armies, move_ins = [Counter[int]() for _ in plan], [Counter[int]() for _ in plan]
    gains = [[0.0] * runs for _ in plan]
    for number in range(runs):
        ahead.count(_RUN_WORK + _ORDER_WORK * 2 * len(plan))
        noting = _StepNotes(ahead, _FIRST_SEED + number)
        noting.follower.follow(plan)
        for place, count in noting.armies.items():
            armies[place][count] += 1
        for place, count in noting.move_ins.items():
            move_ins[place][count] += 1
        for place, gain in noting.gains.items():
            gains[place][number] = gain
    return StepFigures(
        [_middle(counts) or 0 for counts in armies],
        [_middle(counts) for counts in move_ins],
        [fsum(row) / runs for row in gains],
    )


def _middle(counts: Counter[int]) -> int | None:
    return sorted(counts.elements())[counts.total() // 2] if counts else None


class _StepNotes:
    """Watches one run, order by order."""

    def __init__(self, ahead: LookAhead, seed: int) -> None:
        self.follower = Follower(ahead.samples.game(seed), self._before, self._after)
        self.armies: dict[int, int] = {}
        self.move_ins: dict[int, int] = {}
        self.gains: dict[int, float] = {}
        self._estimator, self._view = ahead.estimator, self.follower.view
        self._guess = self._stopping()
        self._closing: float | None = None

    def _stopping(self, last: Fortify | None = None) -> float:
        guess: float = self._estimator.stopping(self._view, last)[self._view.me]
        return guess

    def _before(self, place: int, move: Move) -> None:
        match move:
            case Trade(cards):
                self.armies[place] = self._view.set_value(cards)
            case Attack(source):
                self.armies[place] = self._view[source].armies
            case Occupy(armies):
                self.move_ins[place] = armies
                self.armies.setdefault(place, armies)
            case Place(_, count):
                self.armies[place] = count or 0
            case Fortify(_, _, count):
                self.armies[place] = count or 0
                self._closing = self._stopping(move)  # the move may end the turn, and draw a card

    def _after(self, place: int) -> None:
        guess = self._stopping() if self._closing is None else self._closing
        self.gains[place], self._guess = guess - self._guess, guess
