"""Plans with cards, counted goals and modes, against brute force and the engine."""

from dataclasses import replace
from functools import cache
from math import sqrt
from random import Random

import pytest
import reference
from brute_force import KINDS, best_chance
from pytest import approx

import warroom
from warroom import Card, InputError, Pass, Place, Trade, load_position, plan_attack
from warroom.odds.build import COMPILED

MAP = warroom.load_map()
NAMES = dict(zip(KINDS, ("infantry", "cavalry", "artillery", "wild"), strict=True))
PLAYERS = ("me", "Bob", "Cy", "Di")
SOUTH = {
    "Brazil": ("me", 6),
    "Peru": ("Bob", 2),
    "Argentina": ("Cy", 3),
    "North Africa": ("Cy", 4),
}


def with_game(preset="classic", **changes):
    rules = warroom.load_rules(preset)
    return replace(rules, game=replace(rules.game, **changes))


def agrees(plan):
    """Whether the engine's share is within four standard errors of the plan's chance."""
    slack = 0 if plan.low is None else plan.high - plan.low
    error = sqrt(plan.win * (1 - plan.win) / plan._check.trials)
    return abs(plan.simulated - plan.win) <= 4 * error + slack + 1e-9


@cache
def blitz(a, d):
    ends = reference.blitzed(reference.Battle(), a + 1, d)
    return {(left - 1, standing): p for (left, standing), p in ends.items() if p}


def fixed(three, traded):
    plain = [kind for kind in three if kind != "w"]
    return {"i": 2, "c": 3, "a": 1}[plain[0]] if len(set(plain)) == 1 < len(plain) else 4


TABLE = {"infantry": 2, "cavalry": 3, "artillery": 1, "mixed": 4}
RISING = {"set_values": (2, 3), "set_step": 1}
CARD_RULES = [
    (RISING, {}),
    (RISING | {"elimination_trade": 5, "forced_trade": 6}, {"after_kill": (5, 5), "forced": 6}),
    (RISING | {"elimination": "trade-if-able", "cards": "endless"}, {"after_kill": (0, 0)}),
    (RISING | {"elimination": "trade-if-able"}, {"after_kill": (0, 0)}),
    (RISING | {"elimination_trade": "never"}, {"after_kill": (99, 99)}),
    ({"fixed_values": TABLE, "elimination_trade": 5}, {"after_kill": (5, 5), "worth": fixed}),
]


def random_goal(rng, names, owners):
    """The arguments for the planner, and the same as a test of the board."""
    foes = [t for t, owner in enumerate(owners) if owner]
    asked, tests = {}, []
    for kind in rng.sample(["take", "eliminate", "eliminate", "break", "count", "leave"], 2):
        t = rng.choice(foes)
        if kind == "take":
            asked["take"] = names[t]
            tests.append(lambda mine, _, t=t: mine[t])
        elif kind == "eliminate":
            asked.setdefault("eliminate", []).append(PLAYERS[owners[t]])
            tests += [lambda mine, _, t=f: mine[t] for f in foes if owners[f] == owners[t]]
        elif kind == "break":
            continent = next(c for c in MAP.continents if MAP.find(names[t]) in c.territories)
            inside = [n for n, name in enumerate(names) if MAP.find(name) in continent.territories]
            asked["breaking"] = continent.name
            tests.append(lambda mine, _, inside=inside: any(mine[t] for t in inside))
        elif kind == "count":
            asked["territories"] = count = len(names) - rng.randrange(len(foes))
            tests.append(lambda mine, _, count=count: sum(mine) >= count)
        else:
            t, least = rng.randrange(len(names)), rng.randint(2, 4)
            asked["leave"] = {names[t]: least}
            tests.append(lambda mine, armies, t=t, n=least: mine[t] and armies[t] >= n)
    return asked, lambda mine, armies: all(test(mine, armies) for test in tests)


def random_turn(seed):
    """A position, the arguments of a plan, and its best chance by brute force."""
    rng = Random(seed)
    land = [rng.randrange(42)]
    while len(land) < 4 + (seed % 10 == 9):
        land.append(rng.choice(sorted({n for t in land for n in MAP.borders[t]} - {*land})))
    rng.shuffle(land)
    names = [MAP.territories[t] for t in land]
    near = [[n for n, other in enumerate(land) if other in MAP.borders[t]] for t in land]
    owners = [0, 1, 2, *[rng.choice([0, 2, 3]) for _ in land[3:]]]
    armies = [rng.randint(3, 5), *[rng.randint(1, 2) for _ in land[1:]]]
    mode = rng.choice(["classic", "classic", "blitz", "risiko", "wear"])
    uses = [rng.randint(0, 2) * (mode == "wear" and owner > 0) for owner in owners]
    changes, model = rng.choice(CARD_RULES)
    rules = with_game("classic" if mode == "wear" else mode, **changes)
    pictured = [(c.kind[0], names.index(c.territory)) for c in MAP.cards if c.territory in names]
    hand = rng.sample(pictured, rng.randint(0, 2))
    hand += [(kind, -1) for kind in rng.sample("iiiccaaw", rng.randint(0, 3))]
    cards = {1: rng.randint(2, 4), 2: rng.choice([0, 0, 2])}
    held = [kind for kind, _ in hand]
    deck = [sum(c.kind == NAMES[kind] for c in MAP.cards) - held.count(kind) for kind in KINDS]
    position = load_position(
        {
            name: (PLAYERS[owner], f"{n}:fortification={left}" if left else n)
            for name, owner, n, left in zip(names, owners, armies, uses, strict=True)
        },
        rules=rules,
        hands={"me": [Card(NAMES[kind], names[t] if t >= 0 else None) for kind, t in hand]},
        cards={PLAYERS[seat]: count for seat, count in cards.items()},
    )
    asked, met = random_goal(rng, names, owners)
    place = rng.choice([0, 0, 2])
    model = {"worth": lambda _, traded: 2 + traded} | model
    model |= {"deck": None if rules.game.cards == "endless" else tuple(deck)}
    model |= {"defence": 2 + (mode == "risiko"), "blitz": blitz if mode == "blitz" else None}
    best = best_chance(
        near, owners, armies, met, place=place, hand=hand, cards=cards, bonus=2, uses=uses, **model
    )
    return position, asked | {"place": place}, best


@pytest.mark.parametrize("seed", range(40 if COMPILED else 12))
def test_the_optimum_is_that_of_brute_force(seed):
    position, asked, best = random_turn(seed)
    try:
        plan = plan_attack(position, "me", **asked)
    except InputError:
        assert best == 0
    else:
        assert (plan.win, plan.optimal) == (approx(best, abs=1e-11), True)
