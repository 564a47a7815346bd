"""Guards with cards, against elimination and in each mode, checked by plain brute force."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest
import reference

import warroom
from warroom import InputError, guard, load_position
from warroom.plan.guard.hands import hauls

MAP = warroom.load_map()
DOOR = {"Siam": ("me", 11), "India": ("Bob", 3)}
TABLES = {
    "global-domination": {"iii": 4, "ccc": 6, "aaa": 8, "aci": 10},
    "risiko-game": {"iii": 6, "ccc": 8, "aaa": 4, "aci": 10, "iiw": 12, "ccw": 12, "aaw": 12},
}


def worth(three, rules, value):
    table = TABLES.get(rules, dict.fromkeys(("iii", "ccc", "aaa", "aci"), value))
    meant = product(*("ica" if c == "w" and rules != "risiko-game" else c for c in three))
    return max(table.get("".join(sorted(cards)), 0) for cards in meant)


@cache
def brings(hand, rules, values):
    best = 0
    for three in {*combinations(hand, 3)}:
        if value := worth(three, rules, values[0]):
            rest = "".join(sorted((Counter(hand) - Counter(three)).elements()))
            best = max(best, value + brings(rest, rules, values[1:]))
    return best


def set_chances(cards, rules, values, seen=""):
    """Deal the cards one at a time."""
    hands = {"": 1.0}
    for _ in range(cards):
        before, hands = hands, Counter()
        for hand, chance in before.items():
            deck = Counter(i=14, c=14, a=14, w=2)
            if rules != "turborisk":
                deck -= Counter(hand + seen)
            for card, count in deck.items():
                hands["".join(sorted(hand + card))] += chance * count / deck.total()
    found = Counter()
    for hand, chance in hands.items():
        found[brings(hand, rules, values)] += chance
    return found


def best_attack(position, rival, goals, needed, defence_dice):
    """The chance of taking so many of the goals, by the armies that the rival has to place."""
    land = [t for t, armies in enumerate(position.armies) if armies]

    @cache
    def value(own, armies):
        if len(own & goals) >= needed:
            return 1.0
        best = 0.0
        for (i, s), (j, t) in product(enumerate(land), repeat=2):
            if s in own and t not in own and t in MAP.borders[s]:
                for dice in range(1, min(armies[i], 4)):
                    best = max(best, rolled(own, armies, i, j, dice))
        return best

    def rolled(own, armies, i, j, dice):
        total = 0.0
        for (lost, killed), chance in outcomes(dice, min(armies[j], defence_dice)):
            after = list(armies)
            after[i], after[j] = armies[i] - lost, armies[j] - killed
            if after[j]:
                total += chance * value(own, tuple(after))
                continue
            ahead = []
            for moved in range(dice, armies[i]):
                after[i], after[j] = armies[i] - moved, moved
                ahead.append(value(own | {land[j]}, tuple(after)))
            total += chance * max(ahead)
        return total

    own = frozenset(t for t in land if position.owners[t] == rival)
    return lambda mine, place: max(
        value(own, tuple(position.armies[t] + (mine + more).count(t) for t in land))
        for more in combinations_with_replacement(own, place)
    )


@cache
def outcomes(attack, defence):
    found = Counter()
    for ours, chance in reference.hands((), True, attack).items():
        for theirs, other in reference.hands((), False, defence).items():
            lost = sum(a <= d for a, d in zip(ours, theirs, strict=False))
            found[lost, min(attack, defence) - lost] += chance * other
    return [(losses, float(chance)) for losses, chance in found.items()]


@pytest.mark.parametrize("seed", range(12))
def test_small_positions_with_cards_match_brute_force(seed):
    rng = random.Random(seed)
    area = [rng.randrange(42)]
    while len(area) < 4:
        area.append(rng.choice([t for s in area for t in MAP.borders[s] if t not in area]))
    owners = ["me", "me", "Bob", rng.choice(["me", "Bob", "Cy"])]
    land = {
        MAP.territories[t]: (who, rng.randint(1, 3)) for t, who in zip(area, owners, strict=True)
    }
    cards = {who: rng.randint(3, 4) for who in owners if who != "me"}
    if "Cy" in cards:
        cards[rng.choice(["Bob", "Cy"])] = 0
    survive, seen = seed % 2 == 1, rng.choice(["", "ww", "iic"])
    position = load_position(land, cards=cards, hands={"me": list(seen)}, next_set=3)
    own = [t for t in area if position.owners[t] == 0]
    goals = frozenset(own if survive else own[: rng.randint(1, 2)])
    attacks = [
        (best_attack(position, r, goals, len(goals) if survive else 1, 2), position.cards[r])
        for r in range(1, len(position.players))
    ]

    def holds(mine):
        return 1 - max(
            sum(p * attack(mine, 1 + n) for n, p in set_chances(held, "", (3,), seen).items())
            for attack, held in attacks
        )

    keep = [] if survive else [MAP.territories[t] for t in goals]
    result = guard(position, "me", keep, 3, survive=survive, reinforcements=1)
    given = tuple(MAP.find(t) for t, n in result.placement.items() for _ in range(n))
    best = max(map(holds, combinations_with_replacement(own, 3)))
    assert (result.hold, holds(given)) == pytest.approx((best, best), abs=1e-11)
    assert result.optimal


@pytest.mark.parametrize("rules", ["classic", "turborisk", *TABLES])
@pytest.mark.parametrize("cards", [2, 3, 4, 6, 7, 9])
def test_the_chances_of_sets(rules, cards):
    scale = {} if rules in TABLES else {"next_set": 12}
    position = load_position(DOOR, rules=rules, cards={"Bob": cards}, hands={"me": "iiw"}, **scale)
    found = {armies: chance for chance, armies in hauls(position, 0, 1, 0)}
    assert found == pytest.approx(set_chances(cards, rules, (12, 15, 20), "iiw"), abs=1e-12)


def test_traded_cards_are_in_no_hand():
    position = load_position(DOOR, cards={"Bob": 3})
    wilds = tuple(card for card in MAP.cards if card.kind == "wild")
    found = hauls(replace(position, discards=wilds), 0, 1, 0)
    assert found[1].chance == pytest.approx(set_chances(3, "classic", (4,), "ww")[4])


def test_a_huge_hand_is_answered():
    position = load_position(DOOR, rules="turborisk", cards={"Bob": 250})
    assert guard(position, "me", "Siam", 1, effort=0.01).hold < 0.001


@pytest.mark.parametrize("reinforcements", [None, 3])
def test_four_cards_turn_a_safe_siam_into_a_likely_loss(reinforcements):
    position = load_position(DOOR, rules="turborisk", cards={"Bob": 4}, next_set=15)
    result = guard(position, "me", "Siam", 0, reinforcements=reinforcements)
    assert result.hold == pytest.approx(0.200433614262, abs=1e-11)
    assert [hand.reinforcements for hand in result.hands[0]] == [3, 18]
    assert (result.rivals[0].reinforcements, result.risks) == (18, (1 - result.hold,))
    assert "No cards" not in str(result)


def test_unknown_cards_are_named_near_the_top():
    assert "assumes none" in str(guard(DOOR, "me", "Siam", 0)).splitlines()[2]
    assert not guard(DOOR, "me", "Siam", 0, rules={"game": {"cards": "none"}}).warning


def test_surviving(cli, tmp_path):
    land = {"Siam": ("me", 2), "Indonesia": ("me", 1), "India": ("Bob", 6)}
    (tmp_path / "end.csv").write_text(load_position(land).to_csv())
    line = "guard --player me --place 4 --survive"
    said = cli.json(line, tmp_path / "end.csv")
    best = min(warroom.campaign(9, [2 + n, 5 - n]).win for n in range(5))
    assert (said["hold"], said["keep"]) == (pytest.approx(1 - best, abs=1e-12), [])
    both = cli.text(line, tmp_path / "end.csv", "--keep", "Siam")
    assert f"{1 - warroom.battle(9, 6).win:.2%} to survive and keep Siam" in both
    assert guard(land | {"Peru": ("me", 1)}, "me", place=1, survive=True).hold == 1
    out = replace(
        load_position(land), owners=tuple(1 if n else None for n in load_position(land).armies)
    )
    with pytest.raises(InputError, match="already out"):
        guard(out, "me", place=1, survive=True)


def test_a_capital_brings_its_die_and_its_income():
    land = {"Siam": ("me", 2), "Peru": ("me", 3), "India": ("Bob", 4)}
    named = load_position(land, rules="capital-conquest", capitals={"me": "Siam"})
    assert guard(named, "me", "Siam", 4).hold == pytest.approx(
        1 - warroom.battle(9, "6:capital").win, abs=1e-12
    )
    guessed = guard(land, "me", "Siam", 4, rules="capital-conquest")  # it stays on Peru
    assert guessed.hold == pytest.approx(1 - warroom.battle(9, 6).win, abs=1e-12)


def test_portals_open_ways_and_blizzards_close_them():
    land = {"Siam": ("me", 2, ("portal",)), "Peru": ("Bob", 4, ("portal",))}
    land |= {"China": ("blizzard", 0), "Mongolia": ("Cy", 30)}
    result = guard(land, "me", "Siam", 3)
    assert [rival.player for rival in result.rivals] == ["Bob"]
    assert result.hold == pytest.approx(1 - warroom.battle(7, 5).win, abs=1e-12)


def test_a_rival_without_income_attacks_only_with_a_set():
    land = {"Siam": ("me", 2), "India": ("Bob", 1)}
    assert guard(land, "me", "Siam", 1, rules="risiko-game").hold == 1
    position = load_position(land, rules="risiko-game", cards={"Bob": 3})
    result = guard(position, "me", "Siam", 1)
    sets = set_chances(3, "risiko-game", (0,))
    risk = sum(p * warroom.battle(1 + n, 3, rules="risiko").win for n, p in sets.items() if n)
    assert result.hold == pytest.approx(1 - risk, abs=1e-12)
    assert result.hands[0][0].plan is None
    assert "0 to 12" in str(result)
