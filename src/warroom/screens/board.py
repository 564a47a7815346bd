"""The one form of a board as JSON, which every page draws and the real board sends back.

`owners` and `armies` are lists by territory number. `capitals` has, for each capital, the seat that
chose it, or null if that player has no seat. `modifiers` has a short text for each territory with
any. An empty text takes away those that the rules give, and a territory with no text has those.

A board in fog also has `fog`, with an entry for each territory whose armies do not show. It holds
no guess: those armies are 0, and an owner who does not show is null.
"""

import re
from collections.abc import Mapping

from warroom.errors import LimitError
from warroom.formats.entries import read_modifiers
from warroom.game.position import Position
from warroom.game.positions.bare import Modifiers, grounds
from warroom.maps.map import Map
from warroom.reading import blaming
from warroom.rules.values import Rules
from warroom.screens import Json
from warroom.screens.notation import read_number

_LONGEST_MODIFIERS = 2_000
_FORTIFICATION = "fortification"
_SHORT_FORTIFICATION = re.compile(r"\bfort ×(\d+)")


def board_data(position: Position) -> Json:
    rules, seats = position.rules, len(position.players)
    usual = grounds(position.map, rules)
    owners, armies, fog = list(position.owners), list(position.armies), _fog_data(position)
    for t, fogged in fog.items():
        owners[t], armies[t] = owners[t] if fogged["owner_shows"] else None, 0
    return ({"fog": fog} if fog else {}) | {
        "owners": owners,
        "armies": armies,
        "modifiers": {
            t: modifiers_text(own, rules)
            for t, own in enumerate(position.modifiers)
            if own or usual[t]
        },
        "capitals": {
            t: seat if seat < seats else None
            for seat, t in enumerate(position.capitals)
            if t is not None
        },
    }


def _fog_data(position: Position) -> dict[int, Json]:
    hidden_owners, fog = set(position.hidden_owners), {}
    for t in position.hidden_armies:
        seen = position.last_seen[t] if position.last_seen else None
        shows = t not in hidden_owners
        # A sighting of no more than the owner who still shows adds nothing.
        tells_more = seen is not None and not (shows and seen.armies is None)
        fog[t] = {
            "owner_shows": shows,
            "last_seen": seen._asdict() if seen and tells_more else None,
        }
    return fog


def _uses(name: str, rules: Rules) -> int:
    """The uses left of the modifier, if it is a fortification, and otherwise 0."""
    if name.partition("=")[0] != _FORTIFICATION:
        return 0
    return rules.dice("defender", (name,)).fortification


def modifiers_text(modifiers: Modifiers, rules: Rules) -> str:
    """A fortification is shortened, so that its uses left fit on the map."""
    return ", ".join(f"fort ×{uses}" if (uses := _uses(n, rules)) else n for n in modifiers)


def read_modifiers_text(text: str, rules: Rules) -> Modifiers:
    """What `modifiers_text` wrote, or what a player typed."""
    if len(text) > _LONGEST_MODIFIERS:
        raise LimitError(f"The modifiers are past the limit of {_LONGEST_MODIFIERS:,} characters.")

    def in_full(short: re.Match[str]) -> str:
        unworn = short[0] == modifiers_text((_FORTIFICATION,), rules)
        return _FORTIFICATION if unworn else f"{_FORTIFICATION}={short[1]}"

    return read_modifiers(_SHORT_FORTIFICATION.sub(in_full, text), rules) or ()


def read_board_modifiers(texts: Mapping[int, str], map: Map, rules: Rules) -> tuple[Modifiers, ...]:
    """Every territory's modifiers, from a board's `modifiers`."""
    modifiers = list(grounds(map, rules))
    for key, text in texts.items():
        t = read_number(key, len(modifiers))
        with blaming(f"On {map.territories[t]}"):
            modifiers[t] = read_modifiers_text(text, rules)
    return tuple(modifiers)
