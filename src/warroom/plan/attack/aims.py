"""A goal as counts of territories to hold, and a cheap choice of territories that meets it."""

from collections.abc import Collection, Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from warroom.game.position import Position


class Quota(NamedTuple):
    """Hold `need` of these territories, each with at least so many armies."""

    among: tuple[int, ...]
    need: int
    armies: int = 1


Aim = tuple[Quota, ...]
"""Quotas that must all be met. A goal is a list of aims, of which one is enough."""


def all_of(territories: Iterable[int]) -> Quota:
    among = tuple(dict.fromkeys(territories))
    return Quota(among, len(among))


def _standing(position: Position, player: int, quota: Quota) -> list[int]:
    owners, armies = position.owners, position.armies
    return [t for t in quota.among if owners[t] == player and armies[t] >= quota.armies]


def is_met(position: Position, player: int, aims: Iterable[Aim]) -> bool:
    return any(all(len(_standing(position, player, q)) >= q.need for q in aim) for aim in aims)


def has_the_land(held: set[int], aims: Iterable[Aim]) -> bool:
    """Whether these territories would meet one of the aims, given enough armies on each."""
    return any(all(len(held.intersection(q.among)) >= q.need for q in aim) for aim in aims)


def still_open(position: Position, player: int, aim: Aim) -> Aim:
    """The aim without land that is held for good. Whatever must all be taken is one quota."""
    wanted: list[int] = []
    quotas = []
    for quota in aim:
        if quota.armies > 1:
            quotas.append(quota)
            continue
        among = tuple([t for t in quota.among if position.owners[t] != player])
        need = quota.need - len(quota.among) + len(among)
        if need >= len(among):
            wanted += among
        elif need > 0:
            quotas.append(Quota(among, need))
    rest = [q for q in quotas if q.armies > 1 or len(set(wanted).intersection(q.among)) < q.need]
    return (*[all_of(wanted)] * bool(wanted), *rest)


def is_plain(aim: Aim) -> bool:
    """Whether it is to take all of some territories, or any one."""
    return len(aim) == 1 and aim[0].armies == 1 and aim[0].need in (1, len(aim[0].among))


def conquests(position: Position, player: int, aim: Aim) -> int:
    """No fewer conquests than this can meet the aim."""
    owners = position.owners
    return max([0, *[q.need - sum([owners[t] == player for t in q.among]) for q in aim]])


def implies(position: Position, player: int, aim: Aim, other: Aim) -> bool:
    """Whether meeting this aim clearly meets the other one too."""
    sure = {t for quota in aim if quota.need == len(quota.among) for t in quota.among}
    return all(
        quota.armies == 1
        and sum([t in sure or position.owners[t] == player for t in quota.among]) >= quota.need
        for quota in other
    )


class Shortlist(NamedTuple):
    """Territories that meet an aim between them."""

    take: list[int]
    keep: dict[int, int]
    """The armies that must stand on each, where that is more than one."""
    cost: float
    """Roughly the armies that it takes."""


def _own_share(
    position: Position, player: int, aim: Aim, place: int, posts: Collection[int]
) -> tuple[dict[int, int], list[int]]:
    """The armies to keep on the player's own land, and how many territories each quota then lacks.

    Where a quota has a choice, a weak territory counts only if there are armies to top it up.
    """
    owners, armies = position.owners, position.armies
    keep: dict[int, int] = {}
    short = {}
    for quota in sorted(aim, key=lambda quota: quota.need < len(quota.among)):
        own = [t for t in quota.among if owners[t] == player]
        # A large stack that need not count is left free to march.
        own.sort(key=lambda t: (armies[t] < quota.armies, abs(armies[t] - quota.armies)))
        short[quota] = quota.need
        for t in own:
            lacking = max(quota.armies - max(armies[t], keep.get(t, 1)), 0)
            affordable = lacking <= (place if t in posts or not posts else 0)
            if lacking and not affordable and quota.need < len(quota.among):
                continue
            if short[quota] > 0:
                keep[t] = max(quota.armies, keep.get(t, 1))
                place -= lacking
            short[quota] -= 1
    return keep, [short[quota] for quota in aim]


def borders_to_cross(position: Position, player: int) -> Sequence[Sequence[int]]:
    """For each territory, those that the player may attack from it, now or once it is taken."""
    borders = position.map.borders
    if not position.rules.game.trench:
        return borders
    taken = position.taken if position.to_move == player else ()
    return [
        row if position.owners[t] == player and t not in taken else ()
        for t, row in enumerate(borders)
    ]


def shortlist(
    position: Position,
    player: int,
    aim: Aim,
    stacks: Collection[int],
    spare: int = 0,
    *,
    place: int,
    posts: Collection[int],
) -> Shortlist | None:
    """The cheapest territories that can be reached, with `spare` more than each quota needs.

    None if too few can be. There are armies to `place`, on `posts` if any are given.
    """
    owners, armies = position.owners, position.armies
    is_enemy = position._sides.is_enemy
    keep, short = _own_share(position, player, aim, place, posts)
    forced = {t for q in aim if q.need == len(q.among) for t in q.among if owners[t] != player}
    taken: list[int] = []
    among = [set(quota.among) for quota in aim]
    for t in forced:
        _count(t, aim, among, short, keep)

    def wanted(t: int) -> bool:
        chosen = (t in each and n + spare > 0 for each, n in zip(among, short, strict=True))
        return t in forced or (t not in taken and any(chosen))

    borders = borders_to_cross(position, player)
    queue = [(12 / armies[t], t, t) for t in stacks]
    heapify(queue)
    distance: dict[int, float] = {}
    came_from: dict[int, int] = {}
    while queue and (forced or max(short, default=0) + spare > 0):
        cost, here, source = heappop(queue)
        if cost >= distance.get(here, cost + 1):
            continue
        distance[here], came_from[here] = cost, source
        if is_enemy(player, owners[here]) and wanted(here):
            t = here
            while is_enemy(player, owners[t]) and t not in taken:
                taken.append(t)
                if t not in forced:
                    _count(t, aim, among, short, keep)
                forced.discard(t)
                t = came_from[t]
            distance[here] = cost = 0.0
        for t in borders[here]:
            if is_enemy(player, owners[t]) and armies[t] and t not in taken:
                heappush(queue, (cost + armies[t] + 1, t, here))
    if forced or max(short, default=0) > 0:
        return None
    price = sum([0.9 * armies[t] + 0.5 + keep.get(t, 1) for t in taken])
    price += sum([max(n - armies[t], 0) for t, n in keep.items() if owners[t] == player])
    return Shortlist(taken, {t: n for t, n in keep.items() if n > 1}, price)


def _count(
    t: int, aim: Aim, among: Sequence[set[int]], short: list[int], keep: dict[int, int]
) -> None:
    for n, quota in enumerate(aim):
        if t in among[n]:
            short[n] -= 1
            keep[t] = max(quota.armies, keep.get(t, 1))
