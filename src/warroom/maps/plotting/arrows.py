"""The arrows of a turn, shaped as the pages shape them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import dist
from typing import Any

from warroom.maps.plotting import palette, signs
from warroom.maps.plotting.ground import Ground
from warroom.maps.plotting.room import Room, box_around
from warroom.show.picture.marks import Box, Group, Lines, Mark, Point, Shape, polygon

_COLOURS = {"attack": palette.AIM, "plan": palette.PLAN, "move": palette.DEFEND}
_WEIGHT, _STEPS = 5, 12


def _beside(start: Point, end: Point, share: float, aside: float = 0) -> Point:
    """A point by an arc that bows to its own left, so that one coming back does not hide it."""
    dx, dy, length = end[0] - start[0], end[1] - start[1], dist(start, end) or 1
    bend = min(0.2, 30 / length)
    bow, turn = 2 * share * (1 - share) * bend, (2 - 4 * share) * bend
    on_x, on_y = dx + turn * dy, dy - turn * dx
    step = aside / (dist((0, 0), (on_x, on_y)) or 1)
    return (
        start[0] + share * dx + bow * dy + step * on_y,
        start[1] + share * dy - bow * dx - step * on_x,
    )


@lru_cache(maxsize=1024)
def _outline(start: Point, end: Point, clear: float) -> Lines:
    length = dist(start, end) or 1
    tip = 1 - min(0.35, clear / length)
    neck = tip - min(13 / length, 1 / 3)
    flank = [(neck * at / _STEPS, _WEIGHT * (1 + at / _STEPS) / 4) for at in range(_STEPS + 1)]
    flank.append((neck, 1.4 * _WEIGHT))
    corners = [*flank, (tip, 0), *((share, -aside) for share, aside in reversed(flank))]
    return polygon(*(_beside(start, end, share, aside) for share, aside in corners))


def _legs(ground: Ground, source: int, target: int) -> list[tuple[Point, Point, float]]:
    start, end, clear = ground.points[source], ground.points[target], signs.HALF + 3
    if (source, target) not in ground.wraps:
        return [(start, end, clear)]
    out, back = ground.wraps[source, target]
    return [(start, out, 2), (back, end, clear)]


def arrow_shapes(ground: Ground, arrows: Sequence[Mapping[str, Any]]) -> Iterator[Mark]:
    for arrow in arrows:
        for leg in _legs(ground, arrow["source"], arrow["target"]):
            yield Shape(_outline(*leg), stroke=palette.HALO, width=2.4)
            yield Shape(_outline(*leg), _COLOURS[arrow["kind"]])


def arrow_boxes(ground: Ground, arrows: Sequence[Mapping[str, Any]]) -> Iterator[Box]:
    """Small boxes along the arrows, for names to keep off."""
    for arrow in arrows:
        for start, end, _ in _legs(ground, arrow["source"], arrow["target"]):
            steps = min(int(dist(start, end) / 8) + 1, 100)
            yield from (box_around(_beside(start, end, at / steps), 9, 9) for at in range(steps))


def arrow_labels(ground: Ground, arrows: Sequence[Mapping[str, Any]], room: Room) -> Iterator[Mark]:
    for arrow in arrows:
        if label := arrow.get("label"):
            legs = _legs(ground, arrow["source"], arrow["target"])
            start, end, _ = max(legs, key=lambda leg: dist(*leg[:2]))
            width = signs.tag_width(label)
            # On a short arrow the label would hide the head, so it stands beside it.
            asides = (0, 11, -11) if dist(start, end) > 75 else (11, -11, 16, -16)
            spots = [_beside(start, end, at, by) for by in asides for at in (0.45, 0.35, 0.55)]
            spot, _ = room.take_best(spots, width, signs.TAG_HEIGHT)
            yield Group(signs.tag(label, palette.PLAN), *spot)  # a red one would pass for a counter
