from collections.abc import Sequence
from math import fsum
from typing import TypeVar

from warroom.bots.base import Bot
from warroom.bots.tactics import Pair, own_side, strength, time_to_finish
from warroom.errors import InputError
from warroom.game.moves import Attack, EndTurn, Place
from warroom.game.pieces import Territory
from warroom.game.view import View

Move = TypeVar("Move", bound=Place | Attack | EndTurn)


class Searcher(Bot):
    """Tries its likeliest moves in sampled games, and makes the one that turns out best."""

    samples = 6
    """The games tried for each move. A map larger than the classic one gets fewer."""
    rounds = 2
    battles = 8
    """How many battles it thinks about in a turn. After those it attacks as `greedy` would."""
    _thought = 0

    def __init__(
        self, samples: int | None = None, rounds: int | None = None, battles: int | None = None
    ) -> None:
        for name, value in {"samples": samples, "rounds": rounds, "battles": battles}.items():
            if value is None:
                continue
            if isinstance(value, bool) or value not in range(1, 101):
                raise InputError(
                    f"Searcher's number of {name} must be a whole number from 1 to 100."
                )
            setattr(self, name, int(value))

    def outcome(self, view: View, move: Place | Attack | EndTurn, seed: int) -> float:
        """Its side's share of all strength, after `move` and a few rounds of `greedy` for all."""
        game = view.sample(seed)
        game.play(move)
        game.run(Bot, turns=self.rounds * sum([player.alive for player in view.players]))
        players = game.view(view.me).players
        side = own_side(view)
        return fsum([strength(p) for p in players if p.seat in side]) / fsum(map(strength, players))

    def best(self, view: View, moves: Sequence[Move]) -> Move:
        if len(moves) == 1:
            return moves[0]
        count = max(1, self.samples * 42 // max(42, len(view.territories)))
        # Every move meets the same dice and cards, so that much of the luck cancels out.
        seeds = [view.random.getrandbits(32) for _ in range(count)]
        return max(moves, key=lambda move: fsum([self.outcome(view, move, s) for s in seeds]))

    def place(self, view: View) -> Place:
        def promise(front: Territory) -> float:
            return front.armies + 4 * front.continent.share(view.me)

        self._thought = 0
        fronts = sorted(view.fronts or view.mine, key=promise, reverse=True)
        return self.best(view, [Place(front) for front in fronts[:4]])

    def attack(self, view: View) -> Attack | Pair | None:
        self._thought += 1
        if self._thought > self.battles or time_to_finish(view, 1):
            return super().attack(view)
        likely = [(s, t) for s, t in view.attacks if view.odds(s, t) > 0.6]
        likely.sort(key=lambda pair: pair[1].armies - pair[0].armies)
        moves: list[Attack | EndTurn] = [Attack(*pair) for pair in likely[:3]]
        move = self.best(view, [*moves, EndTurn()])
        return move if isinstance(move, Attack) else None
