"""The real board's position, between the page's JSON and the library's `Position`.

Its map and its rules are names on offer, or else are written out in full as in a record. Nothing
here opens a file.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from warroom.errors import InputError, LimitError
from warroom.formats import changes
from warroom.formats.entries import read_modifiers
from warroom.formats.loading import parse_position
from warroom.game import record, scoring
from warroom.game.position import Position
from warroom.game.positions import stored
from warroom.game.positions.bare import Modifiers, grounds
from warroom.maps.map import Map
from warroom.match import limits
from warroom.match.match import Match
from warroom.match.offer import Offer, find_map
from warroom.match.starting import replay
from warroom.reading import blaming, decode
from warroom.rules.document import read_stored_rules, stored_rules
from warroom.rules.loading import load_presets
from warroom.rules.values import Rules
from warroom.screens.maps import map_data
from warroom.screens.notation import read_number
from warroom.screens.real_board.extras import features
from warroom.screens.real_board.games import moment, studied, with_board

Json = dict[str, Any]
_LONGEST_MODIFIERS = 2_000


def read_map(given: str | Json, maps: dict[str, Map]) -> Map:
    if isinstance(given, str):
        return find_map(given, maps)
    return limits.check_map(Map.from_dict(given))


def in_weather(map: Map, blizzards: list[int], portals: list[list[int]]) -> Map:
    """A portal that has no other end yet leads nowhere, and so is left out."""
    return map.with_weather(blizzards, [ends for ends in portals if len(ends) > 1])


def read_rules(given: str | Json) -> Rules:
    return load_presets(given) if isinstance(given, str) else read_stored_rules(given)


def _rules_data(rules: Rules) -> str | Json:
    with suppress(InputError):  # the name may be a rule file's
        if load_presets(rules.name) == rules:
            return rules.name
    return stored_rules(rules)


def _modifiers(text: str, rules: Rules) -> Modifiers | None:
    if len(text) > _LONGEST_MODIFIERS:
        raise LimitError(f"The modifiers are past the limit of {_LONGEST_MODIFIERS:,} characters.")
    return read_modifiers(text, rules)


def _as_text(modifiers: Modifiers) -> str:
    return ",".join(modifiers) or "none"


def tidy_modifiers(text: str, rules: Rules) -> str | None:
    """One territory's modifiers, checked and tidied. None if the text is blank."""
    own = _modifiers(text, rules)
    return None if own is None else _as_text(own)


def setting(map: Map, rules: Rules) -> Json:
    """The map to draw, the modifiers that the rules give and allow, and what else they have."""
    known = rules.known_modifiers().items()
    return {
        "map": map_data(map),
        "grounds": {t: _as_text(own) for t, own in enumerate(grounds(map, rules)) if own},
        "modifiers": [{"name": name, "effect": modifier.effect} for name, modifier in known],
        "has": features(rules),
        "first_set": scoring.set_value(rules.game, 0),
    }


def read_position(
    map: Map,
    rules: Rules,
    players: list[str],
    owners: list[int | None],
    armies: list[int],
    typed: dict[int, str],
) -> Position:
    """`typed` has modifiers by territory number. The others have those that the rules give."""
    modifiers = list(grounds(map, rules))
    for key, text in typed.items():
        t = read_number(key, len(modifiers))
        with blaming(f"On {map.territories[t]}"):
            own = _modifiers(text, rules)
        modifiers[t] = modifiers[t] if own is None else own
    return Position(map, rules, tuple(players), tuple(owners), tuple(armies), tuple(modifiers))


def in_game(board: Position, game: Json, rules: Rules) -> Position:
    """The `board` within the `game` that it was opened from, which was played under `rules`."""
    whole = Position(**stored.fields_in(game, board.map, rules))
    return with_board(changes.under_rules(whole, board.rules), board)


def read_file(data: bytes, map: Map, rules: Rules, offer: Offer) -> Position:
    """A CSV file, or a saved game or position, which brings its own map and rules."""
    limits.check_bytes(len(data))
    if record.is_record(text := decode(data)):
        return studied(Match("", replay(text, bounded=True), offer))
    if stored.is_position(text):
        position = Position(**stored.fields_in_text(text))
    else:
        position = parse_position(data, rules=rules, map=map)
    limits.check_map(position.map)
    return position


def position_data(position: Position, maps: dict[str, Map]) -> Json:
    """As the page keeps it. One that is more than a board also comes whole, as `game`."""
    map, weather = position.map, {}
    if map not in maps.values() and (map.blizzards or map.portals):
        weather = {"weather": {"blizzards": map.blizzards, "portals": map.portals}}
        map = map.in_clear_weather
    known = next((name for name, offered in maps.items() if offered == map), None)
    usual, mover = grounds(position.map, position.rules), position.to_move
    land = position.owners, position.armies, position.modifiers
    rules = _rules_data(position.rules)
    game: Json = {}
    board = Position(position.map, position.rules, position.players, *land)
    if position != replace(board, capitals=position.capitals):
        game = {"game": stored.as_data(position) | {"rules": rules}, "origin": moment(position)}
    if chosen := [(n, t) for n, t in enumerate(position.capitals) if t is not None]:
        game["capitals"] = {t: n if n < len(position.players) else None for n, t in chosen}
    return {
        **game,
        **weather,
        "map": map.to_dict() if known is None else known,
        "rules": rules,
        "players": position.labels,
        "owners": position.owners,
        "armies": position.armies,
        "modifiers": {t: _as_text(m) for t, m in enumerate(position.modifiers) if m != usual[t]},
        "player": mover,
        "place": position.reserves[mover] if mover is not None and position.reserves else None,
    }
