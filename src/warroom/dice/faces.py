"""The faces behind a roll whose result is known, for a page that shows dice.

A game draws each roll's losses with one number. Faces drawn here, from exactly the rolls that
give those losses, fall as real dice would. They are the values after modifiers, highest first.
"""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from math import lcm
from random import Random

from warroom.dice.compare import attacker_loses_pair, ways_by_hand
from warroom.dice.hands import Hand, hands
from warroom.dice.matchup import Matchup
from warroom.rules.modifiers import Dice, attacker_wins_ties

Losses = tuple[int, int]
"""The attacker's and the defender's."""


class _WeightedHands:
    """Hands, each with a whole number of ways, so that no draw is rounded."""

    def __init__(self, weighted: Iterable[tuple[Hand, int]]) -> None:
        possible = [(hand, ways) for hand, ways in weighted if ways]
        if not possible:
            raise ValueError("No roll of these dice gives that result.")
        self.hands = [hand for hand, _ in possible]
        self.bounds = list(accumulate(ways for _, ways in possible))

    def draw(self, random: Random) -> Hand:
        return self.hands[bisect(self.bounds, random.randrange(self.bounds[-1]))]


def shown(dice: Matchup, attack_dice: int, seen: Hand, random: Random) -> Hand:
    """All of the attacker's dice, of which a defender who picks has `seen` the highest."""
    return _hands_starting_with(dice.attacker, attack_dice, seen).draw(random)


def answer(dice: Matchup, attack: Hand, defence_dice: int, losses: Losses, random: Random) -> Hand:
    """The defender's dice, given the attacker's."""
    wins_ties = attacker_wins_ties(dice.attacker, dice.defender)
    seen = attack[:defence_dice]
    return _defending_hands(seen, dice.defender, defence_dice, wins_ties, losses[0]).draw(random)


def faces(
    dice: Matchup, attack_dice: int, defence_dice: int, losses: Losses, random: Random
) -> tuple[Hand, Hand]:
    """Both sides' dice, where the defender rolls all `defence_dice` or picks by the rule of thumb.

    For a defender who picks freely, call `shown` and then `answer`.
    """
    throw = dice.throw(attack_dice, defence_dice)
    dice = dice._replace(attacker=throw.attacker, defender=throw.defender)
    attack = _attacking_hands(dice, attack_dice, defence_dice, losses).draw(random)
    rolled = _dice_picked(dice, attack_dice, defence_dice)[attack[:defence_dice]]
    return attack, answer(dice, attack, rolled, losses, random)


@lru_cache(maxsize=128)
def _hands_starting_with(attacker: Dice, attack_dice: int, seen: Hand) -> _WeightedHands:
    held = hands(attacker, attack_dice, attack_dice)
    return _WeightedHands((hand, ways) for hand, ways in held.items() if hand[: len(seen)] == seen)


@lru_cache(maxsize=32)
def _defending_hands(
    attack: Hand, defender: Dice, defence_dice: int, wins_ties: bool, lost: int
) -> _WeightedHands:
    ties = [wins_ties] * len(attack)
    return _WeightedHands(
        (hand, ways)
        for hand, ways in hands(defender, defence_dice, defence_dice).items()
        if sum(map(attacker_loses_pair, attack, hand, ties)) == lost
    )


@lru_cache(maxsize=32)
def _dice_picked(dice: Matchup, attack_dice: int, most: int) -> dict[Hand, int]:
    """The number of dice that the defender rolls against each hand."""
    if dice.defender_picks == "thumb":
        return {seen.hand: seen.thumb() for seen in dice.seen(attack_dice, most)}
    return dict.fromkeys(hands(dice.attacker, attack_dice, min(attack_dice, most)), most)


@lru_cache(maxsize=32)
def _attacking_hands(dice: Matchup, attack_dice: int, most: int, losses: Losses) -> _WeightedHands:
    """The attacker's hands, each weighed by how often it ends in these losses."""
    picks = _dice_picked(dice, attack_dice, most)
    tables = {
        rolled: ways_by_hand(dice.attacker, attack_dice, dice.defender, rolled)
        for rolled in set(picks.values())
        if min(attack_dice, rolled) == sum(losses)
    }
    replies = {seen: tables[n][seen[:n]] for seen, n in picks.items() if n in tables}
    whole = lcm(*{sum(ways) for ways in replies.values()})  # a common denominator
    share = {seen: ways[losses[0]] * (whole // sum(ways)) for seen, ways in replies.items()}
    held = hands(dice.attacker, attack_dice, attack_dice)
    return _WeightedHands((hand, ways * share.get(hand[:most], 0)) for hand, ways in held.items())
