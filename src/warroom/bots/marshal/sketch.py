"""The board as plain lists, which are quick to copy and to try moves on."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from warroom.game.view import View
from warroom.maps.map import Map


class BonusRegion(NamedTuple):
    """A continent with a bonus. A mask is a set of territories, with a bit for each."""

    bonus: int
    members: tuple[int, ...]
    mask: int
    gates: tuple[int, ...]
    """The members that can be attacked from outside."""
    doorstep: tuple[int, ...]
    """The territories that they can be attacked from."""


@lru_cache(maxsize=8)
def regions_of(board: Map) -> tuple[BonusRegion, ...]:
    """The continents that have a bonus."""
    regions = []
    for _, bonus, members in board.continents:
        inside = set(members)
        ways = [
            (source, target)
            for source, targets in enumerate(board.borders)
            if source not in inside
            for target in inside.intersection(targets)
        ]
        gates, doorstep = sorted({t for _, t in ways}), sorted({s for s, _ in ways})
        if bonus > 0:
            mask = sum([1 << t for t in members])
            regions.append(BonusRegion(bonus, members, mask, tuple(gates), tuple(doorstep)))
    return tuple(regions)


class Tally(NamedTuple):
    """A position's armies, counted from one seat's side."""

    total: list[float]
    largest: list[float]
    """For each seat, the largest stack that has an enemy."""
    fronts: list[int]
    inland: list[int]
    """Our other territories, where they have armies to spare."""


@dataclass(slots=True)
class Sketch:
    """A position whose armies are averages. Neutrals have the seat after the last."""

    borders: tuple[tuple[int, ...], ...]
    owner: list[int]
    armies: list[float]
    held: list[int]
    """For each seat, the mask of its territories."""
    cards: list[int]
    conquered: bool

    @classmethod
    def of(cls, view: View) -> "Sketch":
        neutral = len(view.players)
        owner = [neutral if t.owner is None else t.owner for t in view.territories]
        held = [0] * (neutral + 1)
        for t, seat in enumerate(owner):
            held[seat] |= 1 << t
        armies: list[float] = [t.armies for t in view.territories]
        cards = [p.cards for p in view.players] + [0]
        return cls(view.map.borders, owner, armies, held, cards, view.conquered)

    def copy(self) -> "Sketch":
        lists = self.owner[:], self.armies[:], self.held[:], self.cards[:]
        return Sketch(self.borders, *lists, self.conquered)

    def tally(self, me: int) -> Tally:
        owner, armies = self.owner, self.armies
        total, largest = [0.0] * len(self.held), [0.0] * len(self.held)
        fronts, inland = [], []
        for t, targets in enumerate(self.borders):
            seat, here = owner[t], armies[t]
            total[seat] += here
            if here > largest[seat] or seat == me:
                for target in targets:
                    if owner[target] != seat:
                        if here > largest[seat]:
                            largest[seat] = here
                        if seat == me:
                            fronts.append(t)
                        break
                else:
                    if seat == me and here > 1:
                        inland.append(t)
        return Tally(total, largest, fronts, inland)

    def conquer(self, seat: int, target: int) -> None:
        loser = self.owner[target]
        self.owner[target] = seat
        self.held[seat] |= 1 << target
        self.held[loser] ^= 1 << target
        self.conquered = True
        if not self.held[loser]:
            self.cards[seat] += self.cards[loser]
            self.cards[loser] = 0
