"""Legacy's fortification and missiles, against published figures and against real dice."""

import pickle
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import warroom
from warroom.dice.matchup import matchup
from warroom.odds._lookup import lookup_for
from warroom.rules.modifiers import with_uses


@cache
def throws(count):
    falls = Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=count))
    return [(roll, ways / 6**count) for roll, ways in falls.items()]


class RealDice:
    """Plays the rules out over every fall of real dice. A territory is (armies, uses, missiles)."""

    def __init__(self, *route, leave=1, floor=0, picks=False, most=2):
        self.route, self.leave, self.floor, self.picks, self.most = route, leave, floor, picks, most
        self.win, self.table = cache(self.win), cache(self.table)

    def start(self, fighting, missiles, place=0):
        return self.win(place, fighting, missiles, *self.route[place])

    def win(self, place, a, mine, d, uses, theirs):
        if d == 0:
            last = place + 1 == len(self.route)
            return 1.0 if last else self.start(a - self.leave, mine, place + 1)
        if a <= self.floor:
            return 0.0
        most, left = min(d, self.most), max(uses - (a >= 3), 0)

        def answered(attack, count):
            total = 0.0
            for roll, chance in throws(count):
                defence = tuple(min(die + (uses > 0), 6) for die in roll)
                total += chance * self.table(place, a, mine, d, left, theirs, attack, defence)
            return total

        counts = range(1, most + 1) if self.picks else [most]
        return sum(p * min(answered(roll, n) for n in counts) for roll, p in throws(min(a, 3)))

    def table(self, place, a, mine, d, uses, theirs, attack, defence):
        """The attacker's chance with these dice, lowest first, on the table."""
        wins = [x > y for x, y in zip(attack[::-1], defence[::-1], strict=False)]
        value = self.win(place, a - wins.count(False), mine, d - sum(wins), uses, theirs)
        if theirs:
            shot = (*defence[1:], 6)
            value = min(value, self.table(place, a, mine, d, uses, theirs - 1, attack, shot))
        if mine:
            shot = (*attack[1:], 6)
            value = max(value, self.table(place, a, mine - 1, d, uses, theirs, shot, defence))
        return value


def written(*route):
    return [f"{d}:fortification={uses},missiles={missiles}" for d, uses, missiles in route]


@pytest.mark.parametrize(
    ("attacker", "defender", "win"),
    [
        (30, "20:fortification", 0.715217851878),
        (20, "10:fortification=10", 0.684061228241),
        (10, "5:fortification=3", 0.700256581112),
        (4, "3:fortification=1", 0.300288720507),
        (10, "10:fortification=0", 0.479935256478),
        (30, "20:fortification=100", 0.211999075706),
        (30, "20:mechaniker-hq", 0.211999075706),
        ("10:missiles=1", 10, 0.698894021028),
        (10, "10:missiles=1", 0.204942482618),
        ("10:missiles=1", "10:missiles=1", 0.384295267856),
        ("8:missiles=2", "5:missiles=2", 0.605355509556),
    ],
)
def test_reference_values(cli, attacker, defender, win):
    assert cli.json(f"odds {attacker} {defender}")["win"] == pytest.approx(win, abs=1e-11)
    assert warroom.battle(attacker, defender).win == pytest.approx(win, abs=1e-11)
    assert warroom.win_table(attacker, defender)._cells[-1] == pytest.approx(win, abs=1e-11)


@pytest.mark.parametrize(
    ("armies", "missiles", "route", "options", "real"),
    [
        (7, 1, [(4, 2, 1)], {}, {}),
        (5, 3, [(3, 0, 1)], {}, {}),
        (8, 2, [(2, 0, 1), (2, 1, 0), (1, 0, 0)], {}, {}),
        (9, 1, [(2, 1, 0), (2, 0, 1)], {"leave": 2}, {"leave": 2}),
        (8, 1, [(3, 2, 0), (1, 0, 1)], {"stop_at": 3}, {"floor": 2}),
        (10, 0, [(3, 2, 0), (4, 3, 0)], {}, {}),
        (5, 1, [(3, 1, 1)], {"rules": "risiko"}, {"most": 3}),
        (9, 0, [(6, 2, 0)], {"rules": "dutch"}, {"picks": True}),
    ],
)
def test_campaigns_agree_with_real_dice(armies, missiles, route, options, real):
    win = RealDice(*route, **real).start(armies - options.get("leave", 1), missiles)
    sides = f"{armies}:missiles={missiles}", written(*route)
    odds = warroom.campaign(*sides, **options)
    exact = warroom.campaign(*sides, **options, exact=True)
    played = warroom.simulate(*sides, **options, trials=40_000, seed=1)
    assert odds.win == pytest.approx(win, abs=1e-12)
    assert float(exact.win_fraction) == pytest.approx(win, abs=1e-12)
    assert list(exact.survivors) == pytest.approx(list(odds.survivors), abs=1e-12)
    assert [t.fails for t in exact.territories] == pytest.approx(
        [t.fails for t in odds.territories]
    )
    assert played.win == pytest.approx(win, abs=0.01)
    assert played.mean == pytest.approx(odds.mean, abs=0.05)
    assert str(pickle.loads(pickle.dumps(odds))) == str(odds)


def test_a_table_and_the_searches_agree_with_real_dice():
    real = RealDice((0, 0, 0))
    table = warroom.win_table("8:missiles=1", "5:fortification=2")
    for a, d in product(range(2, 9), range(1, 6)):
        assert table[a, d] == pytest.approx(real.win(0, a - 1, 1, d, 2, 0), abs=1e-12)
    need = warroom.need("4:fortification=2", "60%", attacker="missiles=1")
    assert need.armies == next(a for a in range(2, 9) if table[a, 4] >= 0.6)
    hold = warroom.hold("4:missiles=1", "50%", defender="fortification=2")
    assert hold.armies == next(d for d in range(1, 6) if table[4, d] <= 0.5)
    assert hold.hold == pytest.approx(1 - table[4, hold.armies])


def test_advice_agrees_with_real_dice_on_every_roll():
    route = (2, 1, 1), (2, 0, 0)
    real, actions = RealDice(*route), set()
    for (attack, _), (defence, _) in product(throws(3)[::5], throws(2)[6::2]):
        advice = warroom.missile_advice("6:missiles=1", written(*route), attack, defence)
        best = real.table(0, 5, 1, 2, 0, 1, attack, defence)
        fired = real.table(0, 5, 0, 2, 0, 1, (*attack[1:], 6), defence)
        answered = real.table(0, 5, 1, 2, 0, 0, attack, (*defence[1:], 6))
        mine, theirs = advice.attacker, advice.defender
        assert (advice.win, mine.win_if_fire, theirs.win_if_fire) == pytest.approx(
            (best, fired, answered)
        )
        assert best == pytest.approx(getattr(mine, f"win_if_{mine.action}"))
        assert mine.win_if_hold == pytest.approx(getattr(theirs, f"win_if_{theirs.action}"))
        assert mine.win_if_hold == pytest.approx(min(theirs[1:]))
        actions.add((mine.action, theirs.action))
    assert len(actions) >= 3


@pytest.mark.parametrize(("attack_dice", "defence_dice"), [(1, 1), (1, 2), (2, 1), (2, 2), (3, 1)])
def test_advice_on_a_roll_of_fewer_dice_than_allowed(attack_dice, defence_dice):
    real, left = RealDice((4, 2, 1)), 2 - (attack_dice == 3)
    for (attack, _), (defence, _) in product(throws(attack_dice)[::5], throws(defence_dice)[::7]):
        raised = tuple(min(die + 1, 6) for die in defence)
        advice = warroom.missile_advice("7:missiles=1", written((4, 2, 1)), attack, raised)
        assert advice.win == pytest.approx(real.table(0, 6, 1, 4, left, 1, attack, raised))


def test_rules_with_a_balanced_blitz_roll_by_hand_and_say_so():
    def answers(rules):
        return [
            warroom.battle(12, "7:fortification=3", rules=rules),
            warroom.campaign("12:missiles=1", [4, 3], rules=rules),
            warroom.simulate(12, ["7:fortification=3"], trials=100, seed=1, rules=rules),
            warroom.win_table(6, "4:fortification=3", rules=rules),
            warroom.need("7:fortification=3", rules=rules),
            warroom.hold(12, defender="missiles=1", rules=rules),
        ]

    for balanced, fair in zip(answers("global-domination,blitz"), answers(None), strict=True):
        assert "rolled by hand" in balanced.assumed
        assert balanced.to_dict() | {"assumed": ""} == fair.to_dict() | {"assumed": ""}


def test_a_missile_is_still_used_well_where_the_risk_is_below_any_float():
    def saved(armies):
        return warroom.battle(f"{armies}:missiles=1", 20).mean - warroom.battle(armies, 20).mean

    assert saved(3000) == pytest.approx(saved(300), abs=0.01)
    assert saved(3000) > 1


@pytest.mark.parametrize("rules", ["classic", "dutch", "risiko-tournament"])
def test_the_bots_look_up_counts_wear(rules):
    lookup = lookup_for(matchup(warroom.load_rules(rules), (), ("fortification=3",)))
    odds = warroom.battle(12, "7:fortification=3", rules=rules)
    assert lookup.win(11, 7) == pytest.approx(odds.win)
    assert (lookup.win(0, 7), lookup.win(5, 0)) == (0, 1)
    if rules == "risiko-tournament":  # a failed attack keeps some armies
        assert 11 - odds.mean - 2 * (1 - odds.win) - 1e-9 <= lookup.loss(11, 7) < 11 - odds.mean
    else:
        assert lookup.loss(11, 7) == pytest.approx(11 - odds.mean)


def test_an_attack_with_two_dice_wears_nothing():
    assert warroom.battle("20:zombie", "6:fortification=1").win == pytest.approx(
        warroom.battle("20:zombie", "6:fortified").win
    )


def test_the_bear_lowers_the_lowest_die():
    losses = Counter()
    for *attack, x, y in product(range(1, 7), repeat=5):
        defence = max(x, y), max(min(x, y) - 1, 1)
        losses[sum(a <= d for a, d in zip(sorted(attack)[::-1], defence, strict=False))] += 1
    outcomes = warroom.roll(3, "2:bear-target").outcomes
    assert [o.fraction for o in outcomes] == [Fraction(losses[n], 7776) for n in range(3)]


@pytest.mark.parametrize("name", ["fortification", "missiles", "mechaniker-hq", "bear-target"])
def test_a_rule_file_keeps_its_own_meaning_of_a_legacy_name(name):
    rules = {"modifiers": {name: ["leader"], "keep": [name, "d8"]}}
    odds = warroom.battle(f"9:{name}", "6:keep", rules=rules)
    assert odds.win == warroom.battle("9:leader", "6:leader,d8").win
    numbered = "9:missiles=1", "6:fortification=2"
    assert warroom.battle(*numbered, rules=rules).win == warroom.battle(*numbered).win


def test_wear_keeps_the_other_modifiers():
    known = warroom.load_rules({"modifiers": {"keep": ["fortification", "wall"]}}).known_modifiers()
    assert with_uses(("bunker", "fortification"), 9, known) == ("bunker", "fortification=9")
    assert with_uses(("fortification=1", "bunker"), 0, known) == ("bunker",)
    assert with_uses(("keep",), 4, known) == ("extra-dice=+1", "fortification=4")


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: warroom.battle("9:fortification=2", 5), "defender only"),
        (lambda: warroom.battle("9:missiles", 5), "needs a number"),
        (lambda: warroom.battle(9, "5:fortification", blitz=True), "one draw"),
        (lambda: warroom.win_table(9, "5:missiles=1", blitz=True), "one draw"),
        (lambda: warroom.need("5:fortification", blitz=True), "one draw"),
        (lambda: warroom.battle("9:missiles=1", 5, rules="dutch"), "picks dice"),
        (lambda: warroom.advise(9, "5:fortification"), "When to stop"),
        (lambda: warroom.defence_policy(9, "5:fortification"), "best holds"),
        (lambda: warroom.defend(attacker="missiles=1"), "one roll alone"),
        (lambda: warroom.roll(3, "2:missiles=1"), "one roll alone"),
        (lambda: warroom.need("5:fortification", "100%"), "100%"),
        (lambda: warroom.battle("9000:missiles=2", 9000), "states"),
        (lambda: warroom.battle(10**6, "5:fortification"), "100,000 armies"),
        (lambda: warroom.battle("400:missiles=1", 400, exact=True), "fractions"),
        (lambda: warroom.battle("9:missiles=1,d20", "5:d20"), "too many ways"),
        (lambda: warroom.missile_advice(9, 5, "5-2-1", "4-3"), "Neither side"),
        (lambda: warroom.missile_advice("9:missiles=1", 1, "5-2-1", "4-3"), "one die"),
        (lambda: warroom.missile_advice("9:missiles=1", "5:fortification", 5, 1), "from 2 to 6"),
    ],
)
def test_what_is_not_worked_out_is_refused(ask, cause):
    with pytest.raises(warroom.InputError, match=cause):
        ask()


def test_the_command_gives_the_library_answer(cli):
    advice = warroom.missile_advice("10:missiles=1", ["8:missiles=1", 2], "5-2-1", "5-4")
    line = "missile 10:missiles=1 8:missiles=1 2 --attack 5-2-1 --defence 5-4"
    assert cli.json(line) == advice.to_dict()
