"""How good a position is for marshal, if its turn ends there."""

from math import exp

from warroom import Rules, View
from warroom.bots.marshal.battles import Battles
from warroom.bots.marshal.position import Position, Region, regions_of
from warroom.bots.marshal.weights import Weights

SET_CHANCE = (0.0, 0.0, 0.0, 0.42, 0.82, 1.0)
"""That a hand of so many cards holds a set, with the classic deck."""
KILL = 0.85
"""About what a large stack loses for each defender."""


def later_set(rules: Rules, value: float, sets: float) -> float:
    """What a set brings after so many more have been traded, if the next brings `value`."""
    game = rules.game
    if game.cards == "none":
        return 0.0
    while sets > 0 and not game.fixed_values:
        following = next((v for v in game.set_values if v > value), value + game.set_step)
        value += (following - value) * min(sets, 1)
        sets -= 1
    return value


class Judge:
    """Made for one decision. `work` counts the territories that it has looked at."""

    def __init__(self, view: View, weights: Weights, battles: Battles) -> None:
        self.weights = weights
        self.fight = battles.fight
        self.rules = view.rules.game
        self.me = view.me
        self.rivals = [rival.seat for rival in view.rivals]
        self.borders = view.map.borders
        self.regions = regions_of(view.map)
        self.hand = view.players[view.me].cards
        self.set_value = [later_set(view.rules, p.set_value, 0) for p in view.players]
        self.card_worth = [
            weights.card * later_set(view.rules, value, weights.sets_ahead) / 3
            for value in self.set_value
        ]
        self.work = 0

    def value(self, position: Position) -> float:
        """A rough chance of winning the game."""
        strengths, survival = self.strengths(position)
        power = self.weights.power
        powers: list[float] = [strength**power for strength in strengths]
        return survival * powers[self.me] / sum(powers)

    def strengths(self, position: Position) -> tuple[list[float], float]:
        """Each seat's worth in armies, and the chance that we live to play again."""
        w, me, rules = self.weights, self.me, self.rules
        owner, armies, held, cards = position.owner, position.armies, position.held, position.cards
        self.work += len(owner)
        total, largest = [0.0] * len(held), [0.0] * len(held)
        fronts, idle = [], 0.0
        for t, targets in enumerate(self.borders):
            seat, here = owner[t], armies[t]
            total[seat] += here
            if here > largest[seat] or seat == me:
                for target in targets:
                    if owner[target] != seat:
                        if here > largest[seat]:
                            largest[seat] = here
                        if seat == me:
                            fronts.append(t)
                        break
                else:
                    if seat == me:
                        idle += here - 1

        rivals = [seat for seat in self.rivals if held[seat]]
        bonus = [0] * len(held)
        for region in self.regions:
            seat = owner[region.members[0]]
            if held[seat] & region.mask == region.mask:
                bonus[seat] += region.bonus
        strengths, coming = [0.0] * len(held), [0.0] * len(held)
        for seat in (*rivals, me):
            count, hand = held[seat].bit_count(), cards[seat] + (seat == me and position.conquered)
            pay = max(count / rules.territories_per_army, rules.least_reinforcements)
            coming[seat] = pay + bonus[seat] + SET_CHANCE[min(hand, 5)] * self.set_value[seat]
            lasting = w.land_income * pay + (seat != me) * w.rival_bonus * bonus[seat]
            strengths[seat] = total[seat] + w.horizon * lasting + w.land * count
            strengths[seat] += hand * self.card_worth[seat]

        safety = self.safety(position, largest, coming)
        exposed = sum([(1 - safety[t]) * armies[t] for t in fronts])
        strengths[me] += w.stack * largest[me] - w.idle * idle - w.exposure * exposed
        strengths[me] += self.continents(position, safety, coming[me])
        if cards[me] > self.hand and cards[me] >= 6:
            strengths[me] += w.windfall * self.set_value[me] * ((cards[me] - 2) // 3)

        survival = 1.0
        for prey in (*rivals, me):
            need = KILL * total[prey] + w.detour * held[prey].bit_count() + 2
            spared = 1.0
            for hunter in (*rivals, me):
                odds = (0.8 * largest[hunter] + 0.2 * total[hunter] + coming[hunter]) / need
                if odds > 0.6 and hunter != prey:
                    able = 1 / (1 + odds**-6)
                    loot = (cards[prey] + (prey == me)) * self.card_worth[hunter]
                    if prey == me:
                        survival *= 1 - able * w.peril * (0.3 + 0.7 * loot / (loot + need))
                    else:
                        chance = spared * able * (w.stalking if hunter == me else w.feeding)
                        strengths[hunter] += chance * max(loot - 0.5 * need, 0)
                        spared -= chance
        strengths[me] = max(strengths[me], 0.1)
        return strengths, survival

    def safety(self, position: Position, largest: list[float], coming: list[float]) -> list[float]:
        """For each of our territories, the chance that it is still ours next turn."""
        w, me, borders, fight = self.weights, self.me, self.borders, self.fight
        owner, armies = position.owner, position.armies
        safety = [1.0] * len(owner)
        neutral = len(largest) - 1
        for start, seat in enumerate(owner):
            if seat in (me, neutral):
                continue
            force = armies[start]
            if force < largest[seat] and force < 5:
                force += w.side_stack * coming[seat]
                for t in borders[start]:
                    if owner[t] == me:
                        safety[t] *= 1 - 0.5 * w.aggression * fight(start, t, force, armies[t])[0]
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
                        if force > guard + 3 and will > 0.3 * w.aggression:
                            marches.append((t, force - KILL * guard - 1, will * w.onward))
        return safety

    def continents(self, position: Position, safety: list[float], coming: float) -> float:
        """The worth of those that we hold, and of the two best prospects."""
        w, mine = self.weights, position.held[self.me]
        worth, prospects = 0.0, [0.0, 0.0]
        for region in self.regions:
            if mine & region.mask == region.mask:
                safe = 1.0
                for gate in region.gates:
                    safe *= safety[gate]
                worth += w.horizon * region.bonus * (w.regain + (1 - w.regain) * safe)
            else:
                prospects.append(self.prospect(position, region, coming))
        prospects.sort()
        return worth + prospects[-1] + 0.3 * prospects[-2]

    def prospect(self, position: Position, region: Region, coming: float) -> float:
        """The worth of our footing in a continent that is not yet ours."""
        w, me, owner, armies = self.weights, self.me, position.owner, position.armies
        cost, force, present = w.gate * len(region.gates), 0.0, False
        for t in region.members:
            if owner[t] == me:
                force += armies[t] - 1
                present = True
            else:
                cost += KILL * armies[t] + 0.7
        for t in region.doorstep:
            if owner[t] == me:
                force += 0.7 * (armies[t] - 1)
                present = True
            else:
                cost += 0.2 * armies[t]
        if not present:
            return 0.0
        ready = min((force + coming) / (1.3 * cost), 1.0)
        return (
            w.horizon * region.bonus * w.prospect * ready * exp(-cost / w.patience / region.bonus)
        )
