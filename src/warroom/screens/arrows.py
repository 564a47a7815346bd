"""The arrows that a screen lays over the board."""

from collections import Counter
from collections.abc import Iterable, Sequence

from warroom.game import moves
from warroom.game.seen_history import HIDDEN
from warroom.judge.telling import TurnStep
from warroom.maps.map import Map
from warroom.screens import Json

_ARROW_KINDS = {"attack": "plan", "fortify": "move", "move in": "move"}


def arrow(map: Map, way: Iterable[moves.Where], kind: str) -> Json:
    """An arrow on the board, from the first territory of `way` to the second."""
    source, target = [map.find(str(territory)) for territory in way]
    return {"source": source, "target": target, "kind": kind}


def arrows_in_sight(
    map: Map, ways: Iterable[tuple[moves.Where, moves.Where] | None], kind: str
) -> list[Json]:
    """An arrow for each of the ways of which fog hides neither end."""
    return [arrow(map, way, kind) for way in ways if way and HIDDEN not in way]


def drawn_turn(summary: str, steps: Sequence[TurnStep], map: Map) -> Json:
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
