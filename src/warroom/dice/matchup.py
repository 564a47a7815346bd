"""An attacker's dice against one territory's, under the rules of the table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from warroom.dice.compare import Throw, Ways, check_size, roll_ways, ways_by_hand
from warroom.dice.hands import Hand, hands
from warroom.errors import InputError, LimitError
from warroom.rules.modifiers import MOST_DICE, ROLES, Dice, Role, attacker_wins_ties
from warroom.rules.pairings import Pairing
from warroom.rules.values import Rules

MOST_SEEN_ROLLS = 2_000
WEARING_DICE = 3
"""A roll of at least this many attack dice costs a fortification one use."""


class RollOutcome(NamedTuple):
    """One way for a roll to end."""

    attacker_loses: int
    defender_loses: int
    fraction: Fraction

    @property
    def probability(self) -> float:
        return float(self.fraction)


Outcomes = tuple[RollOutcome, ...]


def outcomes_of(ways: Ways) -> Outcomes:
    """The possible ones, from the attacker's best to its worst."""
    pairs, total = len(ways) - 1, sum(ways)
    return tuple(
        RollOutcome(n, pairs - n, Fraction(way, total)) for n, way in enumerate(ways) if way
    )


def defender_gain(outcomes: Outcomes) -> Fraction:
    """The mean of attackers lost minus defenders lost."""
    return sum(((o.attacker_loses - o.defender_loses) * o.fraction for o in outcomes), Fraction())


class Seen(NamedTuple):
    """An attacker's roll, as a defender who has yet to pick dice sees it."""

    hand: Hand
    fraction: Fraction
    replies: tuple[Outcomes, ...]
    """What follows from one die, two dice, and so on."""

    def thumb(self) -> int:
        """The dice that gain most on this roll alone; the fewer if two do equally well."""
        gains = [defender_gain(reply) for reply in self.replies]
        return gains.index(max(gains)) + 1


def after_picks(seen: Sequence[Seen], picks: Sequence[int]) -> Outcomes:
    """The outcomes of a roll in which the defender answers each hand with its pick of dice."""
    chances: defaultdict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for roll, dice in zip(seen, picks, strict=True):
        for attacker_loses, defender_loses, chance in roll.replies[dice - 1]:
            chances[attacker_loses, defender_loses] += roll.fraction * chance
    return tuple(RollOutcome(*losses, chance) for losses, chance in sorted(chances.items()))


class Matchup(NamedTuple):
    attacker: Dice
    defender: Dice
    attack_dice: int
    """The most that the attacker may roll."""
    defence_dice: int
    defender_picks: str
    stop_when_outnumbered: bool
    pairings: tuple[Pairing, ...] = ()
    """Those of the rules that a battle can come to."""

    @property
    def uses(self) -> int:
        """The uses left of the defender's fortification. While it has any, outcomes include it."""
        return self.defender.fortification

    @property
    def missiles(self) -> tuple[int, int]:
        """The attacker's and the defender's. Outcomes are those of a roll with none fired."""
        return self.attacker.missiles, self.defender.missiles

    def worn(self) -> "Matchup":
        """The same matchup once the fortification has no uses left."""
        return self._replace(defender=self.defender._replace(fortification=0))

    def rolls(self) -> list[tuple[int, int]]:
        """Every pair of numbers of dice that a battle can come to."""
        return list(product(range(1, self.attack_dice + 1), range(1, self.defence_dice + 1)))

    def allows(self, attack_dice: int, defence_dice: int) -> bool:
        """Whether an attack may be made with these dice, against a defender who may roll those."""
        return attack_dice >= defence_dice or not self.stop_when_outnumbered

    def throw(self, attack_dice: int, defence_dice: int) -> Throw:
        return Throw(self.attacker, attack_dice, self.defender, defence_dice).under(self.pairings)

    def outcomes(self, attack_dice: int, defence_dice: int, by_thumb: bool = False) -> Outcomes:
        """The outcomes where the defender rolls all its dice, or picks by the rule of thumb."""
        if not by_thumb:
            return outcomes_of(roll_ways(*self.throw(attack_dice, defence_dice)))
        seen = self.seen(attack_dice, defence_dice)
        return after_picks(seen, [roll.thumb() for roll in seen])

    def seen(self, attack_dice: int, defence_dice: int) -> tuple[Seen, ...]:
        """Every roll that a defender with up to `defence_dice` can tell apart, highest first."""
        if self.pairings:
            raise self.pairings[0].refusal_to_pick()
        return _seen(self.attacker, attack_dice, self.defender, defence_dice)


@lru_cache(maxsize=128)
def _seen(attacker: Dice, attack_dice: int, defender: Dice, most: int) -> tuple[Seen, ...]:
    tables = [ways_by_hand(attacker, attack_dice, defender, dice + 1) for dice in range(most)]
    held = hands(attacker, attack_dice, min(attack_dice, most))
    if len(held) > MOST_SEEN_ROLLS:
        raise LimitError(
            f"The defender would have {len(held):,} different rolls to answer, past the limit "
            f"of {MOST_SEEN_ROLLS:,}. Use fewer dice or fewer sides."
        )
    total = sum(held.values())
    return tuple(
        Seen(
            hand,
            Fraction(held[hand], total),
            tuple(outcomes_of(table[hand[: dice + 1]]) for dice, table in enumerate(tables)),
        )
        for hand in sorted(held, reverse=True)
    )


def _modifiers(rules: Rules, role: Role) -> str:
    """What gave a side its dice, for a message. The rules are named if they had a part."""
    own = f"The {role}'s modifiers"
    parts = getattr(rules, role).parts()
    changes = [f"every {role} has {','.join(parts)}"] if parts else []
    if role == "defender" and rules.defender_dice != Rules.defender_dice:
        changes.append(f"the defender has up to {rules.defender_dice} dice")
    return f"{own}, with the rules {rules.name} ({'; '.join(changes)})," if changes else own


def check_dice(rules: Rules, dice: Dice, kept: int, role: Role) -> int:
    if kept < 1:
        raise InputError(
            f"{_modifiers(rules, role)} leave it no dice to roll. Remove one of them.",
            argument=role,
        )
    if max(kept, dice.bonus_dice) > MOST_DICE:
        raise LimitError(
            f"{_modifiers(rules, role)} give it more dice than the limit of {MOST_DICE}.",
            argument=role,
        )
    return kept


def check_ties(rules: Rules, attack: Dice, defence: Dice) -> bool:
    """Whether the attacker wins ties."""
    try:
        return attacker_wins_ties(attack, defence)
    except InputError as error:
        for role in ROLES:
            if getattr(rules, role).ties:
                raise InputError(
                    f"{error} The {role} has it from the rules {rules.name}."
                ) from None
        raise


def check_pairings(rules: Rules, pairings: Iterable[Pairing], attack: Dice, defence: Dice) -> None:
    for pairing in pairings:
        pairing.check_modifiers(attack, "attacker", rules.name)
        pairing.check_modifiers(defence, "defender", rules.name)


@lru_cache(maxsize=512)
def matchup(
    rules: Rules, attacker: tuple[str, ...] = (), defender: tuple[str, ...] = ()
) -> Matchup:
    """The matchup of two sides with these modifiers, checked for sense and size."""
    attack, defence = rules.dice("attacker", attacker), rules.dice("defender", defender)
    check_ties(rules, attack, defence)
    defence_dice = (defence.dice or rules.defender_dice) + defence.extra_dice
    result = Matchup(
        attack,
        defence,
        check_dice(rules, attack, (attack.dice or 3) + attack.extra_dice, "attacker"),
        check_dice(rules, defence, defence_dice, "defender"),
        rules.defender_picks,
        rules.stop_when_outnumbered,
    )
    rolls = result.rolls()
    result = result._replace(pairings=tuple(p for p in rules.pairings if p.dice in rolls))
    check_pairings(rules, result.pairings, attack, defence)
    check_size(result.throw(*roll) for roll in rolls)
    return result
