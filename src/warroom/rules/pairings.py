"""Dice that are rolled in one pairing alone, such as three dice against two."""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.errors import InputError, LimitError
from warroom.reading import quote
from warroom.rules.checks import tidy_table, whole
from warroom.rules.modifiers import MOST_DICE, ROLES, Dice, Role
from warroom.show.words import counted, listed

MOST_PAIRING_SIDES = 1_000


class Pairing(NamedTuple):
    """The sides of each die, for a roll of exactly so many dice against so many."""

    attacker: tuple[int, ...]
    defender: tuple[int, ...]

    @property
    def dice(self) -> tuple[int, int]:
        return len(self.attacker), len(self.defender)

    def title(self) -> str:
        return f"{counted(len(self.attacker), 'die', 'dice')} against {len(self.defender)}"

    def describe(self) -> str:
        attack, defence = ("+".join(f"d{sides}" for sides in side) for side in self)
        return f"{self.title()} are {attack} against {defence}"

    def check_modifiers(self, dice: Dice, role: Role, rules_name: str) -> None:
        """Only the number of dice and the ties mean the same on dice of any size."""
        if parts := dice._replace(dice=0, extra_dice=0, ties=0).parts():
            raise InputError(
                f"Under the rules {rules_name}, {self.describe()}. The {role}'s {listed(parts)} "
                "would not mean the same on those dice. Drop the modifier, or use other rules.",
                argument=role,
            )

    def refusal_to_pick(self) -> InputError:
        return InputError(
            f"A defender cannot see the roll and then pick dice where {self.describe()}, because "
            "the attacker's dice would depend on that pick.",
            argument="rules",
        )


def _sides(table: Mapping[str, object], role: Role) -> tuple[int, ...]:
    if role not in table:
        raise InputError(f"A pairing has no {role}. List its dice, as in {role} = [8, 6].")
    given = table[role]
    if not isinstance(given, list | tuple) or not given:
        raise InputError(
            f"A pairing's {role} must list the sides of each die, such as [8, 6], "
            f"not {quote(given)}."
        )
    if len(given) > MOST_DICE:
        raise LimitError(f"A pairing's {role} is past the limit of {MOST_DICE} dice.")
    what = f"The number of sides of a pairing's {role} die"
    return tuple(sorted((whole(what, n, 1, MOST_PAIRING_SIDES) for n in given), reverse=True))


def read_pairings(given: object) -> tuple[Pairing, ...]:
    """Each is given as a `Pairing`, or as a table with its fields."""
    if not isinstance(given, list | tuple):
        raise InputError(
            f"pairings must be a list of tables, each headed [[dice.pairings]], not {quote(given)}."
        )
    found: dict[tuple[int, int], Pairing] = {}
    for item in given:
        table = item._asdict() if isinstance(item, Pairing) else item
        table = tidy_table(table, "[[dice.pairings]]", ROLES)
        pairing = Pairing(_sides(table, "attacker"), _sides(table, "defender"))
        if pairing.dice in found:
            raise InputError(f"There are two pairings for {pairing.title()}. Keep one.")
        found[pairing.dice] = pairing
    return tuple(found[dice] for dice in sorted(found))
