"""The question marks of a board that was written down in fog."""

from collections.abc import Collection
from dataclasses import replace
from itertools import cycle
from statistics import fmean

from warroom.errors import InputError
from warroom.game.position import Position
from warroom.game.positions.players import is_unseen
from warroom.rules.values import Rules

_FILLS = 8


class Unseen:
    """The territories whose owners, and whose armies, were given as `?`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._owners: list[int] = []
        self._armies: list[int] = []

    def note(self, t: int, name: str, owner: str, armies: object) -> object:
        """Returns the armies, with 1 standing in for a count that is not known."""
        game = self._rules.game
        if is_unseen(owner):
            self._expect_fog(game.fog_owners, f"The owner of {name}")
            self._owners.append(t)
            if armies not in ("", None) and not is_unseen(armies):
                raise InputError(
                    f"{name} has a number of armies but no known owner, which no fog allows. "
                    "Name the owner, or write ? for both."
                )
            armies = owner
        if not is_unseen(armies):
            return armies
        self._expect_fog(game.fog_armies, f"The number of armies on {name}")
        self._armies.append(t)
        return 1

    def _expect_fog(self, shows: str, what: str) -> None:
        if shows == "all":
            raise InputError(
                f"{what} is given as ?, but the rules {self._rules.name} have no fog that hides "
                "it. Fill it in, or add the preset fog.",
                see_also=("rules",),
            )

    def put_on(self, position: Position, out: Collection[int]) -> Position:
        """The players who are `out` get none of the land in the fog."""
        if not self._owners and not self._armies:
            return position
        if self._owners and len(position.players) < 2:
            raise InputError(
                "The position names no rival to hold the land in the fog. Add a row such as "
                "?,Bob,? for each player whose land does not show."
            )
        hidden = tuple(sorted({*self._armies, *self._owners}))
        position = replace(position, hidden_armies=hidden, hidden_owners=tuple(self._owners))
        if not (viewers := could_have_seen(position)):
            raise InputError(
                "No player's own land shows in full, so nobody could see the board like this. "
                "Give the armies on all of your own territories, and on your teammates'."
            )
        # A side sees all of its land, so one with a player wholly in the fog is not the viewer's.
        known, sides = {*position.owners, *out}, position._sides
        viewer = next((n for n in viewers if known.issuperset(sides.seats_with(n))), viewers[0])
        return as_seen_by(position, viewer, out)


def could_have_seen(position: Position) -> list[int]:
    """The seats whose side's land all shows. Those with the least fog beside it come first."""
    hidden, sides = set(position.hidden_armies), position._sides
    known = {t: seat for t, seat in enumerate(position.owners) if t not in position.hidden_owners}
    fog_beside = {}
    for seat in range(len(position.players)):
        land = [t for t, owner in known.items() if not sides.is_enemy(seat, owner)]
        if seat in known.values() and hidden.isdisjoint(land):
            beside = {other for t in land for other in position.map.borders[t]}
            fog_beside[seat] = len(beside & hidden)
    return sorted(fog_beside, key=fog_beside.__getitem__)


def as_seen_by(position: Position, seat: int, out: Collection[int]) -> Position:
    """A board with no memory of earlier turns, with a seat's guesses at what it hides."""
    owners, hidden = list(position.owners), position.hidden_owners
    shown = {owner for t, owner in enumerate(owners) if t not in hidden}
    living = [n for n in range(len(position.players)) if n not in out]
    rivals = [n for n in living if position._sides.is_enemy(seat, n)]
    # A player who is given no land would be out, so those whose land does not show come first.
    for t, rival in zip(hidden, cycle(sorted(rivals, key=shown.__contains__))):
        owners[t] = rival
    position = replace(position, owners=tuple(owners), viewer=seat)
    fills = [position.game(seed=seed).position().armies for seed in range(_FILLS)]
    usual = round(fmean(fill[t] for fill in fills for t in position.hidden_armies))
    armies = [usual if t in position.hidden_armies else n for t, n in enumerate(position.armies)]
    return replace(position, armies=tuple(armies))
