"""Plans, guards and campaigns where a conquest cannot attack."""

from dataclasses import replace
from random import Random

import pytest
from brute_force import best_chance
from pytest import approx

import warroom
from warroom import Attack, InputError, Occupy, Place, load_position, plan_attack
from warroom.plan.attack.checking import played

MAP = warroom.load_map()
CHAIN = {"India": ("me", 12), "Siam": ("foe", 1), "Indonesia": ("foe", 1), "China": ("foe", 2)}


def patch(rng, size):
    found = [rng.randrange(42)]
    while len(found) < size:
        found.append(rng.choice(sorted({n for t in found for n in MAP.borders[t]} - {*found})))
    return found


@pytest.mark.parametrize("seed", range(45))
def test_the_optimum_is_that_of_brute_force(seed):
    rng = Random(seed)
    area, stacks, place = patch(rng, 5), rng.randint(1, 2), rng.randint(0, 2)
    owners = [int(n >= stacks) for n in range(5)]
    armies = [rng.randint(1, 2) if owner else rng.randint(3, 6) for owner in owners]
    names = [MAP.territories[t] for t in area]
    land = {name: (["me", "foe"][o], n) for name, o, n in zip(names, owners, armies, strict=True)}
    near = [[area.index(t) for t in MAP.borders[s] if t in area] for s in area[:stacks]]
    near += [[]] * (5 - stacks)
    wanted = rng.sample(range(stacks, 5), 2)
    goal, met = [
        ({"take": [names[t] for t in wanted]}, lambda mine, _: all(mine[t] for t in wanted)),
        ({"territories": stacks + 2}, lambda mine, _: sum(mine) >= stacks + 2),
        ({"leave": {names[wanted[0]]: 2}}, lambda mine, n: mine[wanted[0]] and n[wanted[0]] > 1),
    ][seed % 3]
    if best := best_chance(near, owners, armies, met, place=place):
        plan = plan_attack(land, "me", place=place, rules="trench", **goal)
        assert (plan.win, plan.optimal) == (approx(best, abs=1e-11), True)
        assert {step.source for step in plan.steps} <= {*names[:stacks]}
    else:
        with pytest.raises(InputError, match="Under trench"):
            plan_attack(land, "me", place=place, rules="trench", **goal)


def test_a_goal_beyond_the_front_says_why():
    assert plan_attack(CHAIN, "me", take="Indonesia").win > 0.9
    with pytest.raises(InputError, match=r"cannot reach Indonesia in this turn\. Under trench"):
        plan_attack(CHAIN, "me", eliminate="foe", rules="trench")


def test_a_plan_in_mid_turn_leaves_out_the_conquests():
    game = load_position(CHAIN, rules="trench").game(0, 1, 1)
    game.play(Place("India"))
    game.play(Attack("India", "Siam"))
    staying = plan_attack(game.view(), take="China")
    assert staying.next_move(game) == Occupy(3)
    game.play(Occupy(game.view().choices[-1] - 2))
    left = game.view()["India"].armies
    assert plan_attack(game.view(), take="China").win == approx(warroom.battle(left, 2).win)
    with pytest.raises(InputError, match="Under trench"):
        plan_attack(game.view(), take="Indonesia")
    assert plan_attack(replace(game.position(), taken=()), take="Indonesia").win > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_a_large_plan_does_as_well_in_the_engine(seed):
    game = warroom.Game(4, rules="trench", seed=seed).run("greedy", turns=14)
    view = game.view()
    count = len(view.mine) + min(len({t for front in view.fronts for t in front.enemies}), 7)
    plan = plan_attack(view, territories=count, place=14, effort=0.1, simulate=400, seed=1)
    assert plan.simulated == approx(plan.win, abs=0.08)
    assert {step.source for step in plan.steps} <= {t.name for t in view.mine}


def test_a_guard_fears_only_the_stacks_next_door():
    land = {"Indonesia": ("me", 1), "Siam": ("Bob", 3), "India": ("Cy", 30)}
    assert warroom.guard(land, "me", "Indonesia", 3).hold < 0.01
    result = warroom.guard(land, "me", "Indonesia", 3, rules="trench")
    assert [rival.player for rival in result.rivals] == ["Bob"]
    assert result.hold == approx(1 - warroom.battle(6, 4).win)


@pytest.mark.parametrize("survive", [False, True])
def test_a_guard_holds_as_often_in_playouts(survive):
    land = {"Siam": ("me", 2), "China": ("me", 2), "India": ("Bob", 6), "Ural": ("Bob", 3)}
    land |= {"Afghanistan": (None, 1), "Middle East": ("Bob", 20)}
    keep = () if survive else ["Siam", "China"]
    result = warroom.guard(land, "me", keep, 4, survive=survive, rules="trench")
    plan = result.rivals[0].plan
    assert 0.05 < result.hold < 0.95
    assert played(plan, 1_500, 1).share == approx(1 - result.hold, abs=0.04)


def test_a_campaign_is_refused_but_a_battle_is_not():
    assert warroom.campaign(9, [3, 0], rules="trench").win == warroom.battle(9, 3).win
    with pytest.raises(InputError, match="Under trench"):
        warroom.campaign(9, [3, 2], rules="trench")
