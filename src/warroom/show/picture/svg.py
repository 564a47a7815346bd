"""A picture as SVG, with no library. It has no styles or ids, so a page can hold many."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise

from warroom.show.picture.marks import HALO_WIDTH, Group, Lines, Mark, Picture, Point, Shape, Text

SIGNATURE = "Drawn by Warroom"


def _number(value: float, digits: int = 1) -> str:
    return f"{round(value, digits):g}"


def _steps(line: Sequence[Point]) -> str:
    """Steps are shorter than points. The points are rounded first, so that no error adds up."""
    points = [(0, 0), *((round(x, 1), round(y, 1)) for x, y in line)]
    first, *others = (f"{_number(x - a)},{_number(y - b)}" for (a, b), (x, y) in pairwise(points))
    return f"M{first}l{' '.join(others)}"


@lru_cache(maxsize=4096)
def _path(lines: Lines) -> str:
    return "".join(_steps(line) + "Z" * lines.closed for line in lines.lines)


def _shape(shape: Shape) -> str:
    if not shape.lines.lines:
        return ""
    paint = f'fill="{shape.fill or "none"}"'
    if shape.stroke:
        paint += f' stroke="{shape.stroke}" stroke-width="{_number(shape.width, 2)}"'
    if shape.dashes:
        paint += f' stroke-dasharray="{" ".join(map(_number, shape.dashes))}"'
    return f'<path {paint} d="{_path(shape.lines)}"/>'


def _text(text: Text) -> str:
    look = f'font-size="{text.size}" text-anchor="{text.anchor}" fill="{text.colour}"'
    if text.bold:
        look += ' font-weight="bold"'
    if text.halo:
        look += f' stroke="{text.halo}" stroke-width="{HALO_WIDTH}" paint-order="stroke"'
    where = f'x="{_number(text.x)}" y="{_number(text.baseline)}"'
    return f"<text {where} {look}>{escape(text.text, quote=False)}</text>"


def _element(mark: Mark) -> str:
    if not isinstance(mark, Group):
        return _text(mark) if isinstance(mark, Text) else _shape(mark)
    move = f"translate({_number(mark.x)} {_number(mark.y)}) scale({_number(mark.scale, 4)})"
    return f'<g transform="{move}">{"".join(map(_element, mark.marks))}</g>'


def as_svg(picture: Picture) -> str:
    width, height = _number(picture.width), _number(picture.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" role="img" '
        'font-family="Helvetica,Arial,sans-serif" fill-rule="evenodd" stroke-linejoin="round" '
        f'stroke-linecap="round"><title>{escape(picture.title, quote=False)}</title>'
        f"<metadata>{SIGNATURE}</metadata>{''.join(map(_element, picture.marks))}</svg>"
    )
