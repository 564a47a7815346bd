"""The numbers behind marshal's judgement, tuned by play. Worth is counted in armies."""

from warroom.game.scoring import set_value
from warroom.rules.values import Rules


class Weights:
    """In these notes, "we" are marshal. Most weights were tuned twice.

    The first value is for `rising` sets, where each trade raises the next for all and the cards
    soon decide. The second is for other rules, under which income has time to tell.
    """

    def __init__(self, rising: bool) -> None:
        def tuned(if_rising: float, otherwise: float) -> float:
            return if_rising if rising else otherwise

        self.horizon = tuned(5.2, 7.8)
        """The turns of income that count as strength."""
        self.halving_set = tuned(56.0, 47.0)
        """The value of a set at which the horizon has shrunk to half."""
        self.edge = tuned(14.0, 3.9)
        """Our odds of beating a single rival of the same strength."""
        self.power = tuned(3.6, 3.1)
        """The chance of winning goes as strength to this power."""
        self.base = tuned(7.4, 2.4)
        """The strength that a rival has just by being in the game."""
        self.own_base = tuned(2.9, 2.5)
        """The strength that we have just by being in the game."""
        self.rival_army = tuned(1.2, 0.79)
        """The worth of a rival's spare army."""
        self.rival_card = tuned(1.5, 1.1)
        """The worth of a rival's card, against one of ours."""
        self.attrition = tuned(0.52, 0.58)
        """The part of the land that we may lose that is written off."""
        self.next_card_cost = tuned(0.47, 0.48)
        """The part of the cost of next turn's card that is counted now."""
        self.land = tuned(0.26, 0.24)
        """The worth of a territory with the army that must stay there, apart from its income."""
        self.rival_land = 1.5
        """The worth of a rival's territory, apart from its income."""
        self.land_income = tuned(0.22, 0.27)
        """The part of the income from territories that is expected to last."""
        self.rival_bonus = tuned(0.72, 0.6)
        """The part of a rival's bonus that breaking it takes away for good."""
        self.card = tuned(0.73, 1.0)
        """A card's worth, in thirds of the set that it will go into."""
        self.sets_ahead = tuned(3.4, 1.9)
        """How many sets will be traded before a card that is held now."""
        self.stack = tuned(0.23, 0.27)
        """The extra worth of an army in the largest stack that can attack."""
        self.idle = tuned(0.19, 0.15)
        """What an army loses by standing behind the front."""
        self.stranded = tuned(0.24, 0.23)
        """What an idle army loses besides if the front is more than a step away."""
        self.exposure = tuned(0.38, 0.16)
        """What an army loses by standing where it is likely to be overrun."""
        self.aggression = tuned(0.35, 0.54)
        """The chance that a rival makes an attack that it can win."""
        self.raiding = tuned(0.25, 0.27)
        """The chance that a small stack makes an attack that it can win."""
        self.onward = tuned(0.36, 0.51)
        """The chance that a large stack goes on after a conquest, in any one direction."""
        self.side_stack = tuned(0.4, 0.33)
        """The part of a rival's reinforcements expected on a stack that is not its largest."""
        self.regain = tuned(0.39, 0.34)
        """The part of a continent's worth that remains when it is broken."""
        self.prospect = tuned(0.5, 0.41)
        """The part of a continent's worth that it has when it is all but taken."""
        self.patience = tuned(3.5, 6.0)
        """The armies that are worth spending on each army of a bonus."""
        self.gate = tuned(1.7, 1.9)
        """The armies that each way into a continent adds to its cost."""
        self.peril = tuned(0.34, 0.25)
        """The chance that a rival who can wipe us out does so."""
        self.rival_hunts = tuned(0.41, 0.49)
        """The chance that a rival who can wipe out another does so."""
        self.own_hunts = tuned(0.3, 0.42)
        """The chance that we wipe out a rival next turn, if we can."""
        self.detour = tuned(1.5, 2.1)
        """The armies that a hunter spends on reaching each territory of its prey."""
        self.own_detour = tuned(2.3, 0.79)
        """The armies that a hunter spends on reaching each of our territories."""
        self.elimination = 1.9
        """The worth of wiping out a player, apart from the cards."""
        self.cardless_peril = tuned(0.24, 0.17)
        """The part of the peril that does not depend on our cards."""
        self.rival_claim = 2.3
        """When claiming, what each territory of the chief rival in a continent adds to its cost."""
        self.size_power = 0.35
        """When claiming, the power of a continent's size that counts against it."""
        self.captured_set = 0.15
        """The extra worth of captured cards that can be traded in the same turn."""


RISING_SETS, STEADY_SETS = Weights(True), Weights(False)


def weights_for(rules: Rules) -> Weights:
    game, late = rules.game, len(rules.game.set_values)
    rising = game.cards != "none" and set_value(game, late + 1) > set_value(game, late)
    return RISING_SETS if rising and game.set_count == "shared" else STEADY_SETS
