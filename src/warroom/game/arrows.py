"""The arrows and labels that a page or a picture lays over the board."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from warroom.game import moves
from warroom.game.seen_history import HIDDEN
from warroom.maps.map import Map

Json = dict[str, Any]

_ARROW_KINDS = {"attack": "plan", "fortify": "move", "move in": "move"}


class Overlay(NamedTuple):
    """A turn as a picture shows it."""

    arrows: Sequence[Json]
    labels: Mapping[int, str]
    """By territory number."""
    title: str = ""
    steps: Sequence[str] = ()
    """The lines below the board, with the numbers that the arrows have."""


class Step(Protocol):
    """A `TurnStep`, as far as its arrow needs to know one."""

    @property
    def kind(self) -> str: ...
    @property
    def source(self) -> str | None: ...
    @property
    def target(self) -> str | None: ...
    @property
    def armies(self) -> int: ...
    @property
    def text(self) -> str: ...


def placing_labels(placed: Mapping[int, int]) -> dict[int, str]:
    return {t: f"+{count:,}" for t, count in placed.items()}


def arrow(map: Map, way: Iterable[moves.Where], kind: str) -> Json:
    """An arrow on the board, from the first territory of `way` to the second."""
    source, target = [map.find(str(territory)) for territory in way]
    return {"source": source, "target": target, "kind": kind}


def arrows_in_sight(
    map: Map, ways: Iterable[tuple[moves.Where, moves.Where] | None], kind: str
) -> list[Json]:
    """An arrow for each of the ways of which fog hides neither end."""
    return [arrow(map, way, kind) for way in ways if way and HIDDEN not in way]


def drawn_turn(summary: str, steps: Sequence[Step], map: Map) -> Json:
    """A turn in words and on the board, where each arrow has the number of its step."""
    arrows, placed = [], Counter[int]()
    for number, step in enumerate(steps, 1):
        if step.source and step.target:
            way = arrow(map, (step.source, step.target), _ARROW_KINDS[step.kind])
            arrows.append(way | {"label": str(number)})
        elif step.target and step.armies:
            placed[map.find(step.target)] += step.armies
    told = [step.text for step in steps]
    return {"summary": summary, "steps": told, "arrows": arrows, "placed": dict(placed)}


def turn_overlay(summary: str, steps: Sequence[Step], map: Map) -> Overlay:
    drawn = drawn_turn(summary, steps, map)
    lines = [f"{number}. {text}" for number, text in enumerate(drawn["steps"], 1)]
    return Overlay(drawn["arrows"], placing_labels(drawn["placed"]), summary, lines)
