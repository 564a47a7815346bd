"""A plan, as the library returns it and the command prints it."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from warroom.errors import InputError
from warroom.game._view import View
from warroom.game.game import Game
from warroom.game.moves import Move, Occupy, Trade
from warroom.plan import following
from warroom.plan._orders import Orders
from warroom.plan.position import Position
from warroom.plan.search import Found
from warroom.plan.steps import Step, steps_of
from warroom.show.report import Report, Result
from warroom.show.words import armies, counted, listed, percent


class Check(NamedTuple):
    """The plan, played through the engine."""

    share: float
    low: float
    high: float
    trials: int
    seed: int


@dataclass(frozen=True, repr=False, eq=False)
class Plan(Result):
    """The best way found to reach a goal in one turn. Get one from `plan_attack`."""

    _position: Position
    _player: int
    _goals: tuple[int, ...]
    _goal: str
    _found: Found | None
    """None if the player already holds the goal."""
    _afresh: Callable[[View], "Plan"]
    _check: Check | None = None
    _detours: list["Plan"] = field(default_factory=list)

    @property
    def win(self) -> float:
        """The chance that following `next_move` reaches the goal. Exact, unless `low` is set."""
        return 1.0 if self._found is None else self._found.win

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no play does better."""
        return self._found is None or self._found.optimal

    @property
    def low(self) -> float | None:
        """The lower end of the 95% interval of `win`, if that was sampled."""
        return self._found.interval[0] if self._found and self._found.interval else None

    @property
    def high(self) -> float | None:
        """The upper end of that interval."""
        return self._found.interval[1] if self._found and self._found.interval else None

    @property
    def simulated(self) -> float | None:
        """With `simulate`, the share of successes when the engine played the plan."""
        return self._check and self._check.share

    @property
    def placement(self) -> dict[str, int]:
        """The reinforcements for each territory that gets any."""
        placed = () if self._found is None else self._found.placed
        return {name: n for name, n in zip(self._names, placed, strict=True) if n}

    @property
    def lost(self) -> float | None:
        """The armies lost on average when the plan succeeds. None if it never did."""
        return 0.0 if self._found is None else self._found.lost

    @property
    def left(self) -> float | None:
        """The armies then left of the stacks that the plan can call on, wherever they stand."""
        found = self._found
        if found is None or found.lost is None:
            return self.lost
        problem = found.policy.field.problem
        cells = zip(problem.own, problem.armies, found.placed, found.ways, strict=True)
        before = sum(n + more for own, n, more, ways in cells if own and ways and n + more > 1)
        return max(before - found.lost, 0.0)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The attacks in order, as they usually go. `next_move` also adapts to every roll."""
        return () if self._found is None else steps_of(self._found, self._names)

    @property
    def _names(self) -> list[str]:
        cells = () if self._found is None else self._found.policy.field.problem.territories
        return [self._position.map.territories[t] for t in cells]

    def next_move(self, view: View | Game) -> Move | None:
        """The move to make in a game on the same map, or None once the goal is won or lost.

        It is a `Place`, an `Attack`, an `Occupy` or a forced `Trade`. If the game has left the
        plan, as after cards are traded in mid-turn, the same goal is planned afresh from there.
        """
        view = view.view() if isinstance(view, Game) else view
        if not isinstance(view, View) or view.map.borders != self._position.map.borders:
            raise InputError("next_move takes a game, or a view of one, on the plan's own map.")
        if view.phase not in ("reinforce", "attack", "occupy") or not view.to_move:
            return None
        if view.must_trade:
            return Trade(view.sets[0])
        for plan in (self, *self._detours):
            try:
                if plan._found is not None:
                    return following.next_move(plan._found, view)
            except following.OffPlanError:
                continue
        if view.phase == "occupy":
            return Occupy(view.choices[-1])
        try:
            self._detours[:] = [self._afresh(view)]
        except InputError:  # out of reach by now
            return None
        found = self._detours[0]._found
        return None if found is None else following.next_move(found, view)

    @property
    def assumed(self) -> str:
        notes = [self._position.rules.describe_dice(), "no cards are traded in mid-turn"]
        if 0 in self._position.armies:
            notes.append("territories left out take no part")
        return "; ".join(notes) + "."

    def to_dict(self) -> dict[str, Any]:
        data = {
            "win": self.win,
            "optimal": self.optimal,
            "low": self.low,
            "high": self.high,
            "goal": [self._position.map.territories[t] for t in self._goals],
            "placement": self.placement,
            "steps": [step._asdict() for step in self.steps],
            "lost": self.lost,
            "left": self.left,
        }
        if self._check is not None:
            share, low, high, trials, seed = self._check
            data |= {"simulated": share, "simulated_low": low, "simulated_high": high}
            data |= {"trials": trials, "seed": seed}
        return data | {"assumed": self.assumed}

    def _verdict(self) -> str:
        found = self._found
        if found is None or found.optimal:
            return "No play does better."
        if found.interval is None:
            return "The chance is exact for this plan. A better plan may exist."
        low, high = map(percent, found.interval)
        return (
            f"The chance is from {found.trials:,} trials of this plan (95% interval {low} to "
            f"{high}). A better plan may exist."
        )

    def _lines(self) -> list[str]:
        placing = [f"{armies(n)} on {name}" for name, n in self.placement.items()]
        lines = [f"Place {listed(placing)}."] if placing and self.steps else []
        lines += [step.text for step in self.steps]
        return [f"{number}. {line}" for number, line in enumerate(lines, 1)]

    def _footnote(self) -> str:
        if self._found is not None and isinstance(self._found.policy, Orders):
            return (
                "Skip a step that cannot be made. If a stack falls short, finish with the "
                "strongest one nearby."
            )
        return (
            f"The chance is for play that adapts to each roll{self._opening()}, so ask again as "
            "the dice fall."
        )

    def _opening(self) -> str:
        """The first roll, where it is not that of the first step."""
        assert self._found is not None
        policy = self._found.policy
        policy.field.reset(array("i", self._found.placed))
        policy.choose()
        first = self._names[policy.source], self._names[policy.target]
        return (
            "" if first == self.steps[0][:2] else f" (the first is at {first[1]} from {first[0]})"
        )

    def _report(self) -> Report:
        who = self._position.labels[self._player]
        if self._found is None:
            return Report(f"Nothing to do: {who} has no need to {self._goal}", (), self.assumed)
        exact = self._found.interval is None
        blocks = ["\n".join(self._lines())] if self.steps else ["No attack has a fair chance."]
        notes = [f"Numbers are typical of a success. {self._footnote()}"] if self.steps else []
        if self.lost is not None and self.left is not None:
            notes.append(
                f"A success loses {self.lost:,.1f} armies on average, and leaves {self.left:,.1f} "
                f"of {round(self.left + self.lost):,}."
            )
        notes.append(self._verdict())
        if self._check is not None:
            share, low, high, trials, seed = self._check
            notes.append(
                f"Played {counted(trials, 'time')} in the engine: {percent(share, sure=True)} "
                f"({percent(low)} to {percent(high)}; seed {seed})."
            )
        chance = percent(self.win, sure=exact and self.win == 0 and self.optimal)
        return Report(f"{who}: {chance} to {self._goal}", [*blocks, "\n".join(notes)], self.assumed)
