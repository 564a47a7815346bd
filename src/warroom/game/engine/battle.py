"""The rolls of one attack."""

from typing import NamedTuple

from warroom.dice._rng import Rng
from warroom.dice.matchup import Seen
from warroom.game.engine.board import Board
from warroom.game.engine.land import Land
from warroom.odds._lookup import Lookup

_NEVER = 0x4000000000000000


class Rolled(NamedTuple):
    """One roll. Against a defender who picks dice, `hand` is the attacker's place in `seen`."""

    attack_dice: int
    defence_dice: int
    """The most that the defender could roll."""
    attacker_loses: int
    defender_loses: int
    hand: int
    picked: int


class Battle:
    """The attack under way, or else the last one. `rolls` collects its rolls, unless it is None."""

    def __init__(self, board: Board, land: Land) -> None:
        self.board = board
        self.tables = self.board.tables
        self.land = land
        self.rng = Rng(0)
        self.rolls: list[Rolled] | None = None
        self.begin(-1, -1, 1, 1, False)
        self.attack_dice = self.defence_dice = self.slot = self.hand = 0

    def begin(self, source: int, target: int, stop_at: int, dice: int, once: bool) -> None:
        self.source = source
        self.target = target
        self.stop_at = stop_at
        self.dice = dice
        self.once = once

    def copy_from(self, other: "Battle") -> None:
        self.rng.state = other.rng.state
        self.begin(other.source, other.target, other.stop_at, other.dice, other.once)
        self.attack_dice = other.attack_dice
        self.defence_dice = other.defence_dice
        self.slot = other.slot
        self.hand = other.hand

    def _roll(self, slot: int) -> int:
        draw = self.rng.draw()
        slot += (draw >= self.tables.bound[slot]) + (draw >= self.tables.bound[slot + 1])
        while draw >= self.tables.bound[slot]:
            slot += 1
        return slot

    def fight(self) -> bool:
        """Roll until the attack ends. Returns True if, instead, the defender has dice to pick."""
        land = self.land
        tables = self.tables
        table = land.table(self.source, self.target)
        most_attack = min(tables.attack_dice[table], self.dice)
        most_defence = tables.defence_dice[table]
        while land.armies[self.target] and land.armies[self.source] > self.stop_at:
            attack_dice = min(land.armies[self.source] - 1, most_attack)
            defence_dice = min(land.armies[self.target], most_defence)
            roll = (table * tables.stride + attack_dice) * tables.stride + defence_dice
            first = tables.start[roll]
            if first < 0:
                break
            self.attack_dice = attack_dice
            self.defence_dice = defence_dice
            self.slot = self._roll(first)
            if self.board.picking:
                self.hand = self.slot - first
                if defence_dice > 1 and land.owner[self.target] != land.neutral:
                    return True
                self.answer(self.best_pick())
            else:
                self._lose(self.slot, 0)
        return False

    def best_pick(self) -> int:
        """The dice that best hold the territory against the hand just rolled."""
        land = self.land
        if self.defence_dice == 1:
            return 1
        lookup: Lookup = self.board.lookups[land.table(self.source, self.target)]
        fighting = land.armies[self.source] - 1
        if self.attack_dice < min(fighting, lookup.dice.attack_dice):
            # The table is for an attacker who rolls all the dice allowed.
            return self.seen().thumb()
        return lookup.pick(fighting, land.armies[self.target], self.hand)

    def seen(self) -> Seen:
        lookup: Lookup = self.board.lookups[self.land.table(self.source, self.target)]
        return lookup.dice.seen(self.attack_dice, self.defence_dice)[self.hand]

    def answer(self, dice: int) -> None:
        self._lose(self._roll(self.tables.start[self.tables.reply[self.slot] + dice]), dice)

    def _lose(self, slot: int, picked: int) -> None:
        self.land.armies[self.source] -= self.tables.attacker_loses[slot]
        self.land.armies[self.target] -= self.tables.defender_loses[slot]
        if self.once:
            self.stop_at = _NEVER
        if self.rolls is not None:
            self._note(slot, picked)

    def _note(self, slot: int, picked: int) -> None:
        assert self.rolls is not None
        losses = self.tables.attacker_loses[slot], self.tables.defender_loses[slot]
        self.rolls.append(Rolled(self.attack_dice, self.defence_dice, *losses, self.hand, picked))
