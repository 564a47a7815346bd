"""Trials: the game played on by `marshal` for some turns, and then judged by the network."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import fsum
from statistics import pvariance
from typing import Literal, NamedTuple

from warroom.bots.marshal.bot import THOROUGH_FROM, Marshal
from warroom.evaluate.habits import Habits
from warroom.game.bulk import take_luck, throw_from
from warroom.game.game import Game
from warroom.game.view import View
from warroom.judge.estimator import ChanceEstimator, Chances, with_card
from warroom.judge.following import Follower
from warroom.judge.samples import Samples
from warroom.judge.stand_ins import StandIns
from warroom.judge.teams import are_allies, has_won
from warroom.judge.turn_plans import TurnPlan
from warroom.pace import foresee, spend

SECOND = 135_000
"""The work of about a second. The unit is one position judged on the classic board."""

_CLASSIC_SIZE = 42
_TURN_WORK, _PLAN_WORK, _SET_UP_WORK = 10, 35, 1_200
"""What the moves of a turn take, and a turn plan, and a set-up, besides the positions judged."""
_OUTLOOK_WORK, _ORDER_WORK, _USUAL_TURN, _RAID_WORK = 14, 3, 130, 8
_TRIALS_EFFORT = THOROUGH_FROM
"""Marshal's effort in a trial. With any less it overlooks kills, and the trials then mislead."""
_MOST_FURTHER = 5
_PACE = 14_000
"""One unit of work, in those of `pace.spend`."""
_LEAST_TURNS, _PAST_A_ROUND = 6, 2
"""Fewer turns leave more of the network's error, and more leave time for too few trials."""
_TURNS_A_SEED = 2**20
_WORTH_OF_LUCK = 2.0
"""What an average player's whole army adds to the logarithm of a player's odds, as measured."""
_LEAST_ARMY = 5.0


class Blow(NamedTuple):
    """Something grave that a rival did before the viewer's next turn."""

    seat: int
    kind: Literal["win", "eliminate", "break"]
    target: int | str | None
    """The seat put out, the continent broken, or the territory whose conquest won."""


class Trial(NamedTuple):
    chances: Chances
    """Where the trial stopped."""
    luck: Chances
    """What its dice added to those, as far as that can be told. It is 0 on average."""
    after_plan: float = 0.0
    """The network's guess for the viewer where the turn plan ended."""
    blows: tuple[Blow, ...] = ()
    next_turn: "NextTurn | None" = None


class NextTurn(NamedTuple):
    """How the viewer stood as their next turn began."""

    continents: frozenset[str]
    set_value: int


class _Counted(Marshal):
    """A marshal for one turn after another, in any games."""

    def __init__(self, habits: Habits) -> None:
        super().__init__(_TRIALS_EFFORT)
        self._habits, self._counted = habits, 0

    def take_work(self) -> int:
        """Forget any plan, and return the work done since last asked."""
        counted, self._counted = self._counted, self._start_afresh()
        return self._counted - counted


class _PlayersEstimator(ChanceEstimator):
    """For one who plays to win, among rivals with these `habits`."""

    def __init__(self, view: View, habits: Habits) -> None:
        super().__init__(view)
        self._evaluator.go_by(habits, view.me)

    def own_chance(self, view: View) -> float:
        """A game that drags on counts as lost."""
        chance: float = self.now(view)[view.me]
        return chance if view.phase == "over" else chance * (1 - self._evaluator.stalemate)


class LookAhead:
    """Runs trials from a `start`, and counts their `work`, so that no clock bears on an answer.

    Trials with the same seed have the same fill of any fog, the same hidden cards, and the same
    dice in each turn. The players' `habits` are those seen in the real game, if any.
    """

    def __init__(
        self, start: View | Samples, effort: float = 1.0, habits: Habits | None = None
    ) -> None:
        self.samples = start if isinstance(start, Samples) else Samples(start)
        self.view = view = self.samples.guess
        self.estimator = ChanceEstimator(view)
        self.work, self._size = 0.0, max(len(view.territories) / _CLASSIC_SIZE, 0.5)
        living = sum(player.alive for player in view.players)
        self.round = living
        self.turns = round(max(_LEAST_TURNS, living + _PAST_A_ROUND) * max(effort, 1) ** (1 / 3))
        self.further = min(living + 1, _MOST_FURTHER)
        """The turns that an `outlook` is worth taking past the rivals' replies."""
        self.habits = (habits or Habits(len(view.players))).frozen()
        self._marshal = _Counted(self.habits)

    @cached_property
    def stand_ins(self) -> StandIns:
        return StandIns(self.view, self.habits)

    @cached_property
    def _players_estimator(self) -> _PlayersEstimator:
        return _PlayersEstimator(self.view, self.habits)

    def count(self, work: float) -> None:
        self.work += self._size * work
        spend(_PACE * (self._size * work))

    def foresee(self, work: float) -> None:
        """Give up now if a request's limit would stop so much more `work` before its end."""
        foresee(_PACE * work)

    def usual_work_of_replies(self) -> float:
        """About what an `outlook` takes as far as the viewer's next turn."""
        return self._size * _USUAL_TURN * max(self.round - 1, 1)

    def if_stopping(self) -> list[Chances]:
        """The network's guess if the turn ended here: one, or in fog one for each fill."""
        return [self.estimator.stopping(start) for start in self.samples.starts()]

    @cached_property
    def fog_variance(self) -> float:
        """How much the viewer's chance hangs on what the fog hides."""
        if self.samples.fog is None:
            return 0.0
        return pvariance([chances[self.view.me] for chances in self.if_stopping()])

    def trial(self, seed: int, plan: TurnPlan | None = None, turns: int | None = None) -> Trial:
        """The turn under way counts as the first. With a `plan`, the viewer plays it by that."""
        game = self.samples.game(seed)
        own = game.public_view() if self.view.me is None else game.view(self.view.me)
        last_turn = max(game.turns, 1) + (turns or self.turns) - 1
        after_plan, blows, next_turn = 0.0, list[Blow](), None
        self.count(0 if game.turns else _SET_UP_WORK)
        if plan is not None:
            after_plan = self._follow(game, plan)
            take_luck(game)  # `after_plan` tells of this turn's dice better
        luck = [0.0] * len(game.players)
        watching = plan is not None
        while not game.over and game.turns <= last_turn:
            if watching and game.mover == own.me:
                watching, next_turn = False, _next_turn(own)
            before = _Standing(own) if watching else None
            throw_from(game, seed * _TURNS_A_SEED + game.turns)
            chances = self.estimator.now(own) if game.turns else None
            self._play_turn(game)
            if chances:
                luck = [
                    a + b for a, b in zip(luck, _worth(take_luck(game), chances, own), strict=True)
                ]
            if before:
                blows += before.blows(game)
                watching = own.players[own.me].alive
        return Trial(self.estimator.now(own), tuple(luck), after_plan, tuple(blows), next_turn)

    def outlook(self, seed: int, plan: TurnPlan, turns: int) -> list[float]:
        """The viewer's chance at the end of the plan's turn, and of each of so many more.

        It is a bare trial with the `stand_ins`, which is good only for comparing plans.
        """
        game = self.samples.game(seed)
        follower = Follower(game)
        land = len(follower.view.mine)
        self.count(_OUTLOOK_WORK + _ORDER_WORK * len(plan))
        if follower.follow(plan):
            self._play_turn(game)
        else:
            follower.end_turn()
        own, table = follower.view, self.stand_ins.table(seed, self._marshal)
        chances = [self._players_estimator.own_chance(own)]
        has_conquered = self.view.conquered or len(own.mine) > land
        while len(chances) <= turns and chances[-1] and not game.over:
            throw_from(game, seed * _TURNS_A_SEED + game.turns)
            game.run(table, turns=1)
            self.count(_TURN_WORK + (self._marshal.take_work() or _RAID_WORK))
            chances.append(self._players_estimator.own_chance(own))
        if has_conquered and own.rules.game.cards != "none":
            chances = [with_card(chance, 1) for chance in chances]
        return chances + chances[-1:] * (turns + 1 - len(chances))

    def _follow(self, game: Game, plan: TurnPlan) -> float:
        follower = Follower(game)
        self.count(_PLAN_WORK + len(plan))
        if not (plays_on := follower.follow(plan)):
            follower.end_turn()
        guess: float = self.estimator.now(follower.view)[follower.view.me]
        if plays_on:
            self._play_turn(game)
        return guess

    def _play_turn(self, game: Game) -> None:
        game.run(self._marshal, turns=1)
        self.count(_TURN_WORK + self._marshal.take_work())


def _next_turn(view: View) -> NextTurn:
    player = view.players[view.me]
    return NextTurn(frozenset(continent.name for continent in player.continents), player.set_value)


class _Standing:
    """What a rival could take away in the turn that is about to be played."""

    def __init__(self, view: View) -> None:
        self._view, self._mover = view, view.mover
        self._living = [player for player in view.players if player.alive]
        self._continents = [c for c in view.players[view.me].continents if c.bonus > 0]

    def blows(self, game: Game) -> Iterable[Blow]:
        view, mover = self._view, self._mover
        if game.outcome and game.winner is not None and not has_won(game, view):
            winner = mover if are_allies(view, mover, game.winner) else game.winner
            by_capital = game.outcome.reason == "capitals" and view.battle
            yield Blow(winner, "win", view.battle[1].name if view.battle and by_capital else None)
            return
        if are_allies(view, view.me, mover):
            return
        for player in self._living:
            if not player.alive and player.seat != mover:
                yield Blow(mover, "eliminate", player.seat)
        if view.players[view.me].alive:
            for continent in self._continents:
                if continent.owner != view.me:
                    yield Blow(mover, "break", continent.name)


def _worth(armies: Sequence[float], chances: Chances, view: View) -> list[float]:
    """What so many lucky armies for each seat add to its chance."""
    living = [player for player in view.players if player.alive]
    usual = fsum(p.armies + p.set_value / 2 for p in living) / len(living) + _LEAST_ARMY
    if (size := view.rules.game.team_size) > 1:
        armies = [
            fsum(armies[other.seat] for other in view.players if other.team == player.team) / size
            for player in view.players
        ]
    mean = fsum(chance * lucky for chance, lucky in zip(chances, armies, strict=True)) / size
    return [
        _WORTH_OF_LUCK * chance * (lucky - mean) / usual
        for chance, lucky in zip(chances, armies, strict=True)
    ]


def slope(
    causes: Sequence[Sequence[float]], effects: Sequence[Sequence[float]], most: float
) -> float:
    """How far the effects follow their causes within each row, from 0 to `most`.

    Luck is taken off only as far as it shows in the results, so a decided game stays decided.
    """
    together = spread = 0.0
    for row, results in zip(causes, effects, strict=True):
        mean = fsum(row) / len(row)
        together += fsum(
            (cause - mean) * result for cause, result in zip(row, results, strict=True)
        )
        spread += fsum((cause - mean) ** 2 for cause in row)
    return min(max(together / spread, 0.0), most) if spread > 1e-12 else 0.0


def mean_chances(trials: Sequence[Trial], team_size: int) -> Chances:
    """The mean over the trials, with their luck taken off."""
    chances = list(zip(*[trial.chances for trial in trials], strict=True))
    luck = list(zip(*[trial.luck for trial in trials], strict=True))
    share = slope(luck, chances, 1.0)
    plain = [fsum(row) / len(trials) for row in chances]
    # A chance near 0 has little luck in it, so no correction may take off more than half.
    fair = [
        max(mean - share * fsum(lucky) / len(trials), mean / 2) if mean else 0.0
        for mean, lucky in zip(plain, luck, strict=True)
    ]
    total = fsum(fair) / team_size
    return tuple(chance / total if total else 0.0 for chance in fair)
