from collections.abc import Sequence

from warroom.bots.base import Bot
from warroom.bots.tactics import Pair, best_attack, card_raid, main_stack, pursue, time_to_finish
from warroom.game.moves import Attack
from warroom.game.pieces import Player, Territory
from warroom.game.view import View
from warroom.maps.map import Card


class CardHunter(Bot):
    """Earns one cheap card a turn, saves its sets, and wipes out players to take their hands."""

    def victim(self, view: View, force: int) -> Player | None:
        """The rival whose cards best repay wiping them out, if `force` armies can do it."""
        value = view.players[view.me].set_value / 3
        best, most = None, 0.0
        for rival in view.rivals:
            cost = rival.armies + 1.5 * len(rival.territories)
            gain = (rival.cards + 1) * value / cost
            if cost < force and gain > most:
                best, most = rival, gain
        return best

    def trade(self, view: View) -> Sequence[Card] | None:
        me = view.players[view.me]
        force = main_stack(view).armies + view.reserve + me.set_value
        behind = me.armies < max(rival.armies for rival in view.rivals)
        if view.must_trade or behind or self.victim(view, force):
            return super().trade(view)
        return None

    def place(self, view: View) -> Territory:
        return main_stack(view)

    def attack(self, view: View) -> Attack | Pair | None:
        if time_to_finish(view, 0.6):
            return super().attack(view)
        if victim := self.victim(view, main_stack(view).armies):
            seat = victim.seat
            # Small stacks strike first, which saves the large one for what only it can reach.
            move = best_attack(view, 0.6, lambda s, t: (t.owner == seat) / s.armies)
            if move := move or pursue(view, victim.territories, 0.7):
                return move
        return card_raid(view, 0.6)
