"""Counters, tags and badges, each centred on the origin."""

from functools import lru_cache
from math import cos, pi, sin

from warroom.maps.plotting import palette
from warroom.show.picture.marks import (
    Group,
    Lines,
    Mark,
    Point,
    Shape,
    Text,
    fitted,
    pill,
    polygon,
    text_width,
)

HALF = 12.5
"""Half the height of a counter, and half the width of one with up to two digits."""
TAG_HEIGHT, LABEL_HEIGHT = 16, 20
_TAG_SIZE, _LABEL_SIZE, _WIDEST_TEXT = 11, 11.5, 150

# Each colour has its own counter, as on the pages, for readers who cannot tell the colours apart.
# These are their right halves. The first colour's is round, and a slanted one is turned about.
_SLANTED = 7
_BURST = [((15, 11.5)[at % 2], (at + 0.5) * pi / 10) for at in range(10)]
_HALVES: dict[int | None, list[Point]] = {
    1: [(11.5, -11.5), (11.5, 11.5)],
    2: [(7.5, -12.5), (14.5, 0), (7.5, 12.5)],
    3: [(11.5, -11.5), (11.5, 3), (10.2, 7.5), (6.4, 11.8), (0, 15.5)],
    4: [(0.01, -15.5), (16, 0), (0.01, 15.5)],
    5: [(0, -15.5), (12.5, -6), (11.5, 11)],
    6: [(reach * sin(turn), -reach * cos(turn)) for reach, turn in _BURST],
    _SLANTED: [(15.5, -10.5), (8.5, 10.5)],
    8: [(15.5, -10.5), (7, 11.5)],
    9: [(14.5, -11), (10, 0), (14.5, 11)],
    None: [(1.5, -11.5), (6.3, -10.8), (9.8, -8.6), (11.8, -5), (12.5, 0), (12.5, 9.5)],
}
_CROWN = polygon((-6.2, 4.3), (-7.4, -4), (-3, -1), (0, -6), (3, -1), (7.4, -4), (6.2, 4.3))
_FLAKE_ARM: list[list[Point]] = [[(0, 0), (0, -11)], [(-3.5, -9), (0, -6), (3.5, -9)]]
_FLAKE = Lines(
    [(x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn)) for x, y in line]
    for turn in (arm * pi / 3 for arm in range(6))
    for line in _FLAKE_ARM
)
_SPIRAL = Lines([[(at / 5 * cos(at / 2.5), at / 5 * sin(at / 2.5)) for at in range(30)]])

BLIZZARD = Shape(_FLAKE, stroke=palette.FLAKE, width=2)
EMPTY = Shape(pill(7, 7), palette.HALO, palette.IN_FOG)
UNSEEN = Text("?", 0, 0, 16, palette.IN_FOG)


def half_width(text: str) -> float:
    return HALF + 4 * max(0, len(text) - 2)


@lru_cache(maxsize=256)
def _outline(colour: int | None, half: float) -> Lines:
    if colour not in _HALVES:
        return pill(2 * half, 2 * HALF)
    right = [(x and x + half - HALF, y) for x, y in _HALVES[colour]]
    left = [(-x, -y) for x, y in right] if colour == _SLANTED else [(-x, y) for x, y in right[::-1]]
    return polygon(*right, *left)


def counter(colour: int | None, text: str, *, remembered: bool = False) -> list[Mark]:
    """One that is only `remembered`, in fog, is hollow."""
    outline, paint = _outline(colour, half_width(text)), palette.owner_colour(colour)
    rim, width = (paint, 4.5) if remembered else (palette.WHITE, 3)
    face = palette.mixed(paint, 0.14, palette.HALO) if remembered else paint
    count = Text(text, 0, 0, 13.5, palette.ink_on(face))
    return [Shape(outline, stroke=rim, width=width), Shape(outline, face), count]


def tag_width(text: str) -> float:
    return max(text_width(fitted(text, _TAG_SIZE, _WIDEST_TEXT), _TAG_SIZE) + 9, TAG_HEIGHT)


def tag(text: str, colour: str) -> list[Mark]:
    ink = palette.ink_on(colour)
    rim = palette.HALO if ink == palette.WHITE else palette.IN_FOG
    words = Text(fitted(text, _TAG_SIZE, _WIDEST_TEXT), 0, 0, _TAG_SIZE, ink)
    return [Shape(pill(tag_width(text), TAG_HEIGHT), colour, rim), words]


def capital(colour: int | None) -> list[Mark]:
    paint = palette.owner_colour(colour)
    return [Shape(pill(22, 22), paint, palette.GOLD, 2.4), Shape(_CROWN, palette.ink_on(paint))]


def portal(group: int, groups: int) -> list[Mark]:
    """Portals have letters only if they do not all join."""
    letter = chr(ord("A") + group) if group < 26 else str(group + 1)
    spiral = Shape(_SPIRAL, stroke=palette.WHITE, width=1.5)
    sign = Text(letter, 0, 0, 11.5, palette.WHITE) if groups > 1 else spiral
    return [Shape(pill(19, 19), palette.PORTAL, palette.PORTAL_RIM, 2.2), sign]


def continent_label(name: str, bonus: int, hue: float) -> tuple[list[Mark], float]:
    """Its marks, and their width."""
    name, worth = fitted(name.replace("_", " "), _LABEL_SIZE, _WIDEST_TEXT), f"{bonus:+,}"
    badge = text_width(worth, _LABEL_SIZE) + 9
    width, dark = text_width(name, _LABEL_SIZE) + badge + 16, palette.oklch(0.38, 0.09, hue)
    figure = Text(worth, 0, 0, _LABEL_SIZE, palette.HALO)
    return [
        Shape(pill(width, LABEL_HEIGHT), palette.HALO, palette.tint(hue), 1.5),
        Text(name, 1 - badge / 2, 0, _LABEL_SIZE, dark),
        Group([Shape(pill(badge, 16), dark), figure], (width - badge) / 2 - 2),
    ], width
