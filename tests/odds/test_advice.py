import csv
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
from warroom.odds import bounds, levels, steps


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
    calls, follow = [], levels.follow
    monkeypatch.setattr(levels, "follow", lambda *given: calls.append(1) or follow(*given))
    warroom.need(defender, chance)
    assert 1 <= len(calls) <= 20


@pytest.fixture
def solved(monkeypatch):
    """The sizes of the policies solved, under a limit of 200 a side."""
    sizes, solve = [], steps.best_defence
    monkeypatch.setattr(steps, "MOST_STATES", 40_000)
    monkeypatch.setattr(
        steps, "best_defence", lambda *given: sizes.append(given[2] * given[3]) or solve(*given)
    )
    return sizes


@pytest.mark.parametrize(
    "line",
    [
        "need 240",
        "need 5 240 --chance 50",
        "need 5:each=+5 --chance 50",
        "need 1:low=+5",
        "need 20 --keep 3000",
        "hold 240 --chance 50",
        "hold 20 --defender each=-6",
        "hold 3 --defender each=-6",
    ],
)
def test_a_hopeless_search_solves_no_large_policy(cli, solved, line):
    assert "No number of armies up to the limit" in cli.refusal(f"{line} --rules dutch")
    assert sum(solved) < 2_000


@pytest.mark.parametrize("line", ["need 90", "hold 90", "need 30 40:capital", "hold 60 --leave 9"])
def test_a_search_solves_each_policy_once(cli, solved, line):
    assert len(cli.json(f"{line} --rules dutch")["levels"]) == 5
    assert len(solved) == 1 + ("capital" in line)


@pytest.mark.parametrize("rules", ["dutch", "dutch-thumb"])
def test_the_chances_in_reach_are_kept(cli, solved, rules):
    found = warroom.need(184, rules=rules)
    assert len(solved) == (rules == "dutch")
    table = warroom.win_table(217, 184, rules=rules)
    firsts = [next(n for n in count(2) if table[n, 184] >= p) for p in (0.5, 0.8, 0.9)]
    assert [level.armies for level in found.levels] == firsts
    assert warroom.battle(218, 184, rules=rules).win < 0.95
    assert found.to_dict()["out_of_reach"] == [0.95, 0.99]
    assert "up to the limit of 218 reaches 95% or 99%." in str(found)
    assert found.to_csv().endswith("0.95,,\n0.99,,\n")
    assert "reaches 95%" in cli.refusal(f"need 184 --chance 95 --rules {rules}")


@given(
    st.integers(2, 30),
    st.integers(1, 12),
    strategies.attackers,
    strategies.defenders,
    st.sampled_from(["dutch", "dutch,risiko-tournament"]),
    st.sampled_from([None, 2, 6]),
)
def test_the_bounds_never_rule_out_what_the_best_picks_reach(a, d, attacker, defender, rules, stop):
    sides = reference.side(a, attacker), reference.side(d, defender)
    odds = warroom.battle(*sides, rules=rules, stop_at=stop)
    assert odds.win <= bounds.win_ceiling(odds._question, 1e-300)[0] + 1e-12
    hold = odds.territories[0].fails
    assert not (hold and bounds.cannot_hold(odds._question, hold))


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


def test_advice_as_csv(cli):
    rows = csv.DictReader(cli.text("advise 12 8 --worth 5 --csv").splitlines())
    boundary = [{key: int(cell) for key, cell in row.items()} for row in rows]
    assert boundary == cli.json("advise 12 8 --worth 5")["boundary"]
    assert boundary[0] == {"defenders": 8, "stop_at": 3}


@pytest.mark.parametrize("typed", ["6-4", "6 4", "4,6", "6, 4", " 6 - 4 ", "6–4", "6-4-1"])
def test_a_roll_as_people_write_it(cli, typed):
    assert cli.json("defend", typed) == cli.json("defend 6 4")
    assert cli.json("defend", typed, "--battle", 5, 2) == cli.json("defend 6 4 --battle 5 2")
    assert warroom.defend(typed) == warroom.defend([6, 4]) == warroom.defend(iter([4, 6]))
    assert warroom.defence_policy(5, 2).pick(typed).roll == (6, 4)


def test_one_die_and_dice_below_zero():
    assert warroom.defend(6).rolls[0].roll == warroom.defence_policy(2, 2).pick(6).roll == (6,)
    for typed in ("2, -1", "2 -1", "2--1"):
        assert warroom.defend(typed, attacker="each=-3").rolls[0].roll == (2, -1)


def test_a_roll_that_the_tournament_allows_is_answered(cli):
    assert cli.json("defend 6 4 1 --rules risiko-tournament")["dice"] == 3
    assert cli.json("defend 6 --battle 2 1 --rules risiko-tournament")["dice"] == 1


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
