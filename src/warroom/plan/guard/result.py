"""A guard's placement, as the library returns it and the command prints it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from warroom.game.position import Position
from warroom.plan.attack.result import Plan, between
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import as_csv
from warroom.show.words import percent


class Rival(NamedTuple):
    """A player who can reach a kept territory."""

    player: str
    seat: int
    reinforcements: int
    plan: Plan
    """Their best attack on the placement. A clearly weaker rival's gets less effort."""


@dataclass(frozen=True, repr=False, eq=False)
class Guard(Result):
    """A placement of reinforcements, and how well it protects. Get one from `guard`."""

    placement: dict[str, int]
    """The armies for each territory that gets any."""
    keep: tuple[str, ...]
    """The territories protected."""
    rivals: tuple[Rival, ...]
    """The players who can reach a kept territory, the strongest first."""
    optimal: bool
    """Whether it is proven that no placement does better, and no rival's play either."""
    assumed: str
    _position: Position
    _goal: str

    @property
    def hold(self) -> float:
        """The chance that no kept territory falls to the strongest rival's plan.

        Exact, unless `low` is set.
        """
        return 1 - self.rivals[0].plan.win if self.rivals else 1.0

    @property
    def low(self) -> float | None:
        """The lower end of the 95% interval of `hold`, if that was sampled."""
        win = self.rivals[0].plan.high if self.rivals else None
        return None if win is None else 1 - win

    @property
    def high(self) -> float | None:
        """The upper end of that interval."""
        win = self.rivals[0].plan.low if self.rivals else None
        return None if win is None else 1 - win

    def to_dict(self) -> dict[str, Any]:
        return {
            "hold": self.hold,
            "placement": dict(self.placement),
            "optimal": self.optimal,
            "low": self.low,
            "high": self.high,
            "keep": list(self.keep),
            "rivals": [
                {"player": player, "seat": seat, "reinforcements": reinforcements}
                | {"win": plan.win, "low": plan.low, "high": plan.high, "placement": plan.placement}
                | {"steps": [step._asdict() for step in plan.steps]}
                for player, seat, reinforcements, plan in self.rivals
            ],
            "assumed": self.assumed,
        }

    def _rows(self) -> list[tuple[str, int, int]]:
        there, find = self._position.armies, self._position.map.find
        return [(name, n, there[find(name)] + n) for name, n in self.placement.items()]

    def to_csv(self) -> str:
        """A row for each territory that gets armies, with the number that it then has."""
        return as_csv([("territory", "place", "armies"), *self._rows()])

    def _verdict(self) -> str:
        if not self.rivals:
            return "No rival can reach that far in one turn, so the armies may go anywhere."
        if self.optimal:
            return "No placement does better."
        player, _, _, plan = self.rivals[0]
        how = "The chance is exact for this placement against that plan."
        if self.low is not None and self.high is not None:
            how = f"The chance is sampled (95% interval {between(self.low, self.high)})."
        theirs = "" if plan.optimal else f", and so may a better plan for {player}"
        return f"{how} A better placement may exist{theirs}."

    def _report(self) -> Report:
        blocks: list[str | Grid] = []
        if self.placement:
            rows = [(name, f"{n:,}", f"{total:,}") for name, n, total in self._rows()]
            blocks.append(Grid("", ("Territory", "Place", "Armies then"), rows, text_columns=(0,)))
        if self.rivals:
            threats = [(name, f"{n:,}", percent(plan.win)) for name, _, n, plan in self.rivals]
            header = ("Rival", "Reinforcements", "Breaks in")
            blocks.append(Grid("", header, threats, text_columns=(0,)))
            player, _, _, plan = self.rivals[0]
            if plan.steps:
                blocks.append("\n".join([f"The best plan for {player}:", *plan._lines()]))
        chance = percent(self.hold, sure=not self.rivals)
        return Report(f"{chance} to keep {self._goal}", [*blocks, self._verdict()], self.assumed)
