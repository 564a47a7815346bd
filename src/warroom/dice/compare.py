"""Pairing off the two sides' dice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import comb
from typing import NamedTuple

from warroom.dice.hands import Hand, dice_rolled, hands, sorted_rolls
from warroom.errors import LimitError
from warroom.pace import PYTHON_STEP, spend
from warroom.rules.modifiers import Dice, attacker_wins_ties
from warroom.rules.pairings import Pairing

MOST_STEPS = 12_000_000

Ways = tuple[int, ...]
"""The ways for the attacker to lose 0, 1, 2, ... of the pairs."""


class Throw(NamedTuple):
    """The dice that each side picks up for one roll, and how many."""

    attacker: Dice
    attack_dice: int
    defender: Dice
    defence_dice: int

    def under(self, pairings: Iterable[Pairing]) -> "Throw":
        """With the dice of the pairing for these numbers of dice, if there is one."""
        for pairing in pairings:
            if pairing.dice == (self.attack_dice, self.defence_dice):
                return self._replace(
                    attacker=self.attacker._replace(own_sides=pairing.attacker),
                    defender=self.defender._replace(own_sides=pairing.defender),
                )
        return self


def attacker_loses_pair(attack: int, defence: int, wins_ties: bool) -> bool:
    return attack < defence or (attack == defence and not wins_ties)


def _steps(attacker: Dice, attack_dice: int, defender: Dice, defence_dice: int) -> int:
    """About how many interpreted steps `ways_by_hand` takes."""
    pairs = min(attack_dice, defence_dice)
    attack_faces = max(dice_rolled(attacker, attack_dice))
    defence_faces = max(dice_rolled(defender, defence_dice))
    attack_rolls = sorted_rolls(attacker, attack_dice)
    defence_rolls = sorted_rolls(defender, defence_dice)
    return 20 * (attack_rolls + defence_rolls) + sum(
        min(comb(attack_faces + seen, seen + 1), attack_rolls)
        * min(comb(defence_faces + pairs - seen - 1, pairs - seen), defence_rolls)
        for seen in range(pairs)
    )


def check_size(throws: Iterable[Throw]) -> None:
    """Refuse, before any work, dice that have too many ways to fall in these throws."""
    if sum(_steps(*throw) for throw in throws) > MOST_STEPS:
        raise LimitError(
            "These dice fall in too many ways. Use fewer dice or fewer sides: the limit is "
            "about 10 d6, 6 d10 or 4 d20 a side, or 3 d100 against 2."
        )


@lru_cache(maxsize=64)
def ways_by_hand(
    attacker: Dice, attack_dice: int, defender: Dice, defence_dice: int
) -> Mapping[Hand, Ways]:
    """For each hand of the attacker's, how the defender's rolls fare against it.

    Hands that start alike share the work: the defender's hands are merged after each pair,
    so the cost is far below that of trying every hand against every other.
    """
    spend(PYTHON_STEP * _steps(attacker, attack_dice, defender, defence_dice))
    pairs = min(attack_dice, defence_dice)
    wins_ties = attacker_wins_ties(attacker, defender)
    defences = hands(defender, defence_dice, pairs)
    # One integer holds the ways for every number of losses, `width` bits each.
    width = sum(defences.values()).bit_length()
    result: dict[Hand, Ways] = {}

    def pair_off(attacks: list[Hand], rests: Mapping[Hand, int], done: int) -> None:
        if done == pairs:
            result[attacks[0]] = tuple(
                rests[()] >> (width * lost) & ((1 << width) - 1) for lost in range(pairs + 1)
            )
            return
        by_die = defaultdict(list)
        for hand in attacks:
            by_die[hand[done]].append(hand)
        for die, alike in by_die.items():
            merged: defaultdict[Hand, int] = defaultdict(int)
            for rest, ways in rests.items():
                lost = attacker_loses_pair(die, rest[0], wins_ties)
                merged[rest[1:]] += ways << width if lost else ways
            pair_off(alike, merged, done + 1)

    pair_off(sorted(hands(attacker, attack_dice, pairs), reverse=True), defences, 0)
    return result


@lru_cache(maxsize=1024)
def roll_ways(attacker: Dice, attack_dice: int, defender: Dice, defence_dice: int) -> Ways:
    """The result of one roll of so many dice."""
    pairs = min(attack_dice, defence_dice)
    by_hand = ways_by_hand(attacker, attack_dice, defender, defence_dice)
    held = hands(attacker, attack_dice, pairs)
    return tuple(
        sum(held[hand] * ways[lost] for hand, ways in by_hand.items()) for lost in range(pairs + 1)
    )
