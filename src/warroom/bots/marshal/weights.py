"""The numbers behind marshal's judgement, tuned by play. Worth is counted in armies."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    horizon: float = 6.0
    """The turns of income that count as strength."""
    power: float = 2.0
    """The chance of winning goes as strength to this power."""
    land: float = 0.3
    """The worth of a territory, apart from its income."""
    land_income: float = 0.5
    """The part of the income from territories that is expected to last."""
    rival_bonus: float = 0.7
    """The part of a rival's bonus that breaking it takes away for good."""
    card: float = 1.0
    """A card's worth, in thirds of the set that it will go into."""
    sets_ahead: float = 2.0
    """How many sets will be traded before that one."""
    stack: float = 0.2
    """The extra worth of an army in the largest stack that can attack."""
    idle: float = 0.2
    """What an army loses by standing behind the front."""
    exposure: float = 0.2
    """What an army loses by standing where it is likely to be overrun."""
    aggression: float = 0.5
    """The chance that a rival makes an attack that it can win."""
    onward: float = 0.5
    """And that it goes on from there, in any one direction."""
    side_stack: float = 0.5
    """The part of a rival's reinforcements expected on a stack that is not its largest."""
    regain: float = 0.4
    """The part of a continent's worth that remains when it is broken."""
    prospect: float = 0.5
    """The part of its worth that it has when it is all but taken."""
    patience: float = 6.0
    """The armies that are worth spending on each army of a bonus."""
    gate: float = 2.0
    """The armies that each way into a continent adds to its cost."""
    peril: float = 0.6
    """The chance that a rival who can wipe us out does so."""
    feeding: float = 0.5
    """The same for one rival wiping out another."""
    stalking: float = 0.3
    """And for our doing so next turn."""
    detour: float = 1.5
    """The armies that a hunter spends on reaching each territory of its prey."""
    windfall: float = 0.2
    """The extra worth of captured cards that can be traded in the same turn."""


RACE = Weights()
"""Where every set raises the next for all, so that the cards soon decide."""
SIEGE = Weights(horizon=9.0)
"""Where they do not, and income has time to tell."""
