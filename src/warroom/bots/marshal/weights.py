"""The numbers behind marshal's judgement, tuned by play. Worth is counted in armies."""

from dataclasses import dataclass

from warroom import Rules


@dataclass(frozen=True)
class Weights:
    """The defaults are those of `RISING_SETS`. "We" are marshal."""

    horizon: float = 5.2
    """The turns of income that count as strength."""
    halving_set: float = 56.0
    """The value of a set at which that horizon has shrunk to half."""
    edge: float = 14.0
    """Our odds of beating a single rival of the same strength."""
    power: float = 3.6
    """The chance of winning goes as strength to this power."""
    base: float = 7.4
    """The strength that a rival has just by being in the game."""
    own_base: float = 2.9
    """The same for us."""
    rival_army: float = 1.2
    """The worth of a rival's spare army."""
    rival_card: float = 1.5
    """The worth of a rival's card, against one of ours."""
    attrition: float = 0.52
    """The part of the land that we may lose that is written off."""
    next_card_cost: float = 0.47
    """The part of the cost of next turn's card that is counted now."""
    land: float = 0.26
    """The worth of a territory with the army that must stay there, apart from its income."""
    rival_land: float = 1.5
    """The same for a rival's."""
    land_income: float = 0.22
    """The part of the income from territories that is expected to last."""
    rival_bonus: float = 0.72
    """The part of a rival's bonus that breaking it takes away for good."""
    card: float = 0.73
    """A card's worth, in thirds of the set that it will go into."""
    sets_ahead: float = 3.4
    """How many sets will be traded before that one."""
    stack: float = 0.23
    """The extra worth of an army in the largest stack that can attack."""
    idle: float = 0.19
    """What an army loses by standing behind the front."""
    stranded: float = 0.24
    """What it loses besides if the front is more than a step away."""
    exposure: float = 0.38
    """What an army loses by standing where it is likely to be overrun."""
    aggression: float = 0.35
    """The chance that a rival makes an attack that it can win."""
    raiding: float = 0.25
    """The same for a small stack."""
    onward: float = 0.36
    """The chance that a large stack goes on after a conquest, in any one direction."""
    side_stack: float = 0.4
    """The part of a rival's reinforcements expected on a stack that is not its largest."""
    regain: float = 0.39
    """The part of a continent's worth that remains when it is broken."""
    prospect: float = 0.5
    """The part of its worth that it has when it is all but taken."""
    patience: float = 3.5
    """The armies that are worth spending on each army of a bonus."""
    gate: float = 1.7
    """The armies that each way into a continent adds to its cost."""
    peril: float = 0.34
    """The chance that a rival who can wipe us out does so."""
    rival_hunts: float = 0.41
    """The same for one rival wiping out another."""
    own_hunts: float = 0.3
    """And for our doing so next turn."""
    detour: float = 1.5
    """The armies that a hunter spends on reaching each territory of its prey."""
    own_detour: float = 2.3
    """The same, when we are the prey."""
    elimination: float = 1.9
    """The worth of wiping out a player, apart from the cards."""
    cardless_peril: float = 0.24
    """The part of the peril that does not depend on our cards."""
    rival_claim: float = 2.3
    """When claiming, what each territory of the chief rival in a continent adds to its cost."""
    size_power: float = 0.35
    """And the power of its size that counts against it."""
    captured_set: float = 0.15
    """The extra worth of captured cards that can be traded in the same turn."""


RISING_SETS = Weights()
"""Where every set raises the next for all, so that the cards soon decide."""
STEADY_SETS = Weights(
    horizon=7.8,
    halving_set=47.0,
    edge=3.9,
    power=3.1,
    base=2.4,
    own_base=2.5,
    rival_army=0.79,
    rival_card=1.1,
    attrition=0.58,
    next_card_cost=0.48,
    land=0.24,
    land_income=0.27,
    rival_bonus=0.6,
    card=1.0,
    sets_ahead=1.9,
    stack=0.27,
    idle=0.15,
    stranded=0.23,
    exposure=0.16,
    aggression=0.54,
    raiding=0.27,
    onward=0.51,
    side_stack=0.33,
    regain=0.34,
    prospect=0.41,
    patience=6.0,
    gate=1.9,
    peril=0.25,
    rival_hunts=0.49,
    own_hunts=0.42,
    detour=2.1,
    own_detour=0.79,
    cardless_peril=0.17,
)
"""Where they do not, and income has time to tell."""


def weights_for(rules: Rules) -> Weights:
    game = rules.game
    rising = game.cards != "none" and not game.fixed_values and game.set_step > 0
    return RISING_SETS if rising and game.set_count == "shared" else STEADY_SETS
