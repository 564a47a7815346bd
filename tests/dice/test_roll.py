from fractions import Fraction

import icepool
import numpy as np
import pytest
import reference
import strategies
from hypothesis import given
from hypothesis import strategies as st

import warroom

PUBLISHED = {
    "1 1": (15, 21),
    "2 1": (125, 91),
    "3 1": (855, 441),
    "1 2": (55, 161),
    "2 2": (295, 420, 581),
    "3 2": (2890, 2611, 2275),
    "1 1:bunker": (10, 26),
    "2 1:bunker": (90, 126),
    "3 1:bunker": (640, 656),
    "1 2:bunker": (30, 186),
    "2 2:bunker": (190, 415, 691),
    "3 2:bunker": (1860, 3176, 2740),
    "3 2:ammo-shortage": (4120, 2061, 1595),
    "2 2:fortified": (130, 320, 846),
    "3 2:fortified": (1470, 2436, 3870),
}


@pytest.mark.parametrize(("dice", "ways"), PUBLISHED.items())
def test_reference_rolls(cli, dice, ways):
    outcomes = cli.json(f"roll {dice}")["outcomes"]
    assert [Fraction(o["fraction"]) * sum(ways) for o in outcomes] == list(ways)
    assert [o["attacker_loses"] for o in outcomes] == list(range(len(ways)))
    assert [o["probability"] for o in outcomes] == [way / sum(ways) for way in ways]


@pytest.mark.parametrize(("defender", "ways"), [("2", [35, 82, 135]), ("2:bunker", [18, 81, 153])])
def test_working(cli, defender, ways):
    working = cli.json(f"roll 2 {defender} --explain")["working"]
    [highest] = [row for row in working if row["dice"] == [4]]
    assert (highest["ways"], highest["fraction"]) == (ways, "7/36")
    split = [row["ways"] for row in working if row["dice"][0] == 4 and len(row["dice"]) == 2]
    assert np.sum(split, axis=0).tolist() == ways


@given(strategies.attackers, st.integers(1, 3), strategies.defenders, st.integers(1, 3))
def test_any_modifiers_match_real_dice(attacker, i, defender, j):
    result = warroom.roll(reference.side(i, attacker), reference.side(j, defender))
    assert {o[:2]: o.fraction for o in result.outcomes} == reference.roll(attacker, i, defender, j)


@pytest.mark.parametrize(("i", "j", "sides"), [(3, 2, 6), (7, 5, 6), (3, 3, 12)])
def test_icepool_agrees(i, j, sides):
    die = icepool.d(sides)
    kills = die.pool(i).sort_pair(">", die.pool(j)).size()
    outcomes = warroom.roll(f"{i}:d{sides}", f"{j}:d{sides}").outcomes
    assert {o.defender_loses: o.fraction for o in outcomes} == {
        n: kills.probability(n) for n in kills.outcomes()
    }


def test_csv(cli):
    header, first, *_ = cli.text("roll 3 2:bunker --csv").splitlines()
    assert header == "attacker_loses,defender_loses,probability,fraction"
    assert first == f"0,2,{155 / 648},155/648"
    assert f"4,,{7 / 36},7/36,35,82,135" in cli.text("roll 2 2 --explain --csv").splitlines()


def test_mean_losses_and_numpy():
    result = warroom.roll(3, 2)
    assert result.attacker_loses == Fraction(2611 + 2 * 2275, 7776)
    assert result.defender_loses == Fraction(2611 + 2 * 2890, 7776)
    assert np.asarray(result).tolist() == [2890 / 7776, 2611 / 7776, 2275 / 7776]


@pytest.mark.parametrize("line", ["3 2:capital", "3 2 --rules risiko", "3 2 --rules dutch"])
def test_a_rule_that_changes_nothing_is_mentioned(cli, line):
    assert "changes nothing here" in cli.text(f"roll {line}")
    assert cli.json(f"roll {line}")["outcomes"] == cli.json("roll 3 2")["outcomes"]
