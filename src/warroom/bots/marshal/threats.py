"""What the rivals may do before our next turn."""

from warroom.bots.marshal.battles import KILL_COST, Battles
from warroom.bots.marshal.sketch import Sketch, Tally
from warroom.bots.marshal.weights import Weights

SMALL_STACK = 5
"""Below this, a stack that is not its owner's largest threatens only its neighbours."""


def safety_of(
    position: Sketch, me: int, tally: Tally, coming: list[float], w: Weights, battles: Battles
) -> list[float]:
    """For each of our territories, the chance that it is still ours next turn.

    `coming` has each seat's next reinforcements. A large stack is followed for a few conquests.
    """
    owner, armies, borders, fight = position.owner, position.armies, position.borders, battles.fight
    largest, neutral = tally.largest, len(position.held) - 1
    faintest = w.aggression * w.onward**1.5
    safety = [1.0] * len(owner)
    for start, seat in enumerate(owner):
        if seat == me or seat == neutral:  # noqa: SIM109 - the innermost loop of the search
            continue
        force = armies[start]
        if force < largest[seat] and force < SMALL_STACK:
            force += w.side_stack * coming[seat]
            for t in borders[start]:
                if owner[t] == me:
                    safety[t] *= 1 - w.raiding * fight(start, t, force, armies[t])[0]
            continue
        force += coming[seat] * (1 if force >= largest[seat] else w.side_stack)
        seen, marches = {start}, [(start, force, w.aggression)]
        for source, force, will in marches:
            for t in borders[source]:
                if owner[t] != seat and t not in seen:
                    seen.add(t)
                    guard = armies[t]
                    if owner[t] == me:
                        safety[t] *= 1 - will * fight(source, t, force, guard)[0]
                    if force > guard + 3 and will > faintest:
                        marches.append((t, force - KILL_COST * guard - 1, will * w.onward))
    return safety


def wipe_out_chance(force: float, need: float) -> float:
    """The rough chance that a hunter with `force` armies wipes out prey that takes `need`."""
    return 1 / (1 + (need / force) ** 6) if force > 0.5 * need else 0.0
