"""A whole turn by brute force, over real dice and single cards, with no code of the package."""

from collections import Counter
from functools import cache
from itertools import combinations, product

KINDS = "icaw"


def is_set(three):
    plain = [kind for kind in three if kind != "w"]
    return len(set(plain)) in (min(len(plain), 1), len(plain))


@cache
def roll(dice, defence, fortified):
    """A fortification adds 1 to each of the defender's dice, up to 6."""
    found = Counter()
    for faces in product(range(1, 7), repeat=dice + defence):
        ours, theirs = sorted(faces[:dice])[::-1], sorted(faces[dice:])[::-1]
        won = [a > min(d + fortified, 6) for a, d in zip(ours, theirs, strict=False)]
        found[won.count(False), won.count(True)] += 6.0 ** -len(faces)
    return dict(found)


def best_chance(
    near,
    owners,
    armies,
    met,
    *,
    place=0,
    hand=(),
    cards=None,
    deck=None,
    worth=lambda three, traded: 4,
    forced=5,
    after_kill=(6, 5),
    bonus=0,
    defence=2,
    uses=None,
    blitz=None,
):
    """Seat 0 plays until `met(mine, armies)`. A card is its kind and the territory pictured.

    `deck` has the unseen kinds, or is None if endless. `after_kill` is the hand that starts the
    trades after an elimination, and the least that keeps them going. `blitz(a, d)` gives the
    chances of what both sides have left.
    """
    size, cards = len(near), cards or {}

    borders = [(s, t) for s in range(size) for t in near[s]]

    def changed(row, *changes):
        return tuple(dict(changes).get(t, n) for t, n in enumerate(row))

    @cache
    def trading(mine, armies, uses, purse, reserve, must_from, may):
        hand, unseen, traded, lucky = purse
        sets = [three for three in combinations(hand, 3) if is_set([kind for kind, _ in three])]
        must = sets and len(hand) >= must_from
        chances = [] if must else [placing(mine, armies, uses, purse, reserve)]
        for three in set(sets) if must or may else ():
            left = tuple(sorted((Counter(hand) - Counter(three)).elements()))
            more = reserve + worth([kind for kind, _ in three], traded)
            pictured = [t for _, t in three if t >= 0 and mine[t] and not lucky]
            for t in pictured or [None]:
                now = armies if t is None else changed(armies, (t, armies[t] + bonus))
                after = left, unseen, traded + 1, lucky or t is not None
                chances.append(trading(mine, now, uses, after, more, must_from, may))
        return max(chances)

    @cache
    def placing(mine, armies, uses, purse, reserve):
        if all(mine[t] for t in range(size) if cards.get(owners[t])):
            purse = (), None, 0, False  # no card is still to come
        if not reserve:
            return attacking(mine, armies, uses, purse)
        spots = [changed(armies, (t, armies[t] + 1)) for t in range(size) if mine[t]]
        return max(placing(mine, now, uses, purse, reserve - 1) for now in spots)

    @cache
    def attacking(mine, armies, uses, purse):
        if met(mine, armies):
            return 1.0
        best = 0.0
        for s, t in [(s, t) for s, t in borders if mine[s] and not mine[t]]:
            for dice in range(1, min(armies[s], 4)):
                worn = changed(uses, (t, max(uses[t] - (dice == 3), 0)))
                ends = roll(dice, min(armies[t], defence), uses[t] > 0).items()
                ends = [(armies[s] - lost, armies[t] - killed, p) for (lost, killed), p in ends]
                best = max(best, fought(mine, armies, worn, purse, s, t, ends, dice))
            for committed in range(1, armies[s] if blitz and not uses[t] else 0):
                behind = armies[s] - committed
                ends = [(behind + a, d, p) for (a, d), p in blitz(committed, armies[t]).items()]
                best = max(best, fought(mine, armies, uses, purse, s, t, ends, 3))
        return best

    def fought(mine, armies, uses, purse, s, t, ends, least):
        total = 0.0
        for a, d, chance in ends:
            now = changed(armies, (s, a), (t, d))
            if d:
                total += chance * attacking(mine, now, uses, purse)
                continue
            taken = changed(mine, (t, True))
            out = all(taken[other] for other in range(size) if owners[other] == owners[t])
            captured = cards.get(owners[t], 0) * out
            total += chance * drawing(
                taken, now, uses, purse, s, t, min(least, a - 1), captured, out
            )
        return total

    @cache
    def drawing(mine, armies, uses, purse, s, t, least, count, out):
        hand, unseen, *rest = purse
        if count:
            total, weights = 0.0, unseen or (14, 14, 14, 2)
            for n, weight in enumerate(weights):
                left = unseen and changed(unseen, (n, weight - 1))
                more = tuple(sorted([*hand, (KINDS[n], -1)])), left, *rest
                total += weight and weight * drawing(
                    mine, armies, uses, more, s, t, least, count - 1, out
                )
            return total / sum(weights)
        must_from = after_kill[1] if out and len(hand) >= after_kill[0] else 99
        moves = [changed(armies, (s, armies[s] - k), (t, k)) for k in range(least, armies[s])]
        return max(
            1.0 if met(mine, now) else trading(mine, now, uses, purse, 0, must_from, False)
            for now in moves
        )

    mine = tuple(owner == 0 for owner in owners)
    purse = tuple(sorted(hand)), deck, 0, False
    return trading(mine, tuple(armies), tuple(uses or [0] * size), purse, place, forced, True)
