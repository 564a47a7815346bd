"""A position as JSON. docs/positions.md describes the format."""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from warroom import files
from warroom.errors import InputError
from warroom.game.last_seen import LastSeen
from warroom.game.positions.bare import BarePosition, Modifiers, PendingRoll, grounds
from warroom.maps import missions
from warroom.maps.classic import CLASSIC_MAP
from warroom.maps.map import Card, Map
from warroom.maps.stored import as_short_data
from warroom.reading import quote, suggest
from warroom.rules.document import read_stored_rules, stored_rules
from warroom.rules.values import Rules

FORMAT = "warroom-position"
VERSION = 1

_PLAIN = (
    *("to_move", "reserves", "cards", "set_values", "sets_traded", "phase", "turn", "round"),
    *("card_earned", "bonus_taken", "placing", "cards_captured", "first_seat", "passes"),
    *("eliminated_by", "fortified", "arrived", "taken"),
)
_LISTS = ("hands", "stacks", "missions", "capitals")
_KEYS = (
    *("format", "version", "map", "rules", "players", "territories", *_PLAIN),
    *("hands", "discards", "conquest", "battle", "pending_roll", "stacks"),
    *("missions", "capitals", "outcome", "viewer", "sightings"),
)

Fields = dict[str, Any]
"""The arguments of a `Position`."""


def is_position(text: str) -> bool:
    return text.lstrip().startswith("{") and f'"{FORMAT}"' in text


def as_data(position: BarePosition) -> dict[str, Any]:
    """With only the names of the map and the rules."""
    land = land_data(position)
    return {
        key: land if key == "territories" else field_data(key, getattr(position, key), position.map)
        for key in keys_of(position)
    }


def land_data(position: BarePosition) -> list[dict[str, Any]]:
    rows = [*map(territory_data, *land_columns(position))]
    if position.hidden_armies or position.last_seen:
        _mark_fog(position, rows)
    return [*filter(None, rows)]


def _mark_fog(position: BarePosition, rows: list[dict[str, Any] | None]) -> None:
    armies, owners = set(position.hidden_armies), set(position.hidden_owners)
    for t, (row, seen) in enumerate(zip_longest(rows, position.last_seen)):
        if row is not None:
            row |= {"visible": t not in armies, "owner_visible": t not in owners}
            row["last_seen"] = seen and seen._asdict()


def keys_of(position: BarePosition) -> tuple[str, ...]:
    """The keys of its JSON. Each but `territories` is the name of the field that it tells."""
    return (
        *("map", "rules", "players", "territories", *_PLAIN),
        *[key for key in ("missions", "capitals", "outcome") if getattr(position, key)],
        *("hands", "discards", "conquest", "battle", "pending_roll", "stacks"),
        *(("viewer",) if position.viewer is not None else ()),
        *(("sightings",) if position.sightings else ()),
    )


def field_data(key: str, value: Any, map: Map) -> Any:
    if value is None or key in _PLAIN or key in ("players", "viewer"):
        return list(value) if isinstance(value, tuple) else value
    if key in ("capitals", "conquest", "battle"):
        return [None if t is None else map.territories[t] for t in value]
    return _WRITERS[key](value)


def land_columns(position: BarePosition) -> tuple[Sequence[Any], ...]:
    """The arguments of `territory_data`, each by territory."""
    names, usual = position.map.territories, grounds(position.map, position.rules)
    return names, position.owners, position.armies, position.modifiers, usual


def territory_data(
    name: str, owner: int | None, armies: int, modifiers: Modifiers, usual: Modifiers
) -> dict[str, Any] | None:
    """None for a territory of which there is nothing to say."""
    if not armies and modifiers == usual:
        return None
    return {"territory": name, "owner": owner, "armies": armies, "modifiers": list(modifiers)}


def _cards_data(cards: Sequence[Card]) -> list[dict[str, Any]]:
    return [{"kind": kind, "territory": territory} for kind, territory in cards]


_WRITERS: dict[str, Callable[[Any], Any]] = {
    "map": lambda map: map.name,
    "rules": lambda rules: rules.name,
    "missions": lambda held: [own and missions.as_data(own) for own in held],
    "outcome": lambda outcome: outcome._asdict(),
    "hands": lambda hands: [None if own is None else _cards_data(own) for own in hands],
    "discards": _cards_data,
    "sightings": lambda teams: [[seen and list(seen) for seen in row] for row in teams],
    "pending_roll": lambda roll: roll._asdict() | {"faces": list(roll.faces)},
    "stacks": lambda stacks: [list(stack) for stack in stacks],
}


def as_text(position: BarePosition) -> str:
    map = "classic" if position.map == CLASSIC_MAP else as_short_data(position.map)
    whole = as_data(position) | {"map": map, "rules": stored_rules(position.rules)}
    return json.dumps({"format": FORMAT, "version": VERSION} | whole, indent=1) + "\n"


def fields_in_text(text: str) -> Fields:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not valid JSON: {error}.") from None
    files.check_version(data.get("version"), VERSION)
    map = CLASSIC_MAP if data.get("map") == "classic" else Map.from_dict(data.get("map"))
    return fields_in(data, map, read_stored_rules(_shaped(data.get("rules"), dict, "rules")))


def fields_in(data: Mapping[str, Any], map: Map, rules: Rules) -> Fields:
    """This turns names into numbers and objects into values. `Position` checks the rest."""
    for key in data:
        if key not in _KEYS:
            raise InputError(f"Unknown key {quote(key)} in the position. {suggest(key, _KEYS)}")
    owners, armies = [None] * len(map.territories), [0] * len(map.territories)
    modifiers, seen = list(grounds(map, rules)), dict[int, Any]()
    for row in _shaped(data.get("territories"), list, "territories"):
        t = map.find(_shaped(row, dict, "territories").get("territory"))
        if t in seen:
            raise InputError(f"{map.territories[t]} is listed twice. Remove one.")
        seen[t] = row
        owners[t], armies[t] = row.get("owner"), row.get("armies")
        modifiers[t] = tuple(_shaped(row.get("modifiers", [*modifiers[t]]), list, "modifiers"))
    more = {key: data[key] for key in _PLAIN if key in data}
    lists = {key: _shaped(data.get(key) or [], list, key) for key in _LISTS}
    more["missions"] = [
        None if own is None else missions.from_data(own) for own in lists["missions"]
    ]
    more["capitals"] = [None if name is None else map.find(name) for name in lists["capitals"]]
    if data.get("outcome") is not None:
        outcome = _shaped(data["outcome"], dict, "outcome")
        more["outcome"] = outcome.get("winner"), outcome.get("reason")
    more["hands"] = [None if hand is None else _cards(hand) for hand in lists["hands"]]
    more["stacks"] = [tuple(_shaped(stack, list, "stacks")) for stack in lists["stacks"]]
    more["discards"] = _cards(data.get("discards") or [])
    for key in ("conquest", "battle"):
        if data.get(key) is not None:
            more[key] = tuple(map.find(name) for name in _shaped(data[key], list, key))
    if data.get("pending_roll") is not None:
        roll = _shaped(data["pending_roll"], dict, "pending_roll")
        faces = tuple(_shaped(roll.get("faces"), list, "faces"))
        more["pending_roll"] = PendingRoll(faces, *[roll.get(k) for k in PendingRoll._fields[1:]])
    more |= _fog_in(data, seen, map)
    players = tuple(_shaped(data.get("players"), list, "players"))
    land = {"owners": owners, "armies": armies, "modifiers": modifiers}
    return {"map": map, "rules": rules, "players": players, **land, **more}


def _fog_in(data: Mapping[str, Any], rows: dict[int, Any], map: Map) -> Fields:
    """`rows` are the objects under `territories`, by number."""
    fields: Fields = {"viewer": data.get("viewer")}
    for field, key in (("hidden_armies", "visible"), ("hidden_owners", "owner_visible")):
        for t, row in rows.items():
            if not isinstance(row.get(key, True), bool):
                raise InputError(f"On {map.territories[t]}, {key} must be true or false.")
        fields[field] = [t for t, row in rows.items() if not row.get(key, True)]
    if any("last_seen" in row for row in rows.values()):
        told = [rows.get(t, {}).get("last_seen") for t in range(len(map.territories))]
        fields["last_seen"] = [
            None if seen is None else _last_seen(_shaped(seen, dict, "last_seen")) for seen in told
        ]
    fields["sightings"] = [
        [None if seen is None else tuple(_shaped(seen, list, "sightings")) for seen in row]
        for team in _shaped(data.get("sightings") or [], list, "sightings")
        for row in [_shaped(team, list, "sightings")]
    ]
    return fields


def _last_seen(seen: Mapping[str, Any]) -> LastSeen:
    return LastSeen(seen.get("owner"), seen.get("armies"), seen.get("turn", 0))


def _shaped(value: object, kind: type, key: str) -> Any:
    if not isinstance(value, kind):
        wanted = "an object" if kind is dict else "a list"
        raise InputError(f"In the position's {key}, {wanted} is needed, not {quote(value)}.")
    return value


def _cards(cards: object) -> tuple[Card, ...]:
    """A card is an object, or just its kind."""
    return tuple(
        Card(card.get("kind", ""), card.get("territory")) if isinstance(card, dict) else Card(card)
        for card in _shaped(cards, list, "cards")
    )
