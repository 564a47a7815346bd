"""Roll or blitz, against real dice, and the rules that make a blitz balanced."""

from functools import cache

import pytest
import reference
from reference import blitzed, side

import warroom


@pytest.mark.parametrize(
    ("armies", "defenders", "options"),
    [
        (20, 15, {}),
        (11, 10, {}),
        (14, 3, {}),
        (3, 1, {}),
        (3, 9, {}),
        (14, 6, {"defender": ("capital",), "leave": 3}),
        (9, 8, {"attacker": ("leader",), "defender": ("ammo-shortage",)}),
        (10, 5, {"rules": "risiko-tournament"}),
    ],
)
def test_against_real_dice(armies, defenders, options):
    battle = reference.Battle(**options)

    @cache
    def blitz(a, d):
        return sum(p for (_, left), p in blitzed(battle, a, d).items() if not left)

    @cache
    def roll(a, d):
        ahead = battle.step(a, d).items()
        return sum(p * max(blitz(a - x, d - y), roll(a - x, d - y)) for (x, y), p in ahead)

    options = dict(options)
    stack = side(armies, options.pop("attacker", ()))
    territory = side(defenders, options.pop("defender", ()))
    advice = warroom.blitz(stack, territory, **options)
    now = blitz(armies, defenders)
    assert advice.win_rolled == pytest.approx(battle.win(armies, defenders), abs=1e-13)
    assert advice.win_blitzed == pytest.approx(now, abs=1e-12)
    assert advice.win_mixed == pytest.approx(max(now, roll(armies, defenders)), abs=1e-12)
    enough = [n for n in range(1, armies) if blitz(n + battle.leave, defenders) >= now - 1e-12]
    assert advice.send == enough[0]
    for row in advice.to_dict()["boundary"]:
        d = row["defenders"]
        better = [a for a in range(armies + 1) if blitz(a, d) >= max(roll(a, d) - 1e-12, 1e-9)]
        assert better == [a for a in range(armies + 1) if advice.action_at(a, d) == "blitz"]
        assert row["blitz_from"] == min(better, default=None)
    survivors = warroom.battle(stack, territory, blitz=True, **options).survivors
    for (a, left), chance in blitzed(battle, armies, defenders).items():
        assert left or survivors[a - battle.leave] == pytest.approx(chance, abs=1e-12)


def test_those_sent_are_those_that_fight(cli):
    answer = cli.json("blitz 40 15")
    assert (answer["action"], answer["win_blitzed"], answer["win_mixed"]) == ("blitz", 1, 1)
    assert warroom.battle(40, 15, leave=40 - answer["send"], blitz=True).win == 1
    assert warroom.battle(40, 15, leave=41 - answer["send"], blitz=True).win < 1
    assert cli.json("blitz 39 15 --fighting")["send"] == answer["send"]


def test_a_hopeless_blitz_is_never_advised(cli):
    assert "roll by hand" in cli.text("blitz 3 3000")
    assert "neither way can win" in cli.text("blitz 3 3 --rules risiko-tournament")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("9 5 --rules dutch", "--rules: Balanced Blitz"),
        ("9 5:missiles=1", "missiles"),
        ("9 5:fortification", "fortification that wears"),
        ("5002 5000", "limit of 25,000,000"),
        ("1 5", "Nobody can attack"),
        ("9 0", "no defender"),
    ],
)
def test_refusals(cli, line, words):
    assert words in cli.refusal(f"blitz {line}")


def figures(answer):
    return {key: value for key, value in answer.items() if key != "assumed"}


@pytest.mark.parametrize(
    "line", ["odds 11 6 4", "odds 9 7 --simulate 50 --seed 1", "need 9", "hold 9", "table 6 6"]
)
def test_balanced_rules_answer_as_blitzed(cli, line):
    answer = cli.json(f"{line} --rules global-domination,blitz")
    assert figures(answer) == figures(cli.json(f"{line} --blitz")) != figures(cli.json(line))
    assert "Balanced Blitz dice" in answer["assumed"]
    assert figures(cli.json(f"{line} --rules global-domination")) == figures(cli.json(line))


@pytest.mark.parametrize(
    "line",
    [
        "odds 11 10 --stop-at 3",
        "odds 11 10 --exact",
        "odds 11 10 --rolls 8",
        "odds 11 10 --rules dutch",
        "need 9 --stop-at 3",
        "advise 11 10",
        "roll 3 2",
    ],
)
def test_single_rolls_stay_fair_under_balanced_rules(cli, line):
    answer = cli.json(f"{line} --rules blitz")
    assert figures(answer) == figures(cli.json(line))
    assert "fair" in answer["assumed"]


def test_the_library_follows_balanced_rules():
    assert warroom.battle(11, 10, rules="blitz").win == pytest.approx(0.609377369570)
    assert warroom.battle(11, 10, rules="blitz", exact=True).win == pytest.approx(0.567592872135)
    assert warroom.campaign(11, [10], rules="blitz", exact=True).fair_win is None
