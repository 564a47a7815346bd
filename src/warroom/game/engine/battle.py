"""The rolls of one attack."""

from functools import lru_cache
from typing import Any

from warroom.arrays import float_array
from warroom.dice._rng import Rng
from warroom.dice.matchup import WEARING_DICE, Seen
from warroom.game.engine.blitz import blitzed
from warroom.game.engine.board import Board
from warroom.game.engine.land import Land
from warroom.game.moves import Rolled
from warroom.odds._lookup import Lookup
from warroom.odds._steps import Steps
from warroom.pace import spend

_NEVER = 0x4000000000000000
_WEARING_DICE = WEARING_DICE
_LEAST_AFTER_BLITZ = 3
_DRAWS = 2.0**32
_LUCK_A_PAIR = 2.65
"""The armies between the best draw and the worst for a pair of plain dice, on a straight line."""
LONG_BATTLE = 65_536
"""A battle of so many rolls reports its work, and so may be stopped halfway."""
_LONG_BATTLE = LONG_BATTLE
_ROLL_WORK, _NOTED_ROLL_WORK = 10, 200
_rolled = lru_cache(maxsize=4096)(Rolled)  # few rolls differ, and finding one beats making it


class Battle:
    """The attack under way, or else the last one. `rolls` collects its rolls, unless it is None.

    `dice` is the most that the attacker wants to roll, or 0 for all. `outcome` is the latest
    roll's place in its `Steps`, and `defender` owned the target when the attack began.
    With the slider, an attack to the end with all dice is a blitz, and `stop_at` is the slider.

    `luck` adds up, by owner, about how many armies the rolls have brought above their average. It
    follows the draws and not the results, so its mean is exactly 0 under any rules. It is kept only
    while `counts_luck` is set, because it slows every roll.
    """

    def __init__(self, board: Board, land: Land) -> None:
        self.board = board
        self.land = land
        self.plain: Steps = self.board.steps[0]
        self.rng = Rng(0)
        self.luck = float_array(self.land.owners)
        self.counts_luck = False
        self.rolls: list[Rolled] | None = None
        self.begin(-1, -1, 1, 0, False)
        self.attack_dice = self.defence_dice = self.outcome = self.hand = 0

    def begin(self, source: int, target: int, stop_at: int, dice: int, once: bool) -> None:
        self.source = source
        self.target = target
        self.stop_at = stop_at
        self.dice = dice
        self.once = once
        self.defender = self.land.owner[target] if target >= 0 else -1

    def snapshot(self) -> tuple[Any, ...]:
        attack = self.source, self.target, self.stop_at, self.dice, self.once, self.defender
        roll = self.attack_dice, self.defence_dice, self.outcome, self.hand
        return attack, roll, self.rng.state

    def restore(self, snapshot: tuple[Any, ...]) -> None:
        attack, roll, self.rng.state = snapshot
        self.source, self.target, self.stop_at, self.dice, self.once, self.defender = attack
        self.attack_dice, self.defence_dice, self.outcome, self.hand = roll

    def is_blitz(self, dice: int, once: bool) -> bool:
        return self.board.slider and not dice and not once

    def is_balanced_blitz(self) -> bool:
        return self.is_blitz(self.dice, self.once) and self.land.is_balanced(self.target)

    def least_in(self) -> int:
        """The armies that must move into the territory just taken."""
        if not self.board.move_in_dice:
            return 1
        if self.is_blitz(self.dice, self.once):
            return min(self.land.armies[self.source] - 1, _LEAST_AFTER_BLITZ)
        return self.attack_dice

    def roll_out(self, source: int, target: int, stop_at: int) -> int:
        """As `begin` and `fight` with all dice, where the board has `plain_dice`. Notes no rolls.

        Returns `least_in`. Most attacks of a tournament come here, so its loop asks no rule.
        Nothing can stop it, so it is not for a `LONG_BATTLE`.
        """
        self.begin(source, target, stop_at, 0, False)
        attackers, defenders = self.land.armies[source] - 1, self.land.armies[target]
        while True:
            draw = self.rng.draw()
            attack_dice = min(attackers, self.plain.rows)
            defence_dice = min(defenders, self.plain.columns)
            at = 16 * attack_dice + 4 * defence_dice
            lost = 0
            lost += draw >= self.board.plain_bounds[at]
            lost += draw >= self.board.plain_bounds[at + 1]
            lost += draw >= self.board.plain_bounds[at + 2]
            attackers -= lost
            defenders -= min(attack_dice, defence_dice) - lost
            if not defenders or attackers < stop_at:
                break
        self.land.armies[source], self.land.armies[target] = attackers + 1, defenders
        self.attack_dice, self.defence_dice = attack_dice, defence_dice
        return attack_dice if self.board.move_in_dice else 1

    def fight(self) -> bool:
        """Roll until the attack ends. Returns True if, instead, the defender has dice to pick."""
        land = self.land
        steps = land.steps(self.source, self.target) if self.board.has_modifiers else self.plain
        wears = self.board.wears
        if self.is_balanced_blitz():
            self._blitz(steps)
        rolls = 0
        while kind := self._pick_up_dice(steps):
            rolls += 1
            if rolls == _LONG_BATTLE:
                rolls = 0
                spend(_LONG_BATTLE * (_ROLL_WORK if self.rolls is None else _NOTED_ROLL_WORK))
            self.outcome = steps.roll(kind, self._throw())
            if self.board.picking:
                self.hand = self.outcome - steps.first[kind]
                if self.defence_dice > 1 and land.owner[self.target] != land.neutral:
                    return True
                self.answer(self.best_pick())
            else:
                self._lose(steps, self.outcome, 0)
            if wears:
                if not self.board.picking:
                    self._wear()
                steps = land.steps(self.source, self.target)
        return False

    def _pick_up_dice(self, steps: Steps) -> int:
        """Set each side's dice for the next roll, and return its kind; 0 if the attack is over."""
        attackers, defenders = self.land.armies[self.source], self.land.armies[self.target]
        if not defenders or attackers <= self.stop_at:
            return 0
        behind = self.stop_at if self.is_blitz(self.dice, self.once) else 1
        attack_dice = min(attackers - behind, steps.rows, self.dice or steps.rows)
        defence_dice = min(defenders, steps.columns)
        kind = steps.grid[attack_dice * (steps.columns + 1) + defence_dice]
        if kind:
            self.attack_dice, self.defence_dice = attack_dice, defence_dice
        return kind

    def _throw(self) -> int:
        """A draw for one roll. The lower it is, the better for the attacker."""
        draw = self.rng.draw()
        if self.counts_luck:
            luck = _LUCK_A_PAIR * min(self.attack_dice, self.defence_dice) * (0.5 - draw / _DRAWS)
            self.luck[self.land.owner[self.source]] += luck
            self.luck[self.defender] -= luck
        return draw

    def take_luck(self) -> list[float]:
        """The players' `luck`, which then starts again from 0."""
        luck = [self.luck[seat] for seat in range(self.board.players)]
        for owner in range(self.land.owners):
            self.luck[owner] = 0.0
        return luck

    def _wear(self) -> None:
        if self.attack_dice >= _WEARING_DICE:
            self.land.wear(self.target)

    def _blitz(self, steps: Steps) -> None:
        """Settle the battle in one draw, which is noted as one roll."""
        land = self.land
        attackers, defenders = land.armies[self.source] - self.stop_at, land.armies[self.target]
        left, standing = blitzed(steps, attackers, defenders, self.rng.draw())
        self.attack_dice = min(attackers, steps.rows)
        self.defence_dice = min(defenders, steps.columns)
        land.armies[self.source], land.armies[self.target] = self.stop_at + left, standing
        self.note(attackers - left, defenders - standing, 0)

    def show(self, attack_dice: int, faces: tuple[int, ...]) -> bool:
        """Have the defender face this roll, and say whether that could happen."""
        land = self.land
        steps = land.steps(self.source, self.target)
        self.attack_dice = attack_dice
        self.defence_dice = min(land.armies[self.target], steps.columns)
        kind = steps.kind(attack_dice, self.defence_dice)
        if not kind or attack_dice > min(land.armies[self.source] - 1, steps.rows):
            return False
        for hand in range(steps.first[kind + 1] - steps.first[kind]):
            self.hand = hand
            if self.seen().hand == faces:
                self.outcome = steps.first[kind] + self.hand
                return self.defender != land.neutral
        return False

    def best_pick(self) -> int:
        """The dice that best hold the territory against the hand just rolled."""
        land = self.land
        if self.defence_dice == 1:
            return 1
        lookup: Lookup = self.board.lookups[land.table(self.source, self.target)]
        fighting = land.armies[self.source] - 1
        if self.attack_dice < min(fighting, lookup.dice.attack_dice) or land.uses[self.target]:
            # The table is for an attacker who rolls all the dice allowed, and dice that stay.
            return self.seen().thumb()
        return lookup.pick(fighting, land.armies[self.target], self.hand)

    def seen(self) -> Seen:
        lookup: Lookup = self.board.lookups[self.land.table(self.source, self.target)]
        return lookup.dice.seen(self.attack_dice, self.defence_dice)[self.hand]

    def answer(self, dice: int) -> None:
        """Roll the defender's dice against the hand just seen. See `steps_with_replies`."""
        steps = self.land.steps(self.source, self.target)
        kind = len(steps.grid) + self.outcome * steps.columns + dice - 1
        self._lose(steps, steps.roll(kind, self._throw()), dice)
        self._wear()

    def _lose(self, steps: Steps, outcome: int, picked: int) -> None:
        self.land.armies[self.source] -= steps.attacker_loses[outcome]
        self.land.armies[self.target] -= steps.defender_loses[outcome]
        if self.once:
            self.stop_at = _NEVER
        if self.rolls is not None:  # most games note no rolls, and the call alone would slow them
            self.note(steps.attacker_loses[outcome], steps.defender_loses[outcome], picked)

    def note(self, lost: int, killed: int, picked: int) -> None:
        if self.rolls is not None:
            self.rolls.append(
                _rolled(self.attack_dice, self.defence_dice, lost, killed, self.hand, picked)
            )

    # Rolls that are reported, not thrown

    def armies(self) -> tuple[int, int]:
        return self.land.armies[self.source], self.land.armies[self.target]

    def possible_rolls(self) -> list[Rolled]:
        """Each way in which the next roll can end, whatever dice a defender picks."""
        steps = self.land.steps(self.source, self.target)
        if not (kind := self._pick_up_dice(steps)):
            return []
        attack, defence, outcomes = self.attack_dice, self.defence_dice, steps.kinds[kind]
        if self.board.picking:
            dice = self.board.lookups[self.land.table(self.source, self.target)].dice
            outcomes = tuple([o for n in range(defence) for o in dice.outcomes(attack, n + 1)])
        return [Rolled(attack, defence, lost, killed, 0, 0) for lost, killed, _ in outcomes]

    def take(self, roll: Rolled) -> None:
        """Make one of the `possible_rolls`."""
        self.attack_dice, self.defence_dice = roll.attack_dice, roll.defence_dice
        self.land.armies[self.source] -= roll.attacker_loses
        self.land.armies[self.target] -= roll.defender_loses
        if self.once:
            self.stop_at = _NEVER
        self._wear()

    def progress(self) -> tuple[int, int, int]:
        """All that rolls change on the board: both sides' armies, and a fortification's uses."""
        attackers, defenders = self.armies()
        return attackers, defenders, self.land.uses[self.target]

    def go_back(self, progress: tuple[int, int, int]) -> None:
        self.land.armies[self.source], self.land.armies[self.target], uses = progress
        self.land.mend(self.target, uses)
