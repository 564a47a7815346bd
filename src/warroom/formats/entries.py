"""A position put together one territory at a time, from what people write."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from warroom.errors import InputError, LimitError
from warroom.formats.fogged import Unseen
from warroom.formats.marks import FROZEN, Marks, split_marks
from warroom.game.position import MOST_ARMIES, Position
from warroom.game.positions.bare import Modifiers, check_modifiers, grounds
from warroom.game.positions.players import NEUTRAL, is_unseen, owner_key
from warroom.game.seats import MOST_PLAYERS, check_name
from warroom.maps.map import Map
from warroom.maps.names import name_key
from warroom.reading import blaming, quote, read_count
from warroom.rules.modifiers import split_modifiers
from warroom.rules.values import Rules

BLANK = ("", "-", "–", "—", "n/a", "na", "null", "nan")
"""What people and programs put in a cell that has nothing to say."""
MOST_FAULTS = 50


def _modifier_names(value: object, rules: Rules) -> list[str]:
    if value is None or (isinstance(value, str) and name_key(value) in BLANK):
        return []
    if isinstance(value, str):
        value = re.sub(r"(?i)[;/&|]|\band\b|\+(?= ?[a-z])", ",", value)
    known = rules.known_modifiers()
    names: list[str] = []
    for name in split_modifiers(value):  # type: ignore[arg-type]
        words = name.split("-")  # `capital wall` is two, and `ammo shortage` one
        names += words if name not in known and all(w in known for w in words) else [name]
    return names


def read_modifiers(value: object, rules: Rules) -> Modifiers | None:
    """None if the cell is blank. `none` says that there are none, whatever the rules give."""
    names = _modifier_names(value, rules)
    if names == ["none"] and "none" not in rules.known_modifiers():
        return ()
    check_modifiers(rules, tuple(names))
    return tuple(names) or None


class Entries:
    """Players get their seats in the order that they first appear."""

    def __init__(self, map: Map, rules: Rules, players: tuple[str, ...] = ()) -> None:
        self.map, self.rules = map, rules
        self.players = list(players)
        self.seats = {owner_key(name): seat for seat, name in enumerate(players)}
        self.owners: list[int | None] = [None] * len(map.territories)
        self.armies = [0] * len(map.territories)
        self.modifiers = list(grounds(map, rules))
        self.places: dict[int, str] = {}
        self.marks, self.unseen = Marks(), Unseen(rules)
        self.out: set[int] = set()
        self.faults: list[str] = []
        self._pointed_to_map = False

    @contextmanager
    def noting_faults(self, place: str) -> Iterator[None]:
        """Keep a complaint for `check` to raise, so that one try shows all there is to mend."""
        try:
            with blaming(place):
                yield
        except LimitError:
            raise
        except InputError as error:
            wants_map = "map" in error.see_also  # one other map mends all such rows
            if not (wants_map and self._pointed_to_map):
                self.faults.append(str(error))
            self._pointed_to_map |= wants_map

    def add(self, place: str, territory: str, owner: str, armies: object, more: object) -> None:
        """`place` says where the entry stands, as in `on line 3`. `more` are its modifiers."""
        attached: object = ""
        if isinstance(armies, str):
            armies, _, attached = armies.partition(":")
        (attached, marks), (more, others) = (split_marks(c, self.rules) for c in (attached, more))
        marks += others
        empty = armies is None or name_key(str(armies)) in (*BLANK, "0", "0.0")
        if empty and owner_key(owner) in FROZEN:  # with armies, it is a player's name
            owner, armies, marks = "", 0, [*marks, ("blizzard", "")]
        try:
            t = self.map.find(territory)
        except InputError as error:
            message = " ".join([str(error), *self._misspelt(attached, more)])
            raise InputError(message, see_also=error.see_also) from None
        name = self.map.territories[t]
        if t in self.places:
            raise InputError(
                f"{name} is listed twice, first {self.places[t]}. Remove one, or correct its name."
            )
        self.places[t] = place
        if not empty and ("blizzard", "") in marks:
            raise InputError(f"{name} has a blizzard, so it can have no armies.")
        for mark in marks:
            self.marks.add(t, *mark)
        armies = self.unseen.note(t, name, owner, armies)
        held = owner_key(owner) not in ("", *NEUTRAL)
        if isinstance(armies, str):
            if name_key(armies) in BLANK:
                if held:
                    raise InputError(f"{name} has no number of armies. Give one, such as 3.")
                return
            armies = re.sub(r"(?i)(?<=\d)(,00?)? ?(army|armies|troops?|units?)? ?$", "", armies)
        self.armies[t] = read_count(armies, f"The number of armies on {name}", MOST_ARMIES)
        if held and not self.armies[t]:
            raise InputError(
                f"{name} has an owner but 0 armies. Give it at least 1, or leave it out."
            )
        if self.armies[t] and not owner_key(owner):
            raise InputError(f"{name} has armies but no owner. Name a player, or write neutral.")
        self.owners[t] = self.seat(owner) if held and not is_unseen(owner) else None
        if misspelt := self._misspelt(attached, more):
            raise InputError(" ".join(misspelt))
        first, second = (read_modifiers(text, self.rules) for text in (attached, more))
        if self.armies[t] and (first is not None or second is not None):
            own = first or ()
            self.modifiers[t] = own + tuple(m for m in second or () if m not in own)
            check_modifiers(self.rules, self.modifiers[t])

    def _misspelt(self, *cells: object) -> list[str]:
        """A complaint for each unknown modifier in the cells."""
        complaints = []
        for name in [n for cell in cells for n in _modifier_names(cell, self.rules)][:MOST_FAULTS]:
            try:
                read_modifiers([name], self.rules)
            except LimitError:
                raise
            except InputError as error:
                complaints.append(str(error))
        return [*dict.fromkeys(complaints)]

    def seat(self, owner: str) -> int:
        key = owner_key(owner)
        if key not in self.seats:
            check_name(owner)
            if len(self.players) == MOST_PLAYERS:
                raise LimitError(
                    f"{quote(owner)} is one player more than the limit of {MOST_PLAYERS}. Check "
                    f"the spelling of the others: {', '.join(map(quote, self.players))}."
                )
            self.seats[key] = len(self.players)
            self.players.append(" ".join(owner.split()))
        return self.seats[key]

    def add_fallen(self, name: str) -> int:
        """A further seat, for a player who is out and whom no row names."""
        self.out.add(len(self.players))
        self.players.append(name)
        return len(self.players) - 1

    def reseat(self, order: list[int]) -> None:
        """`order` has the present seats in their new order."""
        self.players = [self.players[seat] for seat in order]
        self.seats = {key: order.index(seat) for key, seat in self.seats.items()}
        self.owners = [None if seat is None else order.index(seat) for seat in self.owners]
        self.out = {order.index(seat) for seat in self.out}

    def check(self) -> None:
        """Raise all that there is to mend."""
        if len(self.faults) > 1:
            more = ["More may follow."] * (len(self.faults) >= MOST_FAULTS)
            heading = f"There are {len(self.faults)} things to correct."
            raise InputError("\n".join([heading, *self.faults, *more]))
        if self.faults:
            raise InputError(self.faults[0])
        if not any(self.armies):
            raise InputError(
                "The position has no armies. Give each territory its owner and armies, as in "
                "Siam,Ann,9."
            )
        if alive := self.out.intersection(self.owners):
            raise InputError(
                f"{quote(self.players[min(alive)])} is given as out, but holds land. Remove one "
                "row or the other."
            )

    def position(self) -> Position:
        self.check()
        land = tuple(self.owners), tuple(self.armies), tuple(self.modifiers)
        position = Position(self.map, self.rules, tuple(self.players), *land)
        return self.marks.put_on(self.unseen.put_on(position, self.out))
