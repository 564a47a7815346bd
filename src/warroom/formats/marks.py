"""The words for capitals, blizzards and portals, which stand among a territory's modifiers."""

import re
from dataclasses import replace

from warroom.errors import InputError
from warroom.game.position import Position
from warroom.game.positions.bare import grounds
from warroom.game.positions.players import NEUTRAL, owner_key
from warroom.maps.map import Map
from warroom.reading import blaming
from warroom.rules.modifiers import plain_name
from warroom.rules.values import Rules

FROZEN = ("blizzard", "blizzards", "frozen")

_MARK = re.compile(
    r"(?<![\w-])(?:capital(?:[ _-]of[ _-]| ?= ?)(?P<capital>[^,;|]+)"
    rf"|(?P<blizzard>{'|'.join(FROZEN)})"
    r"|portal(?:[ =-]{0,3}(?P<portal>\d{1,3}|(?<=\W)[a-z]))?)(?![\w-])"
    r"|(?<![^,;|])(?P<whose>[^,;|]{1,100})['’]s capital\b",
    re.IGNORECASE,
)


def split_marks(cell: object, rules: Rules) -> tuple[object, list[tuple[str, str]]]:
    """The cell without its marks, and each mark's kind with its player or its group of portals."""
    if isinstance(cell, tuple | list) and all(isinstance(word, str) for word in cell):
        text = ",".join(cell)
    elif isinstance(cell, str):
        text = cell
    else:
        return cell, []
    marks: list[tuple[str, str]] = []

    def take(found: re.Match[str]) -> str:
        if plain_name(found[0]) in dict(rules.modifiers):  # a rule file's own word comes first
            return found[0]
        if player := found["capital"] or found["whose"]:
            marks.append(("capital", player.strip()))
        else:
            group = (found["portal"] or "").lower()
            marks.append(("blizzard" if found["blizzard"] else "portal", group))
        return ","

    rest = _MARK.sub(take, " ".join(text.split()))
    return rest if marks else cell, marks


def check_capitals(rules: Rules) -> None:
    if rules.game.capitals == "none":
        raise InputError(
            f"The rules {rules.name} have no capitals. Add the preset capitals or "
            "capital-conquest.",
            see_also=("rules",),
        )


class Marks:
    """The marks of all territories. They count last, once every player has a seat."""

    def __init__(self) -> None:
        self.blizzards: list[int] = []
        self.portals: dict[str, list[int]] = {}
        self.capitals: list[tuple[int, str]] = []

    def add(self, t: int, kind: str, word: str) -> None:
        if kind == "blizzard":
            self.blizzards.append(t)
        elif kind == "portal":
            self.portals.setdefault(word, []).append(t)
        else:
            self.capitals.append((t, word))

    def put_on(self, position: Position) -> Position:
        if self.blizzards or self.portals:
            map = self._weathered(position.map, position.rules)
            modifiers = list(position.modifiers)
            for t in self.blizzards:
                modifiers[t] = grounds(map, position.rules)[t]
            position = replace(position, map=map, modifiers=tuple(modifiers))
        return replace(position, capitals=self._capitals(position)) if self.capitals else position

    def _weathered(self, map: Map, rules: Rules) -> Map:
        for group in self.portals.values():
            if len(group) == 1:
                name = map.territories[group[0]]
                raise InputError(f"The portal on {name} leads nowhere. Mark its other end alike.")
        if rules.game.portal_links == "pairs" and len(self.portals.get("", ())) > 2:
            raise InputError("These rules link portals in pairs. Write portal=1, portal=2, ...")
        return map.with_weather(self.blizzards, list(self.portals.values()))

    def _capitals(self, position: Position) -> tuple[int | None, ...]:
        capitals: list[int | None] = [None] * len(position.players)
        for t, player in self.capitals:
            with blaming(f"The capital on {position.map.territories[t]}"):
                check_capitals(position.rules)
                if owner_key(player) in NEUTRAL:
                    capitals.append(t)
                    continue
                try:
                    seat = position.find_player(player)
                except InputError as error:
                    way = "For a player who is out, write capital of nobody."
                    raise InputError(f"{error} {way}") from None
                if (first := capitals[seat]) not in (None, t):
                    there = position.map.territories[first or 0]
                    raise InputError(f"{position.labels[seat]} has one on {there}. Keep one.")
                capitals[seat] = t
        return tuple(capitals)
