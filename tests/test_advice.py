from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, count

import pytest
import reference
import strategies
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import warroom
from warroom.odds import need


@pytest.mark.parametrize(
    ("line", "armies"),
    [
        ("need 3 5 2 --chance 80%", 16),
        ("need 3 5 2 --chance 80", 16),
        ("need 3 5 2 --chance 0.8", 16),
        ("need 3 5 2 --chance 0,8", 16),
        ("need 3 5 2 --chance 80% --keep 5", 19),
        ("need 1 --chance 99%", 6),
        ("need 10 --chance 40% --fighting", 9),
        ("hold 20 --chance 80%", 29),
        ("need 50 --chance 100% --attacker each=+6", 2),
        ("hold 50 --chance 100% --defender high=+3,low=+3", 1),
    ],
)
def test_reference_minimums(cli, line, armies):
    assert cli.json(line)["armies"] == armies


def test_the_usual_chances(cli):
    assert [level["chance"] for level in cli.json("hold 9")["levels"]] == [
        0.5,
        0.8,
        0.9,
        0.95,
        0.99,
    ]


mild = st.sampled_from(["", "leader", "low=+2", "zombie", "commander", "high=-2", "bonus-die"])
terms = st.sampled_from(
    [{}, {"blitz": True}, {"rules": "dutch"}, {"rules": "risiko"}, {"leave": 2}, {"stop_at": 4}]
)
chances = st.sampled_from([0.02, 0.3, 0.5, 0.8, 0.99])


@given(
    st.lists(st.integers(1, 9), min_size=1, max_size=2),
    mild,
    mild,
    chances,
    st.integers(1, 6),
    terms,
)
def test_need_is_the_first_that_counting_up_finds(route, attacker, defender, chance, keep, options):
    route = [f"{n}:{defender}" for n in route]
    for n in count(options.get("leave", 1) + 1):
        win = warroom.campaign(f"{n}:{attacker}", route, **options).survivors.at_least(keep)
        if win >= chance - 1e-13:
            break
    found = warroom.need(route, chance, keep=keep, attacker=attacker, **options)
    assert (found.armies, found.win) == (n, approx(win))


@given(st.integers(3, 14), mild, mild, chances, terms)
def test_hold_is_the_first_that_counting_up_finds(armies, attacker, defender, chance, options):
    for n in count(1):
        hold = 1 - warroom.battle(f"{armies}:{attacker}", f"{n}:{defender}", **options).win
        if hold >= chance - 1e-13:
            break
    found = warroom.hold(f"{armies}:{attacker}", chance, defender=defender, **options)
    assert (found.armies, found.hold) == (n, approx(hold))


@pytest.mark.parametrize("defender", ["1", "3000", "3000:bunker", "2000:capital,wall"])
@pytest.mark.parametrize("chance", ["0.1%", "50%", "99.999%"])
def test_a_search_takes_at_most_20_answers(monkeypatch, defender, chance):
    calls, follow = [], need.follow
    monkeypatch.setattr(need, "follow", lambda *given: calls.append(1) or follow(*given))
    warroom.need(defender, chance)
    assert 1 <= len(calls) <= 20


def test_blitz_can_be_certain():
    found = warroom.need(10, "100%", blitz=True)
    assert found.win == 1 > warroom.battle(found.armies - 1, 10, blitz=True).win
    assert found.levels[0].fair == approx(warroom.battle(found.armies, 10).win)


@given(
    st.integers(2, 9),
    st.integers(1, 7),
    st.sampled_from([0, 1, 2.5, 20]),
    strategies.attackers,
    strategies.defenders,
    strategies.presets,
)
def test_advice_is_the_best_stopping_policy(a, d, worth, attacker, defender, rules):
    battle = reference.Battle(attacker, defender, rules)

    @cache
    def best(a, d):
        if not d:
            return Fraction(worth), 1
        step = battle.step(a, d).items()
        gain = sum(p * (y - x + best(a - x, d - y)[0]) for (x, y), p in step)
        return (gain, sum(p * best(a - x, d - y)[1] for (x, y), p in step)) if gain > 0 else (0, 0)

    sides = reference.side(a, attacker), reference.side(d, defender)
    advice = warroom.advise(*sides, worth, rules=rules)
    assert (advice.gain, advice.win) == approx(tuple(map(float, best(a, d))), abs=1e-12)
    assert advice.action == ("roll" if best(a, d)[0] else "stop")
    assert advice.stop_at(d) == max(n for n in range(a + 1) if not best(n, d)[0])
    assert advice.action in str(advice)


def test_one_die_or_two(cli):
    answer = cli.json("defend")
    rolls = {(row["high"], row["second"]): row for row in answer["rolls"]}
    assert len(rolls) == 21
    assert answer["gain"] == approx(1 / 1296)
    assert (rolls[6, 3]["gain_two"], rolls[2, 1]["gain_two"]) == approx((-1 / 2, 35 / 18))
    assert rolls[4, 4]["gain_one"] == rolls[4, 4]["gain_two"]
    assert all(row["dice"] == (2 if second <= 3 else 1) for (_, second), row in rolls.items())
    assert "second die is 3 or less, one from 4 up; one or two at 4-4" in answer["rule_of_thumb"]


def test_the_quoted_5_in_56_counts_sorted_rolls_as_equally_likely():
    def gain(attack, dice):
        rolls = list(combinations_with_replacement(range(6, 0, -1), dice))
        pairs = [pair for roll in rolls for pair in zip(attack, roll, strict=False)]
        return Fraction(sum(1 if d >= a else -1 for a, d in pairs), len(rolls))

    attacks = combinations_with_replacement(range(6, 0, -1), 3)
    picks = [(roll, warroom.defend(roll).rolls[0].best[0]) for roll in attacks]
    assert sum(gain(*pick) for pick in picks) / 56 == Fraction(5, 56)


@given(strategies.defenders)
def test_defend_follows_modifiers(defender):
    for reply in warroom.defend(defender=defender).rolls:
        for dice, gain in enumerate(reply.gains, 1):
            outcomes = reference.against(reply.roll, (), defender, dice)
            assert gain == sum((x - y) * p for (x, y), p in outcomes.items())


def test_holding_is_not_the_rule_of_thumb(cli):
    assert cli.json("odds 11 10 --rules dutch-thumb")["win"] == approx(0.456120, abs=5e-7)
    answer = cli.json("defend 4 6 --battle 5 2")
    assert answer["dice"] == 2
    assert (answer["win_if_one"], answer["win_if_two"]) == approx((0.9161, 0.8856), abs=5e-5)
    assert cli.json("defend 6 4 --battle 5 1")["win_if_two"] is None


def test_the_policy_answers_in_every_state():
    policy = warroom.defence_policy(11, 10)
    assert policy.win == approx(0.452924426215, abs=1e-11)
    assert policy.pick([6, 4], 5, 2).dice == 2
    for a in range(2, 12):
        for pick in policy.picks(a, 7):
            assert pick.wins[pick.dice - 1] == approx(min(pick.wins))


def test_the_defender_still_picks_well_when_holding_is_too_unlikely_for_a_float():
    """Far from losing, one more attacker changes neither the picks nor the losses."""
    losses = [n - warroom.battle(n, 4, rules="dutch").mean for n in (400, 3000)]
    assert losses[0] == approx(losses[1], abs=1e-9)
