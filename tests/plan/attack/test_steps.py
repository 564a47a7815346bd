"""Printed steps, read as a person reads them: they agree with each other, and can be played."""

import re
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import warroom
from warroom import Attack, Occupy, Place, load_position, plan_attack
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.odds.build import COMPILED
from warroom.plan.attack.purposes import conditions, leading_somewhere
from warroom.screens.game import plans
from warroom.screens.plan_goals import PlanGoals

CONDITION = re.compile(r"If (?:(.+?) still stands|the goal is not yet met)")


def named_in(step):
    """The territories of which one must still stand for the step to be made."""
    found = CONDITION.match(step.text)
    return set(re.split(r", | or ", found[1])) if found and found[1] else set()


def assert_consistent(plan, position, wanted):
    """Suppose that every attack succeeds. No step may then be senseless."""
    map = position.map
    held = {map.territories[t] for t, owner in enumerate(position.owners) if owner == 0}
    may_hold = set(held)
    for step in plan.steps:
        assert step.source in may_hold, plan
        assert map.find(step.target) in map.borders[map.find(step.source)], plan
        may_hold |= set() if step.soften else {step.target}
        if named_in(step) and named_in(step) <= held:
            continue
        if step.text.startswith("If the goal") and wanted <= held:
            continue
        assert step.target not in held, plan
        assert not wanted <= held, plan
        held |= set() if step.soften else {step.target}
    assert wanted <= may_hold or not plan.steps, plan
    for n, step in enumerate(plan.steps):
        onward = {later.source for later in plan.steps[n + 1 :]}
        assert step.soften or step.target in wanted | onward, plan


def followed(plan, position, place, wanted, seed):
    """Whether the steps reach the goal in the engine, which refuses any illegal move."""
    game = position.game(0, place, seed)
    view = game.view(0)
    for name, armies in plan.placement.items():
        game.play(Place(name, armies))

    def stands(name):
        return view[name].owner != 0

    for step in plan.steps:
        if not any(map(stands, wanted)) or (
            named_in(step) and not any(map(stands, named_in(step)))
        ):
            continue
        source, target = view[step.source], view[step.target]
        while source.owner == 0 and stands(step.target) and source.armies > (step.stop_at or 1):
            dice = min(source.armies - 1, 3)
            if step.soften and target.armies <= min(dice, 2):
                break
            if step.last_dice and target.armies == 1:
                dice = min(dice, step.last_dice)
            game.play(Attack(source, target, dice=dice, once=True))
        if view.phase == "occupy":
            least, most = view.choices[0], view.choices[-1]
            share = re.search(r"move in (\d+)%", step.text)
            part = int(share[1]) / 100 if share else "as few" not in step.text
            game.play(Occupy(max(least, round(most * part))))
    return not any(map(stands, wanted))


def question(seed):
    rng, map = Random(seed), warroom.load_map()
    land = {name: (rng.choice(["Bob", "Cy"]), rng.choice([1, 1, 2, 4])) for name in map.territories}
    own = {name: ("me", rng.choice([1, 2, 3, 4, 25])) for name in rng.sample(map.territories, 10)}
    position = load_position(own | {name: held for name, held in land.items() if name not in own})
    others = [name for name in land if name not in own]
    continent = {map.territories[t] for t in rng.choice(map.continents).territories}
    return position, (continent - set(own) if seed % 2 else set()) or set(rng.sample(others, 2))


@pytest.mark.parametrize("seed", [*range(40), 75, 76, 139, 180] if COMPILED else [26, 33])
def test_steps_agree_with_each_other_and_can_be_played(seed):
    position, wanted = question(seed)
    plan = plan_attack(position, 0, take=sorted(wanted), place=5, effort=0.01)
    assert_consistent(plan, position, wanted)
    if plan.steps_win is not None:
        wins = sum(followed(plan, position, 5, wanted, dice) for dice in range(60))
        # The plan's own figure also has its last resort, which is no numbered step.
        assert wins / 60 == pytest.approx(plan.steps_win, abs=0.25)


def test_a_march_on_what_may_have_fallen_is_a_second_try():
    position = load_position(Path(__file__).parents[1] / "boards" / "far-from-venezuela.csv")
    plan = plan_attack(position, "Ann", take="South America", place=4, effort=0.25)
    assert_consistent(plan, position, {"Venezuela", "Peru"})
    land = {"Brazil": ("me", 3), "Venezuela": ("Bob", 2), "Alberta": ("me", 6)}
    land |= {"Western United States": ("Bob", 1), "Central America": ("Bob", 1)}
    plan = plan_attack(land, "me", take="Venezuela", effort=0.01)
    names, problem = plan._names, plan._found.policy.field.problem
    march = "Alberta", "Western United States", "Central America", "Venezuela"
    ways = [("Brazil", "Venezuela"), *pairwise(march)]
    rows = [(names.index(source), names.index(target), 0, 3, 1, 0) for source, target in ways]
    assert conditions(rows, problem, names) == ["", *["Venezuela still stands"] * 3]
    assert leading_somewhere(rows[:3], problem) == [0]


def test_the_page_adds_no_step_of_its_own(monkeypatch):
    """Here the best opening is not that of the best list."""
    monkeypatch.setattr(plans, "EFFORT", 0.01)
    position, wanted = question(33)
    match = Match("id", position.game(0, 5, 1), Offer())
    shown = plans.show(match, PlanGoals([position.map.find(name) for name in wanted]))
    assert shown["steps"] == plans.steps_of(plans._latest[match][1])
    assert len(shown["arrows"]) == len(plans._latest[match][1].steps) + bool(shown["opening"])
