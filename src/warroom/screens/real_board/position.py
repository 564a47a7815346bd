"""The real board's position, between the page's JSON and the library's `Position`.

Its map and its rules are names on offer, or else are written out in full as in a record. Nothing
here opens a file.
"""

from contextlib import suppress

from warroom.errors import InputError
from warroom.formats.loading import parse_position
from warroom.game import record, scoring
from warroom.game.position import Position
from warroom.game.positions import stored
from warroom.game.positions.bare import grounds
from warroom.maps.map import Map
from warroom.maps.stored import as_short_data
from warroom.match import limits
from warroom.match.cover import position_to_study
from warroom.match.match import Match
from warroom.match.offer import Offer, find_map
from warroom.match.starting import replay
from warroom.reading import decode
from warroom.rules.document import read_stored_rules, stored_rules
from warroom.rules.loading import load_presets
from warroom.rules.values import Rules
from warroom.screens import Json
from warroom.screens.board import board_data, modifiers_text, read_modifiers_text
from warroom.screens.maps import map_data
from warroom.screens.real_board.extras import extras_data, features
from warroom.screens.real_board.turn import origin, turn_data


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


def tidy_modifiers(text: str, rules: Rules) -> str:
    """One territory's modifiers as they were typed, checked and written as a board has them."""
    return modifiers_text(read_modifiers_text(text, rules), rules)


def setting(map: Map, rules: Rules) -> Json:
    """The map to draw, the modifiers that the rules give and allow, and what else they have."""
    known = rules.known_modifiers().items()
    return {
        "map": map_data(map),
        "grounds": {
            t: modifiers_text(own, rules) for t, own in enumerate(grounds(map, rules)) if own
        },
        "modifiers": [
            {"name": name, "text": modifiers_text((name,), rules), "effect": modifier.effect}
            for name, modifier in known
        ],
        "has": features(rules),
        "team_size": rules.game.team_size,
        "first_set": scoring.set_value(rules.game, 0),
    }


def read_file(data: bytes, map: Map, rules: Rules, offer: Offer) -> Position:
    """A CSV file, or a saved game or position, which brings its own map and rules."""
    limits.check_bytes(len(data))
    if record.is_record(text := decode(data)):
        return position_to_study(Match("", replay(text, bounded=True), offer))
    if stored.is_position(text):
        position = Position(**stored.fields_in_text(text))
    else:
        position = parse_position(data, rules=rules, map=map)
    limits.check_map(position.map)
    return position


def _map_data(map: Map, maps: dict[str, Map]) -> Json:
    """The map by its name if it is on offer, with any weather apart so that it can be edited."""
    weather = {}
    if map not in maps.values() and (map.blizzards or map.portals):
        weather = {"weather": {"blizzards": map.blizzards, "portals": map.portals}}
        map = map.in_clear_weather
    known = next((name for name, offered in maps.items() if offered == map), None)
    return {**weather, "map": as_short_data(map) if known is None else known}


def position_data(position: Position, maps: dict[str, Map]) -> Json:
    """As the page keeps it: a board and what surrounds it, with the mover and their reserve."""
    rules, mover = _rules_data(position.rules), position.to_move
    data = board_data(position) | _map_data(position.map, maps) | extras_data(position)
    place = position.reserves[mover] if mover is not None and position.reserves else None
    if position.hidden_armies:
        if (viewer := position._viewer) < 0:
            raise InputError(
                "Rivals share this game in fog, so it can be studied only once it is over."
            )
        data["out"] = [seat for seat in range(len(position.players)) if seat not in position.owners]
        if position._sides.is_enemy(viewer, mover):  # a rival's armies to place are only a guess
            mover, place = viewer, None
    if (turn := turn_data(position)) is not None:
        data |= {"turn": turn | {"rules": rules}, "origin": origin(position)}
    return data | {
        "rules": rules,
        "players": position.labels,
        "player": mover,
        "place": place,
    }
