"""A secret mission, as a map or the rule book's cards give it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from warroom.errors import InputError
from warroom.maps import validation
from warroom.show.words import armies, counted, listed

MOST_MISSIONS = 1_000
MOST_TEXT = 1_000
_MOST_SEAT = 1_000
_MOST_EACH = 1_000_000
_SEAT = re.compile(r"\{PLAYER([0-9]{1,4})\}|PLAYER([0-9]{1,4})")


class Mission(NamedTuple):
    """A secret goal. Meeting any one of its three parts wins: the target, land or continents."""

    text: str
    """What the card says. It is never a rule. In a map, `PLAYER3` stands for the third player."""
    target: int | None = None
    """The seat to put out of the game, from 0."""
    territories: int = 0
    """How many to hold, or 0. With a `target`, this counts only once another has put it out."""
    armies: int = 1
    """The fewest armies on each of those territories."""
    continents: tuple[str, ...] = ()
    """The names of those to hold."""
    continents_in_all: int = 0
    """How many continents to hold, the named ones included, if that is more than are named."""


def described(mission: Mission) -> str:
    """The mission's rule as a sentence, whatever its own text says."""
    more = mission.continents_in_all - len(mission.continents)
    others = counted(more, "other continent" if mission.continents else "continent")
    continents = [*mission.continents, *[f"any {others}"] * (more > 0)]
    land = counted(mission.territories, "territory", "territories")
    land += f" with {armies(mission.armies)} or more on each" * (mission.armies > 1)
    parts = [] if mission.target is None else [f"destroy PLAYER{mission.target + 1}"]
    if mission.territories:
        parts.append(f"{'if someone else does, ' * len(parts)}hold {land}")
    if continents:
        parts.append(f"hold {listed(continents)}")
    sentence = "; or ".join(parts) or "conquer the world"
    return f"{sentence[0].upper()}{sentence[1:]}."


def with_names(text: str, players: Sequence[str]) -> str:
    """The text with each `PLAYER3` replaced by that player's name."""

    def name(found: re.Match[str]) -> str:
        seat = int(found[1] or found[2]) - 1
        return players[seat] if 0 <= seat < len(players) else found[0]

    return _SEAT.sub(name, text)


def checked(row: object, continents: Sequence[str], most_text: int = MOST_TEXT) -> Mission:
    """A plain copy of a mission, on a map whose continents have these names."""
    if not isinstance(row, tuple | list) or not 1 <= len(row) <= len(Mission._fields):
        raise InputError(f"A mission must be a Mission, not {validation.shown(row)}.")
    text, target, territories, each, named, in_all = Mission(*row)
    if not isinstance(text, str) or len(text) > most_text:
        raise InputError(f"A mission's text must be text of at most {most_text:,} characters.")
    named = validation.items(named, "A mission's continents", len(continents))
    for name in named:
        if not isinstance(name, str) or name not in continents:
            raise InputError(
                f"A mission names {validation.shown(name)}, which is not a continent here."
            )
    return Mission(
        validation.CONTROL.sub(" ", str.__str__(text)),
        None if target is None else validation.whole(target, "A mission's target", _MOST_SEAT),
        validation.whole(territories, "A mission's territories", validation.MOST_TERRITORIES),
        max(validation.whole(each, "A mission's armies", _MOST_EACH), 1),
        tuple(dict.fromkeys(continents[continents.index(name)] for name in named)),
        validation.whole(in_all, "A mission's number of continents", validation.MOST_TERRITORIES),
    )


def as_data(mission: Mission) -> dict[str, object]:
    return mission._asdict() | {"continents": list(mission.continents)}


def from_data(data: object) -> Mission:
    """The mission that `as_data` described. Its values are still to be `checked`."""
    if not isinstance(data, dict) or "text" not in data or data.keys() - set(Mission._fields):
        raise InputError(f"A mission must be an object with {listed(Mission._fields)}.")
    return Mission(**data)
