"""How much of a territory shows under fog, and what a seat recalls of it."""

from typing import NamedTuple

UNSEEN, OWNER_ONLY, IN_FULL = range(3)


class LastSeen(NamedTuple):
    """A territory as it last showed."""

    owner: int | None
    """The seat that held it, or None for the neutral."""
    armies: int | None
    """None if only the owner showed."""
    turn: int
    """The turn in which it did; 0 for set-up."""
