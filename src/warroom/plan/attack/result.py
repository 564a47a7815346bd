"""A plan, as the library returns it and the command prints it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, floor
from typing import Any, NamedTuple, NoReturn

from warroom.errors import InputError
from warroom.game.game import Game
from warroom.game.moves import Move, Occupy, Trade
from warroom.game.position import Position
from warroom.game.positions.telling import assumptions
from warroom.game.view import View
from warroom.plan.asking import dice_caveats
from warroom.plan.attack import following
from warroom.plan.attack.search import BestPlay
from warroom.plan.attack.steps import AttackStep, Instructions, steps_of
from warroom.show.report import Report, Result
from warroom.show.words import armies, counted, listed, percent


class EngineCheck(NamedTuple):
    """The share of successes when the engine played a plan, with its 95% interval."""

    share: float
    low: float
    high: float
    trials: int
    seed: int


def between(low: float, high: float) -> str:
    """An interval in words, rounded outward so that it never shrinks to a point."""
    ends = floor(low * 10_000) / 10_000, ceil(high * 10_000) / 10_000
    return " to ".join(f"{end:.0%}" if end in (0, 1) else f"{end:.2%}" for end in ends)


@dataclass(frozen=True, repr=False, eq=False)
class Plan(Result):
    """The best way found to reach a goal in one turn. Get one from `plan_attack`."""

    _position: Position
    _player: int
    _goals: tuple[int, ...]
    _goal: str
    _found: BestPlay | None
    """None if the player already holds the goal."""
    _afresh: Callable[[View], "Plan"]
    _effort: float = 1.0
    _conquest: tuple[int, int] | None = None
    """A pending move-in. `_position` lacks the armies that it shares out, which are placed."""
    _check: EngineCheck | None = None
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
        return {} if self._conquest else self._placed

    @property
    def _placed(self) -> dict[str, int]:
        placed = () if self._found is None else self._found.placed
        return {name: n for name, n in zip(self._names, placed, strict=True) if n}

    @property
    def move_in(self) -> int | None:
        """If the game waits for a move-in, the armies to move in all."""
        if self._conquest is None:
            return None
        target = self._conquest[1]
        more = self._placed.get(self._position.map.territories[target], 0)
        return self._position.armies[target] + more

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

    @property
    def steps(self) -> tuple[AttackStep, ...]:
        """The attacks in order, for a person to follow. `next_move` also adapts to every roll."""
        return self._steps.steps

    @property
    def steps_win(self) -> float | None:
        """The chance of `steps` followed to the letter, sampled. None for a long shot."""
        return self._steps.win

    @cached_property
    def _steps(self) -> Instructions:
        found = self._found
        return (
            Instructions((), None) if found is None else steps_of(found, self._names, self._effort)
        )

    def __reduce__(self) -> NoReturn:
        raise TypeError("A Plan cannot be copied or pickled. Keep its to_dict(), or plan again.")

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
        if view.must_trade and (cards := view.best_set):
            return Trade(cards)
        for plan in (self, *self._detours):
            with suppress(following.OffPlanError):
                return plan._move(view)
        with suppress(InputError, following.OffPlanError):  # won, or out of reach by now
            self._detours[:] = [self._afresh(view)]
            return self._detours[0]._move(view)
        return Occupy(view.choices[-1]) if view.phase == "occupy" else None

    def _move(self, view: View) -> Move | None:
        if self._found is None:
            raise following.OffPlanError
        if self._conquest and view.phase == "occupy":
            pending = tuple(t.number for t in view.battle or ()) == self._conquest
            if pending and (armies := self.move_in or 0) in view.choices:
                return Occupy(armies)
        return following.next_move(self._found, view)

    @property
    def assumed(self) -> str:
        """What the answer takes for granted, in words."""
        notes = [self._position.rules.describe_dice(), "no cards are traded"]
        if any(cards := self._position.cards):
            notes[-1] += f", neither the {cards[self._player]} in hand nor any that are captured"
        if self._position.phase == "defend":
            notes.append("the dice that the defender has yet to answer are thrown again")
        notes += assumptions(self._position)
        if self._position.armies.count(0) > len(self._position.map.blizzards):
            notes.append("territories left out take no part")
        return "; ".join(notes) + "." + dice_caveats(self._position)

    def to_dict(self) -> dict[str, Any]:
        data = {
            "win": self.win,
            "optimal": self.optimal,
            "low": self.low,
            "high": self.high,
            "goal": [self._position.map.territories[t] for t in self._goals],
            "placement": self.placement,
            "move_in": self.move_in,
            "steps": [step._asdict() for step in self.steps],
            "steps_win": self.steps_win,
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
        return (
            f"The chance is from {found.trials:,} trials of this plan (95% interval "
            f"{between(*found.interval)}). A better plan may exist."
        )

    def _lines(self) -> list[str]:
        placing = [f"{armies(n)} on {name}" for name, n in self.placement.items()]
        lines = [f"Place {listed(placing)}."] if placing and self.steps else []
        if self._conquest and self.steps:
            target = self._position.map.territories[self._conquest[1]]
            lines = [f"Move {self.move_in:,} into {target}."]
        lines += [step.text for step in self.steps]
        return [f"{number}. {line}" for number, line in enumerate(lines, 1)]

    def _footnote(self) -> str:
        note = "Numbers in brackets are typical."
        literal = self.steps_win
        if literal is None:
            return f"{note} The steps show the likeliest way for it to work."
        note += " If anything is left, go for it with the strongest stack that can reach it."
        if literal < self.win - 0.01:
            note += (
                f" Followed to the letter, the steps give about {percent(literal, digits=0)}; for "
                "the full chance, ask again as the dice fall."
            )
        return note

    def _report(self) -> Report:
        who = self._position.labels[self._player]
        if self._found is None:
            return Report(f"{who}: nothing to do, as all of that is held already", (), self.assumed)
        exact = self._found.interval is None
        blocks = ["\n".join(self._lines())] if self.steps else ["No attack has a fair chance."]
        notes = [self._footnote()] if self.steps else []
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
                f"({between(low, high)}; seed {seed})."
            )
        chance = percent(self.win, sure=exact and self.win == 0 and self.optimal)
        return Report(f"{who}: {chance} to {self._goal}", [*blocks, "\n".join(notes)], self.assumed)
