"""A problem laid out flat, with the state that a policy looks at and a trial changes."""

from array import array
from collections.abc import Sequence

from warroom.dice._rng import Rng
from warroom.dice.matchup import WEARING_DICE
from warroom.plan.attack._ledger import Ledger
from warroom.plan.attack._rolls import RollTable
from warroom.plan.attack.problem import Problem

_WEARING_DICE = WEARING_DICE
_LEAST_AFTER_BLITZ = 3


class Battlefield(Ledger):
    """A trial is `reset`, and then until nothing is `wanted`: `fight`, `take` and `march`.

    Those see to all the rules. `fight` blitzes where the rules do, wears fortifications down, and
    spares the armies to `keep`. `take` draws an eliminated player's cards. `march` then makes any
    trade that is due and places its armies, as `spread` says. That adds one to `trades`, which
    tells a list of orders that earlier ones may be worth another look.
    """

    def __init__(self, problem: Problem) -> None:
        Ledger.__init__(self, problem)
        self.ground = array("i", problem.ground)
        self.grounds = len(problem.tables[0])
        most = max(problem.armies, default=0) + problem.place + problem.gain
        self.rolls = [RollTable(dice, most) for row in problem.tables for dice in row]
        self.forbids = problem.tables[0][0].stop_when_outnumbered
        self.move_in_dice = problem.move_in_dice
        self.slider, self.balanced = problem.slider, problem.balanced
        self.start_own = array("i", problem.own)
        self.start_armies = array("i", problem.armies)
        self.start_stack = array("i", problem.stack)
        self.start_uses = array("i", problem.uses)
        self.stack = array("i", problem.stack)
        self.uses = array("i", problem.uses)
        self.start_card_state = problem.card_states.start if problem.card_states else 0
        self.lost = self.trades = self.draw = 0
        self.least = 1

    def lay_out(self, placed: "array[int]") -> None:
        """Go back to the start, with any trade that is due there still to make."""
        for c in range(self.size):
            self.own[c] = self.start_own[c]
            self.armies[c] = self.start_armies[c] + placed[c]
            self.stack[c] = self.start_stack[c]
            self.uses[c] = self.start_uses[c]
        self.wanted = self.shortfall() if self.aims else self.goals
        self.card_state = self.start_card_state
        self.lost = self.trades = 0

    def reset(self, placed: "array[int]") -> None:
        self.lay_out(placed)
        if self.card_state:
            self._trade_if_due()

    def load(
        self, own: Sequence[bool], armies: Sequence[int], stack: Sequence[int], uses: Sequence[int]
    ) -> None:
        for c in range(self.size):
            self.own[c], self.armies[c], self.stack[c] = own[c], armies[c], stack[c]
            self.uses[c] = uses[c]
        self.wanted = self.shortfall()

    def rolls_for(self, source: int, target: int) -> RollTable:
        rolls: RollTable = self.rolls[self.stack[source] * self.grounds + self.ground[target]]
        return rolls if rolls.worn is None or self.uses[target] else rolls.worn

    def most_dice(self, source: int, target: int) -> int:
        spare = max(self.armies[source] - self.keep[source], 0)
        return min(spare, self.rolls_for(source, target).attack_dice)

    def allows(self, source: int, target: int, dice: int) -> bool:
        return self.rolls_for(source, target).plain.kind(dice, self.armies[target]) > 0

    def wear(self, target: int, dice: int) -> int:
        """The uses that a roll of so many dice costs the target's fortification."""
        return self.uses[target] > 0 and dice >= _WEARING_DICE

    def least_after_blitz(self, armies: int) -> int:
        """The armies that must move in after a blitz, with so many `armies` on the source."""
        return min(armies - 1, _LEAST_AFTER_BLITZ) if self.move_in_dice else 1

    def is_blitz(self, source: int, target: int, dice: int) -> bool:
        """Whether an attack to the end with so many dice is made as a blitz.

        It is not if the move-in after a blitz could take any of the armies to `keep`.
        """
        keep = self.keep[source]
        safe = keep == 1 or self.armies[source] - keep >= _LEAST_AFTER_BLITZ
        return self.slider and safe and dice >= self.most_dice(source, target)

    def can_fight(self, source: int, target: int, most: int, stop_at: int, down_to: int) -> bool:
        """Whether `fight` would roll at all. Armies that a blitz holds back bring no dice."""
        if not self.forbids:
            return most > 0
        if not down_to and self.is_blitz(source, target, most):
            most = min(most, self.armies[source] - stop_at)
        return most > 0 and self.allows(source, target, most)

    def fight(
        self, source: int, target: int, most: int, stop_at: int, down_to: int, rng: Rng
    ) -> int:
        """Roll up to `most` dice while more than `stop_at` attack more than `down_to`.

        Returns the dice last rolled, or 0 if the rules allowed no roll. After a conquest, `least`
        is the number that must move in.
        """
        blitz = self.slider and not down_to and self.is_blitz(source, target, most)
        stop_at = max(stop_at, self.keep[source])
        behind = stop_at if blitz else self.keep[source]
        rolls = self.rolls_for(source, target)
        most = min(most, rolls.attack_dice)
        armies, d = self.armies[source], self.armies[target]
        dice = 0
        if blitz and self.balanced and not self.uses[target] and armies > stop_at:
            ends = rolls.blitz(armies - stop_at, d)
            i = ends.pick(rng.draw())
            armies, d, dice = stop_at + ends.left[i], ends.standing[i], most
        while armies > stop_at and d > down_to:
            steps = rolls.find(armies - 1, d, min(armies - behind, most))
            if not rolls.kind:
                break
            dice = min(armies - behind, most)
            i = steps.roll(rolls.kind, rng.draw())
            armies -= steps.attacker_loses[i]
            d -= steps.defender_loses[i]
            if self.uses[target]:
                self.uses[target] -= self.wear(target, dice)
                rolls = self.rolls_for(source, target)
        self.lost += self.armies[source] - armies
        self.armies[source], self.armies[target] = armies, d
        self.least = self.least_after_blitz(armies) if blitz else dice if self.move_in_dice else 1
        if self.card_state and not d:
            self.draw = rng.draw()
        return dice

    def roll(self, source: int, target: int, dice: int, rng: Rng, luck: int) -> None:
        """Make one roll. It is thrown `luck` times, and the attacker's best result counts."""
        rolls = self.rolls_for(source, target)
        steps = rolls.find(self.armies[source] - 1, self.armies[target], dice)
        i = steps.roll(rolls.kind, min([rng.draw() for _ in range(luck)]))
        self.armies[source] -= steps.attacker_loses[i]
        self.armies[target] -= steps.defender_loses[i]
        self.uses[target] -= self.wear(target, dice)
        self.lost += steps.attacker_loses[i]
        self.least = dice if self.move_in_dice else 1
        if self.card_state:
            self.draw = rng.draw()

    def take(self, source: int, target: int) -> None:
        """Mark the target as conquered. No armies move in yet."""
        self.own[target] = 1
        self.stack[target] = self.stack[source]
        self.wanted = self.shortfall() if self.aims else self.wanted - self.goal[target]
        if self.card_state and self.wanted:
            self.capture(target, self.draw)

    def moving(self, source: int, target: int, armies: int, least: int) -> int:
        """The move-in nearest to so many armies that leaves both ends what they must `keep`."""
        spare = self.armies[source] - self.keep[source]
        return max(min(max(armies, self.keep[target]), spare), least)

    def move(self, source: int, target: int, armies: int) -> None:
        self.armies[source] -= armies
        self.armies[target] += armies
        if self.counts_armies:
            self.wanted = self.shortfall()

    def march(self, source: int, target: int, armies: int) -> None:
        self.move(source, target, self.moving(source, target, armies, self.least))
        if self.card_state and self.wanted:
            self._trade_if_due()

    def reinforce(self, posted: Sequence[int]) -> None:
        for c in range(self.size):
            self.armies[c] += posted[c]
        self.wanted = self.shortfall()
        self.trades += 1

    def _trade_if_due(self) -> None:
        due_trades = self.due_trades()
        if due_trades:
            self.spread(self.trade(due_trades[0]))
            self.reinforce(self.posted)
