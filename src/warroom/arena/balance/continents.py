"""A map's continents: their bonuses, their doors, and which of them are alike."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from random import Random

from warroom.maps.graph import reverse
from warroom.maps.map import Map
from warroom.rules.values import Rules

_MOST_STEPS = 30
"""Land further away than so many borders is taken to make no difference to a continent."""


def with_bonuses(map: Map, bonuses: Sequence[int]) -> Map:
    clear = map.in_clear_weather
    pairs = zip(clear.continents, bonuses, strict=True)
    changed = replace(clear, continents=tuple(c._replace(bonus=bonus) for c, bonus in pairs))
    return changed.with_weather(map.blizzards, map.portals)


def renumbered(map: Map, bonuses: Sequence[int], chance: Random) -> tuple[Map, list[int]]:
    """The same board with these bonuses, listed in another order, and its continents' new numbers.

    Bots break ties by number, which would otherwise favour the continents at one end of the list.
    """
    clear = map.in_clear_weather
    order = chance.sample(range(len(clear.territories)), len(clear.territories))
    new = {old: place for place, old in enumerate(order)}
    numbers = chance.sample(range(len(clear.continents)), len(clear.continents))
    continents = [
        (name, bonus, [new[t] for t in members])
        for _, bonus, (name, _, members) in sorted(
            zip(numbers, bonuses, clear.continents, strict=True)
        )
    ]
    shuffled = Map(
        clear.name,
        [clear.territories[t] for t in order],
        continents,
        [[new[target] for target in clear.borders[t]] for t in order],
        [clear.points[t] for t in order],
        clear.cards,
        clear.missions,
    )
    portals = [[new[t] for t in group] for group in map.portals]
    return shuffled.with_weather([new[t] for t in map.blizzards], portals), numbers


def doors_of(map: Map) -> list[int]:
    """For each continent, how many of its territories can be attacked from outside."""
    attackers = reverse(map.borders)
    return [
        sum(not inside.issuperset(attackers[territory]) for territory in inside)
        for inside in (set(continent.territories) for continent in map.continents)
    ]


def twins_of(map: Map, rules: Rules) -> list[list[int]]:
    """The continents in groups that only their names and bonuses tell apart.

    This is colour refinement: territories stay alike for as long as their neighbours and their
    continents are.
    """
    if rules.game.has_missions:  # missions name continents
        return [[number] for number in range(len(map.continents))]
    modifiers = {t: parts for name, parts in rules.territories for t in map.region(name)}
    colours = _numbered([modifiers.get(t) for t in range(len(map.territories))])
    homes = {t: number for number, c in enumerate(map.continents) for t in c.territories}
    attackers = reverse(map.borders)

    def mix(territories: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted([colours[t] for t in territories]))

    def surroundings(t: int) -> Hashable:
        inland = [other for other in map.borders[t] if homes[other] == homes[t]]
        home = kinds[homes[t]] if t in homes else None
        return colours[t], home, mix(map.borders[t]), mix(attackers[t]), mix(inland)

    for _ in range(_MOST_STEPS):
        kinds = _numbered([mix(continent.territories) for continent in map.continents])
        finer = _numbered([surroundings(t) for t in range(len(colours))])
        if finer == colours:
            break
        colours = finer
    groups: list[list[int]] = [[] for _ in set(kinds)]
    for continent, kind in enumerate(kinds):
        groups[kind].append(continent)
    return groups


def _numbered(values: Sequence[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(value, len(numbers)) for value in values]
