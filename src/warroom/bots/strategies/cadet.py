from collections.abc import Sequence
from functools import cached_property

from warroom.bots.base import Bot
from warroom.bots.loading import load_bot
from warroom.bots.tactics import Pair, best_attack, in_any_order, time_to_finish
from warroom.errors import InputError
from warroom.game.moves import Attack, Fortify, Place
from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.maps.map import Card

STAGGER = 0.618
"""Shifts each seat's good turns, so that cadets at one table do not all have theirs together."""


class _Beginner(Bot):
    """Shores up every border, takes only easy land, and leaves its armies where they stand."""

    def place(self, view: View) -> Place | Territory:
        if not view.fronts or time_to_finish(view, 1):
            return super().place(view)
        weakest = min(in_any_order(view, view.fronts), key=lambda front: front.armies)
        return Place(weakest, min(max(view.reserve // 2, 3), view.reserve))

    def attack(self, view: View) -> Attack | Pair | None:
        if time_to_finish(view, 1):
            return super().attack(view)
        return best_attack(view, 0.7, lambda _, target: 1 + target.continent.share(view.me))

    def fortify(self, view: View) -> Fortify | Pair | None:
        return super().fortify(view) if time_to_finish(view, 1) else None


class Cadet(Bot):
    """Spreads its armies thin and takes easy land, but plans more turns as its skill grows."""

    skill = 0.0
    """The share of its turns that it plays as `marshal` does."""

    def __init__(self, skill: float | None = None) -> None:
        if skill is not None:
            if type(skill) not in (int, float) or not 0 <= skill <= 1:
                raise InputError("Cadet's skill must be a number from 0 to 1.")
            self.skill = skill

    # These are made on use, so that a subclass need not call `__init__`.

    @cached_property
    def beginner(self) -> Bot:
        return _Beginner()

    @cached_property
    def marshal(self) -> Bot:
        return load_bot("marshal")()

    def player(self, view: View) -> Bot:
        """The round decides, and no draw, so that a resumed turn goes on as it began."""
        if view.turn:
            luck = (view.round * self.skill + view.me * STAGGER) % 1
        else:
            luck = view.random.random()
        return self.marshal if luck < self.skill else self.beginner

    def claim(self, view: View) -> Territory:
        return self.player(view).claim(view)

    def trade(self, view: View) -> Sequence[Card] | None:
        return self.player(view).trade(view)

    def place(self, view: View) -> Place | Territory:
        return self.player(view).place(view)

    def attack(self, view: View) -> Attack | Pair | None:
        return self.player(view).attack(view)

    def occupy(self, view: View) -> int:
        return self.player(view).occupy(view)

    def fortify(self, view: View) -> Fortify | Pair | None:
        return self.player(view).fortify(view)
