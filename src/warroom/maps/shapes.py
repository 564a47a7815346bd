"""Territories' outlines: what makes them sound, and their form as SVG paths."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise, repeat
from operator import sub

from warroom.errors import InputError, LimitError
from warroom.maps import validation
from warroom.reading import quote

Point = tuple[float, float]
Ring = tuple[Point, ...]
"""The corners of a polygon. The first is not repeated at the end."""
Shape = tuple[Ring, ...]
"""A territory's pieces and holes, which are filled by the even-odd rule."""
Rings = Sequence[Sequence[Sequence[float]]]
"""A shape as a caller may give it."""

MOST_CORNERS = 300_000
"""In all the shapes of a map together."""
_STEPS = 1_000
"""Corners are kept to a thousandth, so that a path of short numbers gives them back exactly."""

_COMMAND = re.compile(r"([MmLlHhVvZz])")
_NUMBER = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)")


def _too_many() -> LimitError:
    return LimitError(
        f"The map's shapes are past the limit of {MOST_CORNERS:,} corners. Simplify them."
    )


def _listed(value: object, what: str) -> Sequence[object]:
    if isinstance(value, list | tuple):
        return value
    raise InputError(f"{what} must be a list, not {validation.shown(value)}.")


def _ring(given: Sequence[object], title: str) -> Ring:
    points = map(validation.point, given, repeat(f"a corner of {title}"))
    corners = [(round(x * _STEPS) / _STEPS, round(y * _STEPS) / _STEPS) for x, y in points]
    ring = tuple([one for one, following in pairwise(corners + corners[:1]) if one != following])
    if len(ring) < 3:
        raise InputError(
            f"A ring in the shape of {title} needs at least 3 different corners, not {len(ring)}."
        )
    return ring


def checked(value: object, names: Sequence[str]) -> tuple[Shape, ...]:
    """A shape for each territory, or none at all if no territory has an outline."""
    if not _listed(value, "The map's shapes"):
        return ()
    shapes = []
    count = 0
    for title, row in validation.each(value, "shapes", names):
        rings = []
        for given in _listed(row, f"The shape of {title}"):
            corners = _listed(given, f"A ring in the shape of {title}")
            if corners and isinstance(corners[0], int | float):
                raise InputError(
                    f"The shape of {title} must be a list of rings. Put its corners in one more "
                    "pair of brackets, as in [[(0, 0), (80, 0), (40, 60)]]."
                )
            count += len(corners)
            if count > MOST_CORNERS:
                raise _too_many()
            rings.append(_ring(corners, title))
        shapes.append(tuple(rings))
    return tuple(shapes) if count else ()


@lru_cache(maxsize=4096)
def _decimal(step: int) -> str:
    """It is cached, as a map's many steps have few different lengths."""
    return f"{step / _STEPS:.3f}".rstrip("0").rstrip(".")


def _written(steps: Iterable[int]) -> str:
    text = " ".join(map(_decimal, steps))
    return f" {text}".replace(" 0.", " .").replace("-0.", "-.").replace(" -", "-").lstrip()


def as_path(rings: Rings) -> str:
    """SVG path data. Each corner is a step from the last, which takes fewer digits."""
    parts = []
    for ring in rings:
        numbers = [round(number * _STEPS) for number in chain.from_iterable(ring)]
        parts.append(f"M{_written(numbers[:2])}l{_written(map(sub, numbers[2:], numbers))}z")
    return "".join(parts)


def _numbers(text: str) -> list[float]:
    parts = _NUMBER.split(text, 2 * MOST_CORNERS + 2)
    if len(parts) > 4 * MOST_CORNERS + 3:
        raise _too_many()
    if stray := "".join(parts[::2]).strip(", \t\r\n"):
        if stray[0] in "CcSsQqTtAa":
            raise InputError("The path has a curve. Turn it into straight lines: M, L, H, V and Z.")
        raise InputError(f"The path has {quote(stray[0])} where a number or a command belongs.")
    return [*map(float, parts[1::2])]


def _commands(text: str) -> Iterator[tuple[str, list[float]]]:
    before, *parts = _COMMAND.split(text, 2 * MOST_CORNERS)
    if len(parts) == 4 * MOST_CORNERS:
        raise _too_many()
    if before.strip() or parts[:1] not in ([], ["M"], ["m"]):
        raise InputError("The path must begin with M, as in 'M0 0L40 0L40 30Z'.")
    for command, rest in zip(parts[::2], parts[1::2], strict=True):
        numbers = _numbers(rest)
        if command in "Zz":
            if numbers:
                raise InputError("The path has a number after Z. Begin the next ring with M.")
        elif not numbers or (command in "MmLl" and len(numbers) % 2):
            raise InputError(f"The path lacks a number after {command}.")
        yield command, numbers


def _traced(text: str) -> list[list[Point]]:
    """The corners of each ring of a path, as written."""
    rings: list[list[Point]] = []
    x = y = 0.0
    closed = False
    count = 0
    for command, numbers in _commands(text):
        if command in "Zz":
            x, y = rings[-1][0]
            closed = True
            continue
        if command in "Mm":
            rings.append([])
        elif closed:
            rings.append([(x, y)])
        closed = False
        if command in "Hh":
            moves = [(number, y if command == "H" else 0) for number in numbers]
        elif command in "Vv":
            moves = [(x if command == "V" else 0, number) for number in numbers]
        else:
            moves = list(zip(numbers[::2], numbers[1::2], strict=True))
        count += len(moves)
        if count > MOST_CORNERS:
            raise _too_many()
        relative = command.islower()
        for across, down in moves:
            x, y = (x + across, y + down) if relative else (across, down)
            rings[-1].append((x, y))
    return rings


def from_path(text: object) -> Shape:
    """The rings of an SVG path that has only straight lines."""
    if not isinstance(text, str):
        raise InputError(f"A shape must be an SVG path, as text, not {validation.shown(text)}.")
    return tuple(_ring(corners, "the path") for corners in _traced(text))


def from_paths(paths: Sequence[str], names: Sequence[str]) -> list[Shape]:
    """The shapes of these territories. The path of one with no outline is empty."""
    shapes = []
    count = 0
    for name, path in zip(names, paths, strict=True):
        try:
            shapes.append(from_path(path))
        except InputError as error:
            raise type(error)(f"The shape of {quote(name)}: {error}") from None
        count += sum(map(len, shapes[-1]))
        if count > MOST_CORNERS:
            raise _too_many()
    return shapes
