"""What a roll or a Balanced Blitz can do, between one kind of stack and one kind of ground."""

from array import array
from functools import lru_cache

from warroom.dice.matchup import Matchup
from warroom.odds._lookup import lookup_for
from warroom.odds._steps import Steps
from warroom.odds.blitz import blitz_battle
from warroom.odds.steps import fixed_steps


class BlitzEnds:
    """Each end of a Balanced Blitz: its `chance`, attackers `left` and defenders `standing`."""

    def __init__(self, steps: Steps, attackers: int, defenders: int) -> None:
        won, failed = blitz_battle(steps, attackers, defenders, 1e-20)
        self.count = len(won) + len(failed)
        self.chance = array("d", [*won.values(), *failed.values()])
        self.left = array("i", [*won, *[0] * len(failed)])
        self.standing = array("i", [*[0] * len(won), *failed])

    def pick(self, draw: int) -> int:
        """The end that a 32-bit draw picks."""
        rest = draw / 4294967296.0
        for end in range(self.count - 1):
            rest -= self.chance[end]
            if rest < 0.0:
                return end
        return self.count - 1


blitz_ends = lru_cache(maxsize=16_384)(BlitzEnds)


class RollTable:
    """A defender who picks dice does so as in a game. `worn` is for a fortification used up."""

    def __init__(self, dice: Matchup, armies: int) -> None:
        self.attack_dice = dice.attack_dice
        self.defence_dice = dice.defence_dice
        picks = dice.defender_picks == "best"
        self.picking = picks and not dice.uses
        self.plain = fixed_steps(dice._replace(defender_picks="thumb") if picks else dice)
        self.best = lookup_for(dice).steps_up_to(armies) if self.picking else self.plain
        self.reach = min(self.best.rows, self.best.columns)
        self.kind = 0
        self.worn: RollTable | None = RollTable(dice.worn(), armies) if dice.uses else None

    def find(self, a: int, d: int, dice: int) -> Steps:
        """The steps for a roll of so many dice. Sets `kind`, to 0 if the rules forbid it."""
        if self.picking and dice == min(a, self.attack_dice) and max(a, d) <= self.reach:
            self.kind = self.best.kind(a, d)
            return self.best
        self.kind = self.plain.kind(dice, d)
        return self.plain

    def blitz(self, a: int, d: int) -> BlitzEnds:
        return blitz_ends(self.plain, a, d)
