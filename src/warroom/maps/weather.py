"""Where blizzards and portals fall in a game. `Map.with_weather` makes the board that results."""

from collections.abc import Sequence

from warroom.dice._rng import Rng
from warroom.errors import InputError
from warroom.maps.graph import pieces, zones
from warroom.maps.map import Map
from warroom.reading import quote
from warroom.rules.values import GameRules

_RANDOM_TRIES = 40


def weathered(map: Map, rules: GameRules, seed: int) -> Map:
    """The map with the rules' blizzards and portals, unless it has some already."""
    if not (rules.blizzards or rules.portals) or map.blizzards or map.portals:
        return map
    rng = Rng(seed)
    frozen: list[int] = []
    for _ in range(rules.blizzards):
        frozen.append(_next_blizzard(map, frozen, rng))
    left = _shuffled([t for t in range(len(map.territories)) if t not in frozen], rng)
    if len(left) < rules.portals:
        raise InputError(f"The map {quote(map.name)} has no room for {rules.portals} portals.")
    size = 2 if rules.portal_links == "pairs" else max(rules.portals, 1)
    return map.with_weather(frozen, [left[at : at + size] for at in range(0, rules.portals, size)])


def _shuffled(numbers: Sequence[int], rng: Rng) -> list[int]:
    return sorted(numbers, key=lambda _: rng.bits())


def _next_blizzard(map: Map, frozen: list[int], rng: Rng) -> int:
    """A territory that leaves some of its continent, and cuts nobody off from anywhere."""
    rest = [[t for t in c.territories if t not in frozen] for c in map.continents]
    drawn = _shuffled([t for members in rest if len(members) > 1 for t in members], rng)
    # On a long thin map few territories will do, and they are those with the fewest borders.
    ends = sorted(drawn[_RANDOM_TRIES:], key=lambda t: len(map.borders[t]))
    parts = _parts(map, {*frozen})
    for t in drawn[:_RANDOM_TRIES] + ends[:_RANDOM_TRIES]:
        if all(now <= before for now, before in zip(_parts(map, {*frozen, t}), parts, strict=True)):
            return t
    raise InputError(
        f"The map {quote(map.name)} has no room for more than {len(frozen)} blizzards: it must "
        "stay connected, and keep a part of each continent. Ask for fewer."
    )


def _parts(map: Map, frozen: set[int]) -> tuple[int, int]:
    """Into how many parts the rest falls, with borders taken both ways and as they lead."""
    borders = [() if t in frozen else set(row) - frozen for t, row in enumerate(map.borders)]
    (joined,) = pieces(borders, [range(len(borders))])
    return len(joined) - len(frozen), len(zones(borders)) - len(frozen)
