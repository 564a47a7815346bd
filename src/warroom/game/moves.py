"""The moves. A territory in a move is a `Territory` from a view, or its name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

from warroom.maps.map import Card
from warroom.maps.missions import Mission


class Named(Protocol):
    """A `Territory`, as far as a move needs to know one."""

    @property
    def name(self) -> str: ...


Where: TypeAlias = Named | str


class Rolled(NamedTuple):
    """One roll of a battle."""

    attack_dice: int
    defence_dice: int
    """The most that the defender could roll."""
    attacker_loses: int
    defender_loses: int
    hand: int
    """Against a defender who picks dice, which of the attacker's possible rolls it was."""
    picked: int
    """The dice that such a defender picked; otherwise 0."""


class AnyMove:
    """A move compares, hashes and pickles with each territory as its name."""

    __slots__ = ()
    __match_args__: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        values = [getattr(self, field) for field in self.__match_args__]
        plain = [tuple(v) if isinstance(v, list) else getattr(v, "name", v) for v in values]
        return type(self), tuple(plain)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyMove) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__()[1])


@dataclass(frozen=True, slots=True, eq=False)
class Claim(AnyMove):
    """Take an empty territory during set-up, with one of your starting armies."""

    territory: Where


@dataclass(frozen=True, slots=True, eq=False)
class Capital(AnyMove):
    """Make a territory of yours your capital, once the starting armies are placed."""

    territory: Where


@dataclass(frozen=True, slots=True, eq=False)
class Trade(AnyMove):
    """Trade three cards. Any bonus goes to the first that pictures a territory of yours.

    With real dice, no cards stand for a set whose cards were not noted.
    """

    cards: Sequence[Card]


@dataclass(frozen=True, slots=True, eq=False)
class Place(AnyMove):
    """Put armies on a territory of yours: as many as you may place now, unless you say."""

    territory: Where
    armies: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Attack(AnyMove):
    """Roll while more than `stop_at` armies stand on `source`, or just `once`.

    Each roll uses all the dice allowed, or at most `dice`. Under rules with the slider or
    Balanced Blitz, an attack with neither `once` nor `dice` is a blitz: the `stop_at` armies take
    no part, and a balanced one is settled in one draw.
    """

    source: Where
    target: Where
    stop_at: int = 1
    dice: int | None = None
    once: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Defend(AnyMove):
    """Under `dutch` rules, answer the attacker's roll with so many dice."""

    dice: int


@dataclass(frozen=True, slots=True, eq=False)
class Occupy(AnyMove):
    """Move so many armies in all into the territory just conquered."""

    armies: int


@dataclass(frozen=True, slots=True, eq=False)
class Fortify(AnyMove):
    """Move armies between your territories, all that may go unless you say.

    It ends the turn, unless the rules allow more such moves.
    """

    source: Where
    target: Where
    armies: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class EndTurn(AnyMove):
    """End the turn without fortifying, or without fortifying again."""


@dataclass(frozen=True, slots=True, eq=False)
class Pass(AnyMove):
    """Claim nothing this time, or give up all the armies that you have still to place.

    A forced trade comes first. `View.legal_moves` lists it only when there are no armies to place,
    and it is the way to keep a set.
    """


@dataclass(frozen=True, slots=True, eq=False)
class Forfeit(AnyMove):
    """A player leaves the game. Their armies turn neutral, and their cards go back to the deck."""

    player: int
    reason: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Correct(AnyMove):
    """Bring a game with real dice into line with the table. What is left out stays as it is.

    A player is a seat or a name. One who is left with no land is out, and their cards go to
    whoever got their last territory.
    """

    land: Sequence[tuple[Where, int | str | None, int]] = ()
    """Each is a territory, its player or None for the neutral, and its armies."""
    cards: Sequence[tuple[int | str, int | Sequence[Card | str]]] = ()
    """Each is a player, and their number of cards or the cards themselves."""
    next_set: int | None = None
    capitals: Sequence[tuple[int | str, Where]] = ()
    missions: Sequence[tuple[int | str, Mission | None]] = ()
    to_move: int | str | None = None
    """The player whose turn begins, with their income to place."""
    to_place: int | None = None
    """The armies that the mover has still to place."""
    card_earned: bool | None = None
    """Whether the mover draws a card at the end of this turn."""


Move = (
    Claim | Capital | Trade | Place | Attack | Defend | Occupy | Fortify | EndTurn | Pass | Forfeit
) | Correct
