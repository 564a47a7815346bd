"""Faces drawn for a known result, against real dice as `reference` rolls them."""

from collections import Counter
from math import sqrt
from random import Random

import pytest
import reference

from warroom import load_rules
from warroom.dice.faces import answer, faces, shown
from warroom.dice.matchup import matchup

DRAWS = 12_000


def losses_of(attack, defence, wins_ties=False):
    wins = [a > d or (a == d and wins_ties) for a, d in zip(attack, defence, strict=False)]
    return wins.count(False), wins.count(True)


def thumb(hand, attacker, defender, most):
    def gain(dice):
        results = reference.against(hand, attacker, defender, dice)
        return sum((lost - killed) * chance for (lost, killed), chance in results.items())

    return max(range(1, most + 1), key=gain)


def real_rolls(attacker, attack_dice, defender, pick):
    return {
        (attack, defence): float(first * second)
        for attack, first in reference.hands(attacker, True, attack_dice).items()
        for defence, second in reference.hands(defender, False, pick(attack)).items()
    }


def assert_as_real(real, redraw):
    """Roll real dice, keep only what a game keeps, and have the faces drawn again."""
    random = Random(1)
    rolls = random.choices(list(real), list(real.values()), k=DRAWS)
    drawn = Counter(redraw(*roll, random) for roll in rolls)
    assert drawn.keys() <= real.keys()
    for part in (lambda roll: roll, lambda roll: roll[0], lambda roll: roll[1]):
        expected, found = Counter(), Counter()
        for roll, chance in real.items():
            expected[part(roll)] += chance * DRAWS
            found[part(roll)] += drawn[roll]
        common = [key for key in expected if expected[key] >= 5]
        chi_square = sum((found[key] - expected[key]) ** 2 / expected[key] for key in common)
        assert chi_square < len(common) + 5 * sqrt(2 * len(common))


@pytest.mark.parametrize(
    ("rules", "attacker", "attack_dice", "defender", "most"),
    [
        ("classic", (), 3, (), 2),
        ("classic", (), 1, (), 2),
        ("classic", (), 3, (), 1),
        ("risiko", (), 2, (), 3),
        ("classic", ("leader",), 3, ("bunker",), 2),
        ("classic", ("commander",), 2, ("ammo-shortage", "reroll-ones"), 2),
        ("classic", ("bonus-die", "low=2"), 2, ("zombie",), 2),
        ("dutch-thumb", (), 3, (), 2),
        ("dutch-thumb", (), 1, (), 2),
        ("dutch-thumb", (), 2, ("stronghold", "capital"), 3),
    ],
)
def test_faces_fit_the_losses_and_fall_as_real_dice(rules, attacker, attack_dice, defender, most):
    dice, wins_ties = matchup(load_rules(rules), attacker, defender), "zombie" in defender

    def pick(hand):
        return thumb(hand, attacker, defender, most) if "thumb" in rules else most

    def redraw(attack, defence, random):
        losses = losses_of(attack, defence, wins_ties)
        again = faces(dice, attack_dice, most, losses, random)
        assert losses_of(*again, wins_ties) == losses
        return again

    assert_as_real(real_rolls(attacker, attack_dice, defender, pick), redraw)


@pytest.mark.parametrize("defender", [(), ("bunker",)])
def test_a_defender_who_picks_meets_the_dice_that_were_seen(defender):
    dice = matchup(load_rules("dutch"), (), defender)

    def redraw(attack, defence, random):
        again = shown(dice, 3, attack[:2], random)
        reply = answer(dice, again, len(defence), losses_of(attack, defence), random)
        assert (again[:2], losses_of(again, reply)) == (attack[:2], losses_of(attack, defence))
        return again, reply

    assert_as_real(real_rolls((), 3, defender, lambda hand: 1 + hand[0] % 2), redraw)


def test_a_result_too_rare_to_roll_for_is_drawn_at_once():
    dice = matchup(load_rules(), ("dice=4", "sides=2"), ("dice=4", "sides=20"))
    assert faces(dice, 4, 4, (0, 4), Random(0)) == ((2, 2, 2, 2), (1, 1, 1, 1))


def test_an_impossible_result_is_refused():
    dice = matchup(load_rules(), (), ("each=6",))
    with pytest.raises(ValueError, match="No roll"):
        faces(dice, 3, 2, (0, 2), Random(0))
