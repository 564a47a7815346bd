"""From a game, a file or a few entries to a position."""

import os
from collections.abc import Mapping
from typing import Any

from warroom.errors import InputError
from warroom.formats import changes
from warroom.formats.entries import Entries
from warroom.formats.sheet import read_sheet
from warroom.game import record
from warroom.game.game import Game, replayed
from warroom.game.hands import HandLike
from warroom.game.position import Position
from warroom.game.positions import stored
from warroom.game.seats import MOST_PLAYERS, SEATS
from warroom.game.view import View
from warroom.maps.loading import MapLike, load_map
from warroom.maps.map import Map
from warroom.maps.missions import Mission
from warroom.reading import Count, FilePath, blaming, decode, quote, read_count, read_text
from warroom.rules.loading import RulesLike, load_presets, load_rules
from warroom.rules.values import Rules

PositionLike = Position | Game | View | FilePath | Mapping[str, tuple[Any, ...]]
"""Whatever `load_position` takes."""


def load_position(
    source: PositionLike,
    *,
    rules: RulesLike = None,
    map: MapLike = None,
    to_move: Count | None = None,
    hands: Mapping[Any, HandLike] | None = None,
    cards: Mapping[Any, Count] | None = None,
    next_set: Count | None = None,
    turn: Count | None = None,
    missions: Mapping[Any, Mission | Count] | None = None,
    capitals: Mapping[Any, str] | None = None,
) -> Position:
    """The position in a CSV or JSON file, a saved game, a `Game`, a `View` or a mapping.

    A mapping gives each territory's owner, armies and perhaps modifiers:
    `{"Siam": ("me", 9), "Indonesia": ("Bob", "2:bunker")}`. An owner is a name, a seat's number,
    or None for a neutral. Territories that a mapping or a CSV file leaves out take no part.
    The modifiers may also mark a `blizzard`, a `portal` or the `capital of Bob`.
    Any other source brings its own map and rules, and `rules` replaces those if given.

    `turn` picks the start of that turn of a game. The other arguments change the position:
    `to_move` is the player whose turn it is, `hands` gives players' cards, as in
    `{"me": "infantry,wild"}`, `cards` gives only their number, as in `{"Bob": 4}`, and `next_set`
    is what the next set brings. Under rules that have them, `missions` gives those that are known,
    as in `{"me": "Asia and Africa"}`, and `capitals` their places, as in `{"Bob": "Siam"}`.
    Input that cannot be used raises `InputError`.
    """
    table = None if rules is None else load_rules(rules)
    board = None if map is None else load_map(map)
    if isinstance(source, str | os.PathLike):
        text = read_text(source, "position", record.MOST_BYTES)
        with blaming(os.fspath(source)):
            source = _parsed(text, table, board)
    position = _under(_position_in(source, table, board, turn), table, board)
    if to_move is not None:
        position = changes.with_mover(position, to_move)
    position = changes.with_goals(position, missions, capitals)
    return changes.with_cards(position, hands, cards, next_set)


def _position_in(
    source: object, rules: Rules | None, map: Map | None, turn: Count | None = None
) -> Position:
    if isinstance(source, Game):
        return (source if turn is None else source.at(turn=turn)).position()
    if turn is not None:
        raise InputError("Only a game has turns to pick from.", argument="turn")
    if isinstance(source, Position):
        return source
    if isinstance(source, View):
        return source.position()
    if isinstance(source, Mapping):
        return _listed(source, load_map(map), load_rules(rules))
    raise InputError(
        "A position is the path of a CSV or JSON file or a saved game, a Game, a View, or a "
        f"mapping such as {{'Siam': ('me', 9)}}, not {quote(source)}."
    )


def parse_position(
    text: str | bytes, *, rules: Rules | str | None = None, map: Map | None = None
) -> Position:
    """Like `load_position` for a file's contents, but never opens a file: for a web page.

    `rules`, if text, can name only presets.
    """
    if not isinstance(text, str | bytes):
        raise InputError(f"A position's contents must be text, not {quote(text)}.")
    if not isinstance(rules, Rules | str | None) or not isinstance(map, Map | None):
        raise InputError("Give the rules as Rules or the names of presets, and the map as a Map.")
    data = text if isinstance(text, bytes) else text.encode("utf-8", "replace")
    table = load_presets(rules) if isinstance(rules, str) else rules
    return _under(_position_in(_parsed(decode(data), table, map), table, map), table, map)


def _parsed(text: str, rules: Rules | None, map: Map | None) -> Game | Position:
    if record.is_record(text):
        return replayed(text)
    if stored.is_position(text):
        return Position(**stored.fields_in_text(text))
    return read_sheet(text, load_map(map), load_rules(rules))


def _under(position: Position, rules: Rules | None, map: Map | None) -> Position:
    # A map with no weather of its own also fits a position that has some.
    clear = map is not None and map.in_clear_weather is map
    own = position.map.in_clear_weather if clear else position.map
    if map is not None and (map.territories, map.borders) != (own.territories, own.borders):
        raise InputError(
            f"The position has its own map, {quote(own.name)}, which differs from the one "
            "given. Leave the map out.",
            argument="map",
        )
    return position if rules is None else changes.under_rules(position, rules)


def _listed(source: Mapping[str, tuple[Any, ...]], map: Map, rules: Rules) -> Position:
    for name, entry in source.items():
        if not isinstance(entry, tuple | list) or len(entry) not in (2, 3):
            raise InputError(
                f"{quote(name)} needs its owner and armies, as in ('me', 9), not {quote(entry)}."
            )
    seats = {
        name: read_count(owner, f"The seat that holds {quote(name)}", MOST_PLAYERS - 1)
        for name, (owner, *_) in source.items()
        if not isinstance(owner, str | None)
    }
    entries = Entries(map, rules, SEATS[: max(seats.values(), default=-1) + 1])
    for name, (owner, armies, *more) in source.items():
        owner = SEATS[seats[name]] if name in seats else "neutral" if owner is None else owner
        entries.add(f"as {quote(name)}", name, owner, armies, more[0] if more else None)
    return entries.position()
