"""The parts of a map, from the names of its places."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from warroom.errors import InputError, LimitError
from warroom.maps import validation
from warroom.maps.names import Index, typed, unknown
from warroom.maps.shapes import Point, Shape, checked
from warroom.reading import blaming, quote

NamedBorders = Mapping[str, Iterable[str]] | Iterable[tuple[str, str]]


def ring(order: Sequence[int]) -> list[tuple[float, float]]:
    """A point for each territory, on a circle that takes their numbers in this order."""
    angles = {number: math.tau * step / len(order) for step, number in enumerate(order)}
    radius = max(250, 8 * len(order))
    return [
        (round(radius * (1 + math.sin(angle))), round(radius * (1 - math.cos(angle))))
        for _, angle in sorted(angles.items())
    ]


def _several(value: object, what: str, most: int) -> tuple[Any, ...]:
    """The items of any collection. Those of a set are sorted, so that every run gives one map."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        found = list(islice(value, most + 1))
        value = sorted(found, key=str) if isinstance(value, set | frozenset) else found
    return validation.items(value, what, most)


def _by_name(value: object, what: str, example: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a dict such as {example}, not {validation.shown(value)}.")
    return value


def _pairs(borders: object) -> Iterable[tuple[Any, ...]]:
    if not isinstance(borders, Mapping) or hasattr(borders, "isdisjoint"):  # a view of edges
        for pair in _several(borders, "The borders", validation.MOST_BORDERS):
            yield validation.row_of(pair, "A border", "one territory", "another")
        return
    for source, targets in borders.items():
        for target in _several(
            targets, f"The neighbours of {quote(source)}", validation.MOST_BORDERS
        ):
            yield source, target


def _continents(given: object) -> tuple[tuple[str, ...], list[tuple[str, int, range]]]:
    names: list[str] = []
    rows = []
    for title, row in _by_name(given, "The continents", "{'Hills': (3, ['Peak', 'Vale'])}").items():
        bonus, members = validation.row_of(
            row, f"The continent {quote(title)}", "a bonus", "a list"
        )
        members = _several(
            members, f"The territories of {quote(title)}", validation.MOST_TERRITORIES
        )
        rows.append((title, bonus, range(len(names), len(names) + len(members))))
        names += members
        if len(names) > validation.MOST_TERRITORIES:
            raise LimitError(
                f"The map is past the limit of {validation.MOST_TERRITORIES:,} territories."
            )
    return validation.territories(names), rows


def _middle(shape: Shape) -> Point:
    """The middle of the box round its ring with the most corners."""
    xs, ys = zip(*max(shape, key=len), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def parts(
    continents: object, borders: object, one_way: object, points: object, shapes: object
) -> tuple[Any, ...]:
    """The territories, continents, borders, points and shapes for `Map`, which checks the rest."""
    with blaming(argument="continents"):
        names, rows = _continents(continents)
    index = Index(names, {})

    def number(name: object) -> int:
        if (found := index.get(text := typed(name, "territory"))) is None:
            raise unknown(text, "territory", names)
        return found

    targets: list[set[int]] = [set() for _ in names]
    for argument, given in ("borders", borders), ("one_way", one_way):
        with blaming(argument=argument):
            for source, target in (map(number, pair) for pair in _pairs(given)):
                targets[source].add(target)
                if argument == "borders":
                    targets[target].add(source)
    with blaming(argument="shapes"):
        example = "{'Peak': [[(0, 0), (80, 0), (40, 60)]]}"
        own = _by_name({} if shapes is None else shapes, "The shapes", example)
        rings = {number(name): shape for name, shape in own.items()}
        outlines = checked([rings.get(t, ()) for t in range(len(names))], names)
    with blaming(argument="points"):
        own = _by_name({} if points is None else points, "The points", "{'Peak': (40, 30)}")
        places = {t: _middle(shape) for t, shape in enumerate(outlines) if shape}
        places |= {number(name): point for name, point in own.items()}
        if points is None and not outlines:
            places = dict(enumerate(ring(range(len(names)))))
        if missing := [t for t in range(len(names)) if t not in places]:
            advice = "Give each a point or a shape." if outlines else "Give all or none."
            raise InputError(f"The points lack {validation.some(names, missing)}. {advice}")
    return names, rows, [*map(sorted, targets)], [places[t] for t in range(len(names))], outlines
