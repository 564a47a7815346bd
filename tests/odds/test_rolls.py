"""An attack that stops after so many rolls, against the same attack over real dice."""

import pickle
from collections import Counter, defaultdict
from functools import cache
from math import comb

import pytest
import reference
from reference import side

import warroom


def followed(armies, territories, rolls, attacker=(), leave=1, **options):
    """Chances by (lost, killed, whether the attack could go on). Territories end in their uses."""
    battle = cache(lambda defender: reference.Battle(attacker, defender, leave=leave, **options))

    def step(place, a, d, uses):
        if place == len(territories):
            return {}
        return battle(territories[place][1] + ("fortified",) * (uses > 0)).step(a, d)

    states = {(0, armies, territories[0][0], territories[0][2], 0, 0): 1.0}
    for _ in range(rolls):
        later = defaultdict(float)
        for state, chance in states.items():
            place, a, d, uses, lost, killed = state
            outcomes = step(place, a, d, uses)
            if not outcomes:
                later[state] += chance
            for (x, y), given in outcomes.items():
                three_dice = min(a - leave, battle(()).attack_dice) >= 3
                ahead = place, a - x, d - y, max(uses - three_dice, 0)
                if y == d:
                    number, _, fresh = [*territories, (0, (), 0)][place + 1]
                    ahead = place + 1, a - x - leave, number, fresh
                later[*ahead, lost + x, killed + y] += chance * given
        states = later
    ends = Counter()
    for (*state, lost, killed), chance in states.items():
        ends[lost, killed, bool(step(*state))] += chance
    return ends


def test_25_rolls_of_three_dice_against_two(cli):
    answer = cli.json("odds 60 60 --rolls 25")
    assert answer["lost"] == pytest.approx(25 * (2611 + 2 * 2275) / 7776, abs=1e-12)
    assert (round(answer["lost"], 4), round(answer["killed"], 4)) == (23.0228, 26.9772)
    at_most = sum(
        comb(25, twos)
        * comb(25 - twos, ones)
        * 2275**twos
        * 2611**ones
        * 2890 ** (25 - twos - ones)
        for twos in range(11)
        for ones in range(21 - 2 * twos)
    )
    [row] = [row for row in answer["losses"] if row["armies"] == 20]
    assert row["at_most"] == pytest.approx(at_most / 7776**25, abs=1e-14)
    assert round(warroom.after_rolls(60, 60, 25).losses.at_most(20), 6) == 0.268796
    text = cli.text("odds 60 60 --rolls 25")
    assert "loses 23.02" in text
    assert any(line.split()[:3:2] == ["20", "26.88%"] for line in text.splitlines())


@pytest.mark.parametrize("rolls", [0, 1, 3, 6, 40])
@pytest.mark.parametrize(
    ("armies", "territories", "options"),
    [
        (9, [(7, (), 0)], {}),
        (3, [(1, (), 0)], {}),
        (12, [(2, (), 0), (3, ("bunker",), 0), (1, ("capital",), 0)], {}),
        (5, [(1, (), 0)] * 6, {}),
        (14, [(3, (), 0), (2, (), 0)], {"leave": 3, "attacker": ("leader",)}),
        (12, [(4, (), 0), (3, ("zombie",), 0)], {"stop_at": 6}),
        (9, [(6, (), 0)], {"rules": "risiko-tournament"}),
        (8, [(4, (), 0), (2, (), 0)], {"rules": "dutch"}),
        (8, [(6, (), 2)], {}),
        (13, [(2, (), 3), (1, (), 0), (4, (), 2)], {}),
        (9, [(5, (), 1)], {"attacker": ("zombie",)}),
    ],
)
def test_against_real_dice(armies, territories, options, rolls):
    ends = followed(armies, territories, rolls, **options)
    options = dict(options)
    stack = side(armies, options.pop("attacker", ()))
    route = [
        side(d, names + (f"fortification={uses}",) * (uses > 0)) for d, names, uses in territories
    ]
    odds = warroom.after_rolls(stack, route, rolls, **options)

    def chance(event):
        return pytest.approx(sum(p for end, p in ends.items() if event(*end)), abs=1e-13)

    total = sum(d for d, _, _ in territories)
    arriving = armies - options.get("leave", 1) * len(route)
    for n in range(-1, armies + total):
        assert odds.losses[n] == chance(lambda lost, *_, n=n: lost == n)
        assert odds.losses.at_most(n) == chance(lambda lost, *_, n=n: lost <= n)
        assert odds.kills[n] == chance(lambda _, killed, __, n=n: killed == n)
        assert odds.survivors[n] == chance(
            lambda lost, killed, _, n=n: (arriving - lost if killed == total else 0) == n
        )
    assert odds.unfinished == chance(lambda *end: end[2])
    so_far = 0
    for stage in odds.territories:
        so_far += stage.defenders
        assert stage.taken == chance(lambda _, killed, __, n=so_far: killed >= n)
        for left in range(1, stage.defenders + 1):
            found = stage.fails * stage.left[left] if stage.left else 0
            assert found == chance(lambda _, killed, __, n=so_far - left: killed == n)
    assert (": 0% to win" in repr(odds)) == all(killed < total for _, killed, _ in ends)


@pytest.mark.parametrize("rules", ["classic", "dutch-thumb"])
def test_enough_rolls_give_the_whole_campaign(rules):
    whole = warroom.campaign(130, [60, "30:bunker"], rules=rules)
    odds = warroom.after_rolls(130, [60, "30:bunker"], 1_000_000, rules=rules)
    assert (odds.win, odds.mean, odds.sd) == pytest.approx((whole.win, whole.mean, whole.sd))
    assert odds.unfinished == 0


def test_only_a_certainty_reads_as_one():
    assert ": <0.01% to win" in str(warroom.after_rolls(900, 600, 300))
    assert ": 0% to win" in str(warroom.after_rolls(900, 601, 300))
    assert ": 100% to win" in str(warroom.after_rolls("9:each=6", 6, 3))
    assert ": 0% to win" in str(warroom.after_rolls("9:each=6", 6, 2))
    assert ": >99.99% to win" in str(warroom.after_rolls(90, 1, 30))


def test_other_forms_of_the_answer(cli, tmp_path):
    odds = warroom.after_rolls(20, 15, 2)
    assert pickle.loads(pickle.dumps(odds)) == odds != warroom.after_rolls(20, 15, 3)
    lines = cli.text("odds 20 15 --rolls 1 --csv").splitlines()
    assert (lines[0], len(lines)) == ("armies,probability,at_least,at_most", 4)
    bars = odds.plot().axes[0].patches
    assert [bar.get_height() for bar in bars] == list(odds.losses)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("9 5 --rolls -1", "number of rolls"),
        ("9 5 --rolls many", "number of rolls"),
        ("9 5 --rolls 3 --blitz", "no rolls to count"),
        ("9 5 --rolls 3 --exact", "See --exact"),
        ("9 5 --rolls 3 --simulate 10", "See --simulate"),
        ("9:missiles=1 5 --rolls 3", "Missiles"),
        ("9 5:fortification --rolls 3 --rules dutch", "fortification"),
        ("90000 90000 --rolls 10001", "limit of 10,000 rolls"),
        ("9000 900 900 --rolls 1001", "1,000 rolls through several"),
        ("900:dice=4 90:dice=4 9 --rolls 101", "more than 3 dice"),
        ("900 9:fortification=100 9:fortification --rolls 101", "more than 100 uses"),
    ],
)
def test_refusals(cli, line, words):
    message = cli.refusal(f"odds {line}")
    assert message.startswith("warroom: --rolls: ")
    assert words in message
