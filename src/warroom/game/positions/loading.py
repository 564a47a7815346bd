"""From a game, a file or a few entries to a position."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from warroom.errors import InputError
from warroom.game import record
from warroom.game.engine.board import MOST_PLAYERS
from warroom.game.game import _SEATS, Game, replayed
from warroom.game.position import Position, grounds
from warroom.game.positions.entries import Entries
from warroom.game.positions.sheet import read_sheet
from warroom.game.view import View
from warroom.maps.loading import MapLike, load_map
from warroom.maps.map import Map
from warroom.reading import FilePath, blaming, decode, quote, read_count, read_text
from warroom.rules.loading import RulesLike, load_presets, load_rules
from warroom.rules.values import Rules

PositionLike = Position | Game | View | FilePath | Mapping[str, tuple[Any, ...]]


def load_position(
    source: PositionLike, *, rules: RulesLike = None, map: MapLike = None
) -> Position:
    """The position in a CSV file, a saved game, a `Game`, a `View` or a mapping.

    A mapping gives each territory's owner, armies and perhaps modifiers:
    `{"Siam": ("me", 9), "Indonesia": ("Bob", "2:bunker")}`. An owner is a name, a seat's number,
    or None for a neutral. Territories that a mapping or a CSV file leaves out take no part.

    A game or a `Position` brings its own map and rules, and `rules` replaces those if given.
    """
    if isinstance(source, View):
        position = _seen(source, _SEATS[: len(source.players)], _mover(source))
    elif isinstance(source, Position):
        position = source
    elif isinstance(source, Game):
        position = _played(source)
    elif isinstance(source, Mapping):
        return _listed(source, load_map(map), load_rules(rules))
    elif isinstance(source, str | os.PathLike):
        table = None if rules is None else load_rules(rules)
        board = None if map is None else load_map(map)
        text = read_text(source, "position", record.MOST_BYTES)
        with blaming(os.fspath(source)):
            return _parsed(text, table, board)
    else:
        raise InputError(
            "A position is the path of a CSV file or a saved game, a Game, a View, or a mapping "
            f"such as {{'Siam': ('me', 9)}}, not {quote(source)}."
        )
    return _under(position, rules, map)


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
    return _parsed(decode(data), load_presets(rules) if isinstance(rules, str) else rules, map)


def _parsed(text: str, rules: Rules | None, map: Map | None) -> Position:
    if record.is_record(text):
        return _under(_played(replayed(text)), rules, map)
    return read_sheet(text, load_map(map), load_rules(rules))


def _under(position: Position, rules: RulesLike, map: MapLike) -> Position:
    if map is not None:
        own, given = position.map, load_map(map)
        if (given.territories, given.borders) != (own.territories, own.borders):
            raise InputError(
                f"The position has its own map, {quote(own.name)}, which differs from the one "
                "given. Leave the map out."
            )
    if rules is None or (table := load_rules(rules)) == position.rules:
        return position
    before, after = grounds(position.map, position.rules), grounds(position.map, table)
    modifiers = [after[t] if own == before[t] else own for t, own in enumerate(position.modifiers)]
    return replace(position, rules=table, modifiers=tuple(modifiers))


def _played(game: Game) -> Position:
    return _seen(game.view(0), game.players, None if game.over else game._state.player)


def _mover(view: View) -> int | None:
    """Whose turn it is, where a view shows that."""
    if view.to_move and view.phase not in ("defend", "over"):
        return view.me
    if view.phase == "reinforce":
        return next((player.seat for player in view.players if player.reserve), None)
    return view.battle[0].owner if view.battle and view.phase != "over" else None


def _seen(view: View, names: tuple[str, ...], to_move: int | None) -> Position:
    territories, players, battle = view.territories, view.players, view.battle
    return Position(
        view.map,
        view.rules,
        names,
        tuple([t.owner for t in territories]),
        tuple([t.armies for t in territories]),
        (),
        to_move,
        tuple([player.reserve for player in players]),
        tuple([player.cards for player in players]),
        tuple([player.set_value for player in players]),
        view.phase,
        (battle[0].number, battle[1].number) if battle and view.phase == "occupy" else None,
    )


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
    entries = Entries(map, rules, _SEATS[: max(seats.values(), default=-1) + 1])
    for name, (owner, armies, *more) in source.items():
        owner = _SEATS[seats[name]] if name in seats else "neutral" if owner is None else owner
        entries.add(f"as {quote(name)}", name, owner, armies, more[0] if more else None)
    return entries.position()
