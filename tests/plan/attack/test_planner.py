import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import sqrt
from random import Random

import pytest
import reference
from pytest import approx

import warroom
from warroom import Attack, InputError, LimitError, Occupy, Place, plan_attack
from warroom.odds.build import COMPILED
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack.attempts import Attempt
from warroom.plan.attack.checking import played
from warroom.plan.attack.contest import Contest
from warroom.plan.attack.planner import best_plan
from warroom.plan.attack.problem import problem_of
from warroom.plan.attack.search import SECOND, sampled, searched

MAP = warroom.load_map()
AUSTRALIA = {
    "Siam": 9,
    "Indonesia": -2,
    "New Guinea": -1,
    "Western Australia": -2,
    "Eastern Australia": -1,
}


def land(counts, **modifiers):
    """Positive counts are mine."""
    return {
        name: ("me" if n > 0 else "foe", f"{abs(n)}:{modifiers.get(name, '')}".rstrip(":"))
        for name, n in counts.items()
    }


def best_chance(counts, goals, modifiers=None, enough=all):
    """Every roll, number of dice and move-in, with real dice and no short cut."""
    names = list(counts)
    near = [
        [names.index(o) for o in names if MAP.find(o) in MAP.borders[MAP.find(n)]] for n in names
    ]
    wanted = [names.index(name) for name in goals]

    def after(state, *changes):
        return tuple(dict(changes).get(place, n) for place, n in enumerate(state))

    @cache
    def value(state):
        if enough(state[goal] > 0 for goal in wanted):
            return Fraction(1)
        return max(
            [Fraction(0)]
            + [
                rolled(state, s, t, dice)
                for s in range(len(state))
                for t in near[s]
                if state[t] < 0
                for dice in range(1, min(state[s] - 1, 3) + 1)
            ]
        )

    def rolled(state, s, t, dice):
        ground = tuple(filter(None, [(modifiers or {}).get(names[t])]))
        total = 0
        for (lost, killed), chance in reference.roll((), dice, ground, min(-state[t], 2)).items():
            a, d = state[s] - lost, state[t] + killed
            moves = [after(state, (s, a - k), (t, k)) for k in range(dice, a)]
            total += chance * max(map(value, [after(state, (s, a), (t, d))] if d else moves))
        return total

    return float(value(tuple(counts.values())))


def patch(rng, size, most):
    """Neighbouring territories, one or two of them mine."""
    found = [rng.randrange(42)]
    while len(found) < size:
        found.append(rng.choice(sorted({n for t in found for n in MAP.borders[t]} - {*found})))
    rng.shuffle(found)
    stacks = rng.randint(1, 2)
    return {
        MAP.territories[t]: rng.randint(3, most) if place < stacks else -rng.randint(1, most // 3)
        for place, t in enumerate(found)
    }


@pytest.mark.parametrize(
    ("counts", "win"),
    [
        (AUSTRALIA, 0.548038697328),
        ({"Brazil": 10, "Venezuela": -2, "Argentina": -1, "North Africa": -3}, 0.502222323452),
        ({"Ural": 6, "India": 6, "Afghanistan": -8}, 0.660815583205),
    ],
)
def test_reference_positions(counts, win):
    plan = plan_attack(land(counts), "me", eliminate="foe")
    assert (plan.win, plan.optimal, plan.low) == (approx(win, abs=1e-12), True, None)
    assert {step.target for step in plan.steps} == {name for name in counts if counts[name] < 0}


@pytest.mark.parametrize("seed", range(25))
def test_the_optimum_is_that_of_brute_force(seed):
    rng = Random(seed)
    counts = patch(rng, rng.randint(3, 5), 7)
    foes = [name for name in counts if counts[name] < 0]
    goals = rng.sample(foes, rng.randint(1, len(foes)))
    modifiers = {rng.choice(foes): rng.choice(["", "bunker", "ammo-shortage"])}
    position = warroom.load_position(land(counts, **modifiers))
    for any_one in (False, True):
        best = best_chance(counts, goals, modifiers, any if any_one else all)
        try:
            plan = best_plan(position, 0, [*map(MAP.find, goals)], any_one=any_one)
        except InputError:
            assert best == 0
        else:
            assert (plan.win, plan.optimal) == (approx(best, abs=1e-12), True)


def test_reinforcements_go_where_they_do_most():
    counts = {"Peru": 1, "North Africa": 3, "Brazil": -2, "Egypt": -1, "Argentina": -1}
    goals = ["Brazil", "Egypt", "Argentina"]
    tried = {
        more: best_chance(counts | {n: counts[n] + more.count(n) for n in more}, goals)
        for more in combinations_with_replacement(["Peru", "North Africa"], 5)
    }
    plan = plan_attack(land(counts), "me", take=goals, place=5)
    assert plan.win == approx(max(tried.values()))
    assert plan.win == approx(
        tried[tuple(n for n in counts for _ in range(plan.placement.get(n, 0)))]
    )


@pytest.mark.parametrize("rules", ["classic", "risiko", "dutch", "dutch-thumb"])
def test_a_forced_line_is_a_campaign(rules):
    counts = {"Central America": 14, "Venezuela": -3, "Peru": -4}
    position = land(counts, **{"Central America": "leader", "Peru": "bunker"})
    plan = plan_attack(position, "me", take="Peru", rules=rules)
    odds = warroom.campaign("14:leader", [3, "4:bunker"], rules=rules)
    assert 0 <= plan.win - odds.win < 1e-6  # with a leader, fewer dice can be a shade better
    assert plan.left == approx(odds.mean_if_won + 2, abs=0.01)


def test_the_order_of_a_route_is_chosen():
    counts = {"North Africa": 11, "Egypt": -1, "East Africa": -1, "Congo": -6}
    plan = plan_attack(land(counts), "me", eliminate="foe")
    assert plan.win >= warroom.campaign(11, [6, 1, 1]).win > warroom.campaign(11, [1, 1, 6]).win


def test_the_rest_of_the_board_does_not_spoil_a_small_problem():
    board = land(dict.fromkeys(MAP.territories, -9) | AUSTRALIA)
    plan = plan_attack(board, "me", take="australia")
    assert (plan.win, plan.optimal) == (approx(0.548038697328), True)


def large(seed):
    rng = Random(seed)
    names = rng.sample(MAP.territories, 42)
    board = {name: ("other", rng.randint(1, 4)) for name in names}
    board |= dict.fromkeys(names[:3], ("me", 36))
    return board | {name: ("foe", rng.randint(2, 7)) for name in names[3:18]}


def agrees(win, check, slack=0.0):
    return abs(check.share - win) <= 4 * sqrt(win * (1 - win) / check.trials) + slack


@pytest.mark.parametrize("rules", ["classic", "dutch", "risiko-tournament"])
@pytest.mark.parametrize("seed", range(3 if COMPILED else 1))
def test_the_engine_gets_the_chance_that_a_policy_claims(rules, seed):
    counts = {name: n + 5 * (n > 0) for name, n in patch(Random(seed), 5, 9).items()}
    position = warroom.load_position(land(counts), rules=rules)
    trials = 600 if COMPILED else 150
    exact = plan_attack(position, "me", eliminate="foe", place=2, simulate=trials, seed=1)
    assert agrees(exact.win, exact._check)
    field = Battlefield(problem_of(position, 0, exact._goals, False, 2))
    found = sampled(Contest(field).run(SECOND // 300), SECOND // 300)
    orders = replace(exact, _attempt=Attempt(found))
    assert orders.low <= exact.win + 0.01
    assert agrees(orders.win, played(orders, trials, 1), orders.high - orders.low)


def test_a_real_position_gets_a_sampled_plan_that_the_engine_confirms():
    plan = plan_attack(large(3), "me", eliminate="foe", place=9, effort=0.01, simulate=300, seed=1)
    assert not plan.optimal
    assert 0.1 < plan.low < plan.win < plan.high
    assert agrees(plan.win, plan._check, plan.high - plan.low)
    assert sum(plan.placement.values()) == 9
    assert {n for n, (who, _) in large(3).items() if who == "foe"} <= {s.target for s in plan.steps}
    assert "95% interval" in " ".join(str(plan).split())
    again = plan_attack(large(3), "me", eliminate="foe", place=9, effort=0.01)
    assert (again.win, again.steps) == (plan.win, plan.steps)


def test_the_search_comes_near_the_optimum_and_never_claims_more():
    gaps = []
    for seed in range(8 if COMPILED else 2):
        position = warroom.load_position(land(patch(Random(seed), 5, 11)))
        best = plan_attack(position, "me", eliminate="foe")
        found = searched(
            Contest(Battlefield(problem_of(position, 0, best._goals, False, 0))), SECOND // 100
        )
        low = (found.interval or [found.win])[0]
        assert low - (found.win - low) <= best.win + 1e-12  # four standard errors
        gaps.append(best.win - found.win)
    assert sum(gaps) / len(gaps) < 0.02


def test_a_plan_is_a_policy_from_any_state():
    plan = plan_attack(land(AUSTRALIA), "me", take="australia", place=1)
    game = warroom.load_position(land(AUSTRALIA)).game("me", 1, seed=1)
    assert plan.next_move(game) == Place(game.view()["Siam"], 1)
    game.play(plan.next_move(game))
    assert isinstance(plan.next_move(game), Attack)
    later = AUSTRALIA | {"Siam": 1, "Indonesia": 1, "New Guinea": 40, "Western Australia": 1}
    game = warroom.load_position(land(later)).game("me", seed=1)
    assert plan.next_move(game).target.name == "Eastern Australia"
    lost = warroom.load_position(land(AUSTRALIA | {"Siam": 3})).game("me")
    assert plan.next_move(lost) is None


def test_a_plan_goes_on_through_a_forced_trade():
    traded = 0
    for seed in range(20, 26):
        game = warroom.Game(5, rules="turborisk", seed=seed).run(warroom.Bot, turns=15)
        if game.over or game.view().must_trade:
            continue
        view = game.view()
        everyone = [t for t in view.territories if t.owner != view.me]
        plan = plan_attack(view, take=everyone, place=view.reserve, effort=0.001)
        while move := plan.next_move(view):
            game.play(move)
            traded += isinstance(move, warroom.Trade)
        assert view.phase in ("attack", "over")
    assert traded


@pytest.mark.parametrize("size", [300, 1000])
def test_a_large_map(size):
    names = [f"T{n}" for n in range(size)]
    borders = [sorted({(n + step) % size for step in (-20, -1, 1, 20)}) for n in range(size)]
    ring = warroom.Map("ring", names, [("All", 1, [*range(size)])], borders, [(0, 0)] * size)
    board = dict.fromkeys(names, ("foe", 1)) | {"T0": ("me", 40)}
    plan = plan_attack(board, "me", take=["T63", "T101"], map=ring, effort=0.002)
    assert (len(plan.steps), plan.optimal) == (8, False)  # four to T61, and two each way from it
    assert plan.win > 0.95


def test_the_command(cli, tmp_path):
    path = tmp_path / "board.csv"
    path.write_text(warroom.load_position(land(AUSTRALIA)).to_csv())
    found = cli.json(
        "plan", path, "--player=ME", "--take", "australia", "--simulate=200", "--seed=1"
    )
    assert (found["win"], found["optimal"]) == (approx(0.548038697328), True)
    assert (found["simulated"], len(found["steps"])) == (approx(0.548, abs=0.12), 4)
    assert "1. Attack Indonesia (2) from Siam (9)" in cli.text(
        "plan", path, "--player=me", "--eliminate=foe"
    )
    assert cli.json("plan", path, "--player=me", "--take=siam")["win"] == 1


@pytest.mark.parametrize(
    ("counts", "asked", "cause"),
    [
        (AUSTRALIA, {"take": "Peru"}, "Peru is not in the position"),
        (AUSTRALIA | {"Peru": -1}, {"take": "Peru"}, "No way leads"),
        (AUSTRALIA | {"Siam": 1}, {"take": "Indonesia"}, "only the army that must stay"),
        (AUSTRALIA, {"take": "Indonesa"}, "Did you mean 'Indonesia'"),
        (AUSTRALIA, {"eliminate": "me"}, "themselves"),
        (AUSTRALIA, {}, "Name a goal"),
        (AUSTRALIA, {"take": "Indonesia", "place": -1}, "negative"),
        (AUSTRALIA, {"take": "Indonesia", "seed": 1}, "only for simulating"),
    ],
)
def test_refusals_say_why(counts, asked, cause):
    with pytest.raises(InputError, match=cause):
        plan_attack(land(counts), "me", **asked)


def test_sizes_at_the_edge():
    hopeless = plan_attack(land(AUSTRALIA | {"Siam": 4}), "me", take="australia")
    assert (hopeless.win, hopeless.steps, hopeless.left) == (0, (), None)
    assert "0% to take Australia" in str(hopeless)
    assert len(plan_attack(land({"Siam": 3, "India": -25}), "me", take="India").steps) == 1
    with pytest.raises(LimitError, match="100,000"):
        plan_attack(land({"Siam": 99_999, "India": -2}), "me", take="India")


def follow_to_the_letter(plan, game):
    """As a person would, from the words alone, and with no last resort."""
    view = game.view()
    for step in plan.steps:
        source, target = view[step.source], view[step.target]
        while source.owner == 0 != target.owner and source.armies > (step.stop_at or 1):
            dice = min(source.armies - 1, 3)
            if step.soften and target.armies <= min(dice, 2):
                dice = target.armies - 1 if "too few dice" in step.text else 0
            elif step.last_dice and target.armies == 1:
                dice = min(dice, step.last_dice)
            if not dice or game.over:
                break
            game.play(Attack(source, target, dice=dice, once=True))
        if view.phase == "occupy":
            share = re.search(r"move in (\d+)%", step.text)
            part = int(share[1]) / 100 if share else "all you can" in step.text
            game.play(Occupy(max(round(part * view.choices[-1]), view.choices[0])))
    return all(view.territories[t].owner == 0 for t in plan._goals)


@pytest.mark.parametrize(
    "board",
    [
        large(3),
        pytest.param(large(4), marks=pytest.mark.skipif(not COMPILED, reason="One will do.")),
        land({"Argentina": 13, "Peru": 5, "Brazil": -2, "Venezuela": -4, "North Africa": -3}),
        land({"Brazil": 10, "Venezuela": -2, "Argentina": -1, "North Africa": -3}),
    ],
)
def test_the_steps_can_be_followed_to_the_letter(board):
    position = warroom.load_position(dict(sorted(board.items(), key=lambda e: e[1][0] != "me")))
    plan = plan_attack(position, "me", eliminate="foe", effort=0.03)
    start = position.game("me").view()
    share = sum(follow_to_the_letter(plan, start.sample(seed)) for seed in range(200)) / 200
    assert 0.75 * plan.steps_win < share < plan.steps_win + 0.1  # the last resort adds the rest
    assert plan.steps_win > plan.win - 0.15


def test_a_game_that_waits_for_a_move_in():
    behind = {"Indonesia": -1, "New Guinea": -3, "Western Australia": -3, "Eastern Australia": -3}
    game = warroom.load_position(land({"Siam": 20, "India": -2} | behind)).game("me", seed=1)
    game.play(Attack("Siam", "Indonesia"))
    most = game.view().choices[-1]
    after = land({"Siam": 1, "India": -2} | behind | {"Indonesia": most})
    plan = plan_attack(game, take="Australia", simulate=200, seed=1)
    assert plan.win == approx(plan_attack(after, "me", take="Australia").win)
    assert (plan.move_in, plan.placement, plan.next_move(game)) == (most, {}, Occupy(most))
    assert f"1. Move {most} into Indonesia." in str(plan)
    assert agrees(plan.win, plan._check)
    assert plan_attack(game, take="India", effort=0.002).next_move(game) == Occupy(3)
    assert 3 < plan_attack(game, take=["India", "Australia"], effort=0.01).move_in < most


def test_a_game_brings_its_reinforcements_and_its_phase():
    game = warroom.load_position(land(AUSTRALIA)).game("me", reserve=4)
    assert plan_attack(game, take="Australia").placement == {"Siam": 4}
    assert plan_attack(game, eliminate=game.view().rivals[0], place=0).win == approx(0.548038697)
    with pytest.raises(InputError, match="still being claimed"):
        plan_attack(warroom.Game(3), take="Asia")
    with pytest.raises(InputError, match="game is over"):
        plan_attack(warroom.Game(3, seed=1).run(warroom.Bot), take="Asia")


def test_a_misspelt_modifiers_column_still_counts(tmp_path):
    (tmp_path / "x.csv").write_text("territory,owner,armies,Modifers\nSiam,a,2,bunker\nIndia,b,3")
    assert warroom.load_position(tmp_path / "x.csv").modifiers[MAP.find("Siam")] == ("bunker",)


def test_the_move_in_at_a_fork_is_the_policys():
    counts = {"Brazil": 12, "Venezuela": -1, "Central America": -3, "North Africa": -3}
    plan = plan_attack(land(counts), "me", eliminate="foe")
    game = warroom.load_position(land(counts)).game("me", seed=2)
    game.play(Attack("Brazil", "Venezuela"))
    total = game.view().choices[-1] + 1
    chances = {
        k: best_chance(
            counts | {"Brazil": total - k, "Venezuela": k}, ["Central America", "North Africa"]
        )
        for k in game.view().choices
    }
    move = plan.next_move(game)
    assert isinstance(move, Occupy)
    assert chances[move.armies] == approx(max(chances.values()))


def test_goals_add_up(cli, tmp_path):
    land = {"Siam": ("me", 6), "India": ("Bob", 1), "China": ("Cy", 2), "Indonesia": ("Di", 1)}
    (tmp_path / "board.csv").write_text(warroom.load_position(land).to_csv())
    both = warroom.plan_attack(land, "me", eliminate=["Bob", "Cy", "bob"])
    assert both.win == warroom.plan_attack(land, "me", take=["India", "China"]).win
    assert both.win < warroom.plan_attack(land, "me", eliminate="Cy").win
    assert "to eliminate Bob and Cy" in str(both)
    flags = "--player me --eliminate Bob --take Indonesia --eliminate Cy"
    said = cli.json("plan", str(tmp_path / "board.csv"), *flags.split())
    assert sorted(said["goal"]) == ["China", "India", "Indonesia"]


@pytest.mark.parametrize("rules", ["classic", "dutch"])
def test_the_engine_agrees_past_the_last_rival_and_with_cards_in_play(rules):
    """The way to the neutrals leads through the last rival, whose cards would force a trade."""
    land = {"Siam": ("me", 9), "Indonesia": ("Bob", 2), "New Guinea": (None, 4)}
    cards = {"hands": {"me": "3 infantry, 2 cavalry"}, "cards": {"Bob": 4}, "next_set": 40}
    position = warroom.load_position(land, rules=rules, **cards)
    plan = plan_attack(position, "me", take="New Guinea", eliminate="Bob", simulate=50, seed=1)
    assert plan.win > warroom.campaign(49, [2, 4], rules=rules).win - 1e-9
    assert plan.simulated == 1


def test_the_command_plans_an_earlier_turn_and_a_json_position(cli, tmp_path):
    game = warroom.Game(["Ann", "Bob", "Cy"], seed=1).run(warroom.Bot, turns=9)
    game.save(tmp_path / "game.jsonl")
    view = game.at(turn=4).view()
    game.at(turn=4).position().save(tmp_path / "then.json")
    goal = view.fronts[0].enemies[0].name
    wanted = plan_attack(view, take=goal, effort=0.01).to_dict()
    asked = "--take", goal, "--effort", "0.01"
    assert cli.json("plan", str(tmp_path / "game.jsonl"), "--turn", "4", *asked) == wanted
    assert cli.json("plan", str(tmp_path / "then.json"), *asked) == wanted
    said = cli.json("plan", str(tmp_path / "then.json"), *asked, "--hand", "2 horses, wild")
    assert f"{view.players[view.me].name} 3" in said["assumed"]
