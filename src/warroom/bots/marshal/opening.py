"""Claiming territories."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from warroom.bots.tactics import own_side
from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.maps.map import Map

RICH = 0.75
"""The bonus for each territory above which a rival must not get a continent by claims alone."""
RIVAL_CLAIM = 2.3
"""What each territory of the chief rival in a continent adds to its cost."""
FREE_LAND = 0.6
"""What each unclaimed territory adds to it."""
PROMISE_SCALE = 4.9
"""It weighs a continent's promise against the other merits of a claim."""
DOORSTEP = 0.2
"""The share of a continent's promise that goes to the territories just outside it."""
SPOILING = 1.0
"""What it costs to claim in a teammate's continent, for each army of bonus, were it nearly held."""
OWN_NEIGHBOUR = 0.02
NOISE = 0.05
"""The most that chance adds to a claim's merit, so that openings vary with the seed."""


class BonusRegion(NamedTuple):
    """A continent with a bonus."""

    bonus: int
    members: tuple[int, ...]
    gates: tuple[int, ...]
    """The members that can be attacked from outside."""
    doorstep: tuple[int, ...]
    """The territories that they can be attacked from."""


@lru_cache(maxsize=8)
def regions_of(board: Map) -> tuple[BonusRegion, ...]:
    """The continents that have a bonus."""
    regions = []
    for _, bonus, members in board.continents:
        inside = set(members)
        ways = [
            (source, target)
            for source, targets in enumerate(board.borders)
            if source not in inside
            for target in inside.intersection(targets)
        ]
        gates, doorstep = sorted({t for _, t in ways}), sorted({s for s, _ in ways})
        if bonus > 0:
            regions.append(BonusRegion(bonus, members, tuple(gates), tuple(doorstep)))
    return tuple(regions)


def _blocking(region: BonusRegion, owners: list[int | None], side: Sequence[int | None]) -> float:
    """The worth of taking a rich continent's last free territory from a rival who has the rest."""
    size = len(region.members)
    if len(owners) != size - 1 or region.bonus <= RICH * size:
        return 0.0
    return region.bonus * (len(set(owners)) == 1 and owners[0] not in side)


def _promise(
    region: BonusRegion, owners: list[int | None], me: int, side: Sequence[int | None]
) -> float:
    mine = theirs = rival = 0
    size = len(region.members)
    for seat in set(owners):
        if seat == me:
            mine = owners.count(seat)
        elif seat in side:
            theirs = max(theirs, owners.count(seat))
        else:
            rival = max(rival, owners.count(seat))
    if theirs:
        return -SPOILING * region.bonus * theirs / size if not mine else 0.0
    free = size - len(owners)
    cost = len(owners) - mine + RIVAL_CLAIM * rival + FREE_LAND * free + len(region.gates)
    return region.bonus * (1 + mine) / (1 + cost) / (4 + size) * PROMISE_SCALE


def best_claim(view: View) -> Territory:
    """A territory in the continent that promises most, and there beside our own."""
    me, territories, side = view.me, view.territories, own_side(view)
    appeal = [0.0] * len(territories)
    owner = {each.number: each.owner for each in territories if each.armies}
    for region in regions_of(view.map):
        owners = [owner[t] for t in region.members if t in owner]
        worth, block = _promise(region, owners, me, side), _blocking(region, owners, side)
        for t in region.members:
            appeal[t] += worth + block
        for t in region.doorstep:
            appeal[t] += DOORSTEP * worth
    unclaimed, random, borders = view.unclaimed, view.random.random, view.map.borders
    merits = []
    for territory in unclaimed:
        beside = 0
        for t in borders[territory.number]:
            beside += owner.get(t) == me
        merits.append(appeal[territory.number] + OWN_NEIGHBOUR * beside + NOISE * random())
    return unclaimed[merits.index(max(merits))]
