"""The part of a position that can matter to a goal."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from warroom.dice.matchup import Matchup, matchup
from warroom.errors import InputError, LimitError
from warroom.game.position import Position
from warroom.game.positions.bare import Modifiers
from warroom.odds.blitz import check_blitz_rules
from warroom.plan.asking import some
from warroom.plan.attack.aims import Aim, Quota, borders_to_cross
from warroom.plan.attack.card_states import CardState, CardStates, most_gained

MOST_GOALS = 300
MOST_ARMIES = 100_000
_ROOMY = 80
"""With more territories than this in reach, only the likely ways through them are looked at."""
_ONE_STEP = "Under trench, only land that has been held since the turn began may attack."

Ways = dict[int, set[int]]
"""For each territory, the enemy territories that it can attack."""


class UnreachableError(InputError):
    """No dice can reach the goal this turn."""


class Victim(NamedTuple):
    """A player whose cards an elimination would bring."""

    seat: int
    land: tuple[int, ...]
    cards: int


class Problem(NamedTuple):
    """The territories that matter, which are called cells and numbered from 0.

    Most fields have a value for each cell. `territories` has their numbers on the map.
    """

    territories: tuple[int, ...]
    own: tuple[bool, ...]
    armies: tuple[int, ...]
    goal: tuple[bool, ...]
    """The cells to head for. Without `aims`, taking them is the whole goal."""
    ways: tuple[tuple[int, ...], ...]
    ground: tuple[int, ...]
    stack: tuple[int, ...]
    kinds: tuple[Modifiers, ...]
    """The modifiers of each kind of stack."""
    tables: tuple[tuple[Matchup, ...], ...]
    """By kind of stack, then kind of ground."""
    place: int
    posts: tuple[bool, ...]
    """The cells on which the armies to `place` may go."""
    any_one: bool
    """Whether one of the goals is enough."""
    move_in_dice: bool
    whole: bool
    """Whether nothing was left out that could help."""
    needed: int
    """How many of the `goal` cells a route should take."""
    aims: tuple[Aim, ...]
    """If there are any, success is to meet one of them. They count cells."""
    keep: tuple[int, ...]
    """The armies that no attack or move-in may take from a cell."""
    uses: tuple[int, ...]
    """What is left of each cell's fortification."""
    victims: tuple[Victim, ...]
    """Their land is in cells."""
    card_states: CardStates | None
    """None if no trade can come."""
    gain: int
    """The most armies that trades can add."""
    slider: bool
    """Whether an attack to the end is a blitz."""
    balanced: bool


def _reached(ways: Mapping[int, Iterable[int]], starts: Iterable[int]) -> set[int]:
    found = set(starts)
    waiting = list(found)
    while waiting:
        for other in ways.get(waiting.pop(), ()):
            if other not in found:
                found.add(other)
                waiting.append(other)
    return found


def _leading_to(ways: Ways, stacks: Collection[int], goals: Collection[int]) -> Ways:
    """Only the ways that run from a stack to a goal."""
    back: dict[int, list[int]] = {}
    for source in _reached(ways, stacks):
        for target in ways.get(source, ()):
            back.setdefault(target, []).append(source)
    useful = _reached(back, [goal for goal in goals if goal in back])
    return {t: ways[t] & useful for t in sorted(useful)}


def _without_detours(ways: Ways, stacks: Collection[int], goals: Collection[int]) -> Ways:
    """Drop the ways through a territory that opens no new border, since they never pay."""
    while True:
        ways = _leading_to(ways, stacks, goals)
        changed = False
        for source, targets in ways.items():
            for target in sorted(targets):
                if target not in goals and ways[target] - targets <= {source}:
                    targets.remove(target)
                    changed = True
        if not changed:
            return ways


def _cheapest_ways(
    ways: Ways, armies: Sequence[int], starts: Iterable[int], goals: Collection[int], most: int
) -> set[int]:
    """The territories on the cheapest way from `starts` to each of the nearest goals."""
    queue = [(0, start) for start in starts]
    came_from = {start: start for _, start in queue}
    heapify(queue)
    kept: set[int] = set()
    while queue and most:
        cost, here = heappop(queue)
        for other in sorted(ways[here] - came_from.keys()):
            came_from[other] = here
            heappush(queue, (cost + armies[other] + 1, other))
        if here in goals and cost:
            most -= 1
            while here not in kept:
                kept.add(here)
                here = came_from[here]
    return kept


def _likely(ways: Ways, armies: Sequence[int], stacks: list[int], goals: Collection[int]) -> Ways:
    largest = sorted(stacks, key=lambda t: -armies[t])[:6]
    kept = _cheapest_ways(ways, armies, stacks, goals, len(goals))
    for stack in largest:
        kept |= _cheapest_ways(ways, armies, [stack], goals, len(goals))
    for goal in goals:
        kept |= _cheapest_ways(ways, armies, [goal], goals, 3) if goal in ways else set()
    return _leading_to({t: ways[t] & kept for t in kept}, kept.intersection(stacks), goals)


def _why_not(position: Position, player: int, cut_off: list[int], ways: Ways) -> UnreachableError:
    names = [position.map.territories[t] for t in cut_off]
    who, what = position.players[player], some(names)
    own = [t for t, owner in enumerate(position.owners) if owner == player]
    if frozen := [position.map.territories[t] for t in cut_off if t in position.map.blizzards]:
        return UnreachableError(f"{frozen[0]} has a blizzard, so nobody can take it.")
    if any(not position.armies[t] for t in cut_off):
        absent = next(position.map.territories[t] for t in cut_off if not position.armies[t])
        return UnreachableError(f"{absent} is not in the position, so it takes no part. Add it.")
    if cut_off[0] in _reached(ways, own):
        return UnreachableError(
            f"{who} cannot reach {what}: every territory from which a way leads there has only "
            "the army that must stay. Add reinforcements.",
            argument="place",
        )
    if position.rules.game.trench:
        beyond = [position.map.territories[t] for t in cut_off if t not in _reached(ways, own)]
        return UnreachableError(f"{who} cannot reach {some(beyond)} in this turn. {_ONE_STEP}")
    gaps = "" if all(position.armies) else " Territories that the position leaves out take no part."
    return UnreachableError(f"No way leads from the territories of {who} to {what}.{gaps}")


def too_little_in_reach(position: Position, player: int) -> UnreachableError:
    why = f" {_ONE_STEP}" if position.rules.game.trench else ""
    who = position.labels[player]
    return UnreachableError(f"{who} cannot reach enough territories for that.{why}")


def _in_cells(position: Position, player: int, aim: Aim, cell: Mapping[int, int]) -> Aim | None:
    """The quotas that the cells decide, or None if they cannot all be met."""
    owners, armies, quotas = position.owners, position.armies, []
    for among, need, each in aim:
        cells = tuple([cell[t] for t in among if t in cell])
        need -= sum([owners[t] == player and armies[t] >= each for t in among if t not in cell])
        if need > len(cells):
            return None
        quotas += [Quota(cells, need, each)] * (need > 0)
    return tuple(quotas)


def problem_of(
    position: Position,
    player: int,
    goals: Collection[int],
    any_one: bool,
    place: int,
    posts: Collection[int] = (),
    *,
    aims: Sequence[Aim] = (),
    needed: int | None = None,
    keep: Mapping[int, int] | None = None,
    card_state: CardState | None = None,
    victims: Sequence[Victim] = (),
) -> Problem:
    """`goals` are territories of other owners, to take all of, or `any_one`, or so many `needed`.

    With `aims`, they are only where to head for, and may be none. The armies to `place` can go on
    any of the player's territories, or only on `posts`. The land of `victims` must be in `goals`.
    """
    owners, armies, rules = position.owners, position.armies, position.rules
    check_blitz_rules(rules)
    if len(goals) > MOST_GOALS:
        raise LimitError(
            f"The goal has {len(goals):,} territories, past the limit of {MOST_GOALS}."
        )
    is_enemy = position._sides.is_enemy
    enemies = {t for t, owner in enumerate(owners) if is_enemy(player, owner) and armies[t]}
    borders = borders_to_cross(position, player)
    every = {t: enemies.intersection(row) for t, row in enumerate(borders)}
    own = [t for t, owner in enumerate(owners) if owner == player]
    open_to = set(posts or own) if place else set()
    card_state = card_state if card_state and (victims or card_state.due) else None
    stacks = [t for t in own if card_state or t in open_to or armies[t] > 1]
    wanted = set(goals)
    pictured = (
        enemies.intersection([t for _, t in card_state.hand]) if card_state and victims else set()
    )
    ways = _without_detours(every, stacks, wanted | pictured)
    cut_off = [t for t in goals if t not in ways]
    if cut_off and not aims and (len(cut_off) == len(wanted) or not any_one):
        raise _why_not(position, player, cut_off, every)
    whole = len(ways) <= _ROOMY
    if not whole:
        ways = _likely(ways, armies, [t for t in stacks if t in ways], wanted)
    for quota in (quota for aim in aims for quota in aim if quota.armies > 1):
        weak = [t for t in quota.among if owners[t] == player and armies[t] < quota.armies]
        ways |= {t: set() for t in weak if t not in ways and (keep is None or t in keep)}
    cell = {t: number for number, t in enumerate(ways)}
    possible = [a for aim in aims if (a := _in_cells(position, player, aim, cell)) is not None]
    if aims and not possible:
        raise too_little_in_reach(position, player)
    victims = [v for v in victims if all(t in cell for t in v.land)]
    gain = most_gained(rules.game, card_state, sum(v.cards for v in victims)) if card_state else 0
    if sum(armies[t] for t in ways) + place + gain > MOST_ARMIES:
        raise LimitError(f"The armies in reach of the goal are past the limit of {MOST_ARMIES:,}.")
    grounds = {position.defence(t): None for t in ways if t in enemies} or {(): None}
    kinds = {position.stack(t): None for t in ways if t not in enemies} or {(): None}
    ground = [[*grounds].index(position.defence(t)) if t in enemies else 0 for t in ways]
    tables = tuple(tuple(matchup(rules, kind, g) for g in grounds) for kind in kinds)
    return Problem(
        tuple(ways),
        tuple(t not in enemies for t in ways),
        tuple(armies[t] for t in ways),
        tuple(t in wanted for t in ways),
        tuple(tuple(sorted(cell[t] for t in targets)) for targets in ways.values()),
        tuple(ground),
        tuple(0 if t in enemies else [*kinds].index(position.stack(t)) for t in ways),
        tuple(kinds),
        tables,
        0 if open_to.isdisjoint(ways) else place,
        tuple(t in open_to for t in ways),
        any_one,
        rules.game.conquest == "dice",
        whole,
        1 if any_one else min(needed or len(wanted), len(wanted.intersection(ways))),
        tuple(possible),
        tuple([keep.get(t, 1) for t in ways]) if keep else (1,) * len(ways),
        tuple([tables[0][g].uses * (t in enemies) for t, g in zip(ways, ground, strict=True)]),
        tuple([v._replace(land=tuple([cell[t] for t in v.land])) for v in victims]),
        card_state and CardStates(rules.game, card_state, own, cell),
        gain,
        rules.game.slider or rules.blitz == "balanced",
        rules.blitz == "balanced",
    )
