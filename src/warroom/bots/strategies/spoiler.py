from warroom.bots.base import Bot
from warroom.bots.tactics import (
    Pair,
    armies,
    best_attack,
    card_raid,
    in_any_order,
    main_stack,
    own_side,
    pursue,
    time_to_finish,
)
from warroom.game.moves import Attack
from warroom.game.pieces import Territory
from warroom.game.view import View


class Spoiler(Bot):
    """Breaks other players' continents, the richest first, so that nobody keeps a bonus."""

    def targets(self, view: View) -> set[Territory]:
        rich = [c for c in view.continents if c.bonus > 0]
        spared = (None, *own_side(view))
        return {t for c in rich if c.owner not in spared for t in c}

    def place(self, view: View) -> Territory:
        targets = self.targets(view)
        doors = [(s, t) for s in in_any_order(view, view.fronts) for t in s.enemies if t in targets]
        doors = [(s, t) for s, t in doors if view.odds(s, t, s.armies + view.reserve) > 0.6]
        if not doors:
            return main_stack(view)
        return max(doors, key=lambda door: (door[1].continent.bonus, armies(door[0])))[0]

    def attack(self, view: View) -> Attack | Pair | None:
        if time_to_finish(view, 0.7):
            return super().attack(view)
        targets = self.targets(view)
        return (
            best_attack(
                view, 0.5, lambda s, t: (t in targets) * t.continent.bonus * view.odds(s, t)
            )
            or (pursue(view, targets, 0.8) if targets else None)
            or card_raid(view)
        )
