import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import pytest

import warroom
from warroom.dice.matchup import matchup
from warroom.game.moves import Rolled
from warroom.judge.luck import Luck, in_words, luck_in, rank
from warroom.odds.build import COMPILED

THREE_ON_TWO = ((2, 2890 / 7776), (0, 2611 / 7776), (-2, 2275 / 7776))
ONE_ON_ONE = ((1, 15 / 36), (-1, 21 / 36))


def convolved(throws):
    totals = {0: 1.0}
    for chances in Counter(throws).elements():
        after = Counter()
        for (total, p), (worth, q) in itertools.product(totals.items(), chances):
            after[total + worth] += p * q
        totals = after
    return totals


def share_below(totals, total):
    return sum(p for other, p in totals.items() if other < total) + totals[total] / 2


@pytest.mark.parametrize("seed", range(12))
def test_a_rank_is_that_of_a_plain_convolution(seed):
    rng = random.Random(seed)
    odd = tuple((rng.randint(-9, 9), p) for p in (0.9, 0.07, 0.03))
    throws = {kind: rng.choice([1, 2, 7, 40]) for kind in (THREE_ON_TWO, ONE_ON_ONE, odd)}
    throws = dict(rng.sample(sorted(throws.items()), rng.randint(1, 3)))
    totals = convolved(throws)
    for total in (min(totals), max(totals), *rng.choices([*totals], totals.values(), k=5)):
        assert rank(throws, total) == pytest.approx(share_below(totals, total), abs=1e-9)


def test_a_million_rolls_follow_the_normal_curve():
    n, p = 10**6, 15 / 36
    for z in (-3, -0.5, 0, 2):
        wins = round(n * p + z * math.sqrt(n * p * (1 - p)))
        normal = math.erfc(-(wins - n * p) / math.sqrt(2 * n * p * (1 - p))) / 2
        assert rank({ONE_ON_ONE: n}, 2 * wins - n) == pytest.approx(normal, abs=1e-4)


def test_a_roll_that_could_go_only_one_way_is_no_luck():
    assert rank({((16, 1.0),): 5}, 80) == pytest.approx(0.5)


def luck_of(dice, rolls):
    luck = Luck(["Ann", "Bob"])
    luck.add(0, True, dice, rolls)
    luck.add(1, False, dice, rolls)
    return luck.of(0), luck.of(1)


def test_one_sides_luck_is_the_others_misfortune():
    attacker, defender = luck_of(matchup(warroom.load_rules()), [Rolled(3, 2, 0, 2, 0, 0)] * 2)
    assert attacker["defending"] is defender["attacking"] is None
    assert attacker["all"] == attacker["attacking"]
    assert attacker["all"]["expected_lost"] == pytest.approx(2 * (2611 + 2 * 2275) / 7776)
    assert attacker["all"]["rank"] == pytest.approx(1 - (2890 / 7776) ** 2 / 2)
    assert attacker["all"]["sentence"] == "luckier than 93% of games with these rolls"
    assert defender["all"]["sentence"] == "unluckier than 93% of games with these rolls"
    assert (defender["all"]["lost"], defender["all"]["killed"]) == (4, 0)


@pytest.mark.parametrize("pick", [lambda _: 1, lambda _: 2, lambda hand: 1 + (hand[0] == 6)])
def test_no_way_of_picking_dice_passes_for_luck(pick):
    """Over every fall of real dice, losses are on average just what is expected."""
    dice = matchup(warroom.load_rules("dutch"))
    hands = [seen.hand for seen in dice.seen(3, 2)]
    rolls = []
    for faces in itertools.product(range(1, 7), repeat=5):
        hand = tuple(sorted(faces[:3], reverse=True)[:2])
        answer = sorted(faces[3:][: pick(hand)], reverse=True)
        killed = sum(a > d for a, d in zip(hand, answer, strict=False))
        rolls.append(Rolled(3, 2, len(answer) - killed, killed, hands.index(hand), len(answer)))
    for side in luck_of(dice, rolls):
        assert side["all"]["expected_lost"] == pytest.approx(side["all"]["lost"])
        assert side["all"]["expected_killed"] == pytest.approx(side["all"]["killed"])
        assert side["all"]["rank"] == pytest.approx(0.5, abs=0.01)


def test_a_good_hand_is_luck_even_though_the_defender_saw_it():
    dice = matchup(warroom.load_rules("dutch"))
    sixes = [seen.hand for seen in dice.seen(3, 2)].index((6, 6))
    rolls = [Rolled(3, 2, 0, 1, sixes, 1)] * 25 + [Rolled(3, 2, 1, 0, sixes, 1)] * 5
    assert luck_of(dice, rolls)[0]["all"]["rank"] > 0.999


def test_a_territorys_modifiers_are_in_its_expected_losses(tmp_path):
    (tmp_path / "forts.toml").write_text(
        'based_on = ["turborisk"]\n[territories]\nAsia = ["high=+1"]'
    )
    game = warroom.Game(3, rules=tmp_path / "forts.toml", seed=3).run(warroom.Bot, 6)
    kinds = Counter(
        (roll.attack_dice, roll.defence_dice, game.view()[event.move.target].modifiers != ())
        for event in game.history
        for roll in event.rolls
    )
    assert {fort for *_, fort in kinds} == {True, False}
    expected = Fraction()
    for (attack, defence, fort), times in kinds.items():
        for faces in itertools.product(range(1, 7), repeat=attack + defence):
            ours, theirs = (sorted(dice)[::-1] for dice in (faces[:attack], faces[attack:]))
            theirs[0] += fort
            lost = sum(a <= d for a, d in zip(ours, theirs, strict=False))
            expected += Fraction(times * lost, 6 ** len(faces))
    players = luck_in(game).to_dict()["luck"]
    for side, key in (("attacking", "expected_lost"), ("defending", "expected_killed")):
        assert sum(player[side][key] for player in players) == pytest.approx(expected)


@pytest.mark.parametrize("rules", ["classic", "dutch", "turborisk,dutch-thumb", "risiko"])
def test_ranks_are_spread_evenly_over_seeded_games(rules):
    games = (100 if rules == "dutch" else 200) if COMPILED else 10
    ranks = []
    for seed in range(games):
        game = warroom.Game(4, rules=rules, seed=seed).run(warroom.Bot, 60)
        ranks += [player["all"]["rank"] for player in luck_in(game).to_dict()["luck"]]
    for share in (0.025, 0.1, 0.3, 0.5, 0.7, 0.9, 0.975):
        error = math.sqrt(share * (1 - share) / len(ranks))
        # The 0.02 is for the unlucky, who are put out before their dice can even out.
        assert abs(sum(r < share for r in ranks) / len(ranks) - share) < 0.02 + 3 * error


@pytest.mark.parametrize(
    ("share", "words", "sentence"),
    [
        (0.502, "About average", "right in the middle of"),
        (0.4, "About average", "unluckier than 60% of"),
        (0.75, "A little lucky", "luckier than 75% of"),
        (0.91, "Lucky", "luckier than 91% of"),
        (0.897, "Lucky", "luckier than 90% of"),
        (0.004, "Very unlucky", "unluckier than 99.6% of"),
        (1.0, "Extremely lucky", "luckier than over 99.9% of"),
    ],
)
def test_words(share, words, sentence):
    assert in_words(share) == (words, f"{sentence} games with these rolls")


def test_replay_shows_the_luck_up_to_a_turn(cli, tmp_path):
    path = tmp_path / "game.jsonl"
    warroom.Game(["Ann", "Bob", "Cy"], seed=1).run(warroom.Bot, 20).save(path)
    earlier = warroom.Game(["Ann", "Bob", "Cy"], seed=1).run(warroom.Bot, 11)
    shown = cli.json("replay --turn 12", path)
    assert shown == earlier.to_dict() | {"luck": shown["luck"]}
    for seat, luck in enumerate(shown["luck"]):
        rolls = [roll for event in earlier.history if event.player == seat for roll in event.rolls]
        assert luck["attacking"]["rolls"] == len(rolls)
        assert luck["attacking"]["lost"] == sum(roll.attacker_loses for roll in rolls)
        assert luck["all"]["sentence"] in " ".join(cli.text("replay --turn 12", path).split())
    assert "No dice have been rolled" in cli.text("replay --turn 1", path)
    for turn in ("99", "soon"):
        assert "--turn" in cli.refusal("replay --turn", turn, path)


def test_a_leader_counts_in_the_luck_of_every_attack_that_it_leads():
    land = {"Peru": ("Ann", "60:leader"), "Brazil": ("Bob", 2), "North Africa": ("Bob", 2)}
    game = warroom.load_position(land | {"Siam": ("Bob", 1)}).game("Ann", seed=1)
    game.play(warroom.Attack("Peru", "Brazil"))
    game.play(warroom.Occupy(game.view().choices[-1]))
    game.play(warroom.Attack("Brazil", "North Africa"))
    expected = sum(
        outcome.attacker_loses * outcome.probability
        for event in game.history
        for roll in event.rolls
        for outcome in warroom.roll("3:leader", roll.defence_dice).outcomes
    )
    assert luck_in(game).of(0)["all"]["expected_lost"] == pytest.approx(expected)
