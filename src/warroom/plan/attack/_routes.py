"""A forest of conquests, written out as a list of orders."""

from warroom.dice._rng import Rng
from warroom.plan.attack._orders import Orders
from warroom.plan.attack._outlook import Outlook
from warroom.plan.attack.columns import OUT, SHARES, SOFTEN


def _place(outlook: Outlook, orders: Orders) -> None:
    """Round the shares of the reinforcements, and give what is left to the largest."""
    left, most = outlook.field.problem.place, OUT
    for c in range(outlook.field.size):
        orders.placed[c] = min(int(outlook.share[c] + 0.5), left)
        left -= orders.placed[c]
        if outlook.posts[c] and (most == OUT or outlook.share[c] > outlook.share[most]):
            most = c
    if left:
        orders.placed[most] += left


def _keep(outlook: Outlook, c: int, later: list[int]) -> int:
    """The shares that stay behind for the later branches, when `c` is taken."""
    if not later:
        return 0
    margin = 1.8 * outlook.root(outlook.variance[c])
    backing = outlook.backing(c, outlook.parent[c], later[0])
    ahead = outlook.mean[c] + max(margin - 0.6 * backing, 0.3 * margin)
    behind = variance = 0.0
    for other in later:
        behind += outlook.mean[other] + outlook.cost[other]
        variance += outlook.variance[other] + outlook.spread[other]
    behind += outlook.root(variance)
    return int(0.5 + SHARES * behind / (behind + ahead))


def _wear_down(outlook: Outlook, orders: Orders, targets: list[int]) -> None:
    """Fight what can be fought before a split, while all the armies share the luck."""
    for target in targets:
        if outlook.field.start_armies[target] > 3 and _has_room(orders):
            orders.insert(orders.count, outlook.parent[target], target, 0)
            orders.put(orders.count - 1, SOFTEN, 1)


def _pick_up(
    outlook: Outlook, orders: Orders, c: int, ends: list[int], told: set[tuple[int, int]]
) -> None:
    for end in ends:
        if outlook.borders(c, end) and (c, end) not in told and _has_room(orders):
            told.add((c, end))
            orders.insert(orders.count, c, end, SHARES)


def _write_tree(
    outlook: Outlook, orders: Orders, stack: int, branches: list[list[int]], ends: list[int]
) -> None:
    """Depth first. On its way, a stack picks up the `ends` of earlier routes that still stand."""
    waiting = [stack]
    told: set[tuple[int, int]] = set()
    while waiting:
        c = waiting.pop()
        if c != stack:
            later = branches[outlook.parent[c]]
            later.remove(c)
            _pick_up(outlook, orders, outlook.parent[c], ends, told)
            if later and branches[c] and not outlook.field.balanced:
                _wear_down(outlook, orders, later)
            orders.insert(orders.count, outlook.parent[c], c, _keep(outlook, c, later))
        if not branches[c] and (c == outlook.end[stack] or not outlook.forked[outlook.parent[c]]):
            ends.append(c)
        waiting += branches[c]


def _has_room(orders: Orders) -> bool:
    """Whether the list has room for an extra order, besides one more for every cell."""
    return orders.count < orders.room - orders.field.size


def _help(outlook: Outlook, orders: Orders, source: int, target: int) -> None:
    """Go on from the end of one route into the end of another, and back along it."""
    stage = outlook.stage[target]
    for _ in range(4):
        if stage == OUT or outlook.stage[target] != stage or not _has_room(orders):
            return
        if not outlook.borders(source, target):
            return
        orders.insert(orders.count, source, target, 0)
        source, target = target, outlook.parent[target]


def write_orders(outlook: Outlook, rng: Rng, doubt: float) -> Orders:
    """Stage by stage: each tree, with its main branch last, and then the help between partners.

    The stack that is likeliest to need help goes first, unless `doubt` says otherwise.
    """
    size = outlook.field.size
    orders = Orders(outlook.field)
    outlook.tally()
    for stage in range(outlook.stages):
        outlook.judge_stage(stage)
        if not stage:
            _place(outlook, orders)
        branches: list[list[int]] = [[] for _ in range(size)]
        for c in range(size):
            above = outlook.parent[c]
            if above != OUT and outlook.stage[c] == stage:
                branches[above].insert(0 if outlook.head[above] == c else size, c)
        stacks = [c for c in range(size) if branches[c] and outlook.stage[c] < stage]
        ranks = [(outlook.alone[c] * (1 + doubt * rng.below(9)), c) for c in stacks]
        ends: list[int] = []
        for _, stack in sorted(ranks, reverse=True):
            _write_tree(outlook, orders, stack, branches, ends)
        for c in range(size):
            if outlook.partner[c] != OUT:
                _help(outlook, orders, outlook.end[c], outlook.end[outlook.partner[c]])
    orders.link()
    return orders
