"""The layers of one battle, and the roll that is made in each."""

from itertools import product

from warroom.dice.matchup import WEARING_DICE, Matchup
from warroom.odds.legacy.tree import Ending, RollTree, roll_tree


class Layers:
    """Numbered by uses left, then the attacker's missiles, then the defender's.

    A roll never leads to a higher layer, and a battle starts in the last.
    """

    def __init__(self, dice: Matchup) -> None:
        self.dice = dice
        self.pairs = min(dice.attack_dice, dice.defence_dice)
        self.wears = dice.attack_dice >= WEARING_DICE
        self.uses = dice.uses if self.wears else min(dice.uses, 1)
        self.missiles, replies = dice.missiles
        self.per_missile = replies + 1
        self.per_use = (self.missiles + 1) * self.per_missile
        self.count = (self.uses + 1) * self.per_use

    def entry(self, missiles: int) -> int:
        """The layer in which an attacker who arrives with so many missiles starts."""
        return self.count - 1 - (self.missiles - missiles) * self.per_missile

    def missiles_in(self, layer: int) -> int:
        return layer % self.per_use // self.per_missile

    def drop(self, end: Ending) -> int:
        """How many layers lower a roll ends."""
        return end.uses * self.per_use + end.attacker_fires * self.per_missile + end.defender_fires

    def fewest_defenders(self, layer: int, defenders: int) -> int:
        """The fewest of `defenders` that can be left in this layer, while the attack wears it."""
        uses = layer // self.per_use
        return max(defenders - self.pairs * (self.uses - uses), 1) if uses and self.wears else 1

    def trees(self) -> list[RollTree | None]:
        """By layer, attack dice and defence dice, each from 0. None where no roll is made."""
        dice = self.dice
        # Dice that differ only in what is left roll alike, so they share their cached trees.
        bare = dice._replace(
            attacker=dice.attacker._replace(missiles=0),
            defender=dice.defender._replace(missiles=0, fortification=1),
        )
        return [
            roll_tree(rolled, i, j, min(mine, i, j), min(theirs, i, j))
            if i and j and dice.allows(i, j)
            else None
            for rolled, mine, theirs, i, j in product(
                [bare.worn(), *[bare] * self.uses],
                range(self.missiles + 1),
                range(self.per_missile),
                range(dice.attack_dice + 1),
                range(dice.defence_dice + 1),
            )
        ]
