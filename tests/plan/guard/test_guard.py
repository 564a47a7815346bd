import random
from contextlib import suppress
from dataclasses import replace
from itertools import combinations_with_replacement
from math import exp

import pytest

import warroom
from warroom.errors import InputError, LimitError
from warroom.formats.loading import load_position
from warroom.odds.build import COMPILED
from warroom.plan.attack.planner import best_plan
from warroom.plan.attack.problem import UnreachableError
from warroom.plan.guard.hands import rival_incomes
from warroom.plan.guard.placing import Placer
from warroom.plan.guard.planner import guard
from warroom.plan.guard.standoff import Standoff

GATE = {"Indonesia": ("me", 1), "Siam": ("me", 2), "India": ("Bob", 6)}


def placed(position, placement):
    armies = list(position.armies)
    for t in placement:
        armies[t] += 1
    return replace(position, armies=tuple(armies))


def holds(position, kept, reinforcements):
    wins = [0.0]
    for rival in range(1, len(position.players)):
        with suppress(UnreachableError):
            plan = best_plan(position, rival, kept, any_one=True, place=reinforcements)
            assert plan.optimal
            wins.append(plan.win)
    return 1 - max(wins)


def small_position(seed):
    """Five territories that hang together: two or three for seat 0, and the rest for others."""
    rng = random.Random(seed)
    board = warroom.load_map()
    area = [rng.randrange(42)]
    while len(area) < 5:
        area.append(rng.choice([t for s in area for t in board.borders[s] if t not in area]))
    own = rng.choice([2, 3])
    land = {}
    for n, t in enumerate(area):
        owner = "me" if n < own else "Bob" if n == own else rng.choice(["Bob", "Bob", "Cy", None])
        armies = rng.randint(1, 2) if n < own else rng.randint(1, 4)
        land[board.territories[t]] = owner, armies, rng.choice([None] * 5 + ["bunker", "leader"])
    rules = rng.choice(["classic", "classic", "dutch", "risiko"])
    return load_position(land, rules=rules), area[: rng.randint(1, own)]


@pytest.mark.parametrize("seed", range(16))
def test_small_positions_get_the_best_of_all_placements(seed):
    position, kept = small_position(seed)
    own = [t for t, owner in enumerate(position.owners) if owner == 0]
    every = {
        placement: holds(placed(position, placement), kept, 2)
        for placement in combinations_with_replacement(own, 3)
    }
    names = [position.map.territories[t] for t in kept]
    result = guard(position, "me", names, 3, reinforcements=2)
    given = sorted(position.map.find(t) for t, n in result.placement.items() for _ in range(n))
    assert result.hold == pytest.approx(max(every.values()), abs=1e-11)
    assert result.hold == pytest.approx(every[tuple(given)], abs=1e-11)
    assert (result.optimal, result.low, result.high) == (True, None, None)


@pytest.mark.parametrize("seed", range(16, 40))
def test_a_plain_threat_never_beats_the_best_plan(seed):
    """Placements are ruled out on the strength of this."""
    position, kept = small_position(seed)
    standoff = Standoff(position, 0, kept, True, {1: 2}, 0)
    if not standoff.problems:
        return
    danger = Placer(standoff).learn((0,) * len(standoff.spots))[1]
    best = best_plan(position, 1, kept, any_one=True, place=2).win
    assert 0.5 * best <= 1 / (1 + exp(-danger)) <= best + 1e-12


def test_a_single_way_in_is_a_campaign():
    holding = [1 - warroom.campaign(9, [2 + n, 6 - n]).win for n in range(6)]
    result = guard(GATE, "me", "Indonesia", 5)
    assert result.hold == pytest.approx(max(holding), abs=1e-12)
    assert (result.rivals[0].player, result.rivals[0].reinforcements) == ("Bob", 3)


def test_a_shield_in_front_beats_sharing_the_armies_behind_it():
    land = GATE | {"New Guinea": ("me", 1), "Western Australia": ("me", 1)}
    result = guard(land, "me", ["New Guinea", "Western Australia"], 6)
    assert result.placement.keys() <= {"Indonesia", "Siam"}
    assert result.hold >= 1 - warroom.campaign(9, [8, 1, 1]).win - 1e-12


def test_two_gates_share_the_armies():
    land = {"Venezuela": ("me", 1), "Brazil": ("me", 1)}
    land |= {"Central America": ("Bob", 3), "North Africa": ("Cy", 3)}
    result = guard(land, "me", "South America", 8)
    assert result.placement == {"Venezuela": 4, "Brazil": 4}
    assert result.hold == pytest.approx(1 - warroom.battle(6, 5).win, abs=1e-12)
    assert "the 2 of 4 territories held in South America" in str(result)


def test_a_rival_behind_a_weak_neighbour_counts():
    land = {"Indonesia": ("me", 1), "Siam": ("Bob", 1), "India": ("Cy", 9)}
    result = guard(land, "me", "Indonesia", 3)
    assert [rival.player for rival in result.rivals] == ["Cy", "Bob"]
    assert result.hold == pytest.approx(1 - warroom.campaign(12, [1, 4]).win, abs=1e-12)


def test_with_no_rival_in_reach_it_is_safe():
    land = {"Indonesia": ("me", 1), "Siam": (None, 50), "Peru": ("Bob", 50)}
    result = guard(land, "me", "Indonesia", 2)
    assert (result.hold, result.placement, result.rivals) == (1, {"Indonesia": 2}, ())
    assert "100% to keep Indonesia" in str(result)


def test_coming_reinforcements_are_the_engines():
    game = warroom.Game(3, rules="turborisk", seed=2)
    for _ in range(12):
        position = load_position(game.run(warroom.Bot, turns=2))
        for p in game.view().players:
            coming = rival_incomes(position, (p.seat + 1) % 3, p.seat, position.income(p.seat))
            wanted = [p.income] * (p.cards < 5) + [p.income + p.set_value] * (p.cards >= 3)
            assert [haul.armies for haul in coming][: len(wanted)] == wanted


def test_a_real_game_reports_the_chance_of_the_plan_given():
    game = warroom.Game(3, rules="turborisk", seed=5).run(warroom.Bot, turns=7)
    view = game.view()
    keep = sorted(view.fronts, key=lambda t: -t.armies)[:2]
    effort = 0.01 if COMPILED else 0.001
    result = guard(view, keep=keep, effort=effort)
    assert sum(result.placement.values()) == view.reserve
    if COMPILED:
        assert result.to_dict() == guard(view, keep=keep, effort=effort).to_dict()
    rival = result.rivals[0]
    spread = [view[name].number for name, n in result.placement.items() for _ in range(n)]
    after, wins = placed(load_position(view), spread), 0
    assert not result.warning
    for seed in range(300):
        trial = after.game(rival.seat, rival.reinforcements, seed)
        while move := rival.plan.next_move(trial):
            trial.play(move)
        wins += any(trial.view(0)[t].owner != view.me for t in keep)
    doubt = 0 if result.low is None else result.high - result.low
    assert 1 - wins / 300 == pytest.approx(result.hold, abs=0.09 + doubt / 2)


def test_large_armies_go_to_both_gates():
    land = {"Venezuela": ("me", 1), "Brazil": ("me", 101)}
    land |= {"Central America": ("Bob", 300), "North Africa": ("Cy", 300)}
    result = guard(land, "me", "South America", 600, effort=0.02 if COMPILED else 0.005)
    assert sum(result.placement.values()) == 600
    assert result.placement["Venezuela"] == pytest.approx(350, abs=6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("me", "India", 1), "India is held by Bob, not by me"),
        (("me", "Peru", 1), "Peru is not in the position"),
        (("Bob", "Australia", 1), "Bob holds nothing in Australia"),
        (("me", "Saim", 1), "Did you mean 'Siam'"),
        (("me", [], 1), "Name a territory"),
        (("me", 3, 1), "must be names"),
        (("me", "Siam"), "how many armies"),
        (("me", "Siam", -1), "negative"),
        (("Bobb", "Siam", 1), "Did you mean 'Bob'"),
        ((None, "Siam", 1), "me or Bob"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(InputError, match=message):
        guard(GATE, *arguments)


def test_the_limit_counts_the_armies_placed():
    for place in (10**6, 99_999):
        with pytest.raises(LimitError, match="100,000"):
            guard(GATE, "me", "Siam", place)


def test_the_command(cli, tmp_path):
    path = tmp_path / "board.csv"
    path.write_text(load_position(GATE).to_csv())
    line = "guard --player ME --keep siam --keep indonesia --place 4"
    answer = cli.json(line, path)
    assert answer["placement"] == {"Siam": 4}
    assert answer["hold"] == pytest.approx(1 - warroom.battle(9, 6).win, abs=1e-12)
    more = cli.json(line, path, "--reinforcements", 10, "--rules", "risiko")
    assert more["hold"] == pytest.approx(1 - warroom.battle(16, 6, rules="risiko").win, abs=1e-12)
    assert cli.text(line, path, "--csv") == "territory,place,armies\nSiam,4,6\n"
    assert "nobody trades cards" in " ".join(cli.text(line, path).split())


DOOR = {"Siam": ("me", 6), "India": ("Bob", 3)}


@pytest.mark.parametrize(
    ("flags", "armies", "assumed"),
    [
        ("", 3, "nobody trades cards"),
        ("--cards Bob=2 --next-set 20", 3, "nobody trades cards"),
        ("--cards Bob=5", 7, "the next set brings 4"),
        ("--cards Bob=5 --next-set 20 --hand wild", 23, "trades every set"),
        ("--cards Bob=5 --reinforcements 2", 6, "trades every set"),
        ("--cards Bob=8 --next-set 11", 26, "trades every set"),
    ],
)
def test_the_flags_give_a_rival_its_sure_sets(cli, tmp_path, flags, armies, assumed):
    (tmp_path / "door.csv").write_text(load_position(DOOR).to_csv())
    asked = f"--player me --keep Siam --place 2 {flags}".split()
    said = cli.json("guard", str(tmp_path / "door.csv"), *asked)
    assert said["rivals"][0]["reinforcements"] == armies
    assert said["hold"] == pytest.approx(1 - warroom.battle(3 + armies, 8).win)
    assert assumed in said["assumed"]
    assert ("No cards are given for Bob" in said["warning"]) == (not flags)


def test_advice_does_not_look_at_a_rivals_hand():
    answers = [
        guard(load_position(DOOR, **cards), "me", "Siam", 2).to_dict()
        for cards in ({"hands": {"Bob": "iii"}}, {"hands": {"Bob": "iic"}}, {"cards": {"Bob": 3}})
    ]
    assert answers[0] == answers[1] == answers[2]


def test_a_stack_that_wears_down_a_shield_for_another_is_foreseen():
    """The western stack stops short of taking Central America, so that the eastern can pass."""
    land = {"Central America": ("me", 4), "Venezuela": ("me", 3), "Brazil": ("me", 5)}
    land |= {"Western United States": ("Bob", 5), "Eastern United States": ("Bob", 6)}
    land |= {"North Africa": ("Cy", 1), "Egypt": ("Cy", 1)}
    result = guard(land, "me", "South America", 7, reinforcements=4, effort=0.1)
    assert result.placement == {"Venezuela": 6, "Brazil": 1}
    assert result.hold == pytest.approx(0.66, abs=0.001)
