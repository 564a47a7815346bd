import dataclasses
import pickle
from fractions import Fraction

import icepool
import numpy as np
import pytest
import reference
import strategies
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import warroom

PUBLISHED = {
    "3 1": (0.754243827160, 1.332947530864, 0.844751927038),
    "10 10": (0.479935256478, 2.037573707041, 2.504736294358),
    "11 10": (0.567592872135, 2.692200488531, 2.853003431027),
    "10 10 --fighting": (0.567592872135, 2.692200488531, 2.853003431027),
    "101 100": (0.824362866125, 16.129823491082, 12.278417034624),
    "1001 1000": (0.998911323429,),
    "20 3 5 2": (0.949377418403, 9.177010449552, 4.058180029193),
    "20 3 5 2 --leave 2": (0.868659575155, 6.321466377610, 3.754721593701),
    "18 3 5 2 --leave 2 --fighting": (0.868659575155,),
    "20 3 5:bunker 2": (0.874529385983, 7.291911886954, 4.332070167359),
    "11 6 1 1": (0.665791666299,),
    "11 1 1 6": (0.622113082833,),
    "7 4 --stop-at 3": (0.621930662684,),
    "6 4 --stop-at 3 --fighting": (0.621930662684,),
    "7 4 --leave 3": (0.476530875770,),
    "11 10:ammo-shortage": (0.863345227332,),
    "11 10:capital": (0.190247582992,),
    "11 10:capital,wall": (0.053147791061,),
    "11 10:zombie": (0.966859117798,),
    "11:zombie 10": (0.199580169021,),
    "11:leader 10": (0.875097003511,),
    "11:commander 10": (0.805183423259,),
    "11 10:space-station": (0.149114341419,),
    "6 3 --rules risiko": (0.566523680540,),
    "6 3 --rules risiko-tournament": (0.511582535762,),
    "11 10 --rules dutch": (0.452924426215,),
    "11 10 --blitz": (0.609377369570, 2.497110951244, 2.285875513474),
}


@pytest.mark.parametrize(("line", "figures"), PUBLISHED.items())
def test_reference_odds(cli, line, figures):
    answer = cli.json(f"odds {line}")
    assert (answer["win"], answer["mean"], answer["sd"])[: len(figures)] == approx(
        figures, abs=1e-11
    )


@given(
    st.integers(1, 11),
    strategies.attackers,
    st.lists(st.tuples(st.integers(1, 6), strategies.defenders), min_size=1, max_size=3),
    strategies.presets,
    st.integers(1, 3),
    st.sampled_from([0, 0, 2, 3, 5]),
)
def test_any_campaign_matches_real_dice(fighters, attacker, route, rules, leave, stop_at):
    options = {"rules": rules, "leave": leave, "stop_at": stop_at}
    survivors, failures = reference.campaign(fighters + leave, route, attacker, **options)
    sides = reference.side(fighters + leave, attacker), [reference.side(*side) for side in route]
    exact = warroom.campaign(*sides, exact=True, **options)
    assert exact.win_fraction == sum(survivors.values())
    assert {n: p for n, p in enumerate(exact.survivor_fractions) if n and p} == survivors
    for odds in (exact, warroom.campaign(*sides, **options)):
        assert odds.win == approx(float(exact.win_fraction), abs=1e-13)
        for n in range(1, fighters + 1):
            assert odds.survivors[n] == approx(float(survivors.get(n, 0)), abs=1e-13)
        for stage, failed in zip(odds.territories, failures, strict=True):
            for d, chance in failed.items():
                found = stage.fails * stage.left[d] if stage.left else 0
                assert found == approx(float(chance), abs=1e-13)


def plain_table(stacks, defenders, battle):
    """The whole table in long doubles, one diagonal at a time. Counts the board."""
    top = len(stacks) - 1
    table = np.zeros((top + 1, defenders + 1), np.longdouble)
    table[:, defenders] = stacks
    most_a = max(battle.attack_dice + battle.leave, battle.stop_at + 1)
    for diagonal in range(top + defenders, 0, -1):
        d = np.arange(max(1, diagonal - top), min(defenders, diagonal) + 1)
        a = diagonal - d
        kinds = np.minimum(a, most_a) * 100 + np.minimum(d, battle.defence_dice)
        for kind in np.unique(kinds):
            rows, columns = a[kinds == kind], d[kinds == kind]
            for (lost, killed), p in battle.step(*divmod(int(kind), 100)).items():
                share = np.longdouble(p.numerator) / p.denominator
                table[rows - lost, columns - killed] += share * table[rows, columns]
    return table[battle.leave :, 0]


@pytest.mark.parametrize(
    ("armies", "attacker", "route", "options"),
    [
        (1001, (), [(1000, ())], {}),
        (1000, (), [(560, ("capital",))], {}),
        (1000, (), [(300, ()), (250, ("bunker",)), (1, ()), (350, ())], {"leave": 3}),
        (1500, (), [(500, ()), (20, ()), (100, ("capital", "wall"))], {}),
        (900, ("zombie",), [(200, ()), (200, ())], {"stop_at": 280}),
        (700, (), [(200, ()), (200, ())], {"rules": "risiko-tournament"}),
        (500, ("high=+9",), [(400, ()), (600, ())], {}),
        (300, ("each=+9",), [(400, ()), (250, ("high=+10",))], {}),
    ],
)
def test_big_campaigns_match_a_plain_table(armies, attacker, route, options):
    stacks = np.eye(1, armies + 1, armies)[0]
    for defenders, modifiers in route:
        stacks = plain_table(stacks, defenders, reference.Battle(attacker, modifiers, **options))
    odds = warroom.campaign(
        reference.side(armies, attacker), [reference.side(*side) for side in route], **options
    )
    assert stacks.sum() > 0.01
    assert odds.win == approx(float(stacks.sum()), abs=1e-13)
    found = [odds.survivors[n] for n in range(1, len(stacks))]
    assert found == approx(stacks[1:].astype(float).tolist(), abs=1e-14)


def test_a_huge_battle_follows_the_renewal_theorem():
    """Far from losing, each further defender costs the roll's ratio of mean losses."""
    small, large = warroom.battle(200_000, 1_000), warroom.battle(200_000, 51_000)
    assert small.mean - large.mean == approx(50_000 * 7161 / 8391, abs=1e-6)
    assert sum(large.survivors) == approx(1, abs=1e-12)


def test_icepool_agrees():
    def roll(a, d):
        if not (a and d):
            return a, d
        pairs = min(a, d, 2)
        attack, defence = (icepool.d6.pool(n).highest(pairs) for n in (min(a, 3), min(d, 2)))
        return attack.sort_pair(">", defence).size().map(lambda n: (a - pairs + n, d - n))

    left = icepool.Die([(9, 7)]).map(roll, star=True, repeat=16).marginals[0]
    fractions = warroom.battle(10, 7, exact=True).survivor_fractions
    assert list(fractions) == [left.probability(n) for n in range(10)]


def test_a_long_shot_keeps_its_digits():
    odds = warroom.battle(2, 300)
    assert odds.win == approx(float(Fraction(55, 216) ** 299 * Fraction(15, 36)), rel=1e-11, abs=0)
    assert odds.mean_if_won == approx(1)
    exact = warroom.battle(60, 400, exact=True)
    assert warroom.battle(60, 400).mean_if_won == approx(exact.mean_if_won, rel=1e-11)


def test_fractions_longer_than_python_prints(cli):
    answer = cli.json("odds 200:reroll-ones,bonus-die,d20 200:reroll-ones,bonus-die,d19 --exact")
    assert len(answer["win_fraction"]) > 2 * 4300


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("500 1", ">99.99%"),
        ("5000 2", ">99.99%"),
        ("2 5000", "<0.01%"),
        ("2 1 1", "0%"),
        ("3 2 --stop-at 3", "0%"),
        ("9:each=+6 50", "100%"),
        ("50 2 --blitz", "100%"),
    ],
)
def test_only_a_certainty_reads_0_or_100(cli, line, shown):
    text = cli.text(f"odds {line}")
    assert f": {shown} to win" in text
    assert "100.00%" not in text
    assert " 0.00%" not in text


def test_no_win(cli):
    answer = cli.json("odds 2 1 1")
    assert (answer["win"], answer["mean"], answer["mean_if_won"]) == (0, 0, None)
    assert [t["taken"] for t in answer["territories"]] == approx([15 / 36, 0])


def test_big_battles_are_grouped(cli):
    assert len(cli.text("odds 9000 10000").splitlines()) < 40
    groups = warroom.battle(9000, 10000).survivors._groups(24)
    assert sum(group.probability for group in groups) == approx(1)


def test_distribution():
    odds = warroom.battle(3, 1)
    survivors = odds.survivors
    assert np.asarray(survivors) == approx([91 / 216 * 21 / 36, 91 / 216 * 15 / 36, 125 / 216])
    assert [survivors.at_least(n) for n in range(4)] == approx([1, odds.win, 125 / 216, 0])
    assert [survivors.quantile(q) for q in (0, 0.3, 0.5, 1)] == [0, 1, 2, 2]
    assert (survivors[-1], survivors[99]) == (0, 0)


def test_results_are_immutable_values_that_print():
    odds = warroom.campaign(20, [3, "5:bunker", 2])
    with pytest.raises(dataclasses.FrozenInstanceError):
        odds.win = 1
    with pytest.raises(ValueError, match="read-only"):
        np.asarray(odds.survivors)[0] = 1
    assert len({odds, warroom.campaign(20, [3, "5:bunker", 2])}) == 1
    assert "87.45%" in repr(odds)
    assert "87.45%" in odds._repr_html_()
    assert "&lt;0.01%" in warroom.battle(2, 50)._repr_html_()


@pytest.mark.parametrize("rules", ["classic", "dutch"])
def test_results_cross_between_processes(rules):
    for result in (warroom.battle(9, 5, rules=rules), warroom.win_table(4, 4, rules=rules)):
        assert str(pickle.loads(pickle.dumps(result))) == str(result)


def test_blitz_studio_example():
    assert warroom.battle(31, "15:capital").survivors[18] == approx(0.0222128001707278, abs=1e-14)
    blitzed = warroom.battle(31, "15:capital", blitz=True)
    assert blitzed.survivors[18] == approx(0.0100282888709122, abs=1e-14)
    assert blitzed.fair_win == warroom.battle(31, "15:capital").win


def test_blitz_reshapes_each_battle_by_itself():
    first = warroom.battle(16, 6, blitz=True, leave=2).survivors
    win = sum(p * warroom.battle(n, 7, blitz=True, leave=2).win for n, p in first.items() if n > 2)
    assert warroom.campaign(16, [6, 7], blitz=True, leave=2).win == approx(win)


@pytest.mark.parametrize("sides", [(10, 7), (3, 40), (5, 300)])
def test_the_fair_chance_beside_a_blitz_is_the_fair_answer(sides):
    assert warroom.battle(*sides, blitz=True).fair_win == warroom.battle(*sides).win > 0
