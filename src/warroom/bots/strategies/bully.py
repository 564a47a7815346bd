from warroom.bots.base import Bot
from warroom.bots.tactics import Pair, armies, best_attack, card_raid, pursue, time_to_finish
from warroom.game.moves import Attack
from warroom.game.pieces import Territory
from warroom.game.view import View


class Bully(Bot):
    """Picks only on players weaker than itself, the weakest first, and hounds them to the end."""

    def attack(self, view: View) -> Attack | Pair | None:
        if time_to_finish(view, 1):
            return super().attack(view)
        own = view.players[view.me].armies
        ease: dict[int | None, float] = {
            rival.seat: own / rival.armies for rival in view.rivals if rival.armies <= own
        }

        def worth(source: Territory, target: Territory) -> float:
            return ease.get(target.owner, 0) * (0.5 + target.continent.share(view.me))

        return (
            best_attack(view, 0.65, worth)
            or pursue(view, min(view.rivals, key=armies).territories, 0.95)
            or card_raid(view)
        )
