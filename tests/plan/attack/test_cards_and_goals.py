"""Plans with cards, counted goals and modes, against brute force and the engine."""

import inspect
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from math import sqrt
from random import Random

import pytest
import reference
from brute_force import KINDS, best_chance
from pytest import approx

import warroom
from warroom import Card, InputError, Place, Trade, load_position
from warroom.odds.build import COMPILED
from warroom.plan.attack.problem import UnreachableError

plan_attack = partial(warroom.plan_attack, effort=0.02)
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


def random_turn(seed, bonus=2):
    """A position, the arguments of a plan, and a brute force for its best chance."""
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
    rules = with_game("classic" if mode == "wear" else mode, pictured_bonus=bonus, **changes)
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
    model |= {"place": place, "hand": hand, "cards": cards, "bonus": bonus, "uses": uses}
    return (
        position,
        asked | {"place": place},
        lambda: best_chance(near, owners, armies, met, **model),
    )


QUICK = [seed for seed in range(4, 27) if seed not in (9, 11, 14, 20)]
"""Brute force takes seconds on the others."""


@pytest.mark.parametrize("seed", QUICK[: None if COMPILED else 8])
def test_the_optimum_is_that_of_brute_force(seed):
    position, asked, best = random_turn(seed)
    try:
        plan = plan_attack(position, "me", **asked, effort=1)
    except InputError:
        assert best() == 0
    else:
        assert (plan.win, plan.optimal) == (approx(best(), abs=1e-11), True)


@pytest.mark.parametrize("seed", range(100, 112 if COMPILED else 103))
def test_the_engine_gets_the_chance_of_a_random_turn(seed):
    position, asked, _ = random_turn(seed, bonus=0)
    with suppress(UnreachableError):
        assert agrees(plan_attack(position, "me", **asked, simulate=100, seed=1))


@pytest.mark.parametrize(
    ("cards", "win"), [(0, 0.032592774579), (4, 0.522939356554), (5, 0.639363118018)]
)
def test_the_first_victims_cards_pay_for_the_second(cards, win):
    position = load_position(SOUTH, rules="turborisk", cards={"Bob": cards}, next_set=8)
    plan = plan_attack(position, "me", eliminate=["Bob", "Cy"], simulate=200, seed=1)
    assert (plan.win, plan.optimal) == (approx(win, abs=1e-11), True)
    assert agrees(plan)
    assert ("That puts Bob out" in " ".join(str(plan).split())) == (cards > 0)


def test_a_player_outside_the_goal_is_put_out_for_the_cards():
    position = load_position(SOUTH, rules="turborisk", cards={"Bob": 4}, next_set=8)
    plan = plan_attack(position, "me", eliminate="Cy")
    assert (plan.win, plan.steps[0].target) == (approx(0.522939356554), "Peru")
    (capture,) = plan.to_dict()["captures"]
    assert capture["trade"] == approx(warroom.card_odds(None, 4, rules="turborisk").one)
    assert (capture["player"], capture["armies"]) == ("Bob", approx(8))


def test_a_rivals_hand_is_not_looked_at():
    chances = {
        plan_attack(
            load_position(SOUTH, rules="turborisk", hands={"Bob": hand}), "me", eliminate="Cy"
        ).win
        for hand in ("iiic", "iicc")
    }
    assert len(chances) == 1


def test_a_set_is_traded_with_its_bonus_and_followed_in_a_game():
    hand = [next(card for card in MAP.cards if card.territory == "Brazil"), "wild", "wild"]
    position = load_position(SOUTH, hands={"me": hand}, next_set=10)
    plan = plan_attack(position, "me", take="North Africa", place=3)
    assert plan.win == approx(warroom.battle(6 + 3 + 10 + 2, 4).win)
    assert [(trade.armies, trade.bonus_on) for trade in plan.trades] == [(10, "Brazil")]
    game = position.game("me", 3, seed=1)
    game.play(trade := plan.next_move(game))
    assert (type(trade), plan.next_move(game)) == (Trade, Place("Brazil", 13))
    declined = plan_attack(position.game("me", 3).view(), take="North Africa", place=3, effort=0.01)
    assert (declined.trades, declined.placement) == ((), {"Brazil": 3})


def test_a_set_is_kept_where_it_gains_nothing():
    land = SOUTH | {"Brazil": ("me", 20)}
    position = load_position(land, rules="blitz", hands={"me": "ica"})
    plan = plan_attack(position, "me", take="Peru")
    assert (plan.win, plan.trades) == (approx(1), ())


def test_unknown_cards_are_named_at_the_top():
    assert "nobody holds any" in str(plan_attack(SOUTH, "me", take="Peru")).splitlines()[2]
    counted = plan_attack(load_position(SOUTH, cards={"me": 4}), "me", take="Peru")
    assert "your 4 cards were not given" in str(counted).splitlines()[2]
    mine = plan_attack(load_position(SOUTH, hands={"me": "ii"}), "me", take="Peru")
    assert "no cards for Bob and Cy" in str(mine).splitlines()[2]


def test_a_move_in_that_waits_knows_the_cards_just_captured():
    land = SOUTH | {"Brazil": ("me", 9), "Peru": ("Bob", 1)}
    game = load_position(land, rules="turborisk", cards={"Bob": 5}).game("me", seed=1)
    game.play(warroom.Attack("Brazil", "Peru"))
    plan = plan_attack(game, eliminate="Cy", effort=0.01, simulate=200 if COMPILED else 50, seed=1)
    no_cards = replace(game.position(), cards=(), cards_captured=False)
    without = plan_attack(no_cards, eliminate="Cy", effort=0.01)
    assert plan.win > without.win + 0.1
    assert agrees(plan)


def test_a_fortification_wears_out():
    land = {"Siam": ("me", 30), "India": ("Bob", "20:fortification")}
    plan = plan_attack(land, "me", take="India", simulate=60, seed=1)
    assert plan.win == approx(warroom.battle(30, "20:fortification").win, abs=1e-3)
    assert agrees(plan)


def test_a_long_battle_needs_no_deep_stack():
    size = 200 if COMPILED else 60
    land = {"Siam": ("me", size), "India": ("Bob", size)}
    odds, limit = warroom.battle(size, size).win, sys.getrecursionlimit()
    plan_attack(SOUTH, "me", take="Peru")  # imports go deep
    sys.setrecursionlimit(len(inspect.stack()) + 120)
    try:
        plan = plan_attack(land, "me", take="India", effort=1)
    finally:
        sys.setrecursionlimit(limit)
    assert (plan.win, plan.optimal) == (approx(odds, abs=1e-12), True)


def whole_board(mine, rest=("Cy", 9), **others):
    return dict.fromkeys(MAP.territories, rest) | dict.fromkeys(mine, ("me", 1)) | others


def continents(*names):
    return [MAP.territories[t] for name in names for t in MAP.region(name)]


@pytest.mark.parametrize(
    ("rules", "mission", "mine"),
    [
        ("missions", "Asia and Africa", continents("Asia", "Africa")),
        ("missions", "Europe, Africa and any third", continents("Europe", "Africa", "Asia")),
        ("missions", "18 territories", continents("Asia", "Africa")),
        ("missions", "destroy Bob", []),
        ("seventy-percent", None, continents("Asia", "Africa", "North America")),
    ],
)
def test_each_kind_of_mission_comes_down_to_its_last_territory(rules, mission, mine):
    mine = [*mine, *["Brazil", "Argentina", "Peru"] * (mission is None)]
    land = whole_board(mine, Siam=("Bob", 3), India=("me", 6))
    position = load_position(land, rules=rules, missions=mission and {"me": mission})
    plan = plan_attack(position, "me", mission=True, effort=0.003)
    assert plan.win == approx(warroom.battle(6, 3).win, abs=0.05)
    assert plan.steps[0].target == "Siam"


def test_a_mission_with_two_armies_on_each_tops_up_and_moves_in():
    land = whole_board([], Siam=("Bob", 1), India=("me", 4), Ural=("me", 1), Peru=("me", 2))
    position = load_position(land, rules="missions", missions={"me": "4 territories with 2"})
    plan = plan_attack(position, "me", mission=True, place=2, effort=0.01, simulate=100, seed=1)
    assert plan.placement == {"Ural": 1, "India": 1}
    assert 0.5 < plan.win < 1
    assert agrees(plan)


def test_a_win_of_the_game_is_offered_and_is_no_success():
    land = whole_board([], (None, 30), India=("me", 6), Siam=("Bob", 3))
    plan = plan_attack(land, "me", take="Indonesia", effort=0.01, simulate=100, seed=1)
    assert plan.win < 0.001
    assert plan.game_win.win == approx(warroom.battle(6, 3).win)
    assert agrees(plan)


@pytest.mark.skipif(not COMPILED, reason="Whole boards are slow to search when interpreted.")
@pytest.mark.parametrize(
    "rules", ["turborisk", "global-domination,blitz", "risiko-game", "capital-conquest,portals"]
)
def test_the_engine_agrees_on_a_whole_board(rules):
    games = (warroom.Game(5, rules=rules, seed=n).run(warroom.Bot, turns=11) for n in range(2, 20))
    game = next(game for game in games if not game.over)
    view = game.view()
    weakest = sorted(view.rivals, key=lambda rival: rival.armies)[:2]
    counted = {"territories": len(view.mine) + 6, "leave": {view.fronts[0].name: 2}}
    for asked, place in (({"eliminate": weakest}, 35), (counted, 6)):
        assert agrees(plan_attack(game, **asked, place=place, effort=0.01, simulate=40, seed=1))


def test_the_flags(cli, tmp_path):
    path = tmp_path / "board.csv"
    path.write_text(load_position(SOUTH).to_csv())

    def win(flags):
        return cli.json("plan", path, "--player=me", "--effort=0.005", *flags.split())["win"]

    peru = warroom.battle(6, 2).win
    assert win("--break Africa") == approx(warroom.battle(6, 4).win)
    assert win("--territories 2") == approx(peru)
    assert peru > win("--take Peru --leave Brazil=3") > 0
    assert win("--rules missions --mission destroy Bob") == approx(peru)
    assert win("--rules capitals --mission") < peru
    assert "met already" in cli.text("plan", path, "--player=me", "--territories=1")


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"mission": True}, "have no missions"),
        ({"mission": True, "rules": "missions"}, "is not known"),
        ({"mission": "destroy Bob"}, "True or False"),
        ({"territories": 43}, "42"),
        ({"territories": 5}, "cannot reach enough"),
        ({"breaking": "Asia"}, "not in the position"),
        ({"leave": {"Brazil": 7}}, "too few can be placed"),
        ({"leave": {"Brazil": 0}}, "at least 1"),
        ({"leave": "Brazil=3"}, "go by name"),
    ],
)
def test_refusals_say_why(asked, cause):
    with pytest.raises(InputError, match=cause):
        plan_attack(SOUTH, "me", **asked)
