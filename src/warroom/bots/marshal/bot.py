"""Marshal's decisions: it settles on a turn, and follows it for as long as the dice allow."""

from collections.abc import Sequence
from typing import ClassVar

from warroom import Attack, Bot, Card, Fortify, Place, Territory, View
from warroom.bots.marshal.battles import Battles
from warroom.bots.marshal.judge import Judge
from warroom.bots.marshal.opening import best_base, best_claim
from warroom.bots.marshal.position import Position
from warroom.bots.marshal.routes import STAY, Step
from warroom.bots.marshal.turn import Choice, best_shift, best_turn
from warroom.bots.marshal.weights import RACE, SIEGE, Weights
from warroom.bots.tactics import Pair, armies


class Marshal(Bot):
    """Plans whole turns: wipes out players for their cards, breaks bonuses, and guards its own."""

    effort: ClassVar[float] = 1.0
    """How widely it searches. It is counted in work, so a seed repeats on any machine."""

    def __init__(self) -> None:
        self.turn = -1
        self.placement: dict[int, int] = {}
        self.route: list[Step] = []
        self.battles: Battles | None = None

    def weights(self, view: View) -> Weights:
        rules = view.rules.game
        race = rules.cards != "none" and rules.set_count == "shared" and not rules.fixed_values
        return RACE if race else SIEGE

    def judge(self, view: View) -> Judge:
        if self.battles is None or self.battles.view is not view:
            self.battles = Battles(view)
        return Judge(view, self.weights(view), self.battles)

    def think(self, view: View, position: Position, reserve: int) -> Choice:
        return best_turn(self.judge(view), position, reserve, max(round(6 * self.effort), 1))

    def adopt(self, view: View, choice: Choice) -> None:
        self.turn = view.turn
        self.placement = {t: count for t, count in choice.placement.items() if count}
        self.route = list(choice.route)

    def claim(self, view: View) -> Territory:
        return best_claim(view, self.judge(view))

    def trade(self, view: View) -> Sequence[Card] | None:
        if view.must_trade or self.weights(view) is not RACE:
            self.placement = {}
            return super().trade(view)
        if self.turn == view.turn and self.placement:
            return None
        position = Position.of(view)
        keeping = self.think(view, position, view.reserve)
        position.cards[view.me] -= 3
        trading = self.think(view, position, view.reserve + view.players[view.me].set_value)
        self.adopt(view, max(keeping, trading, key=lambda choice: choice.value))
        return super().trade(view) if trading.value > keeping.value else None

    def place(self, view: View) -> Place:
        if not view.turn:
            # A few at a time, to see where the others put theirs.
            return Place(best_base(view, self.judge(view)), 1 + view.reserve // 25)
        if self.turn != view.turn or sum(self.placement.values()) != view.reserve:
            self.adopt(view, self.think(view, Position.of(view), view.reserve))
        t, count = self.placement.popitem()
        return Place(view.territories[t], count)

    def attack(self, view: View) -> Attack | Pair | None:
        territories = view.territories
        if self.turn == view.turn and self.route:
            source, target = territories[self.route[0].source], territories[self.route[0].target]
            if target.owner == view.me:
                del self.route[0]
                return self.attack(view)
            if source.owner == view.me and view.odds(source, target) > 0.75:
                return self.strike(view, source, target)
        self.adopt(view, self.think(view, Position.of(view), 0))
        if not self.route:
            return None
        return self.strike(view, *[territories[t] for t in self.route[0][:2]])

    def strike(self, view: View, source: Territory, target: Territory) -> Attack | None:
        """An attack that pauses for thought if it goes badly."""
        if (source, target) not in view.attacks:
            return None
        stop_at = max(source.armies - round(1.2 * target.armies) - 4, min(source.armies - 1, 2))
        return Attack(source, target, stop_at)

    def occupy(self, view: View) -> int:
        assert view.battle
        (source, target), choices = view.battle, view.choices
        least, most = choices[0], choices[-1]
        if self.turn == view.turn and len(self.route) > 1:
            return max(most + 1 - self.route[0].leave, least)
        spare = most - least
        counts = {0, spare // 3, 2 * spare // 3, max(spare - 2, 0), spare}
        shifts = [(source.number, target.number, count) for count in sorted(counts, reverse=True)]
        return least + best_shift(self.judge(view), Position.of(view), shifts)[2]

    def fortify(self, view: View) -> Fortify | None:
        shifts = [(0, 0, 0)]
        stacks = sorted([t for t in view.mine if t.armies > 1 and t.friends], key=armies)
        for source in stacks[-5:]:
            spare = source.armies - 1
            for target in [t for t in view.reach(source) if t.enemies][:6]:
                counts = {spare, (spare + 1) // 2} if source.enemies else {spare}
                shifts += [(source.number, target.number, count) for count in sorted(counts)]
        start, end, count = best_shift(self.judge(view), Position.of(view), shifts)
        for source in reversed(stacks):
            stranded = not source.enemies and source.armies > count / 2 and source.number != start
            if (stranded or (not count and not source.enemies)) and (
                step := view.toward(source, view.fronts)
            ):
                return Fortify(source, step)
        return Fortify(view.territories[start], view.territories[end], count) if count else None
