"""What makes a map sound, and the limits on its size.

Compiled code uses a map's numbers as indices without checking them. So each function here returns
a copy made of plain tuples, ints and strings, which the caller cannot change after the check.
"""

import operator
import re
from collections.abc import Sequence
from numbers import Real
from typing import Any

from warroom.errors import InputError, LimitError
from warroom.maps.graph import Borders, pieces
from warroom.maps.names import name_key
from warroom.reading import quote
from warroom.show.words import listed

KINDS = ("infantry", "cavalry", "artillery", "wild")

MOST_BYTES = 5_000_000
MOST_TERRITORIES = 5_000
MOST_BORDERS = 100_000
"""A border that works both ways counts twice."""
MOST_BONUS = 1_000
"""A penalty, which is a negative bonus, can be as large."""
MOST_CARDS = 10_000
LEAST_CARDS = 3
MOST_PORTALS = 100
MOST_NAME = 100
MOST_COORDINATE = 1_000_000

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""The characters that a terminal would obey as commands, or that UTF-8 cannot encode."""


def shown(value: object) -> str:
    """A value for a message. A container is named by its type, as it may be too deep to print."""
    plain = value is None or isinstance(value, str | int | float)
    return quote(value) if plain else f"a {type(value).__name__}"


def some(names: Sequence[str], which: Sequence[int]) -> str:
    """The first few of these territories, for a sentence."""
    rest = [f"{len(which) - 5:,} more"] * (len(which) > 5)
    return listed([*(quote(names[territory]) for territory in which[:5]), *rest])


def items(value: object, what: str, most: int) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple | range):
        raise InputError(f"{what} must be a list, not {shown(value)}.")
    copy = tuple(value[: most + 1])
    if len(copy) > most:
        raise LimitError(f"{what} are past the limit of {most:,}.")
    return copy


def row_of(value: object, what: str, *parts: str) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple) or len(value) != len(parts):
        raise InputError(f"{what} must have {listed(parts)}, and nothing else.")
    return tuple(value)


def each(value: object, what: str, names: Sequence[str]) -> list[tuple[str, Any]]:
    rows = items(value, f"The map's {what}", MOST_TERRITORIES)
    if len(rows) != len(names):
        raise InputError(
            f"The map's {what} must have one entry for each of its {len(names):,} territories, "
            f"not {len(rows):,}."
        )
    return list(zip(map(quote, names), rows, strict=True))


def whole(
    value: Any, what: str, most: int, past: type[InputError] = InputError, least: int = 0
) -> int:
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not least <= number <= most:
        error = past if abs(number or 0) > most else InputError
        raise error(
            f"{what} must be a whole number from {least:,} to {most:,}, not {shown(value)}."
        )
    return number


def name(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"The name of {what} must be text, not {shown(value)}.")
    text = str.__str__(value)
    if len(text) > MOST_NAME:
        raise LimitError(f"The name {quote(text)} is past the limit of {MOST_NAME} characters.")
    if not name_key(text):
        raise InputError(f"The name of {what} is blank. Give it one.")
    if CONTROL.search(text):
        raise InputError(f"The name {quote(text)} has a control character. Remove it.")
    return text


def distinct(names: Sequence[str], what: str) -> Sequence[str]:
    seen = set()
    for text in names:
        if (key := name_key(text)) in seen:
            raise InputError(f"Two {what} are named {quote(text)}. Rename one.")
        seen.add(key)
    return names


def territories(value: object) -> tuple[str, ...]:
    given = items(value, "The map's territories", MOST_TERRITORIES)
    names = tuple(name(text, "a territory") for text in given)
    if len(names) < 2:
        raise InputError(f"A map needs at least 2 territories, not {len(names)}.")
    distinct(names, "territories")
    return names


def continents(value: object, names: Sequence[str]) -> list[tuple[str, int, tuple[int, ...]]]:
    rows = []
    left = set(range(len(names)))
    for row in items(value, "The map's continents", MOST_TERRITORIES):
        title, bonus, given = row_of(row, "A continent", "a name", "a bonus", "territories")
        title = name(title, "a continent")
        of = f"of {quote(title)}"
        members = sorted(
            whole(member, f"A territory {of}", len(names) - 1)
            for member in items(given, f"The territories {of}", MOST_TERRITORIES)
        )
        if not members:
            raise InputError(f"The continent {quote(title)} has no territories. Remove it.")
        for member in members:
            if member not in left:
                raise InputError(f"{quote(names[member])} must be in only one continent, once.")
            left.remove(member)
        bonus = whole(bonus, f"The bonus {of}", MOST_BONUS, LimitError, -MOST_BONUS)
        rows.append((title, bonus, tuple(members)))
    if left:
        raise InputError(f"{some(names, sorted(left))} must be in a continent.")
    distinct([row[0] for row in rows], "continents")
    return rows


def borders(value: object, names: Sequence[str]) -> tuple[tuple[int, ...], ...]:
    rows: list[tuple[int, ...]] = []
    count = 0
    for title, row in each(value, "borders", names):
        given = items(row, f"The borders of {title}", MOST_BORDERS)
        count += len(given)
        if count > MOST_BORDERS:
            raise LimitError(f"The map's borders are past the limit of {MOST_BORDERS:,}.")
        what = f"A neighbour of {title}"
        targets = {whole(target, what, len(names) - 1) for target in given}
        if len(rows) in targets:
            raise InputError(f"{title} cannot border itself.")
        rows.append(tuple(sorted(targets)))
    if island := cut_off(rows):
        raise in_pieces(names, island)
    return tuple(rows)


def borders_in_weather(
    clear: Borders, names: Sequence[str], frozen: Sequence[int], portals: Sequence[Sequence[int]]
) -> tuple[tuple[int, ...], ...]:
    if sum(map(len, portals)) > MOST_PORTALS:
        raise LimitError(f"The portals are past the limit of {MOST_PORTALS}.")
    ice = set(frozen)
    rows = [set() if t in ice else set(row) - ice for t, row in enumerate(clear)]
    for group in portals:
        if len(group) < 2:
            raise InputError("A portal needs another that it leads to.")
        for t in group:
            if t in ice:
                raise InputError(f"{quote(names[t])} cannot have both a blizzard and a portal.")
            rows[t] |= set(group) - {t}
    (parts,) = pieces(rows, [[t for t in range(len(rows)) if t not in ice]])
    if len(parts) > 1:
        raise InputError(f"The blizzards cut {some(names, parts[1])} off from the rest of the map.")
    return tuple(tuple(sorted(row)) for row in rows)


def cut_off(links: Borders) -> list[int]:
    """The territories of a piece that no border joins to the rest of the map, if there is one."""
    (parts,) = pieces(links, [range(len(links))])
    return parts[1] if len(parts) > 1 else []


def in_pieces(names: Sequence[str], island: Sequence[int]) -> InputError:
    return InputError(
        f"The map is in separate pieces: no border connects {some(names, island)} to the rest, "
        "so nobody could conquer it all. Add a border."
    )


def _coordinate(value: Any, title: str) -> float:
    if isinstance(value, Real) and not isinstance(value, bool):
        try:
            if abs(number := float(value)) <= MOST_COORDINATE:
                return number
        except OverflowError:
            pass
    raise InputError(
        f"The x and y of {title} must be numbers within {MOST_COORDINATE:,} of 0, "
        f"not {shown(value)}."
    )


def point(value: object, title: str) -> tuple[float, float]:
    # Shapes have many thousands of corners, so the usual kind is let through at once.
    if type(value) is tuple and len(value) == 2:
        x, y = value
        if type(x) is type(y) is float and abs(x) <= MOST_COORDINATE >= abs(y):
            return x, y
    x, y = row_of(value, f"The point of {title}", "x", "y")
    return _coordinate(x, title), _coordinate(y, title)


def points(value: object, names: Sequence[str]) -> tuple[tuple[float, float], ...]:
    return tuple(point(row, title) for title, row in each(value, "points", names))


def cards(value: object, names: Sequence[str]) -> list[tuple[str, str | None]]:
    known = {text: text for text in names}
    deck: list[tuple[str, str | None]] = []
    for row in items(value, "The map's cards", MOST_CARDS):
        given, pictured = row_of(row, "A card", "a kind", "a territory or none")
        kind = str.__str__(given) if isinstance(given, str) else ""
        if kind not in KINDS:
            raise InputError(f"A card must be {listed(KINDS, 'or')}, not {shown(given)}.")
        if pictured is None:
            deck.append((kind, None))
        elif kind == "wild":
            raise InputError(f"A wild card pictures no territory. Remove {shown(pictured)}.")
        elif isinstance(pictured, str) and pictured in known:
            deck.append((kind, known[pictured]))
        else:
            raise InputError(f"A card pictures {shown(pictured)}, which is not on the map.")
    if len(deck) < LEAST_CARDS:
        raise InputError(f"A deck needs at least {LEAST_CARDS} cards, not {len(deck)}.")
    return deck
