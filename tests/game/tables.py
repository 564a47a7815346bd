"""Games set up by hand."""

from dataclasses import replace

import warroom


def rules_with(base="classic", **game):
    rules = warroom.load_rules(base)
    return replace(rules, game=replace(rules.game, **game))


def table(land, hands=(), *, rules=None, players=3, reserve=0, seed=0, rest=1, map=None):
    """Seat 0 is to move. `land` has (owner, armies) by name; seat `rest` has 1 on all others.

    `hands` has a list of cards for each seat.
    """
    map = warroom.load_map(map)
    owners, armies = zip(*[land.get(name, (rest, 1)) for name in map.territories], strict=True)
    position = warroom.Position(
        map,
        warroom.load_rules(rules),
        tuple(f"Seat {seat}" for seat in range(players)),
        tuple(owner if owner < players else None for owner in owners),
        armies,
        hands=(*hands, *[()] * (players - len(hands))),
    )
    return position.game(0, reserve, seed)


def snapshot(game):
    """All that can be seen from any seat."""
    view = game.view()
    return (
        [(t.owner, t.armies) for t in view.territories],
        [(game.view(p.seat).hand, p.reserve, p.set_value, p.alive) for p in view.players],
        (view.phase, view.turn, view.me, view.conquered, view.roll, view.choices),
    )


def ring(size, one_way=False):
    names = [f"T{n}" for n in range(size)]
    borders = [{(n + 1) % size, (n + 1 if one_way else n - 1) % size} for n in range(size)]
    halves = [("A", 2, range(size // 2)), ("B", 3, range(size // 2, size))]
    return warroom.Map(
        "ring",
        names,
        [(name, bonus, list(members)) for name, bonus, members in halves],
        [sorted(row) for row in borders],
        [(n, n % 2) for n in range(size)],
    )


FOGS = [
    *(("adjacent", "adjacent"), ("all", "adjacent")),
    *(("all", "none"), ("adjacent", "none"), ("none", "none")),
]
"""Every setting of how far the owners and the armies show."""


def fog_rules(fog, base="classic", **game):
    return rules_with(base, fog_owners=fog[0], fog_armies=fog[1], **game)
