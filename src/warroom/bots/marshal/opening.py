"""Claiming territories, and placing the starting armies."""

from math import pow

from warroom.bots.marshal.judge import Judge
from warroom.bots.marshal.sketch import BonusRegion, Sketch, regions_of
from warroom.bots.marshal.weights import Weights
from warroom.game.pieces import Territory
from warroom.game.view import View

RICH = 0.75
"""The bonus for each territory above which a rival must not get a continent by claims alone."""


def _blocking(view: View, region: BonusRegion) -> float:
    """The worth of taking a rich continent's last free territory from a rival who has the rest."""
    owners = [view.territories[t].owner for t in region.members if view.territories[t].armies]
    alone = len(set(owners)) == 1 and owners[0] != view.me
    nearly = len(owners) == len(region.members) - 1
    return region.bonus * (alone and nearly and region.bonus > RICH * len(region.members))


def best_claim(view: View, w: Weights) -> Territory:
    """A territory in the continent that promises most, and there beside our own."""
    me, territories = view.me, view.territories

    def promise(region: BonusRegion) -> float:
        owners = [territories[t].owner for t in region.members if territories[t].armies]
        mine = owners.count(me)
        rival = max([owners.count(seat) for seat in owners if seat != me], default=0)
        free = len(region.members) - len(owners)
        cost = len(owners) - mine + w.rival_claim * rival + 0.6 * free + len(region.gates)
        return region.bonus * (1 + mine) / (1 + cost) / pow(len(region.members), w.size_power)

    appeal = [0.0] * len(territories)
    for region in regions_of(view.map):
        worth, block = promise(region), _blocking(view, region)
        for t in region.members:
            appeal[t] += worth + block
        for t in region.doorstep:
            appeal[t] += 0.2 * worth

    def merit(t: Territory) -> float:
        return appeal[t.number] + 0.02 * sum([n.owner == me for n in t.neighbours])

    return max(view.unclaimed, key=merit)


def best_base(view: View, judge: Judge) -> Territory:
    """Where all the remaining starting armies would do most good."""
    start = Sketch.of(view)

    def value(base: Territory) -> float:
        position = start.copy()
        position.armies[base.number] += view.reserve
        return judge.value(position)

    bases = sorted(view.fronts or view.mine, key=lambda t: -t.armies - t.continent.share(view.me))
    return max(bases[:10], key=value)
