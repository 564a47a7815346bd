"""The pages' light colours. A test keeps them equal to those in `static/board`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import cos, radians, sin

SEA, PLAIN, WASH, FOG = "#cfe3ea", "#f6f0df", "#fffaf0", "#b4bac2"
BORDER, ROUTE, HALO, LETTERING, IN_FOG = "#33404d", "#33536b", "#fffdf6", "#141c26", "#4a535e"
AIM, PLAN, DEFEND, GOLD = "#d01f14", "#16283c", "#245f94", "#f0c36a"
ICE, FLAKE, PORTAL, PORTAL_RIM = "#eef8ff", "#3b7fb5", "#2a1160", "#6ff3ff"
NEUTRAL, WHITE = "#aaa79e", "#ffffff"
OWNERS = {
    "red": "#cf3a32",
    "blue": "#2668c5",
    "yellow": "#f0bd25",
    "green": "#23834a",
    "purple|violet": "#8447bd",
    "orange": "#f2852a",
    "cyan|teal": "#35c2cf",
    "pink": "#f08fc0",
    "brown": "#7a4e2d",
    "black|white": "#2c3440",
}
"""In the order of the seats, by the words that players use for them."""

# OKLab's published matrices: to the cube roots of the cones' responses, and from those to sRGB.
_TO_CONES = ((0.3963378, 0.2158038), (-0.1055613, -0.0638542), (-0.0894842, -1.2914855))
_TO_RGB = (
    (4.0767417, -3.3077116, 0.2309699),
    (-1.2684380, 2.6097574, -0.3413194),
    (-0.0041961, -0.7034186, 1.7076147),
)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


@lru_cache(maxsize=1024)
def mixed(colour: str, share: float, other: str) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(own * share + its * (1 - share)) for own, its in pairs).hex()


def oklch(lightness: float, chroma: float, hue: float) -> str:
    a, b = chroma * cos(radians(hue)), chroma * sin(radians(hue))
    cones = [(lightness + by_a * a + by_b * b) ** 3 for by_a, by_b in _TO_CONES]
    linear = [sum(w * cone for w, cone in zip(row, cones, strict=True)) for row in _TO_RGB]
    shown = [12.92 * c if c < 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in linear]
    return "#" + bytes(round(255 * min(max(channel, 0), 1)) for channel in shown).hex()


def tint(hue: float) -> str:
    """A continent's colour."""
    return oklch(0.66, 0.13, hue)


def owner_colour(colour: int | None) -> str:
    return NEUTRAL if colour is None else list(OWNERS.values())[colour]


def ink_on(colour: str) -> str:
    red, green, blue = _channels(colour)
    return LETTERING if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else WHITE


@lru_cache(maxsize=64)
def colours_of(players: Sequence[str]) -> tuple[int, ...]:
    """By seat, the colour in its name, as in "Ann (green)", or else its own, or a free one."""
    colours: dict[int, int] = {}
    for colour, words in enumerate(OWNERS):
        named = (n for n, name in enumerate(players) if re.search(rf"(?i)\b({words})\b", name))
        if (seat := next((n for n in named if n not in colours), None)) is not None:
            colours[seat] = colour
    for seat in range(len(players)):
        if seat not in colours.values():
            colours.setdefault(seat, seat)
    free = (colour for colour in range(len(OWNERS)) if colour not in colours.values())
    return tuple(colours[seat] if seat in colours else next(free) for seat in range(len(players)))
