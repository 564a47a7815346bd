from collections.abc import Sequence
from typing import TypeVar

from warroom import Attack, Bot, EndTurn, Place, View
from warroom.bots.tactics import Pair, outnumbers, strength

Move = TypeVar("Move", Place, Attack | EndTurn)


class Searcher(Bot):
    """Tries its likeliest moves in sampled games, and makes the one that turns out best."""

    samples = 6
    rounds = 2

    def outcome(self, view: View, move: Place | Attack | EndTurn, seed: int) -> float:
        """Its share of all strength, after `move` and a few rounds of `greedy` in every seat."""
        game = view.sample(seed)
        game.play(move)
        game.run(Bot, turns=self.rounds * (len(view.rivals) + 1))
        players = game.view(view.me).players
        if not players[view.me].alive:
            return 0
        return strength(players[view.me]) / sum([strength(p) for p in players if p.alive])

    def best(self, view: View, moves: Sequence[Move]) -> Move:
        # Every move meets the same dice and cards, so that luck cancels out.
        seeds = [view.random.getrandbits(32) for _ in range(self.samples * (len(moves) > 1))]
        return max(moves, key=lambda move: sum([self.outcome(view, move, s) for s in seeds]))

    def place(self, view: View) -> Place:
        fronts = sorted(
            view.fronts or view.mine, key=lambda t: -t.armies - 4 * t.continent.share(view.me)
        )
        return self.best(view, [Place(t) for t in fronts[:4]])

    def attack(self, view: View) -> Attack | Pair | None:
        if outnumbers(view, 1):
            return super().attack(view)
        likely = [(s, t) for s, t in view.attacks if view.odds(s, t) > 0.6]
        likely.sort(key=lambda pair: pair[1].armies - pair[0].armies)
        moves: list[Attack | EndTurn] = [Attack(*pair) for pair in likely[:3]]
        move = self.best(view, [*moves, EndTurn()])
        return move if isinstance(move, Attack) else None
