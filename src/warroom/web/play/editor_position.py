"""The real board's position, between the page's JSON and the library's `Position`.

The page keeps the whole position and sends it with each question. Its map and rules are names that
the server knows, or else written out in full as in a record, so nothing here opens a file.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field, StrictInt

from warroom.errors import InputError
from warroom.game.position import Modifiers, Position, grounds
from warroom.game.positions.entries import read_modifiers
from warroom.maps.map import Map
from warroom.reading import blaming, quote, suggest
from warroom.rules.document import apply, as_document, check_top
from warroom.rules.loading import load_presets
from warroom.rules.values import CLASSIC, Rules
from warroom.web.play.limits import MOST_TERRITORIES, check_map

Json = dict[str, Any]
Maps = Mapping[str, Map]
Numbers = Annotated[list[StrictInt], Field(max_length=MOST_TERRITORIES)]
Text = Annotated[str, Field(max_length=2_000)]


class Setting(BaseModel):
    map: Text | Json = "classic"
    rules: Text | Json = "classic"

    def read_map(self, maps: Maps) -> Map:
        if isinstance(self.map, dict):
            return check_map(Map.from_dict(self.map))
        if self.map not in maps:
            raise InputError(f"Unknown map {quote(self.map)}. {suggest(self.map, maps)}")
        return maps[self.map]

    def read_rules(self) -> Rules:
        if isinstance(self.rules, str):
            return load_presets(self.rules)
        document = dict(self.rules)
        name = str(document.pop("name", "saved"))
        return replace(apply(CLASSIC, check_top(document)), name=name)


class Drawn(Setting):
    """What the player has tapped in. A territory with no entry in `modifiers` has the rules'."""

    players: list[str]
    owners: list[StrictInt | None]
    armies: Numbers
    modifiers: dict[int, Text] = {}

    def position(self, maps: Maps) -> Position:
        map, rules = self.read_map(maps), self.read_rules()
        modifiers = list(grounds(map, rules))
        for t, text in self.modifiers.items():
            with blaming(f"On {names_of(map, [t])[0]}"):
                own = read_modifiers(text, rules)
            modifiers[t] = modifiers[t] if own is None else own
        land = tuple(self.owners), tuple(self.armies), tuple(modifiers)
        return Position(map, rules, tuple(self.players), *land)


def names_of(map: Map, territories: list[int]) -> list[str]:
    for t in territories:
        if not 0 <= t < len(map.territories):
            raise InputError(f"The map {quote(map.name)} has no territory number {t}.")
    return [map.territories[t] for t in territories]


def _rules_json(rules: Rules) -> str | Json:
    try:
        if load_presets(rules.name) == rules:
            return rules.name
    except InputError:  # the name of a rule file
        pass
    return {"name": rules.name} | as_document(rules)


def as_text(modifiers: Modifiers) -> str:
    return ",".join(modifiers) or "none"


def position_json(position: Position, maps: Maps) -> Json:
    """In the shape of `Drawn`. From a game it also has whose turn it is, and their reserve."""
    known = next((name for name, map in maps.items() if map == position.map), None)
    usual, mover = grounds(position.map, position.rules), position.to_move
    return {
        "map": position.map.to_dict() if known is None else known,
        "rules": _rules_json(position.rules),
        "players": position.labels,
        "owners": position.owners,
        "armies": position.armies,
        "modifiers": {t: as_text(m) for t, m in enumerate(position.modifiers) if m != usual[t]},
        "player": mover,
        "place": position.reserves[mover] if mover is not None and position.reserves else None,
    }
