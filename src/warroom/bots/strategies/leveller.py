from warroom.bots.base import Bot
from warroom.bots.tactics import (
    Pair,
    armies,
    best_attack,
    card_raid,
    in_any_order,
    main_stack,
    strength,
)
from warroom.game.moves import Attack
from warroom.game.pieces import Territory
from warroom.game.view import View


class Leveller(Bot):
    """Throws everything at whoever is winning, and leaves the others in peace until it leads."""

    def leader(self, view: View) -> int:
        return max([view.players[view.me], *view.rivals], key=strength).seat

    def place(self, view: View) -> Territory:
        leader = self.leader(view)
        facing = [t for t in view.fronts if any(enemy.owner == leader for enemy in t.enemies)]
        return max(in_any_order(view, facing), key=armies) if facing else main_stack(view)

    def attack(self, view: View) -> Attack | Pair | None:
        leader = self.leader(view)
        if leader == view.me:
            return super().attack(view)

        def harm(source: Territory, target: Territory) -> float:
            bonus = target.continent.bonus if target.continent.owner == leader else 0
            return (target.owner == leader) * (1 + max(bonus, 0)) * view.odds(source, target)

        return best_attack(view, 0.6, harm) or card_raid(view)
