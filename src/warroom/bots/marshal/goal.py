"""What wins besides conquest, what each such goal still needs, and how near that makes a win."""

from itertools import combinations, islice
from math import exp
from typing import NamedTuple

from warroom.bots.marshal.battles import KILL_COST
from warroom.bots.marshal.sketch import Sketch
from warroom.game import goals
from warroom.game.view import View

MOST_CHOICES = 6
"""How many ways of choosing a mission's free continents, or the capitals, are looked at."""
MARCH = 2.0
"""The armies that it costs to reach a wanted territory that has no neighbour of ours or wanted."""
PLAIN = 0.6
"""The part of a position's plain value that counts, so that a win stands well above any."""
NEXT_TURN = 0.45
"""The chance that a goal which is within a player's force is met in their next turn."""


class Need(NamedTuple):
    """One way to win: hold all of `mask`, and `lands` territories with `each` armies on them."""

    mask: int = 0
    lands: int = 0
    each: int = 1

    def missing(self, position: Sketch, seat: int) -> list[int]:
        """The named territories that are still to take."""
        left = self.mask & ~position.held[seat]
        return [t for t in range(left.bit_length()) if left >> t & 1]

    def top_up(self, position: Sketch, seat: int) -> dict[int, int]:
        """The fewest armies to add, by territory, for those held to count."""
        if self.each == 1:
            return {}
        own = [t for t, owner in enumerate(position.owner) if owner == seat]
        own.sort(key=position.armies.__getitem__, reverse=True)
        lacking = {t: self.each - round(position.armies[t]) for t in own[: self.lands]}
        return {t: armies for t, armies in lacking.items() if armies > 0}

    def cost(self, position: Sketch, seat: int) -> float:
        """About the armies that it still takes; 0 once it is met."""
        held, armies = position.held[seat], position.armies
        cost: float = sum(self.top_up(position, seat).values())
        for t in self.missing(position, seat):
            apart = not any((held | self.mask) >> n & 1 for n in position.borders[t])
            cost += KILL_COST * armies[t] + 1 + MARCH * apart
        if (short := self.lands - held.bit_count()) > 0:
            others = [armies[t] for t, owner in enumerate(position.owner) if owner != seat]
            cheapest = sorted(filter(None, others))[:short]
            cost += KILL_COST * sum(cheapest) + (self.each + 0.3) * short
        return cost


def needs(view: View, seat: int) -> list[Need]:
    """The ways in which a seat wins short of conquest, as far as `view` may know them."""
    rules, found = view.rules.game, []
    if rules.win_percent < 100:
        found.append(Need(lands=goals.territories_needed(view.map, rules)))
    if len(capitals := view.capitals) > 1:
        own = view.players[seat].capital
        capitals.sort(key=lambda t: t.armies * (t.owner != seat))
        others = [1 << t.number for t in capitals if t != own]
        more = goals.capitals_needed(rules, len(capitals)) - (own is not None)
        found += _choices(1 << own.number if own else 0, others, more)
    if seat != view.me or not (mission := view.mission):
        return found
    if mission.target is not None and view.players[mission.target].alive:
        found.append(Need(sum([1 << t.number for t in view.players[mission.target].territories])))
    elif mission.territories:
        found.append(Need(lands=mission.territories, each=mission.armies))
    if mission.continents or mission.continents_in_all:
        ranked = sorted(view.continents, key=lambda c: sum([t.armies + 1 for t in c.missing(seat)]))
        masks = {c.name: sum([1 << t.number for t in c]) for c in ranked}
        named = sum([masks.pop(name) for name in mission.continents])
        more = max(mission.continents_in_all - len(mission.continents), 0)
        found += _choices(named, list(masks.values()), more)
    return found


def _choices(named: int, others: list[int], more: int) -> list[Need]:
    return [Need(named + sum(some)) for some in islice(combinations(others, more), MOST_CHOICES)]


class Stakes:
    """Every player's known goals, for one decision."""

    def __init__(self, view: View) -> None:
        self.me = view.me
        self.own = needs(view, view.me)
        self.rivals = {rival.seat: needs(view, rival.seat) for rival in view.rivals}
        rules = view.rules.game
        self.rounds_left = rules.round_limit - view.round
        self.counting = 0.1**self.rounds_left * (rules.at_round_limit == "most-territories")
        """How far the count of territories decides by now. Land taken early is soon lost again."""

    def nearest(self, position: Sketch) -> Need:
        """Our cheapest way to win, which asks for nothing if there is none."""
        return min(self.own, key=lambda need: need.cost(position, self.me), default=Need())

    def value(self, position: Sketch, plain: float, forces: list[float]) -> float:
        """A position's `plain` value with the goals counted. `forces` are next turn's, by seat."""
        value = PLAIN * plain
        if self.counting > 0.01:
            lands = [held.bit_count() for held in position.held]
            doubt = (2.5 + self.rounds_left) * len(position.owner) / 42
            against = sum([exp((lands[seat] - lands[self.me]) / doubt) for seat in self.rivals])
            value += self.counting * (1 / (1 + against) - value)
        if self.own:
            cost = min([need.cost(position, self.me) for need in self.own])
            if not cost:
                return 1.0
            value += (1 - value) * _soon(forces[self.me], cost) * min(plain / PLAIN, 1)
        for seat, theirs in self.rivals.items():
            if theirs and position.held[seat]:
                value *= 1 - _soon(forces[seat], min([n.cost(position, seat) for n in theirs]))
        return value


def _soon(force: float, cost: float) -> float:
    return NEXT_TURN / (1 + (1.3 * cost / max(force, 1)) ** 3)


def stakes_of(view: View) -> Stakes | None:
    """None in a game that only conquest wins."""
    rules = view.rules.game
    plain = not rules.missions and rules.capitals == "none" and rules.win_percent == 100
    return None if plain and rules.at_round_limit == "unfinished" else Stakes(view)
