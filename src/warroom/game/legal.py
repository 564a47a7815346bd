# cython: boundscheck=True, wraparound=True, cdivision=False
"""A seat's legal moves as JSON, in a list that stays short whatever the armies and the map."""

from collections.abc import Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any

from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.maps.map import Card

MOST_PAIRS = 1_000
"""Of attacks, and of fortifying moves. Past it, those of the largest stacks are listed."""
MOST_NUMBERS = 100
"""Of numbers of armies to move in. Past it they are evenly spaced, from the least to the most."""
MOST_SETS = 100

Row = tuple[Any, ...]
"""A move's name, and the values of its `_KEYS`."""

_KEYS = {
    **dict.fromkeys(("claim", "capital", "place"), ("territory",)),
    **dict.fromkeys(("attack", "fortify"), ("source", "target")),
    "occupy": ("armies",),
    "defend": ("dice",),
    "trade": ("cards",),
}
_name = attrgetter("name")
_armies = attrgetter("armies")


class Legal:
    """The moves of a view's seat now. `rows` has them all, and the rest have them by kind."""

    def __init__(self, view: View) -> None:
        self.rows: list[Row] = []
        self.sets: list[tuple[Card, ...]] = []
        self.attacks: list[tuple[Territory, Territory]] = []
        self.fortifying: list[tuple[Territory, tuple[str, ...]]] = []
        """Each source, and the names of its targets."""
        if not view.to_move:
            return
        phase = view.phase
        if phase in ("attack", "fortify"):
            if phase == "attack":
                self._add_attacks(view)
            self._add_fortifying(view)
            self.rows.append(("end-turn",))
        elif phase in ("occupy", "defend"):
            self.rows += zip(repeat(phase), _spread(view.choices))
        elif phase in ("claim", "capital"):
            land = view.unclaimed if phase == "claim" else view.mine
            self.rows += zip(repeat(phase), map(_name, land))
        else:
            self._add_reinforcing(view)

    def _add_attacks(self, view: View) -> None:
        self.attacks = view.attacks
        if len(self.attacks) > MOST_PAIRS:
            self.attacks = sorted(self.attacks, key=lambda pair: -pair[0].armies)[:MOST_PAIRS]
        self.rows += [("attack", source.name, target.name) for source, target in self.attacks]

    def _add_fortifying(self, view: View) -> None:
        room = MOST_PAIRS
        for source in sorted([t for t in view.mine if t.movable], key=_armies, reverse=True):
            if targets := tuple([target.name for target in view.reach(source)[:room]]):
                self.fortifying.append((source, targets))
                self.rows += [("fortify", source.name, target) for target in targets]
                room -= len(targets)
                if not room:
                    break

    def _add_reinforcing(self, view: View) -> None:
        if view.may_trade:
            self.sets = view.sets[:MOST_SETS]
            unnamed = view.players[view.me].cards > len(view.hand)
            if unnamed and not view.rules.game.fixed_values:
                self.sets.append(())
            self.rows += zip(repeat("trade"), self.sets)
        if not view.must_trade:
            self.rows += (
                zip(repeat("place"), map(_name, view._places())) if view.reserve else [("pass",)]
            )

    def as_data(self) -> list[dict[str, Any]]:
        """Move objects that `Game.play` takes as they are."""
        return [*map(row_data, self.rows)]


def row_data(row: Row) -> dict[str, Any]:
    move, *values = row
    if move == "trade":
        values = [[card._asdict() for card in values[0]]]
    return {"move": move, **dict(zip(_KEYS.get(move, ()), values, strict=True))}


def _spread(numbers: range) -> Sequence[int]:
    if len(numbers) <= MOST_NUMBERS:
        return numbers
    return [numbers[n * (len(numbers) - 1) // (MOST_NUMBERS - 1)] for n in range(MOST_NUMBERS)]
