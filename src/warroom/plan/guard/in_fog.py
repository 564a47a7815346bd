"""How a placement holds over the boards that the fog may hide."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple

from warroom.game.position import Position
from warroom.plan.attack.attempts import with_more
from warroom.plan.guard.replies import Attacker, RivalAttack, RivalHand
from warroom.plan.guard.standoff import Standoff

_EFFORT = 0.004
"""That of one rival's attack on one fill."""
_SURE = 1.96
_UNSEEN = 0.7
"""The variance is raised as if one more fill had ended about so far from the others."""


class Held(NamedTuple):
    """The chance that the strongest rival fails, as a mean over fills, and its 95% interval."""

    chance: float
    low: float
    high: float


class Attacks:
    """Each rival's best attack on each of the `fills`, once the armies of `change` stand there."""

    def __init__(
        self,
        fills: Sequence[Position],
        change: Mapping[int, int],
        standoff_on: Callable[[Position, int], Standoff],
    ) -> None:
        self._by_fill: list[dict[int, RivalAttack]] = []
        for fill in fills:
            standoff = standoff_on(with_more(fill, change), 0)
            attacker, nothing = Attacker(standoff), (0,) * len(standoff.spots)
            self._by_fill.append(
                {r: attacker.reply(r, nothing, _EFFORT, lambda *_: None) for r in standoff.problems}
            )

    def held(self) -> Held:
        holds = [1 - max([r.win for r in each.values()], default=0) for each in self._by_fill]
        chance, count = fmean(holds), len(holds)
        noise = _SURE * sqrt(variance(holds) / count + (_UNSEEN / count) ** 2)
        return Held(chance, max(chance - noise, 0.0), min(chance + noise, 1.0))

    def replies(self) -> dict[int, RivalAttack]:
        """By rival, with the hands of all the fills, from the least to the most."""
        hands = defaultdict[int, dict[int, list[RivalHand]]](lambda: defaultdict(list))
        for each in self._by_fill:
            for rival, reply in each.items():
                for hand in reply.hands:
                    share = hand._replace(chance=hand.chance / len(self._by_fill))
                    hands[rival][hand.reinforcements].append(share)
        return {
            rival: RivalAttack(tuple([hand for n in sorted(alike) for hand in alike[n]]))
            for rival, alike in hands.items()
        }
