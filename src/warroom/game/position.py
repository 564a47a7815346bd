"""Who holds each territory, and with how many armies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from warroom.dice.matchup import matchup
from warroom.errors import InputError, LimitError
from warroom.game.engine.board import MOST_PLAYERS, board_for, territory_modifiers
from warroom.game.engine.state import State
from warroom.game.game import LONGEST_NAME, Game, on_state
from warroom.maps.map import Map
from warroom.maps.names import name_key
from warroom.odds.sampling import read_seed
from warroom.reading import Count, blaming, quote, read_count, suggest
from warroom.rules.modifiers import Role
from warroom.rules.values import Rules
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import as_csv
from warroom.show.words import counted, listed

Modifiers = tuple[str, ...]

MOST_ARMIES = 10**12
NEUTRAL = ("neutral", "neutrals", "nobody", "none", "unowned", "unclaimed", "n/a", "-", "–", "—")
"""What people write as the owner of a territory that no player holds."""
ESCAPED = re.compile(r"'+[=+\-@]")
"""The start of a cell that has had an apostrophe added, so as not to be run as a formula."""

grounds = lru_cache(maxsize=16)(territory_modifiers)


def owner_key(name: str) -> str:
    """Another case, stray spaces, or the full stop that a phone adds, make no new player."""
    return name_key(name).removesuffix(".") or name_key(name)


@lru_cache(maxsize=512)
def _usable(rules: Rules, modifiers: Modifiers, role: Role) -> Modifiers:
    """Without those that only the other side can have."""
    known = rules.known_modifiers()
    return tuple(m for m in modifiers if m not in known or getattr(known[m], role) is not None)


def check_modifiers(rules: Rules, modifiers: Modifiers) -> None:
    if type(modifiers) is not tuple or not all(isinstance(name, str) for name in modifiers):
        raise InputError(f"Modifiers are a tuple such as ('bunker',), not {quote(modifiers)}.")
    matchup(rules, (), _usable(rules, modifiers, "defender"))


@dataclass(frozen=True, repr=False)
class Position(Result):
    """The board at one moment. Get one from `load_position`.

    `owners`, `armies` and `modifiers` go by territory number, and `reserves`, `cards` and
    `set_values` by seat. Those three and the later fields are empty unless the position comes from
    a game.
    """

    map: Map
    rules: Rules
    players: tuple[str, ...]
    """Up to 10 names. A player's seat is their place here, from 0."""
    owners: tuple[int | None, ...]
    """Seats. None is a neutral if it has armies; with 0 armies the territory takes no part."""
    armies: tuple[int, ...]
    modifiers: tuple[Modifiers, ...] = ()
    """By default, those that the rules give under `[territories]`."""
    to_move: int | None = None
    """The seat whose turn it is, if that is known."""
    reserves: tuple[int, ...] = ()
    """The armies still to place."""
    cards: tuple[int, ...] = ()
    """How many cards each player holds."""
    set_values: tuple[int, ...] = ()
    """What each player's next set brings."""
    phase: str | None = None
    """What the game waits for, as in `View.phase`."""
    conquest: tuple[int, int] | None = None
    """The numbers of the source and the target, while armies are still to be moved in."""

    def __post_init__(self) -> None:
        if not isinstance(self.map, Map) or not isinstance(self.rules, Rules):
            raise InputError("A Position needs a Map and Rules. Use load_position to give names.")
        for field in (*_BY_TERRITORY, *_BY_SEAT, "players"):
            value = getattr(self, field)
            if type(value) is not tuple:
                if not isinstance(value, list):
                    raise InputError(f"A position's {field} must be a tuple, not {quote(value)}.")
                object.__setattr__(self, field, tuple(value))
        usual = grounds(self.map, self.rules)
        if not self.modifiers:
            object.__setattr__(self, "modifiers", usual)
        self._check_seats()
        self._check_land(usual)

    def _check_seats(self) -> None:
        seats = len(self.players)
        most = min(MOST_PLAYERS, len(self.map.territories))
        if seats > most:
            raise LimitError(f"The position has {seats:,} players, past the limit of {most}.")
        for name in self.players:
            if not isinstance(name, str):
                raise InputError(f"A player's name must be text, not {quote(name)}.")
            if len(name) > LONGEST_NAME:
                raise LimitError(f"The name {quote(name)} is past {LONGEST_NAME} characters.")
        if self.to_move is not None and (
            type(self.to_move) is not int or not 0 <= self.to_move < seats
        ):
            raise InputError(f"The position has no seat {quote(self.to_move)} to move.")
        if self.conquest is not None and not (
            type(self.conquest) is tuple
            and len(self.conquest) == 2
            and all(t in range(len(self.owners)) for t in self.conquest)
        ):
            raise InputError("A position's conquest must be the numbers of two territories.")
        for field in _BY_SEAT:
            counts = getattr(self, field)
            if counts and (len(counts) != seats or set(map(type, counts)) != {int}):
                raise InputError(f"A position's {field} must have a whole number for each player.")
            if counts and min(counts) < 0:
                raise InputError(f"A position's {field} cannot be negative.")

    def _check_land(self, usual: tuple[Modifiers, ...]) -> None:
        names = self.map.territories
        for field in _BY_TERRITORY:
            if len(getattr(self, field)) != len(names):
                raise InputError(
                    f"A position's {field} must have an entry for each of the map's "
                    f"{len(names)} territories, not {len(getattr(self, field)):,}."
                )
        seats = len(self.players)
        for name, owner, armies in zip(names, self.owners, self.armies, strict=True):
            if owner is not None and (type(owner) is not int or not 0 <= owner < seats):
                raise InputError(f"The owner of {name} must be a seat or None, not {quote(owner)}.")
            if type(armies) is not int or not (owner is not None) <= armies <= MOST_ARMIES:
                read_count(
                    armies, f"The number of armies on {name}", MOST_ARMIES, owner is not None
                )
                raise InputError(f"The armies on {name} must be an int, not {quote(repr(armies))}.")
        if self.modifiers is not usual or self.rules.territories:
            for name, modifiers in zip(names, self.modifiers, strict=True):
                if modifiers != ():
                    try:
                        check_modifiers(self.rules, modifiers)
                    except InputError as error:
                        raise type(error)(f"On {name}: {error}") from None

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The players' names, with the seat added to any that is repeated or could mislead."""
        keys = [owner_key(name) for name in self.players]
        names = [" ".join(name.split()) for name in self.players]
        seated = [f"{name[: LONGEST_NAME - 9]} (seat {n})".lstrip() for n, name in enumerate(names)]
        unclear = {"", *NEUTRAL, *map(owner_key, seated)}
        return tuple(
            seated[seat] if keys.count(key) > 1 or key in unclear else names[seat]
            for seat, key in enumerate(keys)
        )

    def find_player(self, player: Count) -> int:
        """The seat of a player, given by name in any case or by seat. A name comes first."""
        if not self.players:
            raise InputError("The position has no players, only neutral armies.")
        if isinstance(player, str):
            key = owner_key(player)
            for names in (self.labels, self.players):
                seats = [seat for seat, name in enumerate(names) if owner_key(name) == key]
                if len(seats) == 1:
                    return seats[0]
            if seats:
                raise InputError(
                    f"{quote(player)} is the name of seats {listed(map(str, seats))}. "
                    f"Give the seat's number, such as {seats[0]}."
                )
            if key in NEUTRAL:
                raise InputError(f"Neutral armies are not a player. {suggest('', self.labels)}")
            if not (number := re.fullmatch(r"(?:seat ?)?([0-9]{1,9})", key)):
                raise InputError(f"Unknown player {quote(player)}. {suggest(key, self.labels)}")
            player = int(number[1])
        seat = read_count(player, "A player's seat", 10**9)
        if seat >= len(self.players):
            known = listed(f"{n} is {quote(name)}" for n, name in enumerate(self.players))
            raise InputError(f"The position has no seat {seat}. Seat {known}.")
        return seat

    def defence(self, territory: int) -> Modifiers:
        """The modifiers of whoever defends the territory with this number."""
        modifiers = self.modifiers[territory]
        return modifiers and _usable(self.rules, modifiers, "defender")

    def stack(self, territory: int) -> Modifiers:
        """The modifiers of attacks from the territory, which go along with its conquests.

        They are those of its own that an attacker can have, such as `leader`. What the rules
        give it under `[territories]` only defends, as in a game.
        """
        modifiers = self.modifiers[territory]
        if not modifiers or modifiers == grounds(self.map, self.rules)[territory]:
            return ()
        return _usable(self.rules, modifiers, "attacker")

    def game(self, player: int | str, reserve: Count = 0, seed: Count | None = None) -> Game:
        """The position as a game, in `player`'s turn with `reserve` armies to place and no cards.

        A territory that takes no part gets 1 neutral army. Neutrals that do take part get a seat
        after the players', so that the game goes on until they too are beaten.
        """
        seat = self.find_player(player)
        if seat not in self.owners:
            raise InputError(f"{quote(self.labels[seat])} holds no territory, so has no turn.")
        reserve = read_count(reserve, "The number of armies to place", MOST_ARMIES)
        names, holders = self._seating(seat)
        numbers = range(len(holders))
        defences, stacks = [self.defence(t) for t in numbers], [self.stack(t) for t in numbers]
        try:
            state, kinds = self._state(len(names), defences, stacks)
        except InputError:
            # The engine pairs every stack with every territory, even a stack that wins ties
            # with its own. Keep only what can meet in this turn.
            defences = [() if self.owners[t] == seat else defences[t] for t in numbers]
            stacks = [stacks[t] if self.owners[t] == seat else () for t in numbers]
            state, kinds = self._state(len(names), defences, stacks)
        holdings = [(holders[t], self.armies[t] or 1, kinds.index(stacks[t])) for t in numbers]
        number = read_seed(seed)
        state.arrange(number, holdings, seat, reserve)
        return on_state(state, number, names)

    def _seating(self, mover: int) -> tuple[tuple[str, ...], list[int]]:
        """The names of a game's seats, and each territory's owner as the engine counts them."""
        names = self.players
        keeper = len(names)
        if len(names) < 2 or any(
            owner is None and armies for owner, armies in zip(self.owners, self.armies, strict=True)
        ):
            if len(names) < min(MOST_PLAYERS, len(self.owners)):
                names += ("Neutral",)
            else:  # no seat is free: borrow one, if possible from a player who is out
                others = [seat for seat in range(len(names)) if seat != mover]
                keeper = max(others, key=lambda seat: (seat not in self.owners, seat))
        return names, [
            (keeper if armies else len(names)) if owner is None else owner
            for owner, armies in zip(self.owners, self.armies, strict=True)
        ]

    def _state(
        self, seats: int, defences: Sequence[Modifiers], stacks: Sequence[Modifiers]
    ) -> tuple[State, tuple[Modifiers, ...]]:
        rules = self.rules
        if tuple(defences) != grounds(self.map, rules):
            named = zip(self.map.territories, defences, strict=True)
            listing = tuple((f"territory:{name}", own) for name, own in named if own)
            rules = replace(rules, territories=listing)
        kinds = tuple(dict.fromkeys([(), *stacks]))
        with blaming("The position's modifiers"):
            return State(board_for(self.map, rules, seats, kinds)), kinds

    def _rows(self) -> list[tuple[int, str]]:
        """The territories that take part, and their owners. By seat, so that seats read back."""
        names = (*self.labels, "neutral")
        seats = [len(self.players) if owner is None else owner for owner in self.owners]
        order = sorted(range(len(seats)), key=seats.__getitem__)
        return [(t, names[seats[t]]) for t in order if self.armies[t]]

    def to_dict(self) -> dict[str, Any]:
        return {
            "map": self.map.name,
            "rules": self.rules.name,
            "players": list(self.players),
            "territories": [
                {
                    "territory": self.map.territories[t],
                    "owner": self.owners[t],
                    "armies": armies,
                    "modifiers": list(self.modifiers[t]),
                }
                for t, armies in enumerate(self.armies)
                if armies
            ],
            "to_move": self.to_move,
            **{field: list(getattr(self, field)) for field in _BY_SEAT},
        }

    def to_csv(self) -> str:
        """A file for `load_position`. It leaves out cards, the turn and players who are out."""
        usual = grounds(self.map, self.rules)
        width = 4 if any(self.modifiers) or any(usual) else 3
        rows: list[Sequence[object]] = [("territory", "owner", "armies", "modifiers")]
        for t, owner in self._rows():
            names = [f"'{n}" if ESCAPED.match(n) else n for n in (self.map.territories[t], owner)]
            modifiers = ",".join(self.modifiers[t]) or ("none" if usual[t] else "")
            rows.append((*names, self.armies[t], modifiers))
        return as_csv(row[:width] for row in rows)

    def _report(self) -> Report:
        rows = [
            (self.map.territories[t], owner, f"{self.armies[t]:,}", ",".join(self.modifiers[t]))
            for t, owner in self._rows()
        ]
        header = ("Territory", "Owner", "Armies", "Modifiers" * any(row[3] for row in rows))
        playing = counted(len(set(self.owners) - {None}), "player")
        headline = f"{playing} on {counted(len(rows), 'territory', 'territories')}"
        if self.to_move is not None:
            headline += f", in the turn of {self.labels[self.to_move]}"
        absent = counted(len(self.armies) - len(rows), "territory", "territories")
        return Report(
            headline,
            [Grid("", header, rows, text_columns=(0, 1, 3))],
            f"{self.rules.describe_dice()}; the {self.map.name} map"
            + (f", with {absent} left out." if 0 in self.armies else "."),
        )


_BY_TERRITORY = ("owners", "armies", "modifiers")
_BY_SEAT = ("reserves", "cards", "set_values")
