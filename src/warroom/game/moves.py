"""The moves. A territory in a move is a `Territory` from a view, or its name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from warroom.maps.map import Card

if TYPE_CHECKING:
    from warroom.game.pieces import Territory

Where: TypeAlias = "Territory | str"


@dataclass(frozen=True, slots=True)
class Claim:
    """Take an empty territory during set-up, with one of your starting armies."""

    territory: Where


@dataclass(frozen=True, slots=True)
class Trade:
    """Trade three cards. Any bonus goes to the first that pictures a territory of yours."""

    cards: Sequence[Card]


@dataclass(frozen=True, slots=True)
class Place:
    """Put armies on a territory of yours: all that you have left to place, unless you say."""

    territory: Where
    armies: int | None = None


@dataclass(frozen=True, slots=True)
class Attack:
    """Roll while more than `stop_at` armies stand on `source`, or just `once`.

    Each roll uses all the dice allowed, or at most `dice`.
    """

    source: Where
    target: Where
    stop_at: int = 1
    dice: int | None = None
    once: bool = False


@dataclass(frozen=True, slots=True)
class Defend:
    """Under `dutch` rules, answer the attacker's roll with so many dice."""

    dice: int


@dataclass(frozen=True, slots=True)
class Occupy:
    """Move so many armies in all into the territory just conquered."""

    armies: int


@dataclass(frozen=True, slots=True)
class Fortify:
    """Move armies between your territories, all but one unless you say. It ends the turn."""

    source: Where
    target: Where
    armies: int | None = None


@dataclass(frozen=True, slots=True)
class EndTurn:
    """End the turn without fortifying."""


@dataclass(frozen=True, slots=True)
class Forfeit:
    """A player leaves the game. Their armies turn neutral, and their cards go back to the deck."""

    player: int
    reason: str = ""


Move = Claim | Trade | Place | Attack | Defend | Occupy | Fortify | EndTurn | Forfeit
