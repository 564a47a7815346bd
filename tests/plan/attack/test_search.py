"""The search on positions too large to solve, and the steps that it prints."""

from math import sqrt
from random import Random

import pytest

import warroom
from warroom import plan_attack
from warroom.odds.build import COMPILED
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._tuning import measure
from warroom.plan.attack.contest import Contest
from warroom.plan.attack.problem import problem_of
from warroom.plan.attack.search import SECOND

MAP = warroom.load_map()
RULES = ["classic", "risiko", "risiko-tournament", "dutch", "global-domination,blitz", "turborisk"]


def board(seed, stacks=(20, 20), rules="classic", **cards):
    """Bob has 3 weak territories and Cy 8 stronger ones, scattered over a full board."""
    rng = Random(seed)
    names = rng.sample(MAP.territories, 42)
    land = {name: ("other", rng.randint(1, 3)) for name in names}
    land |= {name: ("Bob", rng.randint(1, 3)) for name in names[:3]}
    land |= {name: ("Cy", rng.randint(2, 5)) for name in names[3:11]}
    land |= {name: ("me", armies) for name, armies in zip(names[11:], stacks, strict=False)}
    return warroom.load_position(land, rules=rules, **cards)


def test_more_effort_passes_through_the_same_champions():
    position = board(1, (18, 18, 18))
    goals = [t for t, owner in enumerate(position.owners) if owner == position.find_player("Cy")]
    field = Battlefield(problem_of(position, position.find_player("me"), goals, False, 3))
    most = SECOND // (5 if COMPILED else 100)
    stepwise, chances = Contest(field), []
    for allowed in (0, most // 10, most // 3, most):
        trials, wins, _ = measure(stepwise.run(allowed), 0, 3000 if COMPILED else 300, 3000)
        chances.append(wins / trials)
    assert stepwise.champion.rows() == Contest(field).run(most).rows()
    assert all(later > max(chances[:n]) - 0.02 for n, later in enumerate(chances) if n)


def test_two_stacks_finish_each_others_route():
    """Either end can take the middle, which beats any fixed division of the line."""
    line = ["Venezuela", "Central America", "Western United States", "Alberta", "Alaska"]
    land = dict.fromkeys(line, ("foe", 6)) | dict.fromkeys(["Peru", "Kamchatka"], ("me", 17))
    apart = warroom.campaign(17, [6, 6, 6]).win * warroom.campaign(17, [6, 6]).win
    plan = plan_attack(land, "me", eliminate="foe", effort=0.01)
    assert plan.low > apart + 0.1


@pytest.mark.parametrize("rules", ["classic", "global-domination,blitz"])
def test_a_bots_effort_finds_a_kill_chain_that_the_engine_confirms(rules):
    cards = {"hands": {"me": "1 infantry"}, "cards": {"Bob": 5}}
    cards |= {"next_set": 40} if rules == "classic" else {}
    stacks = (20, 20) if rules == "classic" else (19, 19)
    asked = {"eliminate": ["Bob", "Cy"], "effort": 0.002}
    plan = plan_attack(board(3, stacks, rules, **cards), "me", simulate=80, seed=1, **asked)
    assert plan.win > plan_attack(board(3, stacks, rules), "me", **asked).win + 0.15
    assert abs(plan.simulated - plan.win) < 3 * sqrt(0.25 / 80 + 0.25 / 100)
    assert "That puts Bob out" in " ".join(str(plan).split())


@pytest.mark.parametrize("seed", range(90 if COMPILED else 12))
def test_every_printed_step_can_be_followed(seed):
    rng = Random(seed)
    patch = [rng.randrange(42)]
    for _ in range(rng.randint(2, 7)):
        patch.append(rng.choice(sorted({n for t in patch for n in MAP.borders[t]} - {*patch})))
    names = [MAP.territories[t] for t in rng.sample(patch, len(patch))]
    held = set(names[: rng.randint(1, min(3, len(names) - 1))])
    most = rng.choice([5, 9, 14])  # long shots, whose steps are written apart, are common
    land = {
        n: ("me", rng.randint(2, most)) if n in held else ("foe", rng.randint(1, 6)) for n in names
    }
    plan = plan_attack(land, "me", eliminate="foe", rules=rng.choice(RULES), effort=0.01)
    for step in plan.steps:
        assert step.source in held, step.text
        assert MAP.find(step.target) in MAP.borders[MAP.find(step.source)]
        assert step.armies > (step.stop_at or 1), step.text
        assert step.move_in is None or 0 < step.move_in < step.armies, step.text
        if step.soften:
            assert step.defenders > 1, step.text
        else:
            held.add(step.target)
    assert not plan.steps or held == set(names)


def test_overwhelming_armies_end_the_search_early():
    land = {"Siam": ("me", 3), "Ural": ("me", 3)}
    land |= dict.fromkeys(["India", "China", "Afghanistan"], ("foe", 4))
    plan = plan_attack(land, "me", eliminate="foe", place=1000)
    assert plan.low > 0.999
    assert plan._found.policy.work < SECOND // 50


def test_the_main_stack_finishes_a_side_branch_that_ends_beside_it():
    land = dict.fromkeys(["New Guinea", "Western Australia"], ("foe", 3))
    land |= dict.fromkeys(["Siam", "India", "Middle East", "Egypt"], ("foe", 5))
    position = warroom.load_position(land | {"Indonesia": ("me", 30)})
    goals = [*map(MAP.find, land)]
    field = Battlefield(problem_of(position, position.find_player("me"), goals, False, 0))
    names = [MAP.territories[t] for t in field.problem.territories]
    attacks = [
        (names[s], names[t]) for s, t, *_, soften in Contest(field).champion.rows() if not soften
    ]
    (_, first), (second_from, second), backing, *_ = attacks
    assert (second_from, backing) == (first, ("Indonesia", second))


@pytest.mark.skipif(not COMPILED, reason="The gain shows only in many trials.")
def test_the_steps_keep_a_proven_opening_that_gains_little():
    land = {"Brazil": ("me", 9), "Peru": ("me", 3), "Argentina": ("Bob", 2)}
    plan = plan_attack(land, "me", eliminate="Bob")
    assert [step.source for step in plan.steps] == ["Peru", "Brazil"]


def test_steps_under_a_blitz_give_the_slider():
    land = {"Brazil": ("me", 12), "Peru": ("Bob", 3), "Argentina": ("Bob", 2)}
    land |= {"North Africa": ("Bob", 3)}
    steps = plan_attack(land, "me", eliminate="Bob", rules="blitz", effort=0.1).steps
    assert any("in a blitz" in step.text for step in steps)
    for step in steps:
        by_hand = step.soften or step.last_dice is not None
        assert ("one roll at a time" in step.text) == by_hand
        assert (f"slider at all but {step.stop_at}" in step.text) == bool(
            step.stop_at and not by_hand
        )


def test_trials_that_all_end_alike_show_no_more_than_their_interval():
    sure = plan_attack(board(1, (200, 200)), "me", eliminate="Bob", effort=0.0005)
    assert (sure.win, sure.low < 0.999) == (1, True)
    assert str(sure).startswith(f"me: >{int(sure.low * 10_000) / 10_000:.2%} ")
    lost = plan_attack(board(1, (6, 6)), "me", eliminate="Cy", effort=0.0005)
    assert lost.win == 0
    assert float(str(lost).removeprefix("me: <").partition("%")[0]) >= 100 * lost.high


def test_a_detour_of_one_game_takes_no_land_for_granted_in_another():
    land = {"Brazil": ("me", 4), "Peru": ("Bob", 1), "North Africa": ("Bob", 1)}
    plan = plan_attack(land | {"Egypt": ("Cy", 1)}, "me", eliminate="Bob", effort=0.01)
    further = land | {"Brazil": ("me", 30), "Peru": ("me", 1), "Egypt": ("Cy", 1)}
    other = land | {"Brazil": ("me", 30), "Egypt": ("Cy", 1)}
    for start in (further, other):  # more armies than the plan covers
        game = warroom.load_position(start).game("me", 0, seed=1)
        while move := plan.next_move(game):
            game.play(move)
        assert game.view(0)["Peru"].owner == game.view(0)["North Africa"].owner == 0


def test_steps_leave_the_armies_that_are_to_stand():
    land = {"Siberia": ("me", 9), "Yakutsk": ("foe", 1), "Kamchatka": ("foe", 1)}
    plan = plan_attack(land, "me", eliminate="foe", leave={"Siberia": 4}, effort=0.2)
    assert plan.steps_win == pytest.approx(plan.win, abs=0.015 if COMPILED else 0.08)
    assert "leave the armies that are to stand" in " ".join(str(plan).split())
