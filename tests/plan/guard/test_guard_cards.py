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
from warroom.odds.build import COMPILED
from warroom.plan.guard.hands import rival_incomes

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


def hand_chances(cards, rules, seen=""):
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
    return hands


def set_chances(cards, rules, values, seen="", held=""):
    found = Counter()
    for hand, chance in hand_chances(cards, rules, seen).items():
        found[brings(hand + held, rules, values)] += chance
    return found


def best_attack(position, rival, goals, needed, prey=None, loot=None):
    """The chance of taking so many of the goals, by the armies that each side places.

    Taking the territory `prey` brings armies, at the chances in `loot`.
    """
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
        for (lost, killed), chance in outcomes(dice, min(armies[j], 2)):
            after = list(armies)
            after[i], after[j] = armies[i] - lost, armies[j] - killed
            if after[j]:
                total += chance * value(own, tuple(after))
                continue
            for more, share in loot.items() if land[j] == prey else [(0, 1)]:
                ahead = []
                for moved in range(dice, armies[i]):
                    after[i], after[j] = armies[i] - moved, moved
                    ahead.append(placing(own | {land[j]}, tuple(after), more))
                total += chance * share * max(ahead)
        return total

    @cache
    def placing(own, armies, place):
        return max(
            value(own, tuple(n + more.count(t) for t, n in zip(land, armies, strict=True)))
            for more in combinations_with_replacement(own, place)
        )

    own = frozenset(t for t in land if position.owners[t] == rival)
    return lambda mine, place: placing(
        own, tuple(position.armies[t] + mine.count(t) for t in land), place
    )


@cache
def outcomes(attack, defence):
    found = Counter()
    for ours, chance in reference.hands((), True, attack).items():
        for theirs, other in reference.hands((), False, defence).items():
            lost = sum(a <= d for a, d in zip(ours, theirs, strict=False))
            found[lost, min(attack, defence) - lost] += chance * other
    return [(losses, float(chance)) for losses, chance in found.items()]


@pytest.mark.parametrize("seed", range(12 if COMPILED else 4))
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
    if "Cy" in cards:  # too few to trade if they are captured
        cards[rng.choice(["Bob", "Cy"])] = 0
    survive, seen = seed % 2 == 1, rng.choice(["", "ww", "iic"])
    position = load_position(land, cards=cards, hands={"me": list(seen)}, next_set=3)
    own = [t for t in area if position.owners[t] == 0]
    goals = frozenset(own if survive else own[: rng.randint(1, 2)])
    attacks = [
        (best_attack(position, r, goals, len(goals) if survive else 1), position.cards[r])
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


@pytest.mark.parametrize("seed", range(6) if COMPILED else [1, 2])
def test_a_rival_may_first_eliminate_a_third_player_for_the_cards(seed):
    rng = random.Random(seed)
    names = rng.sample(["Venezuela", "Peru", "Brazil", "Argentina"], 4)
    armies = rng.randint(2, 4), rng.randint(1, 3), rng.randint(3, 5), 1
    land = dict(zip(names, zip(["me", "me", "Bob", "Cy"], armies, strict=True), strict=True))
    cards = {"Bob": rng.randint(0, 2), "Cy": 2 + seed % 2}
    position = load_position(land, rules="turborisk", cards=cards, next_set=6)
    own, hunted = [*map(MAP.find, names[:2])], MAP.find(names[3])
    survive = seed % 3 == 0
    goals, needed = (frozenset(own), 2) if survive else (frozenset(own[:1]), 1)
    attacks = [
        (chance, best_attack(position, 1, goals, needed, hunted, loot))
        for hand, chance in hand_chances(cards["Bob"], "turborisk").items()
        for loot in [set_chances(cards["Cy"], "turborisk", (6,), held=hand)]
    ]
    result = guard(
        position, "me", [] if survive else names[0], 2, survive=survive, reinforcements=0
    )
    given = tuple(MAP.find(t) for t, n in result.placement.items() for _ in range(n))
    risks = {rival.player: risk for rival, risk in zip(result.rivals, result.risks, strict=True)}
    assert risks["Bob"] == pytest.approx(sum(p * win(given, 0) for p, win in attacks), abs=1e-11)
    assert result.optimal


@pytest.mark.skipif(not COMPILED, reason="Two trades are slow to solve when interpreted.")
def test_a_hunt_for_cards_is_shown():
    land = {"Siam": ("me", 6), "India": ("Bob", 2), "Afghanistan": ("Cy", 1)}
    position = load_position(land, cards={"Bob": 1, "Cy": 5}, next_set=8)
    result = guard(position, "me", "Siam", 0)
    assert result.hold < 0.4 < 0.7 < guard(land, "me", "Siam", 0).hold
    assert result.rivals[0].plan.steps[0].target == "Afghanistan"


def test_a_rival_blitzes_or_rolls_as_pays_best():
    for defenders in (3, 12):
        land = {"Siam": ("me", defenders - 1), "India": ("Bob", 5)}
        result = guard(land, "me", "Siam", 1, rules="blitz")
        rolled, blitzed = (warroom.battle(8, defenders, rules=r).win for r in ("classic", "blitz"))
        assert 1 - result.hold >= max(rolled, blitzed) - 1e-12
        assert result.optimal


@pytest.mark.parametrize("seed", range(8) if COMPILED else [0, 6])
def test_no_placement_is_wrongly_ruled_out_in_any_mode(seed):
    rng = random.Random(seed)
    rules = ["blitz", "global-domination,blitz", "classic", "risiko-game"][seed % 4]
    walls = ("fortification=2",) if rules == "classic" else ()
    land = {name: ("me", rng.randint(1, 3), walls) for name in ("Venezuela", "Brazil", "Peru")}
    land |= {name: ("Bob", rng.randint(3, 6)) for name in ("Central America", "North Africa")}
    position = load_position(land, rules=rules)
    keep, own = [] if seed > 3 else ["Peru"], [*map(MAP.find, [*land][:3])]
    wins = []
    for mine in combinations_with_replacement(own, 3):
        armies = tuple(n + mine.count(t) for t, n in enumerate(position.armies))
        goal = {"take": keep} if keep else {"eliminate": "me"}
        wins.append(
            warroom.plan_attack(replace(position, armies=armies), "Bob", place=1, **goal).win
        )
    result = guard(position, "me", keep, 3, survive=not keep, reinforcements=1)
    assert (result.hold, result.optimal) == (pytest.approx(1 - min(wins), abs=1e-11), True)


def test_a_fortification_wears_out():
    land = {"Siam": ("me", 5, ("fortification=2",)), "India": ("Bob", 7)}
    worn = warroom.battle(10, "6:fortification=2").win
    assert (
        1 - guard(land, "me", "Siam", 1).hold
        >= worn - 1e-12
        > warroom.battle(10, "6:fortified").win
    )


@pytest.mark.skipif(not COMPILED, reason="Whole boards are slow to search when interpreted.")
def test_a_guard_is_given_at_every_moment_of_a_game():
    game, phases = warroom.Game(3, rules="capital-conquest,blizzards,portals", seed=3), set()
    game.run("greedy")
    for move in range(10, len(game.history) + 1):
        position = game.at(move).position()
        if position.phase not in phases:
            phases.add(position.phase)
            seat = max(range(3), key=position.owners.count)
            assert 0 <= guard(position, seat, place=1, survive=True, effort=0.002).hold <= 1
    assert phases >= {"set-up", "reinforce", "attack", "occupy", "over"}


@pytest.mark.parametrize("rules", ["classic", "turborisk", *TABLES])
@pytest.mark.parametrize("cards", [2, 3, 4, 6, 7, 9])
def test_the_chances_of_sets(rules, cards):
    scale = {} if rules in TABLES else {"next_set": 12}
    position = load_position(DOOR, rules=rules, cards={"Bob": cards}, hands={"me": "iiw"}, **scale)
    found = {armies: chance for chance, armies, _ in rival_incomes(position, 0, 1, 0)}
    assert found == pytest.approx(set_chances(cards, rules, (12, 15, 20), "iiw"), abs=1e-12)


def test_traded_cards_are_in_no_hand():
    position = load_position(DOOR, cards={"Bob": 3})
    wilds = tuple(card for card in MAP.cards if card.kind == "wild")
    found = rival_incomes(replace(position, discards=wilds), 0, 1, 0)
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


def test_a_guard_says_how_to_count_your_own_set():
    land = {"Siam": ("me", 3), "India": ("Bob", 2)}
    for hand, told in (("infantry,infantry,infantry", True), ("infantry,infantry,cavalry", False)):
        position = warroom.load_position(land, hands={"me": hand}, next_set=15)
        words = " ".join(str(warroom.guard(position, "me", "Siam", 3)).split())
        assert ("again with 18 to place, and the next set worth 20." in words) == told
