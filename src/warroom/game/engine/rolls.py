"""The dice of a game, laid out so that one random draw makes one roll."""

from array import array
from collections.abc import Iterable, Sequence
from fractions import Fraction

from warroom.dice.matchup import Matchup, Outcomes
from warroom.odds.steps import fixed_steps
from warroom.rules.modifiers import MOST_DICE

_ALL = 2**32


class RollTables:
    """A wheel is a run of slots. A 32-bit draw lands in the first whose bound is above it.

    `start[(table * stride + attack_dice) * stride + defence_dice]` is the first slot of a roll's
    wheel, or -1 if the rules forbid that roll. A table is one attacker's dice against one
    territory's. Against a defender who picks dice the slots are the attacker's hands, and
    `start[reply[slot] + dice]` is the wheel for the answer with so many dice.
    """

    def __init__(self, tables: Sequence[Matchup]) -> None:
        self.stride = MOST_DICE + 1
        self.attack_dice = array("i", [table.attack_dice for table in tables])
        self.defence_dice = array("i", [table.defence_dice for table in tables])
        layout = _Layout(len(tables) * self.stride * self.stride)
        for number, table in enumerate(tables):
            for i, j in table.rolls():
                if table.allows(i, j):
                    at = (number * self.stride + i) * self.stride + j
                    layout.start[at] = layout.add_roll(table, i, j)
        self.start = array("i", layout.start)
        self.bound = array("q", [slot[0] for slot in layout.slots])
        self.attacker_loses = array("i", [slot[1] for slot in layout.slots])
        self.defender_loses = array("i", [slot[2] for slot in layout.slots])
        self.reply = array("i", [slot[3] for slot in layout.slots])


class _Layout:
    def __init__(self, rolls: int) -> None:
        self.start = [-1] * rolls
        self.slots: list[tuple[int, int, int, int]] = []

    def add_roll(self, table: Matchup, attack_dice: int, defence_dice: int) -> int:
        if table.defender_picks != "best":
            steps = fixed_steps(table)
            return self._add_outcomes(steps.kinds[steps.kind(attack_dice, defence_dice)])
        hands = []
        for seen in table.seen(attack_dice, defence_dice):
            hands.append((seen.fraction, 0, 0, len(self.start) - 1))
            self.start += [self._add_outcomes(reply) for reply in seen.replies]
        return self._add(hands)

    def _add_outcomes(self, outcomes: Outcomes) -> int:
        return self._add([(o.fraction, o.attacker_loses, o.defender_loses, 0) for o in outcomes])

    def _add(self, slots: Iterable[tuple[Fraction, int, int, int]]) -> int:
        first, so_far = len(self.slots), Fraction()
        for chance, attacker_loses, defender_loses, reply in slots:
            so_far += chance
            self.slots.append((round(so_far * _ALL), attacker_loses, defender_loses, reply))
        self.slots.append((_ALL, 0, 0, 0))  # so that a spin may always look at two slots
        return first
