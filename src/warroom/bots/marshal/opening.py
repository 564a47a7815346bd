"""Claiming territories."""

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


def _blocking(view: View, region: BonusRegion) -> float:
    """The worth of taking a rich continent's last free territory from a rival who has the rest."""
    owners = [view.territories[t].owner for t in region.members if view.territories[t].armies]
    alone = len(set(owners)) == 1 and owners[0] not in own_side(view)
    nearly = len(owners) == len(region.members) - 1
    return region.bonus * (alone and nearly and region.bonus > RICH * len(region.members))


def best_claim(view: View) -> Territory:
    """A territory in the continent that promises most, and there beside our own."""
    me, territories = view.me, view.territories
    teammates = [seat for seat in own_side(view) if seat != me]

    def promise(region: BonusRegion) -> float:
        owners = [territories[t].owner for t in region.members if territories[t].armies]
        mine = owners.count(me)
        if teammates and (theirs := max(map(owners.count, teammates))):
            return -SPOILING * region.bonus * theirs / len(region.members) if not mine else 0.0
        rival = max([owners.count(seat) for seat in owners if seat != me], default=0)
        free = len(region.members) - len(owners)
        cost = len(owners) - mine + RIVAL_CLAIM * rival + FREE_LAND * free + len(region.gates)
        return region.bonus * (1 + mine) / (1 + cost) / (4 + len(region.members)) * PROMISE_SCALE

    appeal = [0.0] * len(territories)
    for region in regions_of(view.map):
        worth, block = promise(region), _blocking(view, region)
        for t in region.members:
            appeal[t] += worth + block
        for t in region.doorstep:
            appeal[t] += DOORSTEP * worth

    def merit(t: Territory) -> float:
        beside = sum([n.owner == me for n in t.neighbours])
        return appeal[t.number] + OWN_NEIGHBOUR * beside + NOISE * view.random.random()

    return max(view.unclaimed, key=merit)
