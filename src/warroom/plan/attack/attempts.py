"""From a goal to the problems worth solving: which sets to trade, which land, and whose cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from warroom.game.position import Position
from warroom.plan.attack import card_states
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack.aims import (
    Aim,
    Shortlist,
    all_of,
    borders_to_cross,
    conquests,
    implies,
    is_met,
    is_plain,
    shortlist,
    still_open,
)
from warroom.plan.attack.card_states import CardState, TradeChoice
from warroom.plan.attack.problem import (
    Problem,
    UnreachableError,
    Victim,
    problem_of,
    too_little_in_reach,
)
from warroom.plan.attack.search import (
    SECOND,
    BestPlay,
    best_policy,
    is_small,
    solved,
)
from warroom.show.words import armies

_MOST_CELLS = 16
_SMALL_WORK = 5 * SECOND
_WHOLE_SHARE = 0.2
"""The part of the effort for an exact answer to the whole question."""
_LEAST_FOR_CHOICES = 0.01
"""With less effort, only the likeliest problem is tried."""
_MOST_CHOICES = 3
_SURE = 1 - 1e-9


class Attempt(NamedTuple):
    found: BestPlay | None
    """None if no attack is needed."""
    topped_up: Mapping[int, int] = {}
    """The armies that are placed only so that they stand there, which the problem has already."""
    trade_choice: TradeChoice | None = None
    """The sets to trade first."""

    @property
    def win(self) -> float:
        return 1.0 if self.found is None else self.found.win

    @property
    def proven(self) -> bool:
        return self.found is None or self.found.optimal

    def unproven(self) -> "Attempt":
        return self._replace(found=self.found and self.found._replace(optimal=False))


def with_more(position: Position, more: Mapping[int, int]) -> Position:
    if not more:
        return position
    return replace(
        position, armies=tuple([n + more.get(t, 0) for t, n in enumerate(position.armies)])
    )


class TurnAfterTrades:
    """A turn from the moment that the sets in hand are traded, with so many armies to `place`."""

    def __init__(
        self,
        position: Position,
        player: int,
        aims: Sequence[Aim],
        place: int,
        posts: Sequence[int],
        card_state: CardState | None,
    ) -> None:
        self.position, self.player, self.place, self.posts = position, player, place, posts
        self.card_state = card_state
        self.own = [t for t, owner in enumerate(position.owners) if owner == player]
        self.force = place + sum([position.armies[t] - 1 for t in self.own])
        most = self.force
        if card_state:
            others = sum(position.cards) - position.cards[player]
            most += card_states.most_gained(position.rules.game, card_state, others)
        first, *others_open = [still_open(position, player, aim) for aim in aims]
        self.aims = [first, *[a for a in others_open if conquests(position, player, a) <= most]]
        self.prey = self._prey(most) if card_state else []
        trades = self.prey or (card_state and card_state.due)
        spare = [t for t in self.own if position.armies[t] > 1 or t in posts]
        self.stacks = self.own if trades or (place and not posts) else spare

    def _prey(self, force: int) -> list[Victim]:
        """The rivals who could be put out before the goal is met, if their cards matter."""
        position, prey = self.position, []
        for seat, cards in enumerate(position.cards):
            land = tuple([t for t, owner in enumerate(position.owners) if owner == seat])
            if position._sides.is_enemy(self.player, seat) and cards and 0 < len(land) <= force:
                out = (all_of(land),)
                if not any(implies(position, self.player, out, aim) for aim in self.aims):
                    prey.append(Victim(seat, land, min(cards, card_states.MOST_WEIGHED)))
        cards = len(self.card_state.hand if self.card_state else ()) + sum([v.cards for v in prey])
        return prey if card_states.calls_for_trade(position.rules.game, cards) else []

    def _foreign(self, aims: Sequence[Aim]) -> list[int]:
        among = dict.fromkeys([t for aim in aims for quota in aim for t in quota.among])
        return [t for t in among if self.position.owners[t] != self.player]

    def _within(self, land: Sequence[int]) -> list[Victim]:
        return [victim for victim in self.prey if set(land).issuperset(victim.land)]

    def _plain(self, aim: Aim) -> Problem:
        goals, any_one = aim[0].among, aim[0].need < len(aim[0].among)
        victims = [] if any_one else self._within(goals)
        question = self.position, self.player, goals, any_one, self.place, self.posts
        return problem_of(*question, card_state=self.card_state, victims=victims)

    def _solved_whole(self, effort: float) -> BestPlay | None:
        """The best play for every aim and every victim at once, if that is little enough work."""
        position = self.position
        land = {*self._foreign(self.aims), *[t for victim in self.prey for t in victim.land]}
        goals = sorted([t for t in land if position.armies[t]])
        if len(goals) > _MOST_CELLS:
            return None
        question = position, self.player, goals, False, self.place, self.posts
        try:
            problem = problem_of(
                *question, aims=self.aims, card_state=self.card_state, victims=self.prey
            )
        except UnreachableError:
            return None
        size = len(problem.armies)
        if not any(problem.goal) or size > _MOST_CELLS:
            return None
        small = is_small(problem, effort)
        allowed = _SMALL_WORK if small else min(int(effort * SECOND * _WHOLE_SHARE), _SMALL_WORK)
        return solved(Battlefield(problem), problem.ways, allowed)

    def _shortlist(self, aim: Aim, spare: int = 0) -> Shortlist | None:
        question = self.position, self.player, aim, self.stacks, spare
        return shortlist(*question, place=self.place, posts=self.posts)

    def _shortlists(self, effort: float) -> list[tuple[Aim, Shortlist, list[Victim]]]:
        """The aims that look cheapest, each with land to take, and the best that captures cards."""
        lists = [(aim, self._shortlist(aim)) for aim in self.aims]
        cheap = sorted([(aim, s) for aim, s in lists if s], key=lambda pair: pair[1].cost)
        if not cheap:
            return []
        (aim, first), most = cheap[0], _MOST_CHOICES if effort >= _LEAST_FOR_CHOICES else 1
        hunts = []
        for victim in self.prey if most > 1 and self.card_state else ():
            found = self._shortlist((all_of(victim.land), *aim))
            alone = self._shortlist((all_of(victim.land),))
            if found and alone and self.card_state and victim not in self._within(first.take):
                gain = card_states.most_gained(
                    self.position.rules.game, self.card_state, victim.cards
                )
                if alone.cost < 1.3 * self.force and found.cost - gain < 1.5 * first.cost:
                    hunts.append((found.cost - gain, found, [victim]))
        chosen = [(s.cost, a, s, list[Victim]()) for a, s in cheap[1:] if s.cost < 1.3 * first.cost]
        chosen += [(cost, aim, found, victims) for cost, found, victims in hunts]
        chosen.sort(key=lambda choice: choice[0])
        return [(aim, first, []), *[choice[1:] for choice in chosen[: most - 1]]]

    def _narrowed(self, aim: Aim, land: Shortlist, hunted: list[Victim], effort: float) -> Attempt:
        position, take, needed = self.position, land.take, None
        if is_plain(aim) and not hunted:
            return Attempt(best_policy(self._plain(aim), effort))
        if len(aim) == 1 and aim[0].armies == 1 and not hunted:  # the search may pick its own
            needed = aim[0].need
            take = (self._shortlist(aim, needed + 4) or land).take
            take = [t for t in take if t in aim[0].among]
        victims, place, more = self._within(land.take), self.place, {}
        for t in [t for t in land.keep if t in (self.posts or self.own)]:
            more[t] = min(max(land.keep[t] - position.armies[t], 0), place)
            place -= more[t]
        more = {t: n for t, n in more.items() if n}
        position = with_more(position, more)
        if is_met(position, self.player, [aim]):
            rest = {t: n + place for t, n in list(more.items())[:1]}
            return Attempt(None, more | rest)
        weak = [t for t, n in land.keep.items() if t in self.own and position.armies[t] < n]
        if weak and not victims and not (self.card_state and self.card_state.due):
            raise self._too_few(weak[0], land.keep[weak[0]])
        question = position, self.player, take, False, place, self.posts
        cards = {"card_state": self.card_state, "victims": victims}
        problem = problem_of(*question, aims=[aim], needed=needed, keep=land.keep, **cards)  # type: ignore[arg-type]
        return Attempt(best_policy(problem, effort), more)

    def _too_few(self, t: int, needed: int) -> UnreachableError:
        return UnreachableError(
            f"{self.position.map.territories[t]} has {armies(self.position.armies[t])}, and too "
            f"few can be placed to have {needed:,} there. Add reinforcements.",
            argument="place",
        )

    def _out_of_reach(self) -> UnreachableError:
        """Why the first aim cannot be met."""
        for quota in self.aims[0]:
            if (land := self._foreign([(quota,)])) and quota.need in (1, len(quota.among)):
                try:
                    problem_of(self.position, self.player, land, quota.need == 1, self.place)
                except UnreachableError as error:
                    return error
        return too_little_in_reach(self.position, self.player)

    def best(self, effort: float) -> Attempt:
        if is_met(self.position, self.player, self.aims):
            return Attempt(None)
        if len(self.aims) == 1 and is_plain(aim := self.aims[0]):
            any_one = aim[0].need < len(aim[0].among)
            if self.prey == ([] if any_one else self._within(aim[0].among)):
                return Attempt(best_policy(self._plain(aim), effort))
            if effort < _LEAST_FOR_CHOICES and sum(map(bool, self.position.armies)) > _MOST_CELLS:
                return Attempt(best_policy(self._plain(aim), effort)).unproven()
        if found := self._solved_whole(effort):
            return Attempt(found)
        choices, attempts, errors = self._shortlists(effort), [], []
        for choice in choices:
            try:
                attempts.append(self._narrowed(*choice, effort * (1 - _WHOLE_SHARE) / len(choices)))
            except UnreachableError as error:
                errors.append(error)
        if not attempts:
            raise errors[0] if errors else self._out_of_reach()
        return max(attempts, key=lambda attempt: round(attempt.win, 9)).unproven()


def _bonuses(position: Position, trade_choice: TradeChoice) -> dict[int, int]:
    bonus = position.rules.game.pictured_bonus
    return {t: bonus * trade_choice.pictured.count(t) for t in trade_choice.pictured}


def _others(
    best: Attempt, ways: Sequence[TradeChoice], own: frozenset[int], later: bool
) -> Iterator[TradeChoice]:
    """The other ways to trade that could do as well. Cards that are kept may count `later`."""
    if best.win > _SURE or (later and best.proven):
        yield from [way for way in ways if way is not best.trade_choice]
    elif best.proven:
        yield from [
            way for way in card_states.undominated(ways, own) if way is not best.trade_choice
        ]


def best_attempt(
    position: Position,
    player: int,
    aims: Sequence[Aim],
    place: int,
    posts: Sequence[int],
    effort: float,
    card_state: CardState | None,
    ways: Sequence[TradeChoice],
) -> Attempt:
    """The best of the `ways` to trade first, if any, which come richest first.

    A set is kept where that does as well.
    """
    if len(ways) < 2 and not (ways and ways[0].sets):
        card_state = ways[0].after if ways else card_state
        best = TurnAfterTrades(position, player, aims, place, posts, card_state).best(effort)
        return best._replace(trade_choice=ways[0] if ways else None)

    def turn(way: TradeChoice) -> TurnAfterTrades:
        board = with_more(position, _bonuses(position, way))
        return TurnAfterTrades(board, player, aims, place + way.armies, posts, way.after)

    own = frozenset([t for t, owner in enumerate(position.owners) if owner == player])
    goals = {t for aim in aims for quota in aim for t in quota.among} - own
    borders = borders_to_cross(position, player)
    fronts = [t for t in own if not goals.isdisjoint(borders[t])]
    richest = max(ways, key=lambda way: (way.armies, sum(map(way.pictured.count, fronts))))
    best = turn(richest).best(effort)._replace(trade_choice=richest)
    later, proven, spent = bool(turn(ways[-1]).prey), best.proven, 0.0
    certain = proven and best.win > 1 - 1e-12  # all that is left to ask is whether to keep a set
    effort *= _WHOLE_SHARE if certain else 1
    for way in _others(best, ways, own, later):
        try:
            other = turn(way).best(effort)._replace(trade_choice=way)
        except UnreachableError:
            continue
        fewer = len(way.sets) < len(best.trade_choice.sets if best.trade_choice else ())
        as_good = fewer and other.win >= best.win * (1 - 1e-12) and other.proven >= certain
        if as_good or other.win > best.win * (1 + 1e-12):
            best = other
        spent += (other.found.work if other.proven else effort * SECOND) if other.found else 0
        proven &= other.proven
        if spent > (2 * _SMALL_WORK if proven and effort >= 1 else effort * SECOND / 2):
            proven = False
            break
    return best if proven or certain else best.unproven()
