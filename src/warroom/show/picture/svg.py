"""A picture as SVG, with no library.

A page can hold many, since it has no styles, and the same id always names the same path.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from html import escape
from operator import sub

from warroom.show.picture.marks import HALO_WIDTH, Group, Lines, Mark, Picture, Point, Shape, Text

SIGNATURE = "Drawn by Warroom"
_WORTH_SHARING = 60
"""A shorter path saves little by being written once and referred to."""


def _number(value: float, digits: int = 1) -> str:
    return f"{round(value, digits):g}"


@lru_cache(maxsize=4096)
def _tenths(count: int) -> str:
    """With what parts it from the number before: its minus sign, or a space."""
    return f"{count / 10: g}"


def _steps(line: Sequence[Point]) -> str:
    """Steps are shorter than points. The points are rounded first, so that no error adds up."""
    numbers = [round(number * 10) for point in line for number in point]
    start, steps = map(_tenths, numbers[:2]), map(_tenths, map(sub, numbers[2:], numbers))
    return f"M{''.join(start).lstrip()}l{''.join(steps).lstrip()}"


@lru_cache(maxsize=4096)
def _path(lines: Lines) -> str:
    return "".join(_steps(line) + "Z" * lines.closed for line in lines.lines)


def _paths_in(marks: Sequence[Mark]) -> Iterator[str]:
    for mark in marks:
        if isinstance(mark, Group):
            yield from _paths_in(mark.marks)
        elif isinstance(mark, Shape):
            yield _path(mark.lines)


def _shared_paths(marks: Sequence[Mark]) -> dict[str, str]:
    """An id for each path that is painted more than once, as a land is under its coast."""
    return {
        path: f"w{sha256(path.encode()).hexdigest()[:12]}"
        for path, uses in Counter(_paths_in(marks)).items()
        if uses > 1 and len(path) > _WORTH_SHARING
    }


def _shape(shape: Shape, ids: Mapping[str, str]) -> str:
    if not shape.lines.lines:
        return ""
    paint = f'fill="{shape.fill or "none"}"'
    if shape.stroke:
        paint += f' stroke="{shape.stroke}" stroke-width="{_number(shape.width, 2)}"'
    if shape.dashes:
        paint += f' stroke-dasharray="{" ".join(map(_number, shape.dashes))}"'
    path = _path(shape.lines)
    if path in ids:
        return f'<use {paint} xlink:href="#{ids[path]}"/>'
    return f'<path {paint} d="{path}"/>'


def _text(text: Text) -> str:
    look = f'font-size="{text.size}" text-anchor="{text.anchor}" fill="{text.colour}"'
    if text.bold:
        look += ' font-weight="bold"'
    if text.halo:
        look += f' stroke="{text.halo}" stroke-width="{HALO_WIDTH}" paint-order="stroke"'
    where = f'x="{_number(text.x)}" y="{_number(text.baseline)}"'
    return f"<text {where} {look}>{escape(text.text, quote=False)}</text>"


def _element(mark: Mark, ids: Mapping[str, str]) -> str:
    if not isinstance(mark, Group):
        return _text(mark) if isinstance(mark, Text) else _shape(mark, ids)
    move = f"translate({_number(mark.x)} {_number(mark.y)}) scale({_number(mark.scale, 4)})"
    return f'<g transform="{move}">{"".join(_element(part, ids) for part in mark.marks)}</g>'


def as_svg(picture: Picture) -> str:
    width, height = _number(picture.width), _number(picture.height)
    ids = _shared_paths(picture.marks)
    shared = "".join(f'<path id="{id}" d="{path}"/>' for path, id in ids.items())
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" role="img" '
        'font-family="Helvetica,Arial,sans-serif" fill-rule="evenodd" stroke-linejoin="round" '
        f'stroke-linecap="round"><title>{escape(picture.title, quote=False)}</title>'
        f"<metadata>{SIGNATURE}</metadata><defs>{shared}</defs>"
        f"{''.join(_element(mark, ids) for mark in picture.marks)}</svg>"
    )
