from warroom import Attack, Bot, Territory, View
from warroom.bots.tactics import (
    Pair,
    armies,
    best_attack,
    card_raid,
    main_stack,
    outnumbers,
    pursue,
)


class Bully(Bot):
    """Picks on the weakest player until they are out, then on the next weakest."""

    def place(self, view: View) -> Territory:
        seat = min(view.rivals, key=armies).seat
        facing = [t for t in view.fronts if any(enemy.owner == seat for enemy in t.enemies)]
        return max(facing, key=armies) if facing else main_stack(view)

    def attack(self, view: View) -> Attack | Pair | None:
        if outnumbers(view, 1.5):
            return super().attack(view)
        victim = min(view.rivals, key=armies)
        seat = victim.seat
        return (
            best_attack(view, 0.65, lambda s, t: (t.owner == seat) * view.odds(s, t))
            or pursue(view, victim.territories, 0.9)
            or card_raid(view)
        )
