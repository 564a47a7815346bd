"""Dice for one pairing alone, against published figures and a count of all their faces."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest
from pytest import approx

import warroom
from warroom.dice.faces import faces
from warroom.dice.matchup import matchup
from warroom.errors import IllegalMoveError, InputError, LimitError
from warroom.rules.document import read_stored_rules, stored_rules
from warroom.rules.modifiers import Dice

SITE = "dominating12-balanced"
SITE_DICE = (((130, 6, 6), (28, 28)),)


def rules_with(*pairings, **dice):
    listed = [{"attacker": attack, "defender": defence} for attack, defence in pairings]
    return {"dice": {"pairings": listed, **dice}}


@cache
def counted_losses(attack, defence, wins_ties=False):
    """The chance of each loss to the attacker, from every face of every die."""
    pairs = min(len(attack), len(defence))

    def highest(dice):
        falls = product(*(range(1, sides + 1) for sides in dice))
        return Counter(tuple(sorted(fall, reverse=True)[:pairs]) for fall in falls).items()

    ways = Counter()
    for (mine, m), (theirs, n) in product(highest(attack), highest(defence)):
        ways[sum(a + wins_ties <= d for a, d in zip(mine, theirs, strict=True))] += m * n
    return {lost: Fraction(count, ways.total()) for lost, count in ways.items()}


def next_states(a, d, pairings, most_defence=2):
    dice = min(a, 3), min(d, most_defence)
    own = [pairing for pairing in pairings if tuple(map(len, pairing)) == dice]
    losses = counted_losses(*(own[0] if own else [(6,) * n for n in dice]))
    return [(float(p), a - lost, d - min(dice) + lost) for lost, p in losses.items()]


@cache
def counted_win(a, route, pairings=SITE_DICE, most_defence=2):
    """`a` counts the armies that can fight."""
    if not route[0]:
        return counted_win(a - 1, route[1:], pairings, most_defence) if route[1:] else 1.0
    if not a:
        return 0.0
    return sum(
        p * counted_win(left, (standing, *route[1:]), pairings, most_defence)
        for p, left, standing in next_states(a, route[0], pairings, most_defence)
    )


def losses_of(roll):
    return {outcome.attacker_loses: outcome.fraction for outcome in roll.outcomes}


def test_the_published_figures():
    chances = [o.probability for o in warroom.roll(3, 2, rules=SITE).outcomes]
    assert chances == approx([0.203051, 0.674232, 0.122716], abs=5e-7)
    wins = [warroom.battle(a, d, rules=SITE).win for a, d in [(10, 10), (20, 15), (4, 1)]]
    assert wins == approx([0.493790, 0.908302, 0.916375], abs=5e-7)


def test_only_three_against_two_has_the_sites_dice():
    assert losses_of(warroom.roll(3, 2, rules=SITE)) == counted_losses(*SITE_DICE[0])
    for dice in {*product(range(1, 5), range(1, 4))} - {(3, 2)}:
        assert warroom.roll(*dice, rules=SITE).outcomes == warroom.roll(*dice).outcomes
    zombies = warroom.roll(3, "2:zombie", rules=SITE)
    assert losses_of(zombies) == counted_losses(*SITE_DICE[0], wins_ties=True)


@pytest.mark.parametrize("seed", range(12))
def test_any_pairing_has_the_odds_of_its_faces(seed):
    random = Random(seed)
    pairings = tuple(
        tuple(tuple(random.choices([1, 2, 4, 6, 9], k=n)) for n in dice)
        for dice in random.sample(list(product([1, 2, 3], [1, 2])), 3)
    )
    rules = warroom.load_rules(rules_with(*pairings))
    assert read_stored_rules(json.loads(json.dumps(stored_rules(rules)))) == rules
    for pairing in pairings:
        assert losses_of(warroom.roll(*map(len, pairing), rules=rules)) == counted_losses(*pairing)
    for a, d in product([1, 2, 3, 8, 25], [1, 2, 3, 14]):
        assert warroom.battle(a + 1, d, rules=rules).win == approx(counted_win(a, (d,), pairings))
    for chance in (0.3, 0.8):
        enough = [a + 1 for a in range(1, 60) if counted_win(a, (7,), pairings) >= chance]
        if enough:
            assert warroom.need(7, chance, rules=rules).armies == enough[0]
        enough = [d for d in range(1, 60) if 1 - counted_win(7, (d,), pairings) >= chance]
        if enough:
            assert warroom.hold(8, chance, rules=rules).armies == enough[0]


def test_tables_campaigns_and_simulations():
    table = warroom.win_table(25, 25, rules=SITE)
    for a, d in product(range(2, 26), range(1, 26)):
        assert table[a, d] == approx(counted_win(a - 1, (d,)))
    assert warroom.battle(101, 115, rules=SITE).win == approx(counted_win(100, (115,)))
    win = counted_win(19, (6, 1, 5))
    assert warroom.campaign(20, [6, 1, 5], rules=SITE).win == approx(win)
    assert warroom.simulate(20, [6, 1, 5], rules=SITE, seed=1).win == approx(win, abs=0.005)
    assert win > warroom.campaign(20, [6, 1, 5]).win + 0.03


def test_a_third_defence_die_leaves_the_sites_dice_to_the_last_two_defenders():
    win = counted_win(11, (6,), SITE_DICE, 3)
    assert warroom.battle(12, 6, rules=f"risiko,{SITE}").win == approx(win)
    assert warroom.battle(12, "6:capital", rules=SITE).win == approx(win)


def test_a_blitz_reshapes_the_sites_odds():
    fair = counted_win(10, (10,))
    sharp = fair**1.3 / (fair**1.3 + (1 - fair) ** 1.3)
    assert warroom.battle(11, 10, rules=f"{SITE},blitz").win == approx((sharp - 0.1) / 0.8)


def test_when_to_stop():
    @cache
    def gain(a, d):
        if not a or not d:
            return 0 if d else 3
        ahead = next_states(a, d, SITE_DICE)
        return max(0, sum(p * (d - e - (a - b) + gain(b, e)) for p, b, e in ahead))

    assert warroom.advise(12, 10, 3, rules=SITE).gain == approx(gain(11, 10))


def test_the_planner_and_the_guard():
    board = {"Brazil": ("me", 20), "North Africa": ("Bob", 15)}
    plan = warroom.plan_attack(board, "me", eliminate="Bob", rules=SITE)
    assert plan.win == approx(0.908302, abs=5e-7)
    guarded = warroom.guard(board, "Bob", survive=True, place=3, rules=SITE)
    assert guarded.risks == approx((counted_win(22, (18,)),))


def test_the_working_adds_up_and_joins_faces_that_fare_alike():
    roll = warroom.roll(3, 2, rules=SITE, explain=True)
    highest = [row for row in roll.working if len(row.dice) == 1]
    assert [row.dice[0] for row in highest] == list(range(1, 131))
    ways = [sum(row.ways[lost] for row in highest) for lost in range(3)]
    assert ways == [counted_losses(*SITE_DICE[0])[lost] * 130 * 36 * 784 for lost in range(3)]
    assert str(roll).count("each of 29–130") == 2 + 6


def test_the_faces_shown_are_those_of_the_dice_rolled():
    dice, random = matchup(warroom.load_rules(SITE)), Random(1)
    for lost in range(3):
        shown = [faces(dice, 3, 2, (lost, 2 - lost), random) for _ in range(150)]
        for attack, defence in shown:
            assert attack[0] <= 130 and attack[1] <= 6 and defence[0] <= 28
            assert sum(a <= d for a, d in zip(attack, defence, strict=False)) == lost
        assert max(attack[0] for attack, _ in shown) > 6
        assert max(defence[0] for _, defence in shown) > 6
    assert max(max(sum(faces(dice, 2, 2, (1, 1), random), ())) for _ in range(100)) == 6


def test_a_game_rolls_the_sites_dice_and_keeps_them_when_saved(tmp_path):
    rolls = []
    for seed in range(30):
        game = warroom.Game(["Ann", "Bob", "Cy"], rules=SITE, seed=seed)
        game.run("greedy", turns=40)
        rolls += [roll for event in game.history for roll in event.rolls]
    full = [r.attacker_loses for r in rolls if (r.attack_dice, r.defence_dice) == (3, 2)]
    assert len(full) > 500
    assert full.count(1) / len(full) == approx(0.674, abs=0.06)
    game.save(tmp_path / "game.json")
    assert warroom.Game.load(tmp_path / "game.json").position() == game.position()
    game.position().save(tmp_path / "position.json")
    assert warroom.load_position(tmp_path / "position.json").rules.pairings == SITE_DICE


def test_real_dice_are_checked_against_the_pairing():
    always_split = rules_with(([9, 1, 1], [1, 1]))
    board = {"Brazil": ("me", 9), "North Africa": ("Bob", 5)}
    position = warroom.load_position(board, rules=always_split)
    position = replace(position, to_move=position.players.index("me"), phase="attack")
    game = position.game(dice="real")
    attack = warroom.Attack("Brazil", "North Africa", once=True)
    with pytest.raises(IllegalMoveError, match="1 and 1 or 2 and 0"):
        game.play(attack, lost=0, killed=2)
    game.play(attack, lost=1, killed=1)
    assert sorted(game.position().armies)[-2:] == [4, 8]


@pytest.mark.parametrize(
    "modifier", ["bunker", "leader", "fortification", "missiles=1", "commander", "reroll-ones"]
)
def test_modifiers_of_faces_are_refused_where_the_pairing_can_come_up(modifier):
    with pytest.raises(InputError, match="would not mean the same"):
        warroom.battle(9, f"5:{modifier}", rules=SITE)
    sides = "9:zombie", f"5:{modifier}"
    assert warroom.battle(*sides, rules=SITE).win == warroom.battle(*sides).win


def test_other_refusals_give_their_reason():
    with pytest.raises(InputError, match="would not mean the same"):
        warroom.roll("3:leader", 2, rules=SITE)
    with pytest.raises(InputError, match=r"On Peru.*would not mean the same"):
        warroom.Game(["A", "B"], rules={"based_on": [SITE], "territories": {"Peru": "bunker"}})
    with pytest.raises(InputError, match="depend on that pick"):
        warroom.load_rules(f"dutch,{SITE}")
    with pytest.raises(InputError, match="depend on that pick"):
        warroom.defend(rules=SITE)
    with pytest.raises(InputError, match="depend on that pick"):
        warroom.defence_policy(9, 5, rules=SITE)
    with pytest.raises(InputError, match="one of the pairings"):
        replace(warroom.load_rules(), attacker=Dice(own_sides=(8, 6)))
    assert not next(p for p in warroom.list_rules(SITE).presets if p.name == "dutch").outcomes


@pytest.mark.parametrize(
    ("pairings", "message"),
    [
        ({"attacker": [6], "defender": [6]}, r"headed \[\[dice.pairings\]\]"),
        ([[6]], "must be a table"),
        ([{"attacker": [6]}], "no defender"),
        ([{"attacker": [6], "defendr": [6]}], "Did you mean 'defender'"),
        ([{"attacker": 3, "defender": 2}], "sides of each die"),
        ([{"attacker": [], "defender": [6]}], "sides of each die"),
        ([{"attacker": ["d8"], "defender": [6]}], "whole number"),
        ([{"attacker": [0], "defender": [6]}], "at least 1"),
        ([{"attacker": [1001], "defender": [6]}], "1,000"),
        ([{"attacker": [6] * 11, "defender": [6]}], "limit of 10 dice"),
        ([{"attacker": [8], "defender": [6]}] * 2, "two pairings for 1 die against 1"),
    ],
)
def test_a_bad_pairing_is_named(pairings, message):
    with pytest.raises(InputError, match=message):
        warroom.load_rules({"dice": {"pairings": pairings}})


def test_the_limit_on_ways_to_fall():
    assert 0 < warroom.battle(9, 9, rules=rules_with(([1000, 6, 6], [28, 28]))).win < 1
    with pytest.raises(LimitError, match="too many ways"):
        warroom.battle(9, 9, rules=rules_with(([1000] * 3, [28, 28])))


def test_a_later_file_replaces_the_pairings():
    assert warroom.load_rules({"based_on": [SITE], "dice": {"defender_dice": 3}}).pairings
    assert not warroom.load_rules({"based_on": [SITE]} | rules_with()).pairings
