"""How good a position is for marshal, if its turn ends there."""

from math import ceil, exp

from warroom.bots.marshal.battles import KILL_COST, Battles
from warroom.bots.marshal.goal import Stakes
from warroom.bots.marshal.sketch import BonusRegion, Sketch, Tally, regions_of
from warroom.bots.marshal.threats import safety_of, wipe_out_chance
from warroom.bots.marshal.weights import Weights
from warroom.game import scoring
from warroom.game.view import View
from warroom.rules.values import Rules

SET_CHANCE = (0.0, 0.0, 0.0, 0.42, 0.82, 1.0)
"""That a hand of so many cards holds a set, with the classic deck."""


def later_set(rules: Rules, value: int, sets: float) -> float:
    """What a set brings after so many more have been traded, if the next brings `value`."""
    game = rules.game
    if game.cards == "none":
        return 0.0
    worth, following = float(value), scoring.place_on_scale(game, value)
    for n in range(0 if game.fixed_values else ceil(sets)):
        worth += (scoring.set_value(game, following + n) - worth) * min(sets - n, 1)
    return worth


class Judge:
    """Values positions for one decision. `work` counts the territories that it has looked at."""

    def __init__(
        self, view: View, weights: Weights, battles: Battles, stakes: Stakes | None = None
    ) -> None:
        self.stakes = stakes
        self.weights = weights
        self.battles = battles
        self.rules = view.rules.game
        self.me = view.me
        self.rivals = [rival.seat for rival in view.rivals]
        self.regions = regions_of(view.map)
        self.hand = view.players[view.me].cards
        self.least_income = scoring.land_income(self.rules, 1)
        self.set_value = [later_set(view.rules, p.set_value, 0) for p in view.players]
        self.card_worth = [
            weights.card * later_set(view.rules, p.set_value, weights.sets_ahead) / 3
            for p in view.players
        ]
        self.horizon = weights.horizon / (1 + self.set_value[self.me] / weights.halving_set)
        self.work = 0

    def value(self, position: Sketch) -> float:
        """A rough chance of winning the game."""
        strengths, survival, forces = self.strengths(position)
        w = self.weights
        own = strengths[self.me]
        against: float = sum([(strengths[seat] / own) ** w.power for seat in self.rivals])
        plain = survival / (1 + against / w.edge)
        return self.stakes.value(position, plain, forces) if self.stakes else plain

    def strengths(self, position: Sketch) -> tuple[list[float], float, list[float]]:
        """Each seat's worth in armies, our chance to play again, and each seat's next force."""
        w, me, held = self.weights, self.me, position.held
        self.work += len(position.owner)
        tally = position.tally(me)
        bonus = [0] * len(held)
        for region in self.regions:
            seat = position.owner[region.members[0]]
            if held[seat] & region.mask == region.mask:
                bonus[seat] += region.bonus
        strengths, coming = [0.0] * len(held), [0.0] * len(held)
        rivals = [seat for seat in self.rivals if held[seat]]
        for seat in rivals:
            count, hand = held[seat].bit_count(), position.cards[seat]
            pay = self._pay(count)
            coming[seat] = pay + bonus[seat] + SET_CHANCE[min(hand, 5)] * self.set_value[seat]
            strengths[seat] = (
                w.base
                + w.rival_army * (tally.total[seat] - count)
                + w.rival_land * count
                + self.horizon * (w.land_income * pay + w.rival_bonus * bonus[seat])
                + w.rival_card * hand * self.card_worth[seat]
            )
        hand = position.cards[me] + position.conquered
        pay = self._pay(held[me].bit_count())
        coming[me] = pay + bonus[me] + SET_CHANCE[min(hand, 5)] * self.set_value[me]
        strengths[me] = self._own(position, tally, coming) + hand * self.card_worth[me]
        forces = [
            0.8 * largest + 0.2 * total + more
            for largest, total, more in zip(tally.largest, tally.total, coming, strict=True)
        ]
        survival = self._hunting(position, tally, forces, rivals, strengths)
        strengths[me] = max(strengths[me], 0.1)
        return strengths, survival, forces

    def _pay(self, territories: float) -> float:
        """The income from land, not rounded down, so that every conquest counts for a little."""
        return max(territories / self.rules.territories_per_army, self.least_income)

    def _own(self, position: Sketch, tally: Tally, coming: list[float]) -> float:
        """The worth of our armies and land, given where they stand."""
        w, me = self.weights, self.me
        owner, armies, borders = position.owner, position.armies, position.borders
        safety = safety_of(position, me, tally, coming, w, self.battles)
        count = position.held[me].bit_count()
        worth = w.own_base + tally.total[me] - count + w.stack * tally.largest[me]
        kept, cheapest = float(count), self.card_worth[me]
        for t in tally.fronts:
            kept -= w.attrition * (1 - safety[t])
            worth -= w.exposure * (1 - safety[t]) * (armies[t] - 1)
            for target in borders[t]:
                if armies[target] < cheapest and owner[target] != me:
                    cheapest = armies[target]
        for t in tally.inland:
            near = any(target in tally.fronts for target in borders[t])
            worth -= (w.idle if near else w.idle + w.stranded) * (armies[t] - 1)
        pay = self._pay(kept)
        worth += w.land * kept + self.horizon * w.land_income * pay - w.next_card_cost * cheapest
        cards = position.cards[me]
        if cards > self.hand and cards >= 6:
            worth += w.captured_set * self.set_value[me] * ((cards - 2) // 3)
        return worth + self.continents(position, safety, coming[me])

    def _hunting(
        self,
        position: Sketch,
        tally: Tally,
        forces: list[float],
        rivals: list[int],
        strengths: list[float],
    ) -> float:
        """Credits each hunter with the cards that it may capture. Returns our chance to live."""
        w, me, cards = self.weights, self.me, position.cards
        hunters = [(seat, forces[seat]) for seat in (*rivals, me)]
        for prey in rivals:
            need = KILL_COST * tally.total[prey] + w.detour * position.held[prey].bit_count() + 2
            spared = 1.0
            for hunter, force in hunters:
                profit = cards[prey] * self.card_worth[hunter] + w.elimination - 0.5 * need
                if profit > 0 and hunter != prey:
                    will = w.own_hunts if hunter == me else w.rival_hunts
                    chance = spared * will * wipe_out_chance(force, need)
                    strengths[hunter] += chance * profit
                    spared -= chance
        need = KILL_COST * tally.total[me] + w.own_detour * position.held[me].bit_count() + 2
        survival = 1.0
        for hunter, force in hunters[:-1]:
            loot = (cards[me] + 1) * self.card_worth[hunter]
            will = min(w.cardless_peril + loot / (loot + need), 1)
            survival *= 1 - w.peril * wipe_out_chance(force, need) * will
        return survival

    def continents(self, position: Sketch, safety: list[float], coming: float) -> float:
        """The worth of the continents that we hold, and of our two best prospects."""
        w, mine = self.weights, position.held[self.me]
        worth, prospects = 0.0, [0.0, 0.0]
        for region in self.regions:
            if mine & region.mask == region.mask:
                safe = 1.0
                for gate in region.gates:
                    safe *= safety[gate]
                worth += self.horizon * region.bonus * (w.regain + (1 - w.regain) * safe)
            else:
                prospects.append(self.prospect(position, region, coming))
        prospects.sort()
        return worth + prospects[-1] + 0.3 * prospects[-2]

    def prospect(self, position: Sketch, region: BonusRegion, coming: float) -> float:
        """The worth of our footing in a continent that is not yet ours."""
        w, me, owner, armies = self.weights, self.me, position.owner, position.armies
        cost, force, present = w.gate * len(region.gates), 0.0, False
        for t in region.members:
            if owner[t] == me:
                force += armies[t] - 1
                present = True
            else:
                cost += KILL_COST * armies[t] + 0.7
        for t in region.doorstep:
            if owner[t] == me:
                force += 0.7 * (armies[t] - 1)
                present = True
            else:
                cost += 0.2 * armies[t]
        if not present:
            return 0.0
        ready = min((force + coming) / (1.3 * cost), 1.0)
        within_reach = exp(-cost / w.patience / region.bonus)
        return self.horizon * region.bonus * w.prospect * ready * within_reach
